"""The rules of every game. Nothing here touches a socket, a clock, a file or a screen."""

from dy73_server.games.bingo.rules import Bingo
from dy73_server.games.chance import BestOfFive, Doubles, HighDie
from dy73_server.games.cheese_galaxy.rules import CheeseGalaxy
from dy73_server.games.dice_table import DiceTable
from dy73_server.games.game import Game
from dy73_server.games.snake.rules import Snake

_ALL: list[type[Game]] = [HighDie, Doubles, BestOfFive, CheeseGalaxy, Bingo, Snake, DiceTable]
GAMES = {game.name: game for game in _ALL}

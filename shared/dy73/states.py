"""The type of each game's `View.state`, for bots. Each is defined beside its game's rules."""

from dy73.games.bingo.types import BALLS, PACES, PRIZES, USUAL_PACE, BingoState, Card, SavedMarks
from dy73.games.chance import ROUNDS, BestOfFiveState, DoublesState, HighDieState
from dy73.games.cheese_galaxy.rules import CHEESE, GOAL, GalaxyState
from dy73.games.cheese_mine import MineState, PastTurn
from dy73.games.earthling import EarthlingState
from dy73.games.liars_dice import LiarsState
from dy73.games.snake.types import SnakeBody, SnakeState

__all__ = [
    "BALLS",
    "CHEESE",
    "GOAL",
    "PACES",
    "PRIZES",
    "ROUNDS",
    "USUAL_PACE",
    "BestOfFiveState",
    "BingoState",
    "Card",
    "DoublesState",
    "EarthlingState",
    "GalaxyState",
    "HighDieState",
    "LiarsState",
    "MineState",
    "PastTurn",
    "SavedMarks",
    "SnakeBody",
    "SnakeState",
]

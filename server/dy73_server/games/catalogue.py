"""How DY-73 plays and describes every game, by the game's name."""

from dy73.games.game import Game
from dy73_server.games.bingo import BINGO
from dy73_server.games.chance import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73_server.games.cheese_galaxy import CHEESE_GALAXY
from dy73_server.games.cheese_mine import CHEESE_MINE
from dy73_server.games.dice_table import DICE_TABLE
from dy73_server.games.earthling.quizmaster import EARTHLING
from dy73_server.games.liars_dice import LIARS_DICE
from dy73_server.games.snake import SNAKE

# A new party is offered the first of these.
_ALL = [
    HIGH_DIE, DOUBLES, BEST_OF_FIVE, CHEESE_GALAXY, BINGO, SNAKE, LIARS_DICE, CHEESE_MINE,
    EARTHLING, DICE_TABLE,
]  # fmt: skip
GAMES = {game.outline.name: game for game in _ALL}


def choose(game: Game, seat: int) -> str | None:
    """Return DY-73's action for a seat that may act, or None to wait."""
    return GAMES[game.outline.name].opponent.choose(game, seat)

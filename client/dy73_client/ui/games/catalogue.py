"""Every game that this client can show, in the menu's order."""

from dy73_client.ui.games.bingo.menu import BINGO
from dy73_client.ui.games.chance.menu import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73_client.ui.games.cheese_galaxy.menu import CHEESE_GALAXY
from dy73_client.ui.games.dice_table.menu import DICE_TABLE
from dy73_client.ui.games.liars_dice.menu import LIARS_DICE
from dy73_client.ui.games.snake.menu import SNAKE

_ALL = [HIGH_DIE, DOUBLES, BEST_OF_FIVE, CHEESE_GALAXY, BINGO, SNAKE, LIARS_DICE, DICE_TABLE]
GAMES = {game.outline.name: game for game in _ALL}


def title_of(game: str) -> str:
    """A newer server may have games that this client does not."""
    return GAMES[game].title if game in GAMES else game[:14]

"""Every game that this client can show, in the menu's order."""

from dy73_client.api.view import View
from dy73_client.ui.games.bingo.menu import BINGO
from dy73_client.ui.games.chance.board import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73_client.ui.games.cheese_galaxy.board import CHEESE_GALAXY
from dy73_client.ui.games.cheese_mine.board import CHEESE_MINE
from dy73_client.ui.games.dice_table.board import DICE_TABLE
from dy73_client.ui.games.earthling.menu import EARTHLING
from dy73_client.ui.games.liars_dice.board import LIARS_DICE
from dy73_client.ui.games.snake.menu import SNAKE
from dy73_client.ui.table.checking import NeedsUpgrade, check_supported
from dy73_client.ui.table.game_entry import GameEntry

_ALL = [
    HIGH_DIE, DOUBLES, BEST_OF_FIVE, CHEESE_GALAXY, BINGO, SNAKE, LIARS_DICE, CHEESE_MINE,
    EARTHLING, DICE_TABLE,
]  # fmt: skip
GAMES = {game.outline.name: game for game in _ALL}


def title_of(game: str) -> str:
    """Return the game's title, or its shortened name if only a newer DY-73 has the game."""
    return GAMES[game].title if game in GAMES else game[:14]


def entry_for(view: View) -> GameEntry:
    """Return the entry that can show this table, or raise `NeedsUpgrade`."""
    if view.game not in GAMES:
        raise NeedsUpgrade(f"the game {view.game[:40]!a}")
    entry = GAMES[view.game]
    check_supported(entry.outline, view)
    return entry.played_with(view.options)

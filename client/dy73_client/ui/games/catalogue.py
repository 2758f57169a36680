"""Every game that this client can show, in the menu's order."""

from dataclasses import replace

from dy73_client.api.view import View
from dy73_client.ui.games.bingo import lesson as bingo
from dy73_client.ui.games.bingo.menu import BINGO
from dy73_client.ui.games.chance import lesson as chance
from dy73_client.ui.games.chance.board import BEST_OF_FIVE, DOUBLES, HIGH_DIE
from dy73_client.ui.games.cheese_galaxy import lesson as cheese_galaxy
from dy73_client.ui.games.cheese_galaxy.board import CHEESE_GALAXY
from dy73_client.ui.games.cheese_mine import lesson as cheese_mine
from dy73_client.ui.games.cheese_mine.board import CHEESE_MINE
from dy73_client.ui.games.dice_table import lesson as dice_table
from dy73_client.ui.games.dice_table.board import DICE_TABLE
from dy73_client.ui.games.earthling import lesson as earthling
from dy73_client.ui.games.earthling.menu import EARTHLING
from dy73_client.ui.games.liars_dice import lesson as liars_dice
from dy73_client.ui.games.liars_dice.board import LIARS_DICE
from dy73_client.ui.games.snake import lesson as snake
from dy73_client.ui.games.snake.menu import SNAKE
from dy73_client.ui.table.checking import NeedsUpgrade, check_supported
from dy73_client.ui.table.game_entry import GameEntry

_ALL = [
    replace(HIGH_DIE, lessons=[chance.HIGH_DIE]),
    replace(DOUBLES, lessons=[chance.DOUBLES]),
    replace(BEST_OF_FIVE, lessons=[chance.BEST_OF_FIVE]),
    replace(CHEESE_GALAXY, lessons=[cheese_galaxy.CHEESE_GALAXY]),
    replace(BINGO, lessons=[bingo.BINGO, bingo.EYES_DOWN]),
    replace(SNAKE, lessons=[snake.ARENA, snake.TRAILS, snake.CLASSIC]),
    replace(LIARS_DICE, lessons=[liars_dice.LIARS_DICE]),
    replace(CHEESE_MINE, lessons=[cheese_mine.CHEESE_MINE]),
    replace(EARTHLING, lessons=[earthling.EARTHLING]),
    replace(DICE_TABLE, lessons=[dice_table.DICE_TABLE]),
]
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

"""The dice table's entry in the menu."""

from dy73.games.dice_table import types
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.board import DiceBoard
from dy73_client.ui.games.dice_table.tray import draw_cover
from dy73_client.ui.table.game_entry import GameEntry

DICE_TABLE = GameEntry(
    types.DICE_TABLE,
    DiceBoard,
    blurb=(
        "Roll anything from 2d6 to a whole attack, for all to see or hidden, with odds as you type."
    ),
    cover=draw_cover,
    rules=words.RULES,
    length="no score",
    opening=words.WELCOME,
)

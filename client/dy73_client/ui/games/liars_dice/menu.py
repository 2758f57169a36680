"""Liar's Dice as the menu offers it."""

from collections.abc import Iterator

from dy73 import outlines
from dy73.games.outline import Options
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.board import LiarsBoard
from dy73_client.ui.games.liars_dice.cups import draw_cover
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry, Setup

TITLE = "Liar's Dice"
_LENGTHS = (
    "One mistake, and you are out.",
    "A quick game.",
    "The usual game.",
    "A longer game.",
    "The full pirate.",
)
FIELDS = [Field("dice", "Dice each", [Item(str(n), n, note) for n, note in enumerate(_LENGTHS, 1)])]
USUAL: Options = {"dice": outlines.LIARS_DICE.choices["dice"][0]}
_chosen = dict(USUAL)  # kept from one game to the next


def _set_up(session: ClientSession) -> Iterator[Setup]:
    while session.app.show(Form(session.app, TITLE, "How much shall we hide?", FIELDS, _chosen)):
        yield Setup(dict(_chosen))


LIARS_DICE = GameEntry(
    outlines.LIARS_DICE,
    LiarsBoard,
    blurb="Only you can see your dice. Bid on everyone's, bluff, and call the others liars.",
    cover=draw_cover,
    rules=words.RULES,
    opening=words.OPENING,
    length="4 min",
    fields=FIELDS,
    usual=USUAL,
    terms=lambda options: (
        ""
        if options.get("dice") == USUAL["dice"]
        else f"{words.dice_count(options.get('dice', 0))} each"
    ),
    set_up=_set_up,
)

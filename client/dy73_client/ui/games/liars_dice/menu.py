"""The menu entry of Liar's Dice, and its options form."""

from collections.abc import Iterator

from dy73.games.liars_dice import LIARS_DICE as OUTLINE
from dy73.games.outline import Options
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.board import LiarsBoard
from dy73_client.ui.games.liars_dice.pictures import draw_cover
from dy73_client.ui.kit.dialogs import Field, Form
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.table.game_entry import GameEntry, Setup

_LENGTHS = (
    "One mistake, and you are out.",
    "A quick game.",
    "The usual game.",
    "A longer game.",
    "The full pirate.",
)
FIELDS = [Field("dice", "Dice each", [Item(str(n), n, note) for n, note in enumerate(_LENGTHS, 1)])]
USUAL: Options = {"dice": OUTLINE.choices["dice"][0]}
_chosen = dict(USUAL)  # the form remembers its values from one game to the next


def _set_up(session: ClientSession) -> Iterator[Setup]:
    app = session.app
    while app.show(Form(app, OUTLINE.title, "How much shall we hide?", FIELDS, _chosen)):
        yield Setup(dict(_chosen))


def _summary(options: Options) -> str:
    dice = options.get("dice", 0)
    return "" if dice == USUAL["dice"] else f"{words.dice_count(dice)} each"


LIARS_DICE = GameEntry(
    OUTLINE,
    LiarsBoard,
    blurb="Only you can see your dice. Bid on everyone's, bluff, and call the others liars.",
    cover=draw_cover,
    rules=words.RULES,
    opening=words.OPENING,
    length="4 min",
    fields=FIELDS,
    party_options=USUAL,
    options_summary=_summary,
    set_up=_set_up,
)

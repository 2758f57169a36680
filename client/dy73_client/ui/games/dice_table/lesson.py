"""The card that teaches the dice table."""

from dy73_client.ui.kit.sketch import MIDDLE, Sketch
from dy73_client.ui.kit.theme import BOLD, CHEESE, PLAYERS, WHITE
from dy73_client.ui.table.lesson import Control, Lesson, Panel

ROLL = "2d6+3"


def _type(sketch: Sketch) -> None:
    typed = ROLL[: 1 + round((len(ROLL) - 1) * sketch.progress)]
    sketch.shout(MIDDLE, 5, typed, WHITE)


def _roll(sketch: Sketch) -> None:
    sketch.die(3, 7, 4, PLAYERS[0], sketch.during(0, 0.6) or 1)
    sketch.die(12, 7, 5, PLAYERS[0], sketch.during(0, 0.8) or 1)
    if sketch.progress > 0.8:
        sketch.shout(MIDDLE, 1, "=12", CHEESE)


def _hide(sketch: Sketch) -> None:
    sketch.text(MIDDLE, 2, "2d6 gm", BOLD)
    for x in (3, 12):
        sketch.die(x, 7, None)


DICE_TABLE = Lesson(
    "dice",
    "Any dice",
    "Roll dice for a game of your own.",
    (
        Panel("Type a roll: two dice, plus three.", _type),
        Panel("Everyone sees every die.", _roll),
        Panel("Add gm to hide a roll.", _hide),
    ),
    [Control("Enter", "roll"), Control("↑", "earlier rolls"), Control("Tab", "talk")],
    [Control("roll", "what you type, or tap a die")],
)

"""The card that teaches Liar's Dice."""

from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sketch import MIDDLE, Figure, Sketch
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import CHEESE, FLAME, PLAYERS, ROBOT, WHITE, Colour
from dy73_client.ui.table.lesson import Control, Lesson, Panel

YOU, RIVAL = PLAYERS[0], ROBOT
_CUP = "..XXXXx.. ..yyyyy.. .XXXXXxx. .XXXXXxx. .XXXXXxx. .XXXXXxx. wwwwwwwmm"
_TIMES = Figure(sprite("w.w .w. w.w"), (" *",), WHITE)


def _cup(colour: Colour) -> Figure:
    return Figure(sprite(_CUP, colour), ("  .---.", " /     \\", "/_______\\"), colour)


def _peek(sketch: Sketch) -> None:
    if lifted := round(7 * eased(sketch.during(0.2, 0.8))):
        sketch.die(2, 7, 5)
    sketch.place(1, 7 - lifted, _cup(YOU))
    sketch.place(12, 7, _cup(RIVAL))
    sketch.shout(16, 1, "?", WHITE)


def _bid(sketch: Sketch) -> None:
    """Draw a bid of two 5s, and the raise that answers it."""
    for x, y, quantity, colour in ((0, 0, "2", YOU), (6, 7, "3", RIVAL)):
        if colour == YOU or sketch.progress > 0.4:
            sketch.shout(x + 2, y + 1, quantity, colour)
            sketch.place(x + 5, y + 2, _TIMES)
            sketch.die(x + 9, y, 5, WHITE if colour == YOU else RIVAL)


def _call(sketch: Sketch) -> None:
    sketch.shout(MIDDLE, 1, "Liar!", FLAME)
    for x, face, colour in ((2, 5, YOU), (13, 1, RIVAL)):
        if sketch.progress > 0.4:
            sketch.die(x, 7, face, CHEESE)
        else:
            sketch.place(x - 1, 7, _cup(colour))


LIARS_DICE = Lesson(
    "liars-dice",
    "Bluff!",
    "Be the last with dice.",
    (
        Panel("You see only yours. Ones are wild.", _peek),
        Panel("Bid on all the dice, always higher.", _bid),
        Panel("Or call liar. Whoever is wrong loses a die.", _call),
    ),
    [
        Control("← →", "face"),
        Control("↑ ↓", "count"),
        Control("Enter", "bid"),
        Control("B", "call"),
    ],
    [Control("◄ ►", "face"), Control("▲ ▼", "count"), Control("liar!", "call")],
)

"""The card that teaches Cheese Galaxy."""

from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sketch import Figure, Sketch
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.theme import CHEESE, FLAME, PLAYERS, ROBOT, SHADOW
from dy73_client.ui.table.lesson import Control, Lesson, Panel

_ROCKET = Figure(
    sprite("..xx...... .fXXXXXw.. fyXXXbkXww .fXXXXXw.. ..xx......", PLAYERS[0]),
    ("  |\\___", "==|__o_>", "  |/"),
    PLAYERS[0],
)
_WEDGE = Figure(
    sprite(".......yy ....yyyyy .yyyyyoyy yyoyyyyyy yyyyyoyyo"), ("  _.-o|", "<o__._|"), CHEESE
)


def _fly(sketch: Sketch) -> None:
    flown = eased(sketch.during(0.5, 1))
    for square in range(5):
        reached = square <= round(4 * flown)
        sketch.draw(1 + 4 * square, 13, block(3, 1, CHEESE if reached else SHADOW))
    sketch.die(1, 0, 4, flight=sketch.during(0, 0.5) or 1)
    sketch.place(-4 + 16 * flown, 7, _ROCKET)


def _gamble(sketch: Sketch) -> None:
    sketch.place(8 + 4 * eased(sketch.during(0, 0.5)), 0, _ROCKET)
    sketch.shout(4, 0, "+6", ROBOT)
    sketch.place(10, 8, _ROCKET)
    sketch.burst(13, 10, sketch.during(0.5, 1))
    if sketch.progress > 0.5:
        sketch.shout(4, 8, "0!", FLAME)


def _land_on_cheese(sketch: Sketch) -> None:
    sketch.place(2, 9, _WEDGE)
    sketch.place(-8 + 10 * eased(sketch.during(0, 0.5)), 4, _ROCKET)
    if sketch.progress > 0.5:
        sketch.die(14, 7, None)


CHEESE_GALAXY = Lesson(
    "cheese-galaxy",
    "Race!",
    "Be the first rocket to square 64.",
    (
        Panel("A die moves you.", _fly),
        Panel("Fly on, or gamble: boost, swap, or back to 0.", _gamble),
        Panel("On cheese, you must gamble.", _land_on_cheese),
    ),
    [Control("← →", "choose"), Control("Enter", "go")],
    [Control("◄ ►", "choose"), Control("fly on", "or"), Control("gamble", "")],
)

"""The cards that teach the three games of chance."""

from functools import partial

from dy73_client.ui.kit.sketch import MIDDLE, Sketch
from dy73_client.ui.kit.theme import CHEESE, FLAME, PLAYERS, ROBOT, WHITE, Colour
from dy73_client.ui.table.lesson import Control, Lesson, Panel

YOU, RIVAL = PLAYERS[0], ROBOT
KEYS, BUTTONS = [Control("Enter", "roll")], [Control("roll", "on your turn")]


def _throw(
    faces: tuple[int, int], bodies: tuple[Colour, Colour], word: str, ink: Colour, sketch: Sketch
) -> None:
    """Draw two dice landing, and then a word above them."""
    sketch.die(3, 7, faces[0], bodies[0], sketch.during(0, 0.6) or 1)
    sketch.die(12, 7, faces[1], bodies[1], sketch.during(0, 0.8) or 1)
    if word and not 0 < sketch.progress < 0.8:
        sketch.shout(MIDDLE, 1, word, ink)


def _higher_die_wins(sketch: Sketch) -> None:
    sketch.die(4, 7, 5, YOU)
    sketch.die(14, 7, 2, RIVAL)
    sketch.shout(8, round(1 - 6 * (1 - sketch.during(0, 0.5))), "Win", CHEESE)


def _fewer_attempts_win(sketch: Sketch) -> None:
    sketch.shout(7, 8, str(min(1 + round(6 * sketch.progress), 2)), YOU)
    sketch.shout(17, 8, str(1 + round(6 * sketch.progress)), RIVAL)
    if sketch.progress == 1:
        sketch.shout(8, 1, "Win", CHEESE)


def _tie_costs_a_point(sketch: Sketch) -> None:
    for x, colour in ((5, YOU), (17, RIVAL)):
        sketch.shout(x, 8, "7", colour)
        if sketch.progress > 0.4:
            sketch.shout(x - 1, 1, "-1", FLAME)
    sketch.shout(MIDDLE, 8, "=", WHITE)


HIGH_DIE = Lesson(
    "high-die",
    "Roll high",
    "Roll higher than everyone else.",
    (
        Panel("Everyone rolls one die.", partial(_throw, (5, 2), (YOU, RIVAL), "", WHITE)),
        Panel("The highest wins.", _higher_die_wins),
        Panel("A tie at the top is a draw.", partial(_throw, (4, 4), (YOU, RIVAL), "Draw", WHITE)),
    ),
    KEYS,
    BUTTONS,
)
DOUBLES = Lesson(
    "doubles",
    "Match!",
    "Roll a double in the fewest attempts.",
    (
        Panel("Roll two dice.", partial(_throw, (2, 5), (YOU, YOU), "Try 1", WHITE)),
        Panel("Roll again until they match.", partial(_throw, (4, 4), (YOU, YOU), "Try 2", CHEESE)),
        Panel("Two attempts beat seven.", _fewer_attempts_win),
    ),
    KEYS,
    BUTTONS,
)
BEST_OF_FIVE = Lesson(
    "best-of-five",
    "5 rounds",
    "Have the most points after five rounds.",
    (
        Panel("Everyone rolls two dice.", partial(_throw, (1, 3), (RIVAL, RIVAL), "4", RIVAL)),
        Panel(
            "The highest total gains a point.", partial(_throw, (6, 3), (YOU, YOU), "+1", CHEESE)
        ),
        Panel("Tie at the top, and you each lose one.", _tie_costs_a_point),
    ),
    KEYS,
    BUTTONS,
)

"""The cards that teach plain Bingo and eyes down."""

from collections.abc import Sequence

from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sketch import ACROSS, DOWN, MIDDLE, Sketch
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.theme import CHEESE, DIM, GOLD, INK, PAPER, PLAYERS, Colour, Style
from dy73_client.ui.table.lesson import Control, Lesson, Panel

ROWS = ((10, 21, 45, 60, 83), (13, 22, 47, 66, 85), (18, 29, 49, 68, 90))
CALLED = ROWS[1][1]
SQUARE = 4  # pixels
BALL_OUTLINE = 14, 7  # the columns and rows of the box that stands for it with no colour
_BALL = sprite(
    """
    ....XXXXX....
    ..XXXXXXXXX..
    .XXXwwwwwXXX.
    .XXwwwwwwwXX.
    XXwwwwwwwwwXX
    XXwwwwwwwwwXx
    XXwwwwwwwwwXx
    XXwwwwwwwwwxx
    XXwwwwwwwwwxx
    .XXwwwwwwwxx.
    .XXXwwwwwxxx.
    ..XXXxxxxxx..
    ....xxxxx....
    """,
    PLAYERS[4],
)


def _draw_ticket(sketch: Sketch, marked: Sequence[int], ink: Colour) -> None:
    if not sketch.look.monochrome:
        sketch.draw(0, 0, block(ACROSS, DOWN, PAPER))
    for row, numbers in enumerate(ROWS):
        for column, number in enumerate(numbers):
            x, y = 1 + column * SQUARE, 1 + row * SQUARE
            _draw_square(sketch, x, y, str(number), ink if number in marked else None)


def _draw_square(sketch: Sketch, x: int, y: int, number: str, mark: Colour | None) -> None:
    centre, zoom = x + SQUARE // 2, sketch.zoom
    if sketch.look.monochrome:
        sketch.text(centre, y + 1, f"[{number}]" if mark else number, GOLD if mark else DIM)
        return
    if mark:
        sketch.draw(x, y, block(SQUARE, SQUARE, mark))
    if zoom > 2:
        digits = lettering(number, INK)
        sketch.unzoomed.draw_centred(centre * zoom, (y + SQUARE // 2) * zoom, digits)
    else:
        text = f"[{number}]" if mark else number
        sketch.text(centre, y + 1, text, Style(INK, bool(mark), mark or PAPER))


def _call(sketch: Sketch) -> None:
    centre = round(MIDDLE * eased(sketch.progress or 1))
    if sketch.look.monochrome:
        sketch.unzoomed.middle(BALL_OUTLINE[0] * sketch.zoom, BALL_OUTLINE[1] * sketch.zoom).box(
            DIM
        )
        sketch.shout(MIDDLE, 4, str(CALLED), CHEESE)
    else:
        sketch.draw(centre - _BALL.width // 2, 1, _BALL)
        sketch.shout(centre, 5, str(CALLED), INK)


def _mark(sketch: Sketch) -> None:
    _draw_ticket(sketch, [CALLED] if sketch.progress > 0.4 else [], PLAYERS[0])


def _fill(sketch: Sketch, numbers: Sequence[int]) -> None:
    marked = numbers[: round(len(numbers) * sketch.during(0, 0.8))]
    _draw_ticket(sketch, marked, CHEESE if sketch.progress == 1 else PLAYERS[0])


BINGO = Lesson(
    "bingo",
    "Bingo!",
    "Fill your card first.",
    (
        Panel("Anyone may draw a ball.", _call),
        Panel("Your card marks itself.", _mark),
        Panel(
            "Lines win prizes. A full house wins.",
            lambda sketch: _fill(sketch, [number for row in ROWS for number in row]),
        ),
    ),
    [Control("Space", "draw"), Control("A", "let DY-73 call")],
    [Control("draw", "one ball"), Control("auto", "DY-73 calls")],
    {"marking": "auto"},
)
EYES_DOWN = Lesson(
    "bingo-eyes-down",
    "Eyes down",
    "Claim lines, and then a full house.",
    (
        Panel("DY-73 calls a ball.", _call),
        Panel("On your card? Daub it.", _mark),
        Panel(
            "Line? Claim it! Mistakes sit you out.",
            lambda sketch: _fill(sketch, ROWS[1]),
        ),
    ),
    [Control("Space", "daub"), Control("B", "claim"), Control("Arrows", "missed ball")],
    [Control("", "Tap numbers to daub"), Control("Bingo!", "claim")],
    {"marking": "daub"},
)

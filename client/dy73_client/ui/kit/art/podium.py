"""Rockets standing on their pads or on a podium."""

from collections.abc import Sequence
from typing import NamedTuple

from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.text import ordinal
from dy73_client.ui.kit.theme import BOLD, CHEESE, METAL, RIND, SHADOW, SPACE, STONE, Colour, Style

ROCKET_SIZE = 7, 10  # in pixels
LANDING_SECONDS = 0.9
_ROCKET = """
    ...w...
    ..XXX..
    ..XXX..
    .XXkXX.
    .XXbXX.
    .XXXXX.
    .XXXXX.
    xXXXXXx
    xx.s.xx
    x.....x
"""
_ASCII_ROCKET = ("   ^   ", "  / \\  ", "  |o|  ", " /| |\\ ", "/_|_|_\\")
_FLAMES = ("yyy .y. .f. .f.", "yyy fyf .f. ...")
CROWN = "y.y.y yyyyy yyfyy"
TROPHY = """
    ..yyyyyyyyy..
    yyywyyyyyoyyy
    y.ywyyyyyoy.y
    y.ywyyyyyoy.y
    .yyyyyyyyoyy.
    ...yyyyyoy...
    ....yyyoy....
    ......y......
    ......y......
    ....yyyyy....
    ...ooooooo...
"""
_MEDALS = {1: CHEESE, 2: METAL, 3: RIND}


class Finisher(NamedTuple):
    name: str
    colour: Colour
    place: int  # 0 if it is not known
    crowned: bool
    note: str = ""  # shown instead of the place


def draw_rocket(
    canvas: Canvas, x: float, ground: float, colour: Colour, landing: float = 1
) -> None:
    """Draw a rocket centred on pixel column `x`, descending until `landing` is 1."""
    across, tall = ROCKET_SIZE
    y = ground - tall - (1 - landing) * ground
    if canvas.look.ascii_only and canvas.zoom == 1:
        canvas.lines(round(x) - 3, round(y) // 2, _ASCII_ROCKET, Style(colour, True, SPACE))
        return
    canvas.draw(x - across // 2, y, sprite(_ROCKET, colour))
    if 0 < landing < 1:
        canvas.draw(x - 1, y + tall - 1, sprite(_FLAMES[int(landing * 20) % 2]))


def draw_landing_pad(sky: Canvas, colour: Colour | None, landing: float = 1) -> None:
    """Draw a pad at the foot of the canvas, with a rocket on it if `colour` is given."""
    sky.zoom = zoom = max(min(sky.width // 11, sky.height // 7), 1)
    x, ground = (sky.width - zoom) // 2 / zoom, (2 * sky.height - 1) / zoom - 1
    sky.draw(x - 4, ground, block(9, 1, SHADOW))
    if colour is not None:
        draw_rocket(sky, x, ground, colour, landing)


def draw_podium(canvas: Canvas, finishers: Sequence[Finisher], progress: float) -> None:
    """Draw the finishers, who are listed best first, with the winner in the middle."""
    columns = min(canvas.width // len(finishers), 30)
    zoom = max(min(columns // 10, canvas.height // 13), 1)
    left = (canvas.width - columns * len(finishers)) // 2
    ranks = range(len(finishers))
    order = [*reversed(ranks[1::2]), *ranks[::2]]
    tallest = max(canvas.height - 7 * zoom, 3)
    for slot, rank in enumerate(order):
        finisher = finishers[rank]
        rows = max(tallest - ((finisher.place or 2) - 1) * max(tallest // 4, 1), 3)
        column = canvas.part(left + slot * columns, 0, columns - 1, canvas.height)
        sky, pedestal = column.split_y(-rows)
        sky.zoom = zoom
        draw_finisher(sky, finisher, progress, delay=rank * 0.08)
        _draw_pedestal(pedestal, finisher)


def draw_finisher(sky: Canvas, finisher: Finisher, progress: float, delay: float = 0) -> None:
    """Draw a rocket that lands at the foot of the canvas, and then any crown that it has won."""
    x, ground = (sky.width - sky.zoom) // 2 / sky.zoom, 2 * sky.height / sky.zoom
    draw_rocket(sky, x, ground, finisher.colour, eased(progress, delay, 0.3 + delay))
    if finisher.crowned and progress > 0.3:
        drop = (1 - eased(progress, 0.3, 0.45)) * ground
        sky.draw(x - 2, ground - ROCKET_SIZE[1] - 2 - drop, sprite(CROWN))


def _draw_pedestal(pedestal: Canvas, finisher: Finisher) -> None:
    pedestal.fill(STONE)
    if not pedestal.look.shaded:
        pedestal.lines(0, 0, [f"│{' ' * (pedestal.width - 2)}│"] * pedestal.height, Style(METAL))
    medal = _MEDALS.get(finisher.place, METAL)
    pedestal.draw(0, 0, block(pedestal.width, 1, medal))
    numeral_rows = 1 if pedestal.height < 10 else min(pedestal.height - 3, 9)
    numeral, words = pedestal.inset(1).split_y(numeral_rows)
    if finisher.place and numeral.height > 1:
        draw_lettering(numeral.split_y(1)[1], str(finisher.place), medal)
    words = words.middle(words.width, 2) if numeral.height == 1 else words
    words.centre(0, finisher.name, Style(finisher.colour, bold=True))
    words.centre(1, finisher.note or (ordinal(finisher.place) if finisher.place else ""), BOLD)

"""Rockets standing on their pads or on a podium."""

from collections.abc import Sequence
from typing import NamedTuple

from dy73_client.ui.kit.art.crown import draw_crown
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
_SMALL_ROCKETS = ("..w.. .XXX. .XbX. xXXXx x...x", ".w. .X. XbX XXX x.x", "w X X X x")
_SMALL_ASCII_ROCKET = ("  ^  ", " |o| ", "/_|_\\")
LANDING_ROWS, SMALL_LANDING_ROWS = 6, 3  # for each size of rocket, on its pad
CROWNED_ROWS = 6  # for a rocket and its crown
PEDESTAL_ROWS = 3  # the fewest for a medal's stripe, a name and a place
_FLAMES = ("yyy .y. .f. .f.", "yyy fyf .f. ...")
_SMALL_FLAME = ". y f"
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
MEDALS = {1: CHEESE, 2: METAL, 3: RIND}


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
        draw_flame(canvas, x, y + tall - 1, int(landing * 20))


def draw_small_rocket(
    canvas: Canvas, x: float, ground: float, colour: Colour, across: int = 5
) -> None:
    """Draw a rocket five pixels high, and as much narrower than that as `across` demands."""
    rockets = [sprite(picture, colour) for picture in _SMALL_ROCKETS]
    rocket = next((each for each in rockets if each.width <= across), rockets[-1])
    left, y = x - rocket.width // 2, ground - rocket.height
    if canvas.look.ascii_only and rocket is rockets[0]:
        canvas.lines(round(left), round(y) // 2, _SMALL_ASCII_ROCKET, Style(colour, True, SPACE))
    else:
        canvas.draw(left, y, rocket)


def draw_flame(canvas: Canvas, x: float, top: float, flicker: int, large: bool = True) -> None:
    """Draw a rocket's exhaust, centred on pixel column `x`. It changes as `flicker` counts up."""
    flame = sprite(_FLAMES[flicker % 2] if large else _SMALL_FLAME)
    canvas.draw(x - flame.width // 2, top, flame)


def draw_landing_pad(sky: Canvas, colour: Colour | None, landing: float = 1) -> None:
    """Draw a pad at the foot of the canvas, with a rocket on it if `colour` is given."""
    if sky.height < LANDING_ROWS:
        _draw_small_landing_pad(sky, colour, landing)
        return
    sky.zoom = zoom = max(min(sky.width // 11, sky.height // 7), 1)
    x, ground = (sky.width - zoom) // 2 / zoom, (2 * sky.height - 1) / zoom - 1
    sky.draw(x - 4, ground, block(9, 1, SHADOW))
    if colour is not None:
        draw_rocket(sky, x, ground, colour, landing)


def _draw_small_landing_pad(sky: Canvas, colour: Colour | None, landing: float) -> None:
    x, ground = (sky.width - 1) // 2, 2 * sky.height - 1
    sky.draw(x - 3, ground, block(7, 1, SHADOW))
    if colour is not None:
        draw_small_rocket(sky, x, landing * ground, colour)


def draw_podium(canvas: Canvas, finishers: Sequence[Finisher], progress: float) -> None:
    """Draw the finishers, who are listed best first, with the winner in the middle."""
    columns = min(canvas.width // len(finishers), 30)
    zoom = max(min(columns // 10, canvas.height // 13), 1)
    left = (canvas.width - columns * len(finishers)) // 2
    ranks = range(len(finishers))
    order = [*reversed(ranks[1::2]), *ranks[::2]]
    low = canvas.height < CROWNED_ROWS + PEDESTAL_ROWS
    lowest = 1 if low else PEDESTAL_ROWS
    tallest = PEDESTAL_ROWS - 1 if low else max(canvas.height - 7 * zoom, PEDESTAL_ROWS)
    for slot, rank in enumerate(order):
        finisher = finishers[rank]
        rows = max(tallest - ((finisher.place or 2) - 1) * max(tallest // 4, 1), lowest)
        column = canvas.part(left + slot * columns, 0, columns - 1, canvas.height)
        sky, pedestal = column.split_y(-rows)
        sky.zoom = zoom
        _draw_finisher(sky, finisher, progress, delay=rank * 0.08)
        if low:
            _draw_low_pedestal(pedestal, finisher)
        else:
            _draw_pedestal(pedestal, finisher)


def _draw_finisher(sky: Canvas, finisher: Finisher, progress: float, delay: float = 0) -> None:
    """Draw a rocket that lands at the foot of the canvas, and then any crown that it has won."""
    x, ground = (sky.width - sky.zoom) // 2 / sky.zoom, 2 * sky.height / sky.zoom
    draw_rocket(sky, x, ground, finisher.colour, eased(progress, delay, 0.3 + delay))
    if finisher.crowned and progress > 0.3:
        drop = (1 - eased(progress, 0.3, 0.45)) * ground
        draw_crown(sky, x, ground - ROCKET_SIZE[1] + 1 - drop)


def _draw_low_pedestal(pedestal: Canvas, finisher: Finisher) -> None:
    """Draw a block in the colour of the medal, with the name on it."""
    medal = MEDALS.get(finisher.place, METAL)
    pedestal.fill(medal)
    pedestal.inset(1).centre(0, finisher.name, Style(medal, bold=True).inverse())
    if finisher.place and pedestal.height > 1:
        pedestal.centre(1, ordinal(finisher.place), Style(medal).inverse())


def _draw_pedestal(pedestal: Canvas, finisher: Finisher) -> None:
    pedestal.fill(STONE)
    if not pedestal.look.shaded:
        pedestal.lines(0, 0, [f"│{' ' * (pedestal.width - 2)}│"] * pedestal.height, Style(METAL))
    medal = MEDALS.get(finisher.place, METAL)
    pedestal.draw(0, 0, block(pedestal.width, 1, medal))
    numeral_rows = 1 if pedestal.height < 10 else min(pedestal.height - 3, 9)
    numeral, words = pedestal.inset(1).split_y(numeral_rows)
    if finisher.place and numeral.height > 1:
        draw_lettering(numeral.split_y(1)[1], str(finisher.place), medal)
    words = words.middle(words.width, 2) if numeral.height == 1 else words
    words.centre(0, finisher.name, Style(finisher.colour, bold=True))
    words.centre(1, finisher.note or (ordinal(finisher.place) if finisher.place else ""), BOLD)

"""Draws Cheese Galaxy's rockets. One that is alone lies along its lane, and a crowd stands up."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from dy73_client.ui.kit.art.crown import CROWN_MARK, crown, draw_crown
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite, mirrored, sprite
from dy73_client.ui.kit.theme import ALERT, GOLD, Colour, Style


class Hull(NamedTuple):
    """One picture of a rocket. Measurements are in pixels."""

    picture: str
    crown: int  # the width of the crown that suits it
    crown_at: tuple[int, int]  # how far the crown is ahead of the middle, and its foot from the top
    flames: tuple[str, ...] = ()


SMALL = Hull(".xx..... fXXXww.. yXXXXXXw .xx.....", 3, (1, 1), (".ffy ffyy", "ffyy .ffy"))
LARGE = Hull(
    """
    xxx...........
    .xxx..........
    .sXXXXXXXXX...
    .sXXXXXXbkXXw.
    .sXXXXXXbkXXww
    .sXXXXXXbkXXw.
    .sXXXXXXXXX...
    .xxx..........
    xxx...........
    """,
    5,
    (1, 2),
    ("...ff .ffyy fyyww .ffyy ...ff", "..fff ..fyy .fyww ..fyy ..fff"),
)
STANDING = (  # from the smallest
    Hull(".X. XbX XXX x.x", 3, (0, 1)),
    Hull("..w.. .XbX. xXXXx x...x", 3, (0, 1)),
    Hull("..w.. .XXX. .XbX. .XXX. xXXXx x...x", 3, (0, 1)),
    Hull(
        "...w... ..XXX.. ..XXX.. .XXkXX. .XXbXX. .XXXXX. .XXXXX. xXXXXXx xx.s.xx x.....x", 5, (0, 2)
    ),
)


class Rocket(NamedTuple):
    colour: Colour
    square: float  # fractional while the rocket flies between two squares
    burning: bool = False
    leap: tuple[float, float] | None = None  # in a jump across lanes: the target, and the progress
    crowned: bool = False


class Berth(NamedTuple):
    """Where and how a rocket is drawn."""

    x: float  # the pixel column of its middle
    ground: float  # the pixel row under it
    hull: Hull
    leftwards: bool


@lru_cache(256)
def hull_sprite(hull: Hull, colour: Colour, flicker: int | None, leftwards: bool) -> Sprite:
    """Make a rocket, with a flame unless `flicker` is None.

    It is padded in front by the length of the flame, so that the hull stays centred.
    """
    body = sprite(hull.picture, colour)
    if flicker is not None:
        flame = sprite(hull.flames[flicker])
        top, clear = (body.height - flame.height) // 2, [None] * flame.width
        body = Sprite(
            [*(flame.at(x, y - top) for x in range(flame.width)), *row, *clear]
            for y, row in enumerate(body.rows)
        )
    return mirrored(body) if leftwards else body


def line_up(canvas: Canvas, berths: dict[int, Berth], headroom: int) -> dict[int, Berth]:
    """Given one lane's resting rockets by seat, return new berths for those that would touch."""
    crowd = [
        seat
        for seat, berth in berths.items()
        if sum(abs(berth.x - b.x) <= sprite(berth.hull.picture).width for b in berths.values()) > 1
    ]
    hull = STANDING[0]
    for larger in () if canvas.look.ascii_only else STANDING[1:]:
        size = sprite(larger.picture)
        if size.height <= headroom and len(crowd) * size.width <= canvas.width // 3:
            hull = larger
    crowd.sort(key=lambda seat: berths[seat].x)
    spots = _spread([berths[seat].x for seat in crowd], sprite(hull.picture).width, canvas.width)
    return {
        seat: berths[seat]._replace(x=x, hull=hull) for seat, x in zip(crowd, spots, strict=True)
    }


def _spread(wanted: list[float], across: int, columns: int) -> list[int]:
    """Return columns near the `wanted` ones, which ascend, that leave a gap between neighbours."""
    step = across + 1

    def spots(group: list[float]) -> range:
        span = step * (len(group) - 1)
        first = round(fmean(group) - span / 2)
        first = min(max(first, across // 2), columns - 1 - across // 2 - span)
        return range(first, first + span + 1, step)

    groups: list[list[float]] = []
    for x in wanted:
        group = [x]
        while groups and spots(group)[0] - spots(groups[-1])[-1] < step:
            group = groups.pop() + group
        groups.append(group)
    return [x for group in groups for x in spots(group)]


def draw_rocket(canvas: Canvas, rocket: Rocket, number: int, berth: Berth, headroom: int) -> None:
    """Draw a rocket and any crown, which keeps within `headroom` pixels of the ground."""
    x, ground, hull, leftwards = berth
    if canvas.look.ascii_only or (canvas.look.monochrome and hull in STANDING[:2]):
        _draw_as_text(canvas, rocket, number, berth)
        return
    picture = hull_sprite(hull, rocket.colour, int(x) % 2 if rocket.burning else None, leftwards)
    canvas.draw(x - picture.width // 2, ground - picture.height, picture)
    if rocket.crowned:
        ahead, down = hull.crown_at
        foot = max(ground - picture.height + down, ground - headroom + crown(hull.crown).height)
        mirror_shift = 1 - picture.width % 2  # an even width has no middle column
        draw_crown(canvas, x - ahead - mirror_shift if leftwards else x + ahead, foot, hull.crown)


def _draw_as_text(canvas: Canvas, rocket: Rocket, number: int, berth: Berth) -> None:
    """Draw a rocket as its seat's number, between a flame and a nose."""
    x, y, style = round(berth.x), round(berth.ground) // 2 - 1, Style(rocket.colour, bold=True)
    parts = [("=", ALERT), (str(number), style.inverse()), ("◄" if berth.leftwards else "►", style)]
    canvas.spans(x - 1, y, parts[::-1] if berth.leftwards else parts)
    if rocket.crowned:
        canvas.put(x, y - 1, CROWN_MARK, GOLD)

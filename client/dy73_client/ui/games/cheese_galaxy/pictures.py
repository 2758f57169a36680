"""Cheese Galaxy's sprites, its picture in the menu, and its picture of the winner."""

from functools import lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import draw_die, largest_die
from dy73_client.ui.kit.art.space import draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Sprite, mirrored, sprite
from dy73_client.ui.kit.theme import PLAYERS, Colour

# Three sizes: for a crowded square on a small board, for a small board, and for a large one.
SHIPS = (
    "x.ww.. XXXXXw",
    ".xx..... fXXXww.. yXXXXXXw .xx.....",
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
)
_FLAMES = (
    (".. fy", ".. .f"),
    (".ffy ffyy", "ffyy .ffy"),
    ("...ff .ffyy fyyww .ffyy ...ff", "..fff ..fyy .fyww ..fyy ..fff"),
)
WEDGES = (  # for a small board, and for a large one
    "...yy .yyoy yoyyy",
    """
    .......yy
    .....yyyy
    ...yyyyyy
    .yyyyyoyy
    yyoyyyyyy
    yyyyyoyyo
    ooooooooo
    """,
)


@lru_cache(256)
def ship_sprite(size: int, colour: Colour, flicker: int | None, leftwards: bool) -> Sprite:
    """Make a ship, with a flame unless `flicker` is None.

    It is padded in front by the length of the flame, so that the hull stays centred.
    """
    hull = sprite(SHIPS[size], colour)
    flame = sprite(_FLAMES[size][flicker or 0])
    top, clear = (hull.height - flame.height) // 2, [None] * flame.width
    ship = Sprite(
        [
            *(clear if flicker is None else (flame.at(x, y - top) for x in range(flame.width))),
            *row,
            *clear,
        ]
        for y, row in enumerate(hull.rows)
    )
    return mirrored(ship) if leftwards else ship


def draw_arrival(canvas: Canvas, colour: Colour, face: int | None) -> None:
    """Draw the winner reaching the cheese, with the die that took them there."""
    stage = canvas.stage(40, 16)
    stage.draw(23, 0, planet(16, theme.CHEESE, theme.RIND))
    stage.draw(0, 0, ship_sprite(2, colour, 0, False))
    zoom = stage.zoom
    size = largest_die(7 * zoom, 7 * zoom // 2)
    draw_die(stage.inset(0), 10 * zoom, 9 * zoom, size, face, colour)


def draw_cover(canvas: Canvas, progress: float) -> None:
    draw_stars(canvas)
    stage = canvas.stage(56, 26)
    stage.draw(35, 3, planet(21, theme.CHEESE, theme.RIND))
    for x, y in ((29, 21), (29, 1)):
        stage.draw(x, y, sprite(WEDGES[0]))
    for colour, x, y in ((PLAYERS[1], 0, 0), (PLAYERS[0], 15, 8), (theme.ROBOT, 2, 17)):
        ship = ship_sprite(2, colour, int(progress * 20) % 2, False)
        stage.draw(x - 34 * (1 - eased(progress)), y, ship)

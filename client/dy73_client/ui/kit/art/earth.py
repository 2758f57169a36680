"""The Earth, as a globe that can turn."""

import math
from functools import lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite_from_function
from dy73_client.ui.kit.theme import Look

SEA = theme.PLAYERS[4]

# The world from pole to pole, with land as "g" and ice as "w".
WORLD = """
    wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
    ..ggg.gg.www......ww.gggggggww..
    .gggggggg.w....g.ggggggggggggg..
    ...gggggg.....g.gggggggggggg.g..
    ...ggggg.......gg.g.gggggggg....
    ....ggg........ggg..ggggggg.g...
    .....g........gggggg.g.g.gg.....
    ......gggg....gggggg...g..g.....
    .......ggggg....ggggg.....g.g...
    .......ggggg....gggg............
    ........ggg.....gggg.g.....ggg..
    ........gg.......gg.......ggggg.
    ........gg.......g.........g.g..
    ........g......................g
    ................................
    wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
""".split()  # noqa: SIM905
ATLANTIC = 13  # the column of `WORLD` that is in the middle before the globe turns


def earth(size: int, look: Look, turned: float = 0) -> Sprite:
    """Return the globe, this many pixels across, after `turned` rotations."""
    columns = len(WORLD[0])
    return _globe(size, round(ATLANTIC - turned * columns) % columns, look.monochrome)


def draw_earth(canvas: Canvas, turned: float = 0) -> None:
    """Draw the globe as large as fits."""
    if (size := min(canvas.width, 2 * canvas.height)) > 0:
        canvas.draw_centred(canvas.width // 2, canvas.height, earth(size, canvas.look, turned))


@lru_cache(128)
def _globe(size: int, facing: int, monochrome: bool) -> Sprite:
    """The Earth, with this column of `WORLD` in the middle."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if math.hypot(across, down) > 1:
            return None
        longitude = math.asin(across / math.sqrt(1 - down**2) * 0.99) / math.tau
        row = WORLD[int((down + 1) / 2 * len(WORLD))]
        ground = row[round(facing + longitude * len(row)) % len(row)]
        in_shade = math.hypot(across + 0.25, down + 0.25) > 1.05
        if ground == ".":
            return theme.MOON if monochrome else theme.SHADES[SEA] if in_shade else SEA
        if ground == "w":
            return theme.SKY
        return theme.SHADES[theme.ROBOT] if in_shade else theme.ROBOT

    return sprite_from_function(size, size, pixel)

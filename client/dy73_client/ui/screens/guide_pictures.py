"""The pictures in the Guide to Earth: the globe, and DY-73's studies of everyday things."""

import math
from functools import lru_cache
from typing import NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite, sprite_from_function
from dy73_client.ui.kit.theme import Look

RED, BLUE, PURPLE = theme.PLAYERS[3], theme.PLAYERS[4], theme.PLAYERS[2]

# The world from pole to pole, with land as "g" and ice as "w".
_WORLD = """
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
"""
WORLD = _WORLD.split()
ATLANTIC = 13  # the column of `WORLD` that faces the reader once the globe has stopped

_SOCK = """
    .......xxxxx.
    .......XXXXX.
    .......ooooo.
    .......XXXXX.
    .......ooooo.
    ......XXXXXX.
    ...XXXXXXXXxx
    xxXXXXXXXXXxx
    xxXXXXXXXXxx.
    .xXXXXXX.....
"""
_TEAPOT = """
    .........oo........
    .......xxxxxx......
    XX....XXXXXXXX.xxx.
    .XX..XXXXXXXXXXx..x
    .XX.XXXXXXXXXXXX..x
    .XXXXbXbXbXbXbXX..x
    ..XXXXXXXXXXXXXX.x.
    ....XXXXXXXXXXxxx..
    .....XXXXXXXxxx....
    ......xxxxxxxx.....
"""
_UMBRELLA = """
    .......o.......
    ....xxXXXxx....
    ..xxxXXXXXxxx..
    .xxxxXXXXXxxxx.
    xxxxXXXXXXXxxxx
    x..x...o...x..x
    .......o.......
    .......o.......
    ....o..o.......
    .....oo........
"""
_CAT = """
    f.....f........
    ff...ff......f.
    fffffff.......f
    fkfffkf.......f
    fffkfff.......f
    .fffffofofo..f.
    ..ffffofofoff..
    ..ffffffffff...
    ..ff.ff.ffff...
    ..oo.oo.ooooo..
"""
_BANANA = """
    ..............dd
    .............yo.
    .............yyo
    ............yyyo
    d..........yyyyo
    oyy......yyyyyo.
    oyyyyyyyyyyyyyo.
    .oyyyyyyyyyyoo..
    ..ooyyyyyyoo....
    ....oooooo......
"""


class Figure(NamedTuple):
    picture: Sprite
    caption: str


FIGURES = (
    Figure(sprite(_SOCK, RED), "A hat."),
    Figure(sprite(_TEAPOT, BLUE), "A young elephant."),
    Figure(sprite(_CAT), "The head of the family."),
    Figure(sprite(_UMBRELLA, PURPLE), "A very small house."),
    Figure(sprite(_BANANA), "A telephone."),
)


@lru_cache(128)
def globe(size: int, facing: int = ATLANTIC, monochrome: bool = False) -> Sprite:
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
            return theme.MOON if monochrome else theme.SHADES[BLUE] if in_shade else BLUE
        if ground == "w":
            return theme.SKY
        return theme.SHADES[theme.ROBOT] if in_shade else theme.ROBOT

    return sprite_from_function(size, size, pixel)


def spinning_globe(size: int, progress: float, look: Look) -> Sprite:
    """The Earth, which makes half a turn as `progress` goes from 0 to 1."""
    still_to_turn = round(len(WORLD[0]) / 2 * (1 - eased(progress)))
    return globe(size, ATLANTIC + still_to_turn, look.monochrome)

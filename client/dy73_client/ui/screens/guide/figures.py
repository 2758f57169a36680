"""The pictures in the Guide to Earth, which are DY-73's studies of everyday things."""

from typing import NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.sprite import Sprite, sprite

RED, BLUE, PURPLE = theme.PLAYERS[3], theme.PLAYERS[4], theme.PLAYERS[2]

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

"""Pictures for the three pages of the ending."""

import math

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.screens.voyage.props import (
    ACROSS,
    CUP,
    MOTHER,
    ROBOT,
    between,
    draw_moth,
    draw_sky,
    hills,
    painted,
    scatter,
    violet_sun,
)

_CHAIR = painted("""
    ...ppppppp..
    ...MMMMMMM..
    ..ppppppp...
    ..MMMMMMM...
    ...ppprppp..
    oo.MMMMMMM..
    oo..ppppppp.
    oo..MMMMMMM.
    oo.ppppppp..
    oo.MMMMMMM..
    ooppprppp...
    ooMMMMMMM...
    oo.ppppppp..
    oo.MMMMMMM..
    oo.pppprppp.
    oooooooooooo
    oo........oo
    oo........oo
    oo........oo
    oo........oo
    oo........oo
""")
_TABLE = painted("""
    ...g....v...........
    ..ggg..vvv...wfffffw
    ..ggg..vvv...wwwwwww
    .wdwdwdwdwd...wwwww.
    PPPPPPPPPPPPPPPPPPPP
    oooooooooooooooooooo
    .oo..............oo.
    .oo..............oo.
    .oo..............oo.
    .oo..............oo.
    .oo..............oo.
    .oo..............oo.
""")
_SIX = painted("wwwwwww wkwwwkw wwwwwww wkwwwkw wwwwwww wkwwwkw wwwwwww")
_COTTAGE = painted("""
    ..............ss....
    ........IIII..ss....
    ......IIIIIIIIss....
    ....IIIIIIIIIIII....
    ..IIIIIIIIIIIIIIII..
    IIIIIIIIIIIIIIIIIIII
    ..MMMMMMMMMMMMMMMM..
    ..MyyyyyyyyyMMyyyM..
    ..MymmmyvvvyMMyyyM..
    ..MymgmyvbvyMMyyyM..
    ..MymmmyvvvyMMyyyM..
    ..MoooooooooMMyyyM..
    ..MMMMMMMMMMMMyyyM..
    ..MMMMMMMMMMMMyyyM..
""")
_PARKED = painted("..w.. .ggg. .gbg. .ggg. .ggg. GgggG G...G")
_BOWL = painted("wwwww .sss.")


def _draw_window(stage: Canvas, x: int, y: int, shut: float) -> None:
    stage.draw(x, y, block(13, 11, theme.OLD_PAPER))
    stage.draw(x + 1, y + 1, block(11, 9, theme.INK))
    stage.draw(x + 3, y + 2, violet_sun(7))
    sash = between(2, 9, shut)
    stage.draw(x + 6, y + 1, block(1, sash, theme.OLD_PAPER))
    stage.draw(x + 1, y + min(sash, 5), block(11, 1, theme.OLD_PAPER))


def kitchen(stage: Canvas, told: float) -> None:
    stage.fill(theme.STONE)
    stage.draw(0, 25, block(ACROSS, 3, theme.MOON))
    _draw_window(stage, 20, 1, shut=0)
    stage.draw(1, 5, _CHAIR)
    stage.draw(15, 14, _TABLE)
    landed = eased(told, 0.5, 1)
    draw_moth(stage, between(24, 5, landed), 2 + 3 * math.sin(landed * math.pi), told * 80)


def cup(stage: Canvas, told: float) -> None:
    stage.fill(theme.STONE)
    _draw_window(stage, 23, 0, shut=eased(told, 0.94, 1))
    stage.draw(1, 13, ROBOT)
    stage.draw(25, 11, MOTHER)
    stage.draw(0, 24, block(ACROSS, 4, theme.RIND))
    stage.draw(0, 24, block(ACROSS, 1, theme.OLD_PAPER))
    stage.draw(11, 23, block(13, 1, theme.SKY))
    stage.draw(14, 16, _SIX)
    lifted = eased(told, 0.52, 0.6)
    stage.draw(between(11, 6, lifted**4), between(15, 2, lifted), CUP)


def home(stage: Canvas, told: float) -> None:
    draw_sky(stage, theme.STONE)
    stage.draw(0, between(3, 6, told), violet_sun(10))
    stage.draw(0, 0, hills(24, 0, theme.SHADES[theme.ROBOT], theme.GROUND))
    stage.draw(10, 10, _COTTAGE)
    stage.draw(3, 17, _PARKED)
    for bowl in range(12):  # the washing up
        stage.draw(30 + round(math.sin(bowl * 0.8)), 22 - 2 * bowl, _BOWL)
    for index in range(6):
        risen = eased(told, 0.4 + index * 0.07, 1)
        if risen:
            x, y = 7 + index * 4, 1 + index % 2 * 3 + 2 * scatter(index, 6)
            beat = told * 80 + index
            draw_moth(stage, between(23, x, risen), between(9, y, risen), beat, near=False)

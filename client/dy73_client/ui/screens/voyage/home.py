"""Pictures for the three pages of the ending."""

import math

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.screens.voyage.scenery import (
    CUP,
    MOTHER,
    ROBOT,
    WIDTH,
    draw_moth,
    draw_sky,
    hills,
    lerp,
    noise,
    pixel_art,
    violet_sun,
)

_CHAIR = pixel_art("""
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
_TABLE = pixel_art("""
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
_SIX = pixel_art("wwwwwww wkwwwkw wwwwwww wkwwwkw wwwwwww wkwwwkw wwwwwww")
_COTTAGE = pixel_art("""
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
_PARKED = pixel_art("..w.. .ggg. .gbg. .ggg. .ggg. GgggG G...G")
_BOWL = pixel_art("wwwww .sss.")


def _draw_window(stage: Canvas, x: int, y: int, shut: float) -> None:
    stage.draw(x, y, block(13, 11, theme.OLD_PAPER))
    stage.draw(x + 1, y + 1, block(11, 9, theme.INK))
    stage.draw(x + 3, y + 2, violet_sun(7))
    sash = lerp(2, 9, shut)
    stage.draw(x + 6, y + 1, block(1, sash, theme.OLD_PAPER))
    stage.draw(x + 1, y + min(sash, 5), block(11, 1, theme.OLD_PAPER))


def kitchen(stage: Canvas, progress: float) -> None:
    stage.fill(theme.STONE)
    stage.draw(0, 25, block(WIDTH, 3, theme.MOON))
    _draw_window(stage, 20, 1, shut=0)
    stage.draw(1, 5, _CHAIR)
    stage.draw(15, 14, _TABLE)
    landed = eased(progress, 0.5, 1)
    draw_moth(stage, lerp(24, 5, landed), 2 + 3 * math.sin(landed * math.pi), progress * 80)


def cup(stage: Canvas, progress: float) -> None:
    stage.fill(theme.STONE)
    _draw_window(stage, 23, 0, shut=eased(progress, 0.94, 1))
    stage.draw(1, 13, ROBOT)
    stage.draw(25, 11, MOTHER)
    stage.draw(0, 24, block(WIDTH, 4, theme.RIND))
    stage.draw(0, 24, block(WIDTH, 1, theme.OLD_PAPER))
    stage.draw(11, 23, block(13, 1, theme.SKY))
    stage.draw(14, 16, _SIX)
    lifted = eased(progress, 0.52, 0.6)
    stage.draw(lerp(11, 6, lifted**4), lerp(15, 2, lifted), CUP)


def home(stage: Canvas, progress: float) -> None:
    draw_sky(stage, theme.STONE)
    stage.draw(0, lerp(3, 6, progress), violet_sun(10))
    stage.draw(0, 0, hills(24, 0, theme.SHADES[theme.ROBOT], theme.GROUND))
    stage.draw(10, 10, _COTTAGE)
    stage.draw(3, 17, _PARKED)
    for bowl in range(12):  # the washing up
        stage.draw(30 + round(math.sin(bowl * 0.8)), 22 - 2 * bowl, _BOWL)
    for index in range(6):
        risen = eased(progress, 0.4 + index * 0.07, 1)
        if risen:
            x, y = 7 + index * 4, 1 + index % 2 * 3 + 2 * noise(index, 6)
            beat = progress * 80 + index
            draw_moth(stage, lerp(23, x, risen), lerp(9, y, risen), beat, near=False)

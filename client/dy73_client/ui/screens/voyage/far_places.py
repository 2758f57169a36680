"""Pictures of the first six places."""

import math
from functools import cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, mirrored, traced
from dy73_client.ui.screens.voyage.scenery import (
    CUP,
    HEIGHT,
    LETTER,
    RED,
    ROBOT,
    SHIP,
    SMALL_SHIP,
    WIDTH,
    ball,
    draw_moth,
    draw_sky,
    hills,
    lerp,
    pixel_art,
    violet_sun,
)

_EYES = (
    pixel_art("....... ....... k.....k .kkkkk. ......."),
    pixel_art("....... ....... kkkkkkk .wwkkw. ..kkk.."),
    pixel_art("..kkk.. .kwwwk. kwwwkkk kwwwkkk .kkkkk."),
)
_MOUTH = pixel_art("kkkk. ....k")
_POSTBOX = pixel_art("""
    ....rrrrr....
    ..rrrrrrrRR..
    rrrrrrrrrrRRR
    .RRRRRRRRRRR.
    .rrrrrrrrrRR.
    .rkkkkkkkkkR.
    .rkkwkkkwkkR.
    .rkkkkkkkkkR.
    .rrrrrrrrrRR.
    .rrrpppprrRR.
    .rrrpddprrRR.
    .rrrpppprrRR.
    .rrrrrrrrrRR.
    .rrrryyrrrRR.
    .rrrrrrrrrRR.
    .rrrrrrrrrRR.
    ddddddddddddd
    ddddddddddddd
""")
_WEDGE = pixel_art("""
    ..............pppp....
    ..........ppppppppp...
    ......pppppppcpppppp..
    ...ppppppcppppppppppp.
    pppppppppppppppppppppp
    yyyyyyyyyycyyyyyyyyyyo
    yyycyyyyyccyyyyooyyyyo
    yyyccyyyyyyyyyyooyycyo
    yyyyyyyooyyyccyyyyccyo
    yccyyyyooyyyycyyyyyyyo
    yyyyyyyyyyyyyyyyyyyyyo
    oooooooooooooooooooooo
""")
_CRUMB = pixel_art("....pp. .pppppp yyycyyo ycyyyyo ooooooo")
_NOSE = pixel_art("ii.... iii... iiii.. iiiiii iiiiii IkIII.")
_SATELLITE = pixel_art("""
    ......r......
    ......s......
    bBbB.yyy.BbBb
    bBbBsykysBbBb
    bBbB.yyo.BbBb
""")
_DIE = pixel_art("wwwww wkwww wwwww wwwkw wwwww")
_KETTLE = pixel_art("""
    .......ddddddd.....
    ......dd.....dd....
    .....dd...r...dd...
    .....d..mmmmm..d...
    mm....mmmmmmmmm....
    .mm..mwwmmmmmmms...
    .mmmmwwmmmmmmmmss..
    ..mmmwmmmmmmmmmss..
    ...mmwmmmmmmmmmss..
    ....mmmmmmmmmmmss..
    ....mmmmmmmmmmsss..
    ....sssssssssssss..
""")
_HOB = pixel_art(".f.f.f.f.f. fyfyfyfyfyf")
_HEART = pixel_art("ii.ii iiiii .iii. ..i..")


@cache
def _moon() -> Sprite:
    craters = ((4, 17, 1.6), (20, 20, 2.2), (8, 5, 1.5), (7, 23, 1.2), (23, 14, 1.1))

    def pixel(x: int, y: int) -> Pixel:
        if math.hypot(x - 13.5, y - 13.5) > 14:
            return None
        holed = any(math.hypot(x - a, y - b) < radius for a, b, radius in craters)
        return theme.SHADOW if holed or math.hypot(x - 16, y - 11) > 14.6 else theme.METAL

    return traced(28, 28, pixel)


def borrowed_moon(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(-2, 7, _moon())
    stage.draw(9, 8, block(7, 2, theme.WHITE))  # where the dust never settled
    stage.draw(4, 14, _EYES[0])
    stage.draw(14, 14, _EYES[lerp(0, 2, eased(progress, 0.42, 0.52))])
    stage.draw(10, 22, _MOUTH)
    gone = eased(progress, 0.1, 0.9)
    stage.draw(lerp(7, 24, gone), lerp(2, 1, gone), SHIP)


def last_postbox(stage: Canvas, progress: float) -> None:
    draw_sky(stage, theme.STONE)
    stage.draw(0, 0, hills(24, 0.6, theme.SHADOW, theme.MOON))
    stage.draw(32, 0, violet_sun(4))
    thrown = eased(progress, 0, 0.3)
    for x, y in ((26, 0), (18, 1), (10, 3)):
        stage.draw(lerp(5, x, thrown), lerp(16, y, thrown), LETTER)
    stage.draw(20, 7, _POSTBOX)
    stage.draw(3, 13, ROBOT)
    if progress > 0.7:
        flown = eased(progress, 0.7, 1)
        draw_moth(stage, lerp(22, 5, flown), lerp(12, 10, flown), progress * 80)


def gorgonzola_drift(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(lerp(31, 28, progress), 1, _CRUMB)
    stage.draw(lerp(-1, 2, progress), 20, mirrored(_CRUMB))
    for x, top in ((21, 5), (26, 8), (32, 8)):
        for y in range(top, 16):
            sway = round(math.sin(y * 0.9 + progress * 30 + x))
            stage.dot(x + sway, y, theme.SHADES[theme.ROBOT])
    stage.draw(13, 14, _WEDGE)
    x = lerp(-6, 4, eased(progress, 0, 0.25)) - lerp(0, 3, eased(progress, 0.3, 0.34))
    stage.draw(x, 6, SHIP)
    stage.draw(x + 9, 5, _NOSE)
    draw_moth(stage, x + 3, 2, progress * 60)


@cache
def _ring_road(front: bool) -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        across, down = x - 17.5, y - 14.5 + (x - 17.5) / 6
        far = math.hypot(across / 17.5, down / 7)
        if not 0.68 < far < 1 or (down > 0) != front:
            return None
        return theme.WHITE if 0.78 < far < 0.9 and x % 4 < 2 else theme.LINE

    return traced(WIDTH, HEIGHT, pixel)


def roundabout(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    angle = 1.35 + 4 * math.pi * progress
    across = 12 * math.cos(angle)
    x, y = round(18 + across), round(14 + 7 * math.sin(angle) - across / 6)
    stage.draw(0, 0, _ring_road(False))
    stage.draw_centred(x, y, _SATELLITE)
    stage.draw(10, 4, planet(16, theme.FLAME, theme.RIND))
    stage.draw(0, 0, _ring_road(True))
    if math.sin(angle) > 0:
        stage.draw_centred(x, y, _SATELLITE)
    stage.draw(lerp(-8, 1, eased(progress, 0, 0.2)), 3, SMALL_SHIP)


@cache
def _crater() -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        far = abs(x - 22)
        depth = y - (23 if far < 8 else max(23 - 2 * (far - 7), 16) if far < 13 else 18)
        if depth < 0:
            return None
        return theme.FLAME if not depth else theme.RIND if depth < 3 else theme.SHADES[RED]

    return traced(WIDTH, HEIGHT + 1, pixel)


def dent(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(0, 0, violet_sun(4))
    stage.draw(0, 0, _crater())
    fallen = min(progress / 0.5, 1)
    for step in range(1, round(8 * fallen)):
        stage.dot(4 + round(step * 2.4), 1 + round(16 * (step / 8) ** 2), theme.SKY)
    stage.draw(lerp(2, 20, fallen), lerp(-1, 18, fallen**2), _DIE)
    stage.draw(lerp(-10, 0, eased(progress, 0.45, 0.6)), 6, ROBOT)
    stage.draw(16, lerp(-9, 15, eased(progress, 0.58, 0.72)), CUP)


def halfway_house(stage: Canvas, progress: float) -> None:
    stage.fill(theme.STONE)
    stage.draw(25, 0, ball(10, theme.INK, theme.INK, theme.MOON))
    for x, y in ((28, 3), (31, 5)):
        stage.dot(x, y, theme.WHITE)
    stage.draw(0, 23, block(WIDTH, 1, theme.OLD_PAPER))
    for x in range(0, WIDTH, 2):
        for y in (24, 26):
            stage.draw(x, y, block(2, 2, theme.PAPER if (x + y) % 4 else theme.SHADES[RED]))
    stage.draw(21, 21, _HOB)
    boiling = 0.42 < progress < 0.56
    stage.draw(16, 9 - (boiling and int(progress * 200) % 2), _KETTLE)
    for puff, (x, y, size) in enumerate(((15, 10, 2), (12, 5, 4), (15, 0, 6))):
        if progress > 0.3 + puff * 0.06:
            stage.draw(x, y, ball(size, theme.WHITE, theme.WHITE, theme.SKY))
    stage.draw(lerp(5, 2, eased(progress, 0.42, 0.46)), 11, ROBOT)
    stage.draw(4, lerp(7, 4, eased(progress, 0, 0.4)), _HEART)

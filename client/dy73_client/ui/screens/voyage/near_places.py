"""Pictures of the last six places."""

import math
from functools import cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, mirrored, traced
from dy73_client.ui.screens.voyage.scenery import (
    BLUE,
    HEIGHT,
    MOTHER,
    PINK,
    RED,
    ROBOT,
    SHIP,
    WIDTH,
    ball,
    draw_moth,
    draw_sky,
    hills,
    lerp,
    noise,
    pixel_art,
    violet_sun,
)

_FIRST_SELF = pixel_art("""
    ......ss...
    .....s.....
    PPPPPPPP...
    PkkkkkkkPP.
    PkGkkkGkkP.
    PkkkkkkkkP.
    PkkGGGkkkP.
    PPPPPPPPPP.
    ..oPPPPo...
    .o.PffP.o..
    ...o..o....
    ..PP..PP...
    RRRRRRRRRR.
    .RyRRRRyR..
    .RRRRRRRR..
""")
_CRANE = pixel_art("""
    yyyyyyyyyyyyyyyyyyyyyy
    ..s..o.o.o.o.o.o.o.y.y
    ..s................yoy
""")
_COG = pixel_art("..m.m.. .mmmmm. mmm.mmm .m...m. mmm.mmm .mmmmm. ..m.m..")
_ARROW = pixel_art("...y.. ....y. yyyyyy ....y. ...y..")
_PANE = pixel_art("yyoyy yyoyy ooooo yyoyy yyoyy")


@cache
def _scrap() -> Sprite:
    colours = (*[theme.LINE] * 4, theme.MOON, theme.MOON, theme.CHOSEN, theme.SHADOW, theme.RIND)

    def pixel(x: int, y: int) -> Pixel:
        if y >= 25:
            return theme.MOON if y == 25 else theme.DUST
        piece = (x + y // 2) // 3 + 40 * (y // 2)
        heap = min(12 + abs(x - 35) * 0.8, 19 + abs(x - 14) * 0.7) + 2 * noise(piece)
        return colours[int(noise(piece, 3) * len(colours))] if y > heap else None

    return traced(WIDTH, HEIGHT + 1, pixel)


def scrapyard(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    for y in range(2, 20):
        stage.draw(31, y, pixel_art("yoy" if y % 2 else "y.y"))
    stage.draw(12, 0, _CRANE)
    stage.draw(11, lerp(2, 3, eased(progress, 0, 0.3)), _COG)
    stage.draw(0, 0, _scrap())
    stage.draw(20, 10, _FIRST_SELF)
    x = lerp(-9, 1, eased(progress, 0, 0.35))
    stage.draw(x, 13, ROBOT)
    tempted = math.sin(math.pi * eased(progress, 0.8, 1))
    draw_moth(stage, x + 2 + 9 * tempted, 10, progress * 80)


def quiet(stage: Canvas, progress: float) -> None:
    stage.fill(theme.INK)
    glow = 2 * lerp(3, 12, eased(progress, 0.5, 0.8)) + 1
    stage.draw_centred(16, 13, ball(glow, theme.MOON, theme.DUST, theme.PANEL, theme.SPACE))
    stage.draw(11, 13, SHIP)
    stage.draw(16, 11, pixel_art("y s s"))
    for index, (x, y) in enumerate(((24, 12), (29, 4), (31, 20))):
        if progress > 0.88 + 0.04 * index:
            draw_moth(stage, x, y, progress * 80 + index, near=not index)


def great_flutter(stage: Canvas, progress: float) -> None:
    draw_sky(stage, theme.STONE, stars=0)
    stage.draw(28, -7, ball(16, PINK, theme.SHADES[PINK], theme.DUSK))
    pushed = eased(progress, 0.45, 1)
    x = lerp(15, 23, pushed)
    for index in range(30):
        column, row = divmod(index, 6)
        across = column * 5 + row % 2 * 2 + 2 * noise(index, 4) - 2
        down = (row - 2.5) * lerp(5, 6 - column * 0.6, pushed) + 13 + 2 * noise(index, 5)
        drift = math.sin(progress * 20 + index) - 8 * (1 - pushed)
        near = index in (1, 10, 14, 19)
        draw_moth(stage, across + drift, down, progress * 70 + index // 2, near)
    stage.draw(x, 13, SHIP)
    stage.draw(x + 5, 11, pixel_art("y s s"))


@cache
def _nebula() -> Sprite:
    colours = (None, theme.STONE, theme.DUSK, theme.DUSK, theme.VIOLET, theme.SHADES[PINK], PINK)

    def pixel(x: int, y: int) -> Pixel:
        swirl = math.sin(x / 3.4 + math.sin(y / 2.6) * 1.5) + math.sin(y / 3 - x / 6)
        thick = 7 - math.hypot((x - 9) / 3.8, (y - 18) / 2.5) + swirl * 0.7
        return colours[min(max(int(thick), 0), len(colours) - 1)]

    return traced(WIDTH, HEIGHT + 1, pixel)


def wrong_nebula(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(0, 0, _nebula())
    stage.draw(5, 2, block(30, 11, theme.LINE))
    stage.draw(6, 3, block(28, 9, theme.INK))
    for bulb in range(10):
        for y in (2, 12):
            lit = (bulb - int(progress * 40)) % 3
            stage.dot(6 + 3 * bulb, y, theme.CHEESE if lit else theme.WHITE)
    stage.draw(7, 5, lettering("HOME", theme.WHITE))
    stage.draw(27, 5, _ARROW)
    if progress < 0.86:
        stage.draw(lerp(14, 2, progress / 0.86), 20, mirrored(SHIP))
    else:
        stage.draw(lerp(2, 23, eased(progress, 0.86, 1)), 20, SHIP)


def thirteen_suns(stage: Canvas, progress: float) -> None:
    draw_sky(stage, stars=0)
    stage.draw(-4, -4, ball(14, theme.PAPER, theme.CHEESE, theme.CHEESE, theme.RIND))
    for x, y in ((14, 1), (19, 3)):
        stage.draw(x, y, ball(4, theme.WHITE, theme.SKY, BLUE))
    stage.draw(28, 0, ball(7, theme.CHEESE, theme.FLAME, theme.SHADES[RED]))
    lesser = ((12, 8), (25, 1), (34, 10), (1, 12), (26, 8), (2, 21), (17, 9), (34, 16))
    for index, (x, y) in enumerate(lesser):
        stage.dot(x, y, (theme.CHEESE, theme.SKY, RED, theme.WHITE)[index % 4])
    stage.draw(21, lerp(23, 12, eased(progress, 0.35, 0.7)), violet_sun(10))
    stage.draw(-12, 21, ball(66, *[theme.STONE] * 8, theme.CHOSEN, theme.SHADES[theme.ROBOT]))
    if progress > 0.93:
        stage.draw(21, 24, block(2, 2, theme.CHEESE))
    stage.draw(lerp(-6, 4, eased(progress)), 13, SHIP)


@cache
def _house() -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        eaves = abs(x - 27) // 3 - 1
        if y < eaves or x < 10 or (x < 12 and y > 6):
            return None
        return theme.SHADES[PINK] if y < eaves + 3 else theme.MOON

    return traced(WIDTH, 25, pixel)


def front_door(stage: Canvas, progress: float) -> None:
    draw_sky(stage, theme.STONE)
    stage.draw(0, 1, violet_sun(9))
    stage.draw(0, 0, _house())
    stage.draw(13, 7, _PANE)
    stage.draw(0, 0, hills(25, 0, theme.SHADES[theme.ROBOT], theme.GROUND))
    stage.draw(20, 7, block(13, 18, theme.RIND))
    # In one ink, Mother would vanish into the light.
    stage.draw(21, 8, block(11, 17, theme.INK if stage.look.one_ink else theme.CHEESE))
    stage.draw(19, 25, block(15, 1, theme.OLD_PAPER))
    near = eased(progress, 0.78, 0.9)
    stage.draw(lerp(22, 21, near), 9, MOTHER)
    if shut := lerp(11, 0, eased(progress, 0, 0.1)):
        stage.draw(32 - shut, 8, block(shut, 17, theme.SHADES[RED]))
    stage.draw(lerp(3, 13, near), 13, ROBOT)

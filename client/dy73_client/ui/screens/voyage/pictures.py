"""A picture for each passage of the story, and a small emblem for each place.

A picture moves while its passage is told, as `progress` goes from 0 to 1.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import LEGEND, Pixel, Sprite, block, mirrored, sprite_from_function
from dy73_client.ui.kit.theme import PLAYERS, SHADES, Colour

WIDTH, HEIGHT = 36, 27  # every picture's size in pixels

PINK, RED, BLUE = PLAYERS[1], PLAYERS[3], PLAYERS[4]
_LEGEND = LEGEND | {
    "v": theme.VIOLET, "u": theme.DUSK, "n": theme.STONE, "M": theme.MOON, "c": theme.CHOSEN,
    "p": theme.PAPER, "P": theme.OLD_PAPER, "G": SHADES[theme.ROBOT], "i": PINK,
    "I": SHADES[PINK], "r": RED, "R": SHADES[RED], "B": BLUE,
}  # fmt: skip
_painted = cache(sprite_from_function)  # scenery is painted once, when it is first shown


def pixel_art(picture: str) -> Sprite:
    """Make a sprite from rows of letters, like the kit's `sprite` but with more colours."""
    return Sprite([_LEGEND[letter] for letter in row] for row in picture.split())


# Sprites and shapes that several pictures share

SHIP = pixel_art("""
    .GG........
    ..GGgggg...
    fyggggbkgw.
    fyggggggggw
    ..GGGGGG...
    .GG........
""")
SMALL_SHIP = pixel_art(".GG..... fgggbg.. yggggggw .GG.....")
ASCII_SHIPS = "}=[]=>", "<=[]={"
ROBOT = pixel_art("""
    ....y....
    ....s....
    mmmmmmmmm
    mkkkkkkkm
    mkgkkkgkm
    mkkkkkkkm
    mkkgggkkm
    mmmmmmmmm
    ..smmms..
    .s.mgm.s.
    ...s.s...
    ..mm.mm..
""")
MOTHER = pixel_art("""
    ..i.....i..
    ...s...s...
    ..vvvvvvv..
    .vvkkkkkvv.
    .vkbkkkbkv.
    .vkkkkkkkv.
    .vkkbbbkkv.
    .vvkkkkkvv.
    ..vvvvvvv..
    ....uuu....
    ..uvvvvvu..
    .u.vwwwv.u.
    ...vwwwv...
    ..vvwwwvv..
    ..vvvvvvv..
    ...u...u...
""")
CUP = pixel_art("""
    ....wwwww......
    ..wwwwwwwwm....
    .wwwwwwwwwwmww.
    .wwwwwwwwwwm..w
    .cwcwcwcwcwc..w
    .wcwcwcwcwcmww.
    .wwwwwwwwwwm...
    wwwwwwwwwwwmm..
""")
LETTER = pixel_art("opppo popop ppopp ppppp")
_MOTHS = pixel_art("PP.PP PPoPP .PoP."), pixel_art("..... PPoPP PP.PP")
_SPECKS = pixel_art("P.P .o."), pixel_art("... PoP")


def draw_moth(stage: Canvas, x: float, y: float, beat: float, near: bool = True) -> None:
    """Draw a moth, whose wings are up while `beat` is even. A distant one is a speck."""
    stage.draw(round(x), round(y), (_MOTHS if near else _SPECKS)[int(beat) % 2])


def noise(index: int, salt: int = 0) -> float:
    """Return a number from 0 to 1 that looks random, but is the same on every client."""
    return math.sin(index * 12.9898 + salt * 78.233) * 43758.5453 % 1


def draw_sky(stage: Canvas, colour: Colour = theme.INK, stars: int = 14) -> None:
    stage.fill(colour)
    for star in range(stars):
        x, y = int(noise(star, 1) * WIDTH), int(noise(star, 2) * HEIGHT)
        stage.dot(x, y, theme.MOON if star % 4 else theme.SHADOW)


@lru_cache(64)
def ball(size: int, *rings: Colour) -> Sprite:
    """Make a disc of concentric rings, whose colours are given from the middle outwards."""

    def pixel(x: int, y: int) -> Pixel:
        far = math.hypot(2 * x + 1 - size, 2 * y + 1 - size) / size
        return rings[int(far**2 * len(rings))] if far < 0.98 else None

    return sprite_from_function(size, size, pixel)


def violet_sun(size: int) -> Sprite:
    core = (theme.WHITE, PINK) if size > 8 else (PINK,)
    return ball(size, *core, theme.VIOLET, theme.VIOLET, theme.DUSK)


@lru_cache(16)
def home_world(size: int, monochrome: bool) -> Sprite:
    """Make DY-73's planet, lit from the right. In one ink, the sea is faint so the land shows."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if math.hypot(across, down) > 1:
            return None
        land = math.sin(across * 5.5 + 3.4) + math.sin(down * 4.6 + across * 3 + 2) > 0.4
        if monochrome and not land:
            return theme.MOON
        if math.hypot(across - 0.3, down + 0.15) > 1.08:
            return SHADES[theme.ROBOT] if land else theme.CHOSEN
        return theme.ROBOT if land else SHADES[BLUE]

    return sprite_from_function(size, size, pixel)


@lru_cache(16)
def hills(top: int, swell: float, crest: Colour, soil: Colour) -> Sprite:
    """Make a sprite as large as a picture, with hilly ground from about row `top` down."""

    def pixel(x: int, y: int) -> Pixel:
        depth = y - round(top + swell * (math.sin(x / 4.5) + math.sin(x / 2.1 + 1) / 2))
        return None if depth < 0 else soil if depth else crest

    return sprite_from_function(WIDTH, HEIGHT + 1, pixel)


def lerp(start: float, end: float, along: float) -> int:
    """Interpolate to a whole pixel, so that what moves stays on the picture's grid at any zoom."""
    return round(start + (end - start) * along)


# The first six places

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


def _moon(x: int, y: int) -> Pixel:
    craters = ((4, 17, 1.6), (20, 20, 2.2), (8, 5, 1.5), (7, 23, 1.2), (23, 14, 1.1))
    if math.hypot(x - 13.5, y - 13.5) > 14:
        return None
    holed = any(math.hypot(x - a, y - b) < radius for a, b, radius in craters)
    return theme.SHADOW if holed or math.hypot(x - 16, y - 11) > 14.6 else theme.METAL


def borrowed_moon(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(-2, 7, _painted(28, 28, _moon))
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
            stage.dot(x + sway, y, SHADES[theme.ROBOT])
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

    return sprite_from_function(WIDTH, HEIGHT, pixel)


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


def _crater(x: int, y: int) -> Pixel:
    far = abs(x - 22)
    surface = min(max(37 - 2 * far, 16), 23) if far < 13 else 18  # a bowl with a raised rim
    depth = y - surface
    if depth < 0:
        return None
    return theme.FLAME if not depth else theme.RIND if depth < 3 else SHADES[RED]


def dent(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(0, 0, violet_sun(4))
    stage.draw(0, 0, _painted(WIDTH, HEIGHT + 1, _crater))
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
            stage.draw(x, y, block(2, 2, theme.PAPER if (x + y) % 4 else SHADES[RED]))
    stage.draw(21, 21, _HOB)
    boiling = 0.42 < progress < 0.56
    rattle = int(progress * 200) % 2 if boiling else 0
    stage.draw(16, 9 - rattle, _KETTLE)
    for puff, (x, y, size) in enumerate(((15, 10, 2), (12, 5, 4), (15, 0, 6))):
        if progress > 0.3 + puff * 0.06:
            stage.draw(x, y, ball(size, theme.WHITE, theme.WHITE, theme.SKY))
    stage.draw(lerp(5, 2, eased(progress, 0.42, 0.46)), 11, ROBOT)
    stage.draw(4, lerp(7, 4, eased(progress, 0, 0.4)), _HEART)


# The last six places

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


def _scrap(x: int, y: int) -> Pixel:
    colours = (*[theme.LINE] * 4, theme.MOON, theme.MOON, theme.CHOSEN, theme.SHADOW, theme.RIND)
    if y >= 25:
        return theme.MOON if y == 25 else theme.DUST
    piece = (x + y // 2) // 3 + 40 * (y // 2)
    heap = min(12 + abs(x - 35) * 0.8, 19 + abs(x - 14) * 0.7) + 2 * noise(piece)
    return colours[int(noise(piece, 3) * len(colours))] if y > heap else None


def scrapyard(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    for y in range(2, 20):
        stage.draw(31, y, pixel_art("yoy" if y % 2 else "y.y"))
    stage.draw(12, 0, _CRANE)
    stage.draw(11, lerp(2, 3, eased(progress, 0, 0.3)), _COG)
    stage.draw(0, 0, _painted(WIDTH, HEIGHT + 1, _scrap))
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
    stage.draw(28, -7, ball(16, PINK, SHADES[PINK], theme.DUSK))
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


def _nebula(x: int, y: int) -> Pixel:
    colours = (None, theme.STONE, theme.DUSK, theme.DUSK, theme.VIOLET, SHADES[PINK], PINK)
    swirl = math.sin(x / 3.4 + math.sin(y / 2.6) * 1.5) + math.sin(y / 3 - x / 6)
    thick = 7 - math.hypot((x - 9) / 3.8, (y - 18) / 2.5) + swirl * 0.7
    return colours[min(max(int(thick), 0), len(colours) - 1)]


def wrong_nebula(stage: Canvas, progress: float) -> None:
    draw_sky(stage)
    stage.draw(0, 0, _painted(WIDTH, HEIGHT + 1, _nebula))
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
    stage.draw(28, 0, ball(7, theme.CHEESE, theme.FLAME, SHADES[RED]))
    lesser = ((12, 8), (25, 1), (34, 10), (1, 12), (26, 8), (2, 21), (17, 9), (34, 16))
    for index, (x, y) in enumerate(lesser):
        stage.dot(x, y, (theme.CHEESE, theme.SKY, RED, theme.WHITE)[index % 4])
    stage.draw(21, lerp(23, 12, eased(progress, 0.35, 0.7)), violet_sun(10))
    stage.draw(-12, 21, ball(66, *[theme.STONE] * 8, theme.CHOSEN, SHADES[theme.ROBOT]))
    if progress > 0.93:
        stage.draw(21, 24, block(2, 2, theme.CHEESE))
    stage.draw(lerp(-6, 4, eased(progress)), 13, SHIP)


def _house(x: int, y: int) -> Pixel:
    eaves = abs(x - 27) // 3 - 1
    if y < eaves or x < 10 or (x < 12 and y > 6):
        return None
    return SHADES[PINK] if y < eaves + 3 else theme.MOON


def front_door(stage: Canvas, progress: float) -> None:
    draw_sky(stage, theme.STONE)
    stage.draw(0, 1, violet_sun(9))
    stage.draw(0, 0, _painted(WIDTH, 25, _house))
    stage.draw(13, 7, _PANE)
    stage.draw(0, 0, hills(25, 0, SHADES[theme.ROBOT], theme.GROUND))
    stage.draw(20, 7, block(13, 18, theme.RIND))
    # In one ink, Mother would vanish into the light.
    stage.draw(21, 8, block(11, 17, theme.INK if stage.look.monochrome else theme.CHEESE))
    stage.draw(19, 25, block(15, 1, theme.OLD_PAPER))
    near = eased(progress, 0.78, 0.9)
    stage.draw(lerp(22, 21, near), 9, MOTHER)
    if shut := lerp(11, 0, eased(progress, 0, 0.1)):
        stage.draw(32 - shut, 8, block(shut, 17, SHADES[RED]))
    stage.draw(lerp(3, 13, near), 13, ROBOT)


# The ending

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
    stage.draw(0, 0, hills(24, 0, SHADES[theme.ROBOT], theme.GROUND))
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


Picture = Callable[[Canvas, float], None]  # draws on a stage, given the passage's progress

PLACE_PICTURES: tuple[Picture, ...] = (  # in the order of `story.PLACES`
    borrowed_moon,
    last_postbox,
    gorgonzola_drift,
    roundabout,
    dent,
    halfway_house,
    scrapyard,
    quiet,
    great_flutter,
    wrong_nebula,
    thirteen_suns,
    front_door,
)
ENDING_PICTURES: tuple[Picture, ...] = (kitchen, cup, home)

EMBLEM_SIZE = 7, 6  # in pixels
EMBLEMS = (
    pixel_art("..mmm.. .mmmsm. msmmmmm mmmmmms .mmsms. ..sss.."),
    pixel_art("..rrr.. .rrrrR. .rkkkR. .rrrrR. .rrprR. .ddddd."),
    pixel_art("....pp. .pppppp yyycyyo ycyyyyo yyyycyo ooooooo"),
    pixel_art("..fff.b .fffffy sffffos wfffoow .swsws. ..ooo.."),
    pixel_art(".wwwww. .wkwww. .wwwww. fwwwkwf offfffo RRRRRRR"),
    pixel_art("b..sss. ..s...s m.mmmm. mmwmmmm .mmmmmm .ssssss"),
    pixel_art("...ss.. PPPPP.. PkkkkPP PGkGkkP PkkkkkP PPPPPPP"),
    pixel_art("..ddd.. .d...d. d..y..d d.....d .d...d. ..ddd.."),
    pixel_art("..o.o.. PP.o.PP PpPoPpP PPPoPPP .PPoPP. .P...P."),
    pixel_art("..uvv.. uvIiivu vIiwiIv uvIiIvu .uvvvu. ...uu.."),
    pixel_art("yy...b. yy..... ...vv.f ..viiv. b.viiv. ...vv.."),
    pixel_art("..III.. .IIIII. IIIIIII .ccccc. .cycyc. .cccyc."),
)

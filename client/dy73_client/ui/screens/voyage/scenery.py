"""Sprites and shapes that several of the voyage's pictures share."""

import math
from functools import lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import LEGEND, Pixel, Sprite, traced
from dy73_client.ui.kit.theme import PLAYERS, SHADES, Colour

WIDTH, HEIGHT = 36, 27  # of a picture, in pixels

PINK, RED, BLUE = PLAYERS[1], PLAYERS[3], PLAYERS[4]
_LEGEND = LEGEND | {
    "v": theme.VIOLET, "u": theme.DUSK, "n": theme.STONE, "M": theme.MOON, "c": theme.CHOSEN,
    "p": theme.PAPER, "P": theme.OLD_PAPER, "G": SHADES[theme.ROBOT], "i": PINK,
    "I": SHADES[PINK], "r": RED, "R": SHADES[RED], "B": BLUE,
}  # fmt: skip


def pixel_art(picture: str) -> Sprite:
    """Make a sprite from rows of letters, like the kit's `sprite` but with more colours."""
    return Sprite([_LEGEND[letter] for letter in row] for row in picture.split())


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

    return traced(size, size, pixel)


def violet_sun(size: int) -> Sprite:
    core = (theme.WHITE, PINK) if size > 8 else (PINK,)
    return ball(size, *core, theme.VIOLET, theme.VIOLET, theme.DUSK)


@lru_cache(16)
def home_world(size: int, one_ink: bool) -> Sprite:
    """Make DY-73's planet, lit from the right. In one ink, the sea is faint so the land shows."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if math.hypot(across, down) > 1:
            return None
        land = math.sin(across * 5.5 + 3.4) + math.sin(down * 4.6 + across * 3 + 2) > 0.4
        if one_ink and not land:
            return theme.MOON
        if math.hypot(across - 0.3, down + 0.15) > 1.08:
            return SHADES[theme.ROBOT] if land else theme.CHOSEN
        return theme.ROBOT if land else SHADES[BLUE]

    return traced(size, size, pixel)


@lru_cache(16)
def hills(top: int, swell: float, crest: Colour, soil: Colour) -> Sprite:
    """Make a sprite as large as a picture, with hilly ground from about row `top` down."""

    def pixel(x: int, y: int) -> Pixel:
        depth = y - round(top + swell * (math.sin(x / 4.5) + math.sin(x / 2.1 + 1) / 2))
        return None if depth < 0 else soil if depth else crest

    return traced(WIDTH, HEIGHT + 1, pixel)


def lerp(start: float, end: float, along: float) -> int:
    """Interpolate to a whole pixel, so that what moves stays on the picture's grid at any zoom."""
    return round(start + (end - start) * along)

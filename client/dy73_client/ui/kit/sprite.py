"""Small pictures made of square pixels. A sprite never changes, so its cells are cached."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.theme import PLAIN, QUIET, SPACE, Colour, Look, Style, Tone, rgb, tone

Pixel = Colour | None  # None lets what is behind show through
LEGEND: dict[str, Pixel] = {
    ".": None, "k": theme.INK, "d": theme.LINE, "s": theme.SHADOW, "m": theme.METAL,
    "w": theme.WHITE, "g": theme.ROBOT, "y": theme.CHEESE, "o": theme.RIND, "f": theme.FLAME,
    "b": theme.SKY,
}  # fmt: skip


class CellRun(NamedTuple):
    """Adjacent cells of a sprite. If they are half transparent, only `pairs` is filled in."""

    x: int
    y: int
    pairs: list[tuple[Pixel, Pixel]]
    glyphs: list[str]
    styles: list[Style]


class Sprite:
    def __init__(self, rows: Iterable[Iterable[Pixel]]) -> None:
        self.rows = [list(row) for row in rows]
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self._runs: dict[tuple[bool, Look], list[CellRun]] = {}
        self._scaled: dict[int, Sprite] = {1: self}

    def at(self, x: int, y: int) -> Pixel:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def scaled(self, zoom: int) -> "Sprite":
        if zoom not in self._scaled:
            wide = [[pixel for pixel in row for _ in range(zoom)] for row in self.rows]
            self._scaled[zoom] = Sprite(row for row in wide for _ in range(zoom))
        return self._scaled[zoom]

    def runs(self, odd: bool, look: Look) -> list[CellRun]:
        """Return the sprite as cells. If `odd`, it starts in the lower half of a cell."""
        if (odd, look) not in self._runs:
            clear: list[Pixel] = [None] * self.width
            rows = [clear, *self.rows, clear] if odd else [*self.rows, clear]
            self._runs[odd, look] = [
                run
                for y, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=False))
                for run in _runs(y, zip(upper, lower, strict=True), look)
            ]
        return self._runs[odd, look]


def _runs(y: int, pairs: Iterable[tuple[Pixel, Pixel]], look: Look) -> Iterable[CellRun]:
    x = 0
    for gaps, group in groupby(pairs, key=lambda pair: pair.count(None)):
        run = list(group)
        if gaps < 2:
            cells = [pixel_cell(top, bottom, look) for top, bottom in run if not gaps]
            yield CellRun(x, y, run, [glyph for glyph, _ in cells], [style for _, style in cells])
        x += len(run)


@cache
def pixel_cell(top: Colour, bottom: Colour, look: Look) -> tuple[str, Style]:
    """The glyph and style that show two pixels, one above the other."""
    if look.monochrome:
        return _monochrome_cell(top, bottom, look)
    if top == bottom:
        return " ", PLAIN.on(top)
    # The brighter pixel is always the foreground, so one colour pair serves both orders.
    if (sum(rgb(top)), top) > (sum(rgb(bottom)), bottom):
        return "▀", Style(top, background=bottom)
    return "▄", Style(bottom, background=top)


def _monochrome_cell(top: Colour, bottom: Colour, look: Look) -> tuple[str, Style]:
    upper, lower = tone(top), tone(bottom)
    strongest = max(upper, lower)
    if not strongest:
        return " ", PLAIN.on(bottom)
    glyphs = {
        (Tone.SOLID, False): "█▀▄", (Tone.SOLID, True): '#"m',
        (Tone.FAINT, False): "▒··", (Tone.FAINT, True): ":'.",
    }[strongest, look.ascii_only]  # fmt: skip
    glyph = glyphs[0 if upper == lower else 1 if upper > lower else 2]
    colour = top if upper == strongest else bottom
    if not look.colours:
        colour = PLAIN.colour if strongest == Tone.SOLID else QUIET
    unlit = next((one for one in (top, bottom) if not tone(one)), SPACE)
    return glyph, Style(colour, background=unlit)


@lru_cache(1024)
def sprite(picture: str, tint: Colour = theme.ROBOT) -> Sprite:
    """Make a sprite from rows of `LEGEND`'s letters. X is the tint, and x its darker shade."""
    legend = LEGEND | {"X": tint, "x": theme.SHADES.get(tint, tint)}
    return Sprite([legend[letter] for letter in row] for row in picture.split())


def sprite_from_function(width: int, height: int, pixel: Callable[[int, int], Pixel]) -> Sprite:
    return Sprite([pixel(x, y) for x in range(width)] for y in range(height))


@lru_cache(1024)
def block(width: int, height: int, colour: Colour) -> Sprite:
    return Sprite([[colour] * max(width, 1)] * max(height, 1))


@lru_cache(256)
def mirrored(original: Sprite) -> Sprite:
    return Sprite(row[::-1] for row in original.rows)


@lru_cache(512)
def rotated(original: Sprite, degrees: int) -> Sprite:
    """Rotate clockwise about the centre. The result has an equal margin on every side."""
    if not degrees % 360:
        return original
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    margin = max(original.width, original.height) // 4 + 1
    middle_x, middle_y = (original.width - 1) / 2, (original.height - 1) / 2

    def pixel(x: int, y: int) -> Pixel:
        across, down = x - margin - middle_x, y - margin - middle_y
        from_x, from_y = middle_x + across * cos + down * sin, middle_y - across * sin + down * cos
        return original.at(round(from_x), round(from_y))

    return sprite_from_function(original.width + 2 * margin, original.height + 2 * margin, pixel)

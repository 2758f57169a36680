"""Works out the size of a Bingo card's cells, and draws those that hold a pixel numeral."""

import math
from functools import lru_cache
from typing import NamedTuple

from dy73.games.bingo.cards import COLUMNS, ROWS
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite_from_function
from dy73_client.ui.kit.theme import INK, WHITE, Colour

# All of these sizes are in pixels.
FRAME = 2  # both sides together
SMALLEST_CELL = 4
DIGITS_ACROSS, DIGITS_DOWN, MARGIN = 7, 5, 2  # of a two-digit numeral, and the space around it
SINGLE_DIGIT_CELL = 6
WIDEST_CELL, TALLEST_CELL = 1.7, 1.5  # as a multiple of the other side
DAUB_RADIUS = 1.05  # where 1 would just touch the cell's sides


class Cells(NamedTuple):
    """The size of a card's cells, in pixels."""

    first: int  # across the first column, which may be narrower as its numbers have one digit
    across: int
    down: int
    zoom: int = 0  # of the pixel numerals, or 0 if the numbers are text

    @property
    def top(self) -> int:
        """The first pixel of the cells. Text needs a whole row in the middle of each."""
        return 1 if self.zoom or self.down % 4 == 0 else 2

    @property
    def columns(self) -> int:
        return self.first + (COLUMNS - 1) * self.across + FRAME

    @property
    def rows(self) -> int:
        return self.top + ROWS * self.down // 2

    def place(self, column: int, row: int) -> tuple[int, int, int]:
        """Return a cell's left, top and width."""
        y = self.top + row * self.down
        if column == 0:
            return 1, y, self.first
        return 1 + self.first + (column - 1) * self.across, y, self.across


def measure(canvas: Canvas) -> Cells:
    """Return the cells of the largest card that fits."""
    for down in range((canvas.height - 1) // ROWS * 2, SMALLEST_CELL, -2):
        cells = _widest(canvas, down)
        if cells.rows <= canvas.height and down <= TALLEST_CELL * cells.across:
            return cells
    return _widest(canvas, SMALLEST_CELL)


def _widest(canvas: Canvas, down: int) -> Cells:
    inside = canvas.width - FRAME
    across = max(min(inside // COLUMNS, int(WIDEST_CELL * down)), SMALLEST_CELL)
    if not (canvas.look.monochrome or canvas.look.ascii_only) and down >= DIGITS_DOWN + MARGIN:
        least = DIGITS_ACROSS + MARGIN
        if across >= least:
            zoom = min((across - MARGIN) // DIGITS_ACROSS, (down - MARGIN) // DIGITS_DOWN)
            return Cells(across, across, down, zoom)
        if inside >= SINGLE_DIGIT_CELL + (COLUMNS - 1) * least:
            return Cells(SINGLE_DIGIT_CELL, least, down, zoom=1)
    return Cells(across, across, down)


@lru_cache(256)
def numeral_cell(
    size: tuple[int, int], zoom: int, number: int, paper: Colour, daub: Colour | None, pointed: bool
) -> Sprite:
    """Make a cell whose numeral may be on a round daub, or be pointed at from the corners."""
    across, down = size
    digits = lettering(str(number), INK).scaled(zoom)
    left, top = (across - digits.width) // 2, (down - digits.height) // 2

    def pixel(x: int, y: int) -> Pixel:
        if inked := digits.at(x - left, y - top):
            return inked
        if pointed and min(x, across - 1 - x) + min(y, down - 1 - y) < 2:
            return WHITE
        if daub and math.hypot((2 * x + 1) / across - 1, (2 * y + 1) / down - 1) < DAUB_RADIUS:
            return daub
        return paper

    return sprite_from_function(across, down, pixel)

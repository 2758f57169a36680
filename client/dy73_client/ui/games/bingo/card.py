"""Draws a Bingo card at each of its sizes, and finds the numbers on it that matter."""

from collections.abc import Callable, Container
from functools import partial
from itertools import chain
from typing import NamedTuple

from dy73.games.bingo.cards import needed
from dy73.games.bingo.types import BingoState, Card
from dy73_client.ui.games.bingo.cells import FRAME, SMALLEST_CELL, Cells, measure, numeral_cell
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import BOLD, DIM, INK, SHADES, Colour, Style

CARD_COLUMNS, CARD_ROWS = 38, 7  # the smallest card that has a frame
TALL_ROWS = 11  # with three rows for each number, which a finger can hit
LARGE_ROWS = 16  # with room for pixel numerals inside their daubs
SMALL_COLUMNS = 27
PACKED_COLUMNS = 20  # without the blanks


class MarkedCard(NamedTuple):
    """A card to draw. A marked number is ringed, bracketed or starred, as well as coloured."""

    rows: Card
    colour: Colour
    marked: list[int]
    highlighted: Container[int] = ()  # numbers that would win a prize, or the one under the cursor
    on_click: Callable[[int], str] | None = None  # takes the number, and returns a key to press

    def _make_clickable(self, cell: Canvas, number: int, pixels_down: int = 0) -> None:
        if number and self.on_click:
            cell.on_click(partial(self.on_click, number), pixels_down)
            if number in self.highlighted:
                cell.point(1, cell.height // 2)

    def next_number(self, start: int, way: str | None) -> int:
        """Return the nearest unmarked number that way, or any way if None, or else 0."""
        cells = {n: (x, y) for y, row in enumerate(self.rows) for x, n in enumerate(row) if n}
        x, y = cells.get(start, (4, 1))  # the middle of the card

        def distance(number: int) -> tuple[bool, int]:
            across, down = cells[number][0] - x, cells[number][1] - y
            ahead = {"left": -across, "right": across, "up": -down, "down": down, None: 1}[way]
            rows = 2 if way in ("up", "down") else 9  # moving sideways, prefer the same row
            return ahead <= 0, abs(across) + rows * abs(down)

        return min((n for n in cells if n not in self.marked), key=distance, default=0)

    def draw(self, canvas: Canvas) -> None:
        """Draw the card as large as fits, in the middle of the canvas."""
        cells = measure(canvas)
        canvas = canvas.middle(cells.columns, cells.rows)
        if canvas.look.monochrome:
            canvas.fill()
            canvas.box(Style(self.colour))
        else:
            frame = block(cells.columns, 3 * cells.down + FRAME, SHADES[self.colour])
            canvas.draw(0, cells.top - 1, frame)
        for row, numbers in enumerate(self.rows):
            for column in range(len(numbers)):
                self._draw_cell(canvas, cells, column, row)

    def _draw_cell(self, canvas: Canvas, cells: Cells, column: int, row: int) -> None:
        number, odd = self.rows[row][column], (row + column) % 2
        (x, y, across), down = cells.place(column, row), cells.down
        self._make_clickable(canvas.part(x, y // 2, across, down // 2), number, y % 2)
        text_row, paper = (y + down // 2) // 2, self._paper(number, odd)
        text = canvas.part(x, text_row, across, 1)
        # A card from the original program can have two digits in its first column.
        too_narrow = across < cells.across and number >= 10
        if canvas.look.monochrome:
            if number and min(across, down) > SMALLEST_CELL + 1:
                canvas.part(x, text_row - 1, across, 3).box(DIM)
            self._put_plain(text.middle(4, 1), number)
        elif number and cells.zoom and not too_narrow:
            paper, daub = (_plain_paper(odd), paper) if number in self.marked else (paper, None)
            pointed = number in self.highlighted
            canvas.draw(
                x, y, numeral_cell((across, down), cells.zoom, number, paper, daub, pointed)
            )
        else:
            canvas.draw(x, y, block(across, down, paper))
            if number:
                text.centre(0, self._label(number), Style(INK, True))

    def _put_on_paper(self, cell: Canvas, number: int, odd: int) -> None:
        """Fill a cell of several rows, with its number in the middle."""
        if cell.look.monochrome:
            self._put_plain(cell.middle(4, 1), number)
            return
        cell.fill(self._paper(number, odd))
        if number:
            cell.centre(cell.height // 2, self._label(number), Style(INK, True))

    def _paper(self, number: int, odd: int) -> Colour:
        if not number:
            return theme.DUST if odd else theme.PANEL
        if number in self.marked:
            return theme.CHEESE if number == self.marked[-1] else self.colour
        if number in self.highlighted:
            return theme.FLAME
        return _plain_paper(odd)

    def _label(self, number: int) -> str:
        ends = "[]" if number in self.marked else "►◄" if number in self.highlighted else "  "
        return f"{ends[0]}{number:>2}{ends[1]}"

    def _put_plain(self, cell: Canvas, number: int) -> None:
        style = Style(self._paper(number, 0), bold=True) if number else DIM
        label = self._label(number) if number else "  · "
        cell.put(0, 0, label, style.inverse() if number in self.marked else style)

    def draw_small(self, canvas: Canvas) -> None:
        """Draw the card with no frame, and without its blanks if they do not fit."""
        packed = canvas.width <= PACKED_COLUMNS
        across, down = 4 if packed else 3, canvas.height // 3
        for y, row in enumerate(self.rows):
            for column, number in enumerate(filter(None, row) if packed else row):
                cell = canvas.part(across * column, down * y, across, down)
                self._make_clickable(cell, number)
                if down > 1:
                    self._put_on_paper(cell, number, (y + column) % 2)
                elif number in self.marked:
                    cell.put(0, 0, f"{number:>2}*", Style(self.colour, True).inverse())
                elif number in self.highlighted:
                    cell.put(0, 0, f"{number:>2}◄", theme.ALERT.inverse())
                else:
                    cell.put(0, 0, f"{number or '·':>2}", BOLD if number else DIM)


def _plain_paper(odd: int) -> Colour:
    return theme.OLD_PAPER if odd else theme.PAPER


def one_away(state: BingoState, seat: int) -> set[int]:
    """Return the numbers that would win this card a prize that nobody has yet."""
    card, drawn, won = state["cards"][seat], set(state["drawn"]), state["prizes"]
    near = [p for p, count in state["needed"][seat].items() if count == 1 and not won.get(p)]
    undrawn = set(chain(*card)) - drawn - {0}
    return {n for prize in near for n in undrawn if needed(card, drawn | {n}).get(prize) == 0}

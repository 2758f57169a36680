"""Draws a Bingo card at each of its sizes, and finds the numbers on it that matter."""

from collections.abc import Callable, Container
from functools import partial
from itertools import chain
from typing import NamedTuple

from dy73.games.bingo.cards import needed
from dy73.games.bingo.types import BingoState, Card
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import BOLD, DIM, INK, SHADES, Colour, Style

CARD_COLUMNS, CARD_ROWS = 38, 7
LARGE_COLUMNS, LARGE_ROWS = 92, 15
TALL_ROWS = 11  # in a narrow window, with three rows for each number
SMALL_COLUMNS = 27
PACKED_COLUMNS = 20  # without the blanks


class MarkedCard(NamedTuple):
    """A card to draw. A marked number is bracketed or starred, so that it shows without colour."""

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
        """Draw the card, in large pixel numerals if there is room."""
        if canvas.narrow and canvas.height >= TALL_ROWS:
            self._draw_tall(canvas)
            return
        if canvas.look.monochrome:
            self._draw_plain(canvas.part(0, 0, CARD_COLUMNS, CARD_ROWS))
            return
        large = fits_large(canvas)
        across, down = (10, 9) if large else (4, 4)
        canvas.draw(0, 0, block(9 * across + 2, 3 * down + 2, SHADES[self.colour]))
        for row, numbers in enumerate(self.rows):
            for column, number in enumerate(numbers):
                x, y = 1 + column * across, 1 + row * down
                paper = self._paper(number, (row + column) % 2)
                canvas.draw(x, y, block(across, down, paper))
                cell = canvas.part(x, (y + 1) // 2, across, down // 2)
                if large:
                    self._make_clickable(cell, number)
                else:
                    self._make_clickable(_target(canvas, column, row), number, pixels_down=1)
                if number and large:
                    canvas.draw_centred(x + 4, y + 4, lettering(str(number), INK))
                    self._underline(canvas, x, y + 8, number)
                elif number:
                    canvas.put(x, 1 + 2 * row, self._label(number), Style(INK, True, paper))

    def _draw_tall(self, canvas: Canvas) -> None:
        """Draw the card as wide as the canvas allows, with cells that a finger can hit."""
        across = (narrow_columns(canvas.width) - 2) // 9
        canvas = canvas.part(0, 0, 9 * across + 2, TALL_ROWS)
        if canvas.look.monochrome:
            canvas.fill()
            canvas.box(Style(self.colour))
        else:
            canvas.draw(0, 1, block(canvas.width, 2 * TALL_ROWS - 2, SHADES[self.colour]))
        for row, numbers in enumerate(self.rows):
            for column, number in enumerate(numbers):
                cell = canvas.part(1 + column * across, 1 + 3 * row, across, 3)
                self._make_clickable(cell, number)
                self._put_on_paper(cell, number, (row + column) % 2)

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
        return theme.OLD_PAPER if odd else theme.PAPER

    def _label(self, number: int) -> str:
        ends = "[]" if number in self.marked else "►◄" if number in self.highlighted else "  "
        return f"{ends[0]}{number:>2}{ends[1]}"

    def _underline(self, canvas: Canvas, x: int, y: int, number: int) -> None:
        """Underline a marked number, and put a dotted line under a highlighted one."""
        if number in self.marked:
            canvas.draw(x + 1, y, block(7, 1, SHADES[self.colour]))
        elif number in self.highlighted:
            for along in (1, 3, 5, 7):
                canvas.dot(x + along, y, theme.WHITE)

    def _draw_plain(self, canvas: Canvas) -> None:
        canvas.fill()
        inside = canvas.box(Style(self.colour))
        for row, numbers in enumerate(self.rows):
            for column, number in enumerate(numbers):
                self._make_clickable(_target(canvas, column, row), number, pixels_down=1)
                self._put_plain(inside.part(4 * column, 2 * row, 4, 1), number)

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


def _target(card: Canvas, column: int, row: int) -> Canvas:
    """Return where a number of an ordinary card is clicked, once it is moved a pixel down."""
    return card.part(1 + 4 * column, 2 * row, 4, 2)


def narrow_columns(room: int) -> int:
    """Return the width of a tall card. Its cells' width is even, so that numbers are centred."""
    return 9 * (6 if room >= 9 * 6 + 2 else 4) + 2


def fits_large(canvas: Canvas) -> bool:
    roomy = canvas.width >= LARGE_COLUMNS and canvas.height >= LARGE_ROWS
    return roomy and not canvas.look.monochrome


def one_away(state: BingoState, seat: int) -> set[int]:
    """Return the numbers that would win this card a prize that nobody has yet."""
    card, drawn, won = state["cards"][seat], set(state["drawn"]), state["prizes"]
    near = [p for p, count in state["needed"][seat].items() if count == 1 and not won.get(p)]
    undrawn = set(chain(*card)) - drawn - {0}
    return {n for prize in near for n in undrawn if needed(card, drawn | {n}).get(prize) == 0}

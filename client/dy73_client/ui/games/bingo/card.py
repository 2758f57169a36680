"""Draws Bingo cards. A marked number is bracketed or starred, so that it shows without colour."""

from collections.abc import Callable, Container
from functools import partial
from itertools import chain
from typing import NamedTuple

from dy73.games.bingo.cards import needed
from dy73.games.bingo.types import BingoState, Card, Prize
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import block
from dy73_client.ui.kit.theme import BOLD, DIM, INK, SHADES, Colour, Style

PRIZE_NAMES: dict[Prize, str] = {
    "corners": "Four corners",
    "line": "A line",
    "two_lines": "Two lines",
    "full_house": "Full house",
}
SHORT_NAMES: dict[Prize, str] = {
    "corners": "corners", "line": "line", "two_lines": "2 lines", "full_house": "house",
}  # fmt: skip
CARD_COLUMNS, CARD_ROWS = 38, 7
LARGE_COLUMNS, LARGE_ROWS = 92, 15


class MarkedCard(NamedTuple):
    rows: Card
    colour: Colour
    marked: list[int]
    highlighted: Container[int] = ()  # numbers that would win a prize, or the one under the cursor
    on_click: Callable[[int], str] | None = None  # takes the number, and returns a key to press

    def make_clickable(self, cell: Canvas, number: int) -> None:
        if number and self.on_click:
            cell.on_click(partial(self.on_click, number))
            if number in self.highlighted:
                cell.point(1, cell.height // 2)


def marks_of(state: BingoState, seat: int) -> list[int]:
    return state["daubed"][seat] if "daubed" in state else state["drawn"]


def next_number(card: MarkedCard, start: int, way: str | None) -> int:
    """Return the nearest unmarked number in this direction, or 0 if all are marked."""
    cells = {n: (x, y) for y, row in enumerate(card.rows) for x, n in enumerate(row) if n}
    x, y = cells.get(start, (4, 1))

    def distance(number: int) -> tuple[bool, int]:
        across, down = cells[number][0] - x, cells[number][1] - y
        ahead = {"left": -across, "right": across, "up": -down, "down": down, None: 1}[way]
        rows = 2 if way in ("up", "down") else 9  # moving sideways, prefer the same row
        return ahead <= 0, abs(across) + rows * abs(down)

    return min((n for n in cells if n not in card.marked), key=distance, default=0)


def one_away(state: BingoState, seat: int) -> set[int]:
    """Return the numbers that would win this card a prize that nobody has yet."""
    card, drawn, won = state["cards"][seat], set(state["drawn"]), state["prizes"]
    near = [prize for prize, count in state["needed"][seat].items() if count == 1]
    return {
        number
        for prize in near
        if not won.get(prize)
        for number in set(chain(*card)) - drawn - {0}
        if needed(card, drawn | {number}).get(prize) == 0
    }


def draw_card(canvas: Canvas, card: MarkedCard) -> None:
    """Draw the card, in large pixel numerals if there is room."""
    if canvas.look.monochrome:
        _draw_plain_card(canvas.part(0, 0, CARD_COLUMNS, CARD_ROWS), card)
        return
    large = fits_large(canvas)
    across, down = (10, 9) if large else (4, 4)
    canvas.draw(0, 0, block(9 * across + 2, 3 * down + 2, SHADES[card.colour]))
    for row, numbers in enumerate(card.rows):
        for column, number in enumerate(numbers):
            x, y = 1 + column * across, 1 + row * down
            paper = _paper(card, number, (row + column) % 2)
            canvas.draw(x, y, block(across, down, paper))
            if large:
                cell = canvas.part(x, (y + 1) // 2, across, down // 2)
            else:  # the last row takes in the card's bottom edge
                cell = canvas.part(x, 2 * row, across, 3 if row == 2 else 2)
            card.make_clickable(cell, number)
            if number and large:
                canvas.draw_centred(x + 4, y + 4, lettering(str(number), INK))
                _mark_large(canvas, x, y, number, card)
            elif number:
                canvas.put(x, 1 + 2 * row, _label(card, number), Style(INK, True, paper))


def fits_large(canvas: Canvas) -> bool:
    roomy = canvas.width >= LARGE_COLUMNS and canvas.height >= LARGE_ROWS
    return roomy and not canvas.look.monochrome


def _paper(card: MarkedCard, number: int, odd: int) -> Colour:
    if not number:
        return theme.DUST if odd else theme.PANEL
    if number in card.marked:
        return theme.CHEESE if number == card.marked[-1] else card.colour
    if number in card.highlighted:
        return theme.FLAME
    return theme.OLD_PAPER if odd else theme.PAPER


def _label(card: MarkedCard, number: int) -> str:
    ends = "[]" if number in card.marked else "►◄" if number in card.highlighted else "  "
    return f"{ends[0]}{number:>2}{ends[1]}"


def _mark_large(canvas: Canvas, x: int, y: int, number: int, card: MarkedCard) -> None:
    """Underline a marked number, and put a dotted line under a highlighted one."""
    if number in card.marked:
        canvas.draw(x + 1, y + 8, block(7, 1, SHADES[card.colour]))
    elif number in card.highlighted:
        for along in (1, 3, 5, 7):
            canvas.dot(x + along, y + 8, theme.WHITE)


def _draw_plain_card(canvas: Canvas, card: MarkedCard) -> None:
    canvas.fill()
    inside, marked = canvas.box(Style(card.colour)), card.marked
    for row, numbers in enumerate(card.rows):
        for column, number in enumerate(numbers):
            cell = inside.part(4 * column, 2 * row, 4, 1)
            card.make_clickable(cell, number)
            if number:
                style = Style(_paper(card, number, 0), bold=True)
                cell.put(0, 0, _label(card, number), style.inverse() if number in marked else style)
            else:
                cell.put(0, 0, "  · ", DIM)


def draw_small_card(canvas: Canvas, card: MarkedCard) -> None:
    for y, row in enumerate(card.rows):
        for column, number in enumerate(row):
            card.make_clickable(canvas.part(3 * column, y, 3, 1), number)
            if number in card.marked:
                canvas.put(3 * column, y, f"{number:>2}*", Style(card.colour, True).inverse())
            elif number in card.highlighted:
                canvas.put(3 * column, y, f"{number:>2}◄", theme.ALERT.inverse())
            else:
                canvas.put(3 * column, y, f"{number or '·':>2}", BOLD if number else DIM)


def need_text(state: BingoState, seat: int, prize: Prize) -> str:
    """Return the balls still needed, or ★ for won, √ for reached too late, or – for impossible."""
    count = state["needed"][seat][prize]
    if count is None:
        return "–"
    return "★" if seat in state["prizes"][prize] else str(count or "√")

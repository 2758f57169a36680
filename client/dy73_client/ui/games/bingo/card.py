"""Drawing a Bingo card and what it needs. A marked number is bracketed or starred, not just lit."""

from collections.abc import Callable, Container
from functools import partial
from typing import NamedTuple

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
    """A card as it stands."""

    rows: Card
    colour: Colour
    marked: list[int]
    highlighted: Container[int] = ()  # any one of these would win a prize, or is pointed at
    on_click: Callable[[int], str] | None = None  # a click on a number: it returns a key

    def make_clickable(self, cell: Canvas, number: int) -> None:
        if number and self.on_click:
            cell.on_click(partial(self.on_click, number))
            if number in self.highlighted:
                cell.point(1, cell.height // 2)


def marks_of(state: BingoState, seat: int) -> list[int]:
    return state["daubed"][seat] if "daubed" in state else state["drawn"]


def next_number(card: MarkedCard, start: int, way: str | None) -> int:
    """The nearest that is unmarked, that way from `start`; or 0 on a full card."""
    cells = {n: (x, y) for y, row in enumerate(card.rows) for x, n in enumerate(row) if n}
    x, y = cells.get(start, (4, 1))

    def distance(number: int) -> tuple[bool, int]:
        across, down = cells[number][0] - x, cells[number][1] - y
        ahead = {"left": -across, "right": across, "up": -down, "down": down, None: 1}[way]
        rows = 2 if way in ("up", "down") else 9  # sideways, it keeps to its row if it can
        return ahead <= 0, abs(across) + rows * abs(down)

    return min((n for n in cells if n not in card.marked), key=distance, default=0)


def one_away(state: BingoState, seat: int) -> set[int]:
    """The numbers that would give this card a prize that nobody has yet."""
    card, drawn = state["cards"][seat], set(state["drawn"])
    corners = [[row[end] for row in card[::2] for end in (0, -1)]]
    return {
        missing.pop()
        for prize, needed in state["needed"][seat].items()
        if needed == 1 and not state["prizes"].get(prize)
        for numbers in (corners if prize == "corners" else card)
        if len(missing := set(numbers) - drawn - {0}) == 1
    }


def draw_card(canvas: Canvas, card: MarkedCard) -> None:
    """Large, with its numbers in pixels, if there is room."""
    if canvas.look.one_ink:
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
            card.make_clickable(
                canvas.part(
                    x, (y + 1) // 2 - (not large), across, down // 2 + (not large and row == 2)
                ),
                number,
            )
            if number and large:
                canvas.draw_centred(x + 4, y + 4, lettering(str(number), INK))
                _mark_large(canvas, x, y, number, card)
            elif number:
                canvas.put(x, 1 + 2 * row, _label(card, number), Style(INK, True, paper))


def fits_large(canvas: Canvas) -> bool:
    roomy = canvas.width >= LARGE_COLUMNS and canvas.height >= LARGE_ROWS
    return roomy and not canvas.look.one_ink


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
    """A line under a number that is marked, and a broken one under one that is wanted."""
    if number in card.marked:
        canvas.draw(x + 1, y + 8, block(7, 1, SHADES[card.colour]))
    elif number in card.highlighted:
        for along in (1, 3, 5, 7):
            canvas.dot(x + along, y + 8, theme.WHITE)


def _draw_plain_card(canvas: Canvas, card: MarkedCard) -> None:
    canvas.fill()
    inside = canvas.box(Style(card.colour))
    for row, numbers in enumerate(card.rows):
        for column, number in enumerate(numbers):
            paper = _paper(card, number, 0)
            card.make_clickable(inside.part(4 * column, 2 * row, 4, 1), number)
            lit = number in card.marked
            style = Style(paper, bold=True).inverse() if lit else Style(paper, bold=True)
            inside.put(
                4 * column, 2 * row, *((_label(card, number), style) if number else ("  · ", DIM))
            )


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


def need_text(needed: int | None, first: bool) -> str:
    """`first`: this card took the prize, rather than getting there later."""
    return "–" if needed is None else "★" if first else str(needed or "√")

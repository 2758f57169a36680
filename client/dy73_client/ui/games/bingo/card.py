"""Drawing a Bingo card and what it needs. A marked number is bracketed or starred, not just lit."""

from dy73.events import Prize
from dy73.states import Card
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import BOLD, DIM, GOLD, Style

PRIZE_NAMES: dict[Prize, str] = {
    "corners": "Four corners",
    "line": "A line",
    "two_lines": "Two lines",
    "full_house": "Full house",
}
SHORT_NAMES: dict[Prize, str] = {
    "corners": "corners", "line": "line", "two_lines": "2 lines", "full_house": "house",
}  # fmt: skip
CARD_COLUMNS, CARD_ROWS = 38, 5


def draw_card(canvas: Canvas, card: Card, drawn: list[int], style: Style) -> None:
    inside = canvas.part(0, 0, CARD_COLUMNS, CARD_ROWS).box(style)
    for y, row in enumerate(card):
        for column, number in enumerate(row):
            if not number:
                inside.put(4 * column, y, " ░░ ", DIM)
            elif number in drawn:
                marked = GOLD if number == drawn[-1] else style
                inside.put(4 * column, y, f"[{number:>2}]", marked.inverse())
            else:
                inside.put(4 * column, y, f" {number:>2} ", BOLD)


def draw_small_card(canvas: Canvas, card: Card, drawn: list[int], style: Style) -> None:
    for y, row in enumerate(card):
        for column, number in enumerate(row):
            if number in drawn:
                canvas.put(3 * column, y, f"{number:>2}*", style.inverse())
            else:
                canvas.put(3 * column, y, f"{number or '·':>2}", BOLD if number else DIM)


def need_text(needed: int | None, first: bool) -> str:
    """`first`: this card took the prize, rather than getting there later."""
    return "–" if needed is None else "★" if first else str(needed or "√")

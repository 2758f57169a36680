"""Draws Bingo's cards, its latest balls, and the grid of all ninety numbers."""

import math
from collections.abc import Callable, Container
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from dy73.games.bingo.cards import needed
from dy73.games.bingo.types import BALLS, BingoState, Card
from dy73_client.ui.games.bingo.words import NICKNAMES
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, rotated, sprite_from_function
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, INK, PLAYERS, RULED, SHADES, Colour, Style

CARD_COLUMNS, CARD_ROWS = 38, 7
LARGE_COLUMNS, LARGE_ROWS = 92, 15
_COLOURS = (PLAYERS[3], PLAYERS[4], theme.ROBOT, PLAYERS[1], PLAYERS[2])
_ASCII_BALL = (
    "    .-----.    ", "  .'       '.  ", " /           \\ ", "|             |",
    " \\           / ", "  '.       .'  ", "    '-----'    ",
)  # fmt: skip


class MarkedCard(NamedTuple):
    """A card to draw. A marked number is bracketed or starred, so that it shows without colour."""

    rows: Card
    colour: Colour
    marked: list[int]
    highlighted: Container[int] = ()  # numbers that would win a prize, or the one under the cursor
    on_click: Callable[[int], str] | None = None  # takes the number, and returns a key to press

    def _make_clickable(self, cell: Canvas, number: int) -> None:
        if number and self.on_click:
            cell.on_click(partial(self.on_click, number))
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
                if large:
                    cell = canvas.part(x, (y + 1) // 2, across, down // 2)
                else:  # the last row takes in the card's bottom edge
                    cell = canvas.part(x, 2 * row, across, 3 if row == 2 else 2)
                self._make_clickable(cell, number)
                if number and large:
                    canvas.draw_centred(x + 4, y + 4, lettering(str(number), INK))
                    self._underline(canvas, x, y + 8, number)
                elif number:
                    canvas.put(x, 1 + 2 * row, self._label(number), Style(INK, True, paper))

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
                cell = inside.part(4 * column, 2 * row, 4, 1)
                self._make_clickable(cell, number)
                style = Style(self._paper(number, 0), bold=True) if number else DIM
                label = self._label(number) if number else "  · "
                cell.put(0, 0, label, style.inverse() if number in self.marked else style)

    def draw_small(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.rows):
            for column, number in enumerate(row):
                self._make_clickable(canvas.part(3 * column, y, 3, 1), number)
                if number in self.marked:
                    canvas.put(3 * column, y, f"{number:>2}*", Style(self.colour, True).inverse())
                elif number in self.highlighted:
                    canvas.put(3 * column, y, f"{number:>2}◄", theme.ALERT.inverse())
                else:
                    canvas.put(3 * column, y, f"{number or '·':>2}", BOLD if number else DIM)


def fits_large(canvas: Canvas) -> bool:
    roomy = canvas.width >= LARGE_COLUMNS and canvas.height >= LARGE_ROWS
    return roomy and not canvas.look.monochrome


def one_away(state: BingoState, seat: int) -> set[int]:
    """Return the numbers that would win this card a prize that nobody has yet."""
    card, drawn, won = state["cards"][seat], set(state["drawn"]), state["prizes"]
    near = [p for p, count in state["needed"][seat].items() if count == 1 and not won.get(p)]
    undrawn = set(chain(*card)) - drawn - {0}
    return {n for prize in near for n in undrawn if needed(card, drawn | {n}).get(prize) == 0}


def _colour(number: int) -> Colour:
    """Each run of eighteen numbers has its own colour, as in a Bingo hall."""
    return _COLOURS[(number - 1) * len(_COLOURS) // BALLS]


@lru_cache(128)
def _ball(size: int, number: int) -> Sprite:
    """Make a ball. The smallest size has no digits, since its number is drawn as text."""
    shell = _colour(number)
    digits = lettering(str(number), theme.INK).scaled(max(size // 14, 1))

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if (far := math.hypot(across, down)) > 1:
            return None
        if far > 0.72:
            return theme.SHADES[shell] if across + down > 0.5 else shell
        inked = digits.at(x - (size - digits.width) // 2, y - (size - digits.height) // 2)
        return inked if size > 6 and inked else theme.WHITE

    return sprite_from_function(size, size, pixel)


def _roll_in(canvas: Canvas, x: int, y: int, size: int, number: int, progress: float) -> None:
    """Draw a ball rolling in from the left edge, to stop with its centre at (x, y)."""
    behind = (x + size // 2) * (1 - eased(progress))
    if canvas.look.ascii_only and size < 28:
        left, top = round(x - behind) - size // 2, y // 2 - 3
        canvas.lines(left, top, _ASCII_BALL, Style(_colour(number), True, theme.SPACE))
        canvas.put(left + 4, top + 3, str(number).center(7), GOLD.on(theme.SPACE))
        return
    degrees = round(-behind / (math.pi * size) * 360 / 20) * 20
    canvas.draw_centred(x - behind, y, rotated(_ball(size, number), degrees))


def draw_balls(canvas: Canvas, drawn: list[int], progress: float) -> None:
    """Draw the latest balls. The newest is still rolling in until `progress` is 1."""
    size = 15 if canvas.height < 16 else 29
    ground = 2 * canvas.height - 3
    draw_moon(canvas, 2)
    if not drawn:
        canvas.centre(canvas.height // 2 - 1, "No ball has been drawn yet.", DIM)
        return
    small = 6 if size == 15 else 13
    for age, number in enumerate(drawn[-2::-1][: (canvas.width - size - 3) // (small + 1)]):
        x = size + 3 + round((age - 1 + eased(progress, 0.3)) * (small + 1))
        if canvas.look.ascii_only and small == 6:
            outline = [" .--. ", f"( {number:>2} )", " '--' "]
            canvas.lines(x, ground // 2 - 2, outline, Style(_colour(number), True, theme.SPACE))
            continue
        canvas.draw(x, ground - small + 1, _ball(small, number))
        if small == 6:
            canvas.put(x + 2, ground // 2 - 1, f"{number:>2}", Style(theme.INK, True, theme.WHITE))
    _roll_in(canvas, 1 + size // 2, ground - size // 2, size, drawn[-1], progress)
    if progress == 1:
        row = (ground - size) // 2 + (1 if size == 15 else 2)
        canvas.put(size + 4, row, f"Number {drawn[-1]} ", GOLD)
        canvas.put(size + 4, row + 1, NICKNAMES[drawn[-1]] + " ", BOLD)


def draw_numbers(canvas: Canvas, drawn: list[int]) -> None:
    across, down = min(canvas.width // 10, 6), 2 if canvas.height >= 17 else 1
    board = canvas.middle(9 * across + 2, 8 * down + 1)
    for number in range(1, BALLS + 1):
        row, column = divmod(number - 1, 10)
        text, style = "·", RULED
        if number in drawn:
            text = str(number)
            style = GOLD.inverse() if number == drawn[-1] else Style(_colour(number), True)
        board.put(across * column, down * row, text.rjust(2), style)


def draw_cover(canvas: Canvas, progress: float) -> None:
    draw_moon(canvas, max(canvas.height // 4, 3))
    size = min(canvas.width // 3 - 3, canvas.height + 4) | 1
    ground = 2 * canvas.height - max(canvas.height // 3, 4)
    for slot, number in enumerate((7, 22, 88)):
        x = canvas.width // 2 + (slot - 1) * (size + 2)
        _roll_in(canvas, x, ground - size // 2, size, number, min(progress * (1 + slot / 3), 1))

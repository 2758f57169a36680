"""How a table shares out the window. A large one has the players and the talk beside the board."""

from typing import NamedTuple

from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas

WIDE_ROWS = 28  # of the shortest page with a column at its side
MENU_COLUMNS, MENU_ROWS = 23, 3
BALLOT_COLUMNS = 70


class TableLayout(NamedTuple):
    board: Canvas
    prompt: Canvas
    talk: Canvas
    menu: Canvas  # of no size, unless it was asked for
    players: Canvas | None


def is_wide(page: Canvas, board_columns: int) -> bool:
    return page.width - _side_columns(page) > board_columns and page.height >= WIDE_ROWS


def _side_columns(page: Canvas) -> int:
    return min(max(page.width // 5, 39), 48)


def stacked(page: Canvas, menu: bool) -> TableLayout:
    board, below = page.split_y(-min(1 + FACE_ROWS + (page.height - 22) // 3, 9))
    prompt, strip = below.split_y(1)
    talk, choices = strip.inset(1).split_x(-MENU_COLUMNS, gap=1) if menu else (strip.inset(1), None)
    return TableLayout(board, prompt, talk, choices or page.part(0, 0, 0, 0), None)


def side_by_side(page: Canvas, columns: int, seats: int) -> TableLayout:
    """`columns` is the width of the menu under the board, or 0."""
    main, side = page.split_x(-_side_columns(page), gap=1)
    players, talk = side.split_y(min(seats, 8) + 3, gap=1)
    board, below = main.split_y(-1 - (MENU_ROWS + 2) * bool(columns))
    prompt, choices = below.split_y(1)
    return TableLayout(board, prompt, talk, choices.middle(columns, MENU_ROWS), players)

"""How a table's screen divides the window. A wide one has players and feed beside the board."""

from typing import Literal, NamedTuple

from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas

ChoiceShape = Literal["menu", "row"]  # of the choice of what comes next, after a game
MIN_WIDE_ROWS = 28
MENU_COLUMNS, MENU_ROWS = 23, 3
WIDE_CHOICE_COLUMNS = {None: 0, "menu": MENU_COLUMNS + 8, "row": 70}


class TableLayout(NamedTuple):
    board: Canvas
    prompt: Canvas
    feed: Canvas
    choice: Canvas  # empty unless a choice was asked for
    players: Canvas | None


def is_wide(page: Canvas, board_columns: int) -> bool:
    return page.width - _side_columns(page) > board_columns and page.height >= MIN_WIDE_ROWS


def _side_columns(page: Canvas) -> int:
    return min(max(page.width // 5, 39), 48)


def stacked(page: Canvas, shape: ChoiceShape | None) -> TableLayout:
    """Put the feed under the board. A choice of one row is left for the feed to make room for."""
    board, below = page.split_y(-min(1 + FACE_ROWS + (page.height - 22) // 3, 9))
    prompt, strip = below.split_y(1)
    feed, choice = strip.inset(1), page.part(0, 0, 0, 0)
    if shape == "menu":
        feed, choice = feed.split_x(-MENU_COLUMNS, gap=1)
    return TableLayout(board, prompt, feed, choice, None)


def side_by_side(page: Canvas, shape: ChoiceShape | None, seats: int) -> TableLayout:
    main, side = page.split_x(-_side_columns(page), gap=1)
    players, feed = side.split_y(min(seats, 8) + 3, gap=1)
    board, below = main.split_y(-1 - (MENU_ROWS + 2 if shape else 0))
    prompt, below = below.split_y(1)
    choice = below.middle(WIDE_CHOICE_COLUMNS[shape], MENU_ROWS)
    return TableLayout(board, prompt, feed, choice.row(1) if shape == "row" else choice, players)

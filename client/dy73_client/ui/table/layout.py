"""Divides a table's page between the board, the prompt, the feed and the choice after a game."""

from typing import Literal, NamedTuple

from dy73_client.ui.kit.art.face import FACE_ROWS
from dy73_client.ui.kit.canvas import Canvas

ChoiceShape = Literal["menu", "row"]  # of the choice of what comes next, after a game
MIN_WIDE_ROWS = 28
MIN_SIDE, MAX_SIDE = 39, 48  # the columns for the players and the feed, beside the board
MENU_COLUMNS, MENU_ROWS = 23, 3
WIDE_CHOICE_COLUMNS = {None: 0, "menu": MENU_COLUMNS + 8, "row": 70}
BOARD_ROWS, NARROW_BOARD_ROWS = 17, 21  # the fewest that a board is drawn on
NARROW_PROMPT_ROWS = 2
NARROW_CHOICE_ROWS = {None: 0, "menu": 1, "row": 2}
MAX_FEED_ROWS = 8
AROUND_PLAYERS = 3  # rows: the panel's two edges, and the line that names the watchers


class TableLayout(NamedTuple):
    board: Canvas
    prompt: Canvas
    feed: Canvas
    choice: Canvas  # empty unless a choice was asked for
    players: Canvas | None


def side_by_side(
    page: Canvas, shape: ChoiceShape | None, seats: int, board_columns: int, prompt_rows: int
) -> TableLayout | None:
    """Put the players and the feed beside the board, or return None if it would be too small."""
    main, side = page.split_x(-min(max(page.width // 5, MIN_SIDE), MAX_SIDE), gap=1)
    if main.width < board_columns or page.height < MIN_WIDE_ROWS:
        return None
    players, feed = side.split_y(min(seats + AROUND_PLAYERS, page.height * 3 // 5), gap=1)
    board, below = main.split_y(-prompt_rows - (MENU_ROWS + 2 if shape else 0))
    prompt, below = below.split_y(prompt_rows)
    choice = below.middle(WIDE_CHOICE_COLUMNS[shape], MENU_ROWS)
    return TableLayout(board, prompt, feed, choice.row(1) if shape == "row" else choice, players)


def stacked(page: Canvas, shape: ChoiceShape | None, prompt_rows: int) -> TableLayout:
    """Put the feed under the board. It gives up rows to a long prompt, and to a choice of one."""
    board, below = page.split_y(-1 - _feed_rows(page.height - BOARD_ROWS - 1))
    prompt, strip = below.split_y(prompt_rows)
    feed, choice = strip.inset(1), page.part(0, 0, 0, 0)
    if shape == "menu":
        feed, choice = feed.split_x(-MENU_COLUMNS, gap=1)
    return TableLayout(board, prompt, feed, choice, None)


def upright(
    page: Canvas, shape: ChoiceShape | None, verdict_rows: int, ceremony: bool
) -> TableLayout:
    """Give every part the whole width of a narrow window.

    Above a choice, the prompt has a row under the verdict for news of the rematch and the dice
    check. A ceremony gives up the rows for all this. A board cannot, so then the feed does.
    """
    prompt_rows = max(verdict_rows + (1 if shape else 0), NARROW_PROMPT_ROWS)
    choice_rows = NARROW_CHOICE_ROWS[shape]
    feed_rows = _feed_rows(page.height - NARROW_BOARD_ROWS - NARROW_PROMPT_ROWS)
    rows = page.height - prompt_rows - choice_rows - feed_rows
    board, below = page.split_y(rows if ceremony else max(rows, NARROW_BOARD_ROWS))
    prompt, below = below.split_y(prompt_rows)
    choice, feed = below.inset(1).split_y(choice_rows)
    return TableLayout(board, prompt, feed, choice, None)


def _feed_rows(spare_rows: int) -> int:
    """The feed has room for DY-73's face, and a third of any other rows that are to spare."""
    return min(FACE_ROWS + (spare_rows - FACE_ROWS) // 3, MAX_FEED_ROWS)

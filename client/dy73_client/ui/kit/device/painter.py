"""Paints the cells that have changed since the last frame.

curses, the C library and the terminal disagree about how wide an emoji is, and on Windows curses
does not know at all. So curses is given only characters that are one cell wide everywhere. Any
other gets a placeholder, and is then written straight to the terminal as a `Patch`.
"""

import contextlib
import curses
import unicodedata
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.changes import Row, changed_runs
from dy73_client.ui.kit.device.palette import Pair, Palette
from dy73_client.ui.kit.text import NARROW, widest

PLACEHOLDER = "\xa0"  # blank but not a space, so curses repaints it when the patch has gone
_LAST_STABLE_WIDTH = "\u1fff"  # the alphabets up to here have had one width for decades


class Patch(NamedTuple):
    x: int
    y: int
    columns: int
    text: str
    attribute: int
    colours: Pair | None  # foreground and background, if the terminal has xterm's 256


class Painter:
    def __init__(self, window: "curses.window", palette: Palette) -> None:
        self._window = window
        self._palette = palette
        self._shown: list[Row] = []
        self._cursor: tuple[int, int] | None = None
        self._patched: dict[int, tuple[Row, list[tuple[int, int, str]]]] = {}

    def invalidate(self) -> None:
        """Make the next frame repaint everything."""
        self._shown = []
        self._window.clearok(True)

    def paint(self, canvas: Canvas) -> list[Patch] | None:
        """Paint the curses window and return the patches, or None if nothing has changed."""
        rows, cursor = list(zip(canvas.cells, canvas.styles, strict=True)), canvas.metadata.cursor
        if rows == self._shown and cursor == self._cursor:
            return None
        if len(rows) != len(self._shown) or (rows and len(rows[0][0]) != len(self._shown[0][0])):
            self._shown, self._patched = [([], [])] * len(rows), {}
        palette = self._palette
        palette.begin_frame(canvas.styles)
        for y, row in enumerate(rows):
            if row != self._shown[y]:
                self._paint_row(y, row)
        self._shown, self._cursor = rows, cursor
        if cursor is not None:
            with contextlib.suppress(curses.error):
                self._window.move(cursor[1], cursor[0])
        # Every patch is written again, as curses may have scrolled or repainted its row.
        return [
            Patch(x, y, columns, text, palette.attribute(styles[x]), palette.pair_of_256(styles[x]))
            for y, ((_, styles), found) in self._patched.items()
            for x, columns, text in found
        ]

    def _paint_row(self, y: int, row: Row) -> None:
        before = self._patched.pop(y)[0] if y in self._patched else self._shown[y]
        cells, styles = row
        if not NARROW.issuperset(cells):
            cells, found = _extract_patches(cells)
            self._patched[y] = (cells, styles), found
        text, put, attribute = "".join(cells), self._window.addstr, self._palette.attribute
        for x, end, style in changed_runs((cells, styles), before):
            try:  # noqa: SIM105 - `suppress` would take longer than the painting
                put(y, x, text[x:end], attribute(style))
            except (curses.error, UnicodeError):
                pass  # curses draws the bottom right cell, and then fails to advance


def _extract_patches(cells: list[str]) -> tuple[list[str], list[tuple[int, int, str]]]:
    """Return the row with placeholders, and the column, width and text of each patch."""
    kept, found = list(cells), []
    overflow_end = 0  # a terminal that draws a sequence as its parts may have written up to here
    for x, cell in enumerate(cells):
        if not cell or (cell in NARROW and x >= overflow_end):
            continue
        columns = 2 if cells[x + 1 : x + 2] == [""] else 1
        is_simple = columns == 1 and len(cell) == 1 and cell <= _LAST_STABLE_WIDTH
        if not is_simple or unicodedata.category(cell)[0] == "M":
            kept[x : x + columns] = PLACEHOLDER * columns
            if x + widest(cell) > len(cells):  # it might spill onto the next row
                cell = cell[0]
            overflow_end = max(overflow_end, x + widest(cell))
        elif x >= overflow_end:
            continue
        found.append((x, columns, cell))
    return kept, found

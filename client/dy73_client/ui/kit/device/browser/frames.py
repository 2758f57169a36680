"""Encodes frames for the page. Each holds only what has changed since the one before."""

from typing import Any

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.changes import Row, changed_runs
from dy73_client.ui.kit.theme import SPACE, Style, rgb

Run = tuple[int, int, int, str | list[str]]  # a row, a column, a style's number, and the cells


class FrameEncoder:
    """A new encoder starts with a whole frame, which tells the page to forget all that it had."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._rows: list[Row] = []
        self._styles: dict[Style, int] = {}
        self._details: dict[str, object] = {}

    def changes(self, canvas: Canvas, details: dict[str, object]) -> dict[str, Any]:
        """Return the changes to the cells, and to `details` such as the title. It may be empty."""
        frame: dict[str, Any] = {}
        if (size := (canvas.width, canvas.height)) != self._size:
            frame["size"] = self._size = size
            self._rows, self._styles, self._details = [([], [])] * canvas.height, {}, {}
        known_styles = len(self._styles)
        if runs := self._runs(canvas):
            frame["runs"] = runs
        if len(self._styles) > known_styles:
            frame["styles"] = [_css(style) for style in list(self._styles)[known_styles:]]
        for name, value in details.items():
            if name not in self._details or value != self._details[name]:
                frame[name] = self._details[name] = value
        return frame

    def _runs(self, canvas: Canvas) -> list[Run]:
        runs: list[Run] = []
        rows = list(zip(canvas.cells, canvas.styles, strict=True))
        for y, (row, before) in enumerate(zip(rows, self._rows, strict=True)):
            if row != before:
                for start, end, style in changed_runs(row, before):
                    cells = row[0][start:end]
                    text = "".join(cells)
                    one_character_each = len(text) == len(cells) and "" not in cells
                    number = self._styles.setdefault(style, len(self._styles))
                    runs.append((y, start, number, text if one_character_each else cells))
        self._rows = rows
        return runs


def _css(style: Style) -> tuple[str, str, bool]:
    background = SPACE if style.background is None else style.background
    return f"#{bytes(rgb(style.colour)).hex()}", f"#{bytes(rgb(background)).hex()}", style.bold

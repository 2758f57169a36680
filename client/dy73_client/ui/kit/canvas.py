"""The one surface that screens draw on. It clips, and it measures text in cells."""

import copy
from collections.abc import Iterable

from dy73_client.ui.kit.style import DIM, PLAIN, Span, Style
from dy73_client.ui.kit.text import cells, width, wrap


class Canvas:
    def __init__(self, columns: int, rows: int, ascii_only: bool = False) -> None:
        self.width = columns
        self.height = rows
        self.ascii_only = ascii_only
        self.cells = [[" "] * columns for _ in range(rows)]
        self.styles = [[PLAIN] * columns for _ in range(rows)]
        self.origin = (0, 0)  # in `cells`
        self._points: list[tuple[int, int]] = []

    @property
    def cursor(self) -> tuple[int, int] | None:
        """Where the terminal's cursor rests."""
        return self._points[-1] if self._points else None

    def point(self, x: int, y: int) -> None:
        self._points.append((self.origin[0] + x, self.origin[1] + y))

    def part(self, x: int, y: int, columns: int, rows: int) -> "Canvas":
        """A window onto the same cells, with its own origin and edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        part = copy.copy(self)
        part.origin = (self.origin[0] + x, self.origin[1] + y)
        part.width = max(min(columns, self.width - x), 0)
        part.height = max(min(rows, self.height - y), 0)
        return part

    def middle(self, columns: int, rows: int) -> "Canvas":
        return self.part((self.width - columns) // 2, (self.height - rows) // 2, columns, rows)

    def put(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Returns the column after the text."""
        new = cells(text, self.ascii_only)
        after = x + len(new)
        start, end = max(x, 0), min(after, self.width)
        if not 0 <= y < self.height or start >= end:
            return after
        shown = new[start - x : end - x]
        # Half of a wide character, whether ours or one underneath, becomes a space.
        shown[0] = shown[0] or " "
        if end < after and not new[end - x]:
            shown[-1] = " "
        left, top = self.origin
        row, start, end = self.cells[top + y], left + start, left + end
        if not row[start]:
            row[start - 1] = " "
        if end < len(row) and not row[end]:
            row[end] = " "
        row[start:end] = shown
        self.styles[top + y][start:end] = [style] * len(shown)
        return after

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, style in spans:
            x = self.put(x, y, text, style)
        return x

    def centre(self, y: int, text: str, style: Style = PLAIN) -> None:
        self.put(max((self.width - width(text)) // 2, 0), y, text, style)

    def right(self, end: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Text that stops just before the column `end`. Returns where it starts."""
        self.put(start := end - width(text), y, text, style)
        return start

    def lines(self, x: int, y: int, lines: Iterable[str], style: Style = PLAIN) -> int:
        """Returns the row after the last."""
        for line in lines:
            self.put(x, y, line, style)
            y += 1
        return y

    def paragraph(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        return self.lines(x, y, wrap(text, self.width - x), style)

    def fill(self, style: Style = PLAIN) -> None:
        self.lines(0, 0, [" " * self.width] * self.height, style)

    def rule(self, y: int, style: Style = DIM) -> None:
        self.put(0, y, "─" * self.width, style)

    def box(self, style: Style = DIM, title: str = "") -> "Canvas":
        """Clear this canvas and frame it. Returns the inside."""
        inner = self.width - 2
        self.fill()
        self.put(0, 0, f"┌{'─' * inner}┐", style)
        for y in range(1, self.height - 1):
            self.put(0, y, "│", style)
            self.put(self.width - 1, y, "│", style)
        self.put(0, self.height - 1, f"└{'─' * inner}┘", style)
        if title:
            self.part(2, 0, inner - 2, 1).put(0, 0, f" {title} ", style.strong())
        return self.part(1, 1, inner, self.height - 2)

    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.cells)

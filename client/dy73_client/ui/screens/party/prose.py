"""Wraps a paragraph whose sentences have different styles."""

from collections.abc import Iterable

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, width
from dy73_client.ui.kit.theme import Span

Lines = list[list[Span]]


def wrap_spans(spans: Iterable[Span], columns: int) -> Lines:
    """Break the spans into lines at spaces, with a space between one span and the next."""
    lines: Lines = [[]]
    for text, style in spans:
        for word in text.split():
            if not lines[-1]:
                lines[-1].append((word, style))
            elif line_width(lines[-1]) + 1 + width(word) <= columns:
                lines[-1].append((f" {word}", style))
            else:
                lines.append([(word, style)])
    return lines


def draw_lines(area: Canvas, lines: Lines) -> None:
    for y, line in enumerate(lines):
        area.spans(0, y, line)

"""Short passages of text under headings, stacked down a page."""

from collections.abc import Sequence
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width, width, wrap
from dy73_client.ui.kit.theme import BAR, BOLD, DIM, PANEL, PLAIN, RULED, Span, Style

Line = list[Span]
MARGINS = 2  # columns of a section that hold no text
ENTRY_GAP = "   "


class Section(NamedTuple):
    heading: str
    lines: list[Line]
    note: str = ""  # at the other end of the heading's row

    @property
    def rows(self) -> int:
        return 1 + len(self.lines)


def rows_of(sections: Sequence[Section]) -> int:
    """Return the fewest rows that hold these sections."""
    return sum(section.rows for section in sections)


def roomy_rows_of(sections: Sequence[Section]) -> int:
    """Return the rows that these sections take with all their blank rows."""
    return rows_of(sections) + 3 * len(sections) - 1


def draw_sections(canvas: Canvas, sections: Sequence[Section]) -> None:
    """Fill the canvas with the sections. Spare rows go between them, and then round their text."""
    spare = max(canvas.height - rows_of(sections), 0)
    gap = 1 if spare >= 2 * len(sections) - 1 else 0
    spare -= gap * (len(sections) - 1)
    for index, section in enumerate(sections):
        padding = spare // (len(sections) - index)
        spare -= padding
        area, canvas = canvas.split_y(section.rows + padding, gap)
        area.fill(PANEL)
        _draw_heading(area.row(0), section)
        for y, line in enumerate(section.lines, 1 + padding // 2):
            area.inset(MARGINS // 2).spans(0, y, line)


def _draw_heading(row: Canvas, section: Section) -> None:
    row.fill(BAR)
    start = row.put(1, 0, section.heading, BOLD)
    end = row.right(row.width - 1, 0, section.note, DIM)
    if not row.look.shaded:
        row.put(start + 1, 0, "─" * (end - start - (2 if section.note else 1)), RULED)


def flow(entries: Sequence[Line], columns: int, gap: str = ENTRY_GAP) -> list[Line]:
    """Arrange the entries in lines, with as many on each as fit."""
    lines: list[Line] = []
    for entry in entries:
        if lines and line_width(longer := [*lines[-1], (gap, PLAIN), *entry]) <= columns:
            lines[-1] = longer
        else:
            lines.append(entry)
    return lines


def flow_within(entries: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """Like `flow`, but count the last entries instead if there are too few rows for them."""
    lines, kept = flow(entries, columns), len(entries)
    while len(lines) > rows and kept:
        kept -= 1
        lines = flow([*entries[:kept], [(f"and {len(entries) - kept} more", DIM)]], columns)
    return lines


def wrapped(columns: int, *spans: Span) -> list[Line]:
    """Wrap a sentence whose parts have different styles. A space goes between the parts."""
    words: list[tuple[str, Style]] = []
    for text, style in spans:
        for word in text.split():
            pieces = wrap(word, columns) if width(word) > columns else [word]
            words += [(piece, style) for piece in pieces]
    return flow([[word] for word in words], columns, gap=" ")

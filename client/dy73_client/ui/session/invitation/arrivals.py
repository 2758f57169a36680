"""Shows who has arrived so far, beside the QR code."""

from typing import NamedTuple

from dy73_client.ui.kit.art.podium import LANDING_SECONDS, draw_landing_pad
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import DIM, PLAIN, Colour, Span, Style

PAD_SIZE = 9, 8  # the fewest columns and rows for a rocket on its pad, with its name
WIDEST_PAD = 26  # columns, which is enough for any name
MOST_NAMES = 40
SHORTEST_NAME = 8  # columns. Rather than cut names shorter, a list leaves some of them out


class Arrival(NamedTuple):
    name: str
    colour: Colour
    arrived_at: float

    @property
    def style(self) -> Style:
        return Style(self.colour, bold=True)


def draw_arrivals(canvas: Canvas, arrivals: list[Arrival]) -> None:
    """Draw a rocket for each, with its name on the last row. If they do not fit, list the names."""
    if not arrivals:
        return
    columns = min(canvas.width // len(arrivals), WIDEST_PAD)
    newest_first = sorted(arrivals, key=lambda arrival: -arrival.arrived_at)
    if canvas.height < PAD_SIZE[1]:
        _draw_lines(canvas, _names(newest_first, canvas.width, canvas.height))
    elif columns < PAD_SIZE[0]:
        _draw_list(canvas, newest_first)
    else:
        for index, arrival in enumerate(arrivals):
            _draw_pad(canvas.part(index * columns, 0, columns, canvas.height), arrival)


def _draw_pad(canvas: Canvas, arrival: Arrival) -> None:
    sky = canvas.split_y(-1)[0]
    landed = eased(canvas.clock.progress(arrival.arrived_at, LANDING_SECONDS))
    draw_landing_pad(sky.split_y(sky.height // 4)[1], arrival.colour, landed)
    canvas.centre(sky.height, shorten(arrival.name, canvas.width - 1), arrival.style)


def _draw_list(canvas: Canvas, arrivals: list[Arrival]) -> None:
    """Draw a panel with a row for each name, or with several names to a row if there are many."""
    columns, rows = canvas.width - 4, canvas.height - 2
    if len(arrivals) <= rows:
        lines = [[("● ", a.style), (shorten(a.name, columns - 2), a.style)] for a in arrivals]
    else:
        lines = _names(arrivals, columns, rows)
    _draw_lines(canvas.split_y(len(lines) + 2)[0].panel("Here so far"), lines)


def _draw_lines(canvas: Canvas, lines: list[list[Span]]) -> None:
    for y, line in enumerate(lines):
        canvas.spans(0, y, line)


def _names(arrivals: list[Arrival], columns: int, rows: int) -> list[list[Span]]:
    """Run the names together. Shorten them, and then leave out the last few, until they fit."""
    attempts = [(len(arrivals), columns - 1)]
    attempts += [(count, SHORTEST_NAME) for count in range(min(len(arrivals), MOST_NAMES), 0, -1)]
    for count, limit in attempts:
        names = [(shorten(each.name, limit), each.style) for each in arrivals[:count]]
        more = [(f"{len(arrivals) - count} more", DIM)] if count < len(arrivals) else []
        if len(lines := _joined([*names, *more], columns)) <= rows:
            return lines
    return []


def _joined(names: list[Span], columns: int) -> list[list[Span]]:
    """Put commas between the names, and break them into lines."""
    lines: list[list[Span]] = [[]]
    x = 0
    for index, (name, style) in enumerate(names):
        if x and x + width(f"{name},") > columns:
            lines.append([])
            x = 0
        lines[-1] += [(name, style), (", " if index < len(names) - 1 else "", PLAIN)]
        x += width(f"{name}, ")
    return lines

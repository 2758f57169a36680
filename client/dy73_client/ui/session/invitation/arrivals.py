"""Shows who has arrived so far, beside the QR code."""

from typing import NamedTuple

from dy73_client.ui.kit.art.podium import LANDING_SECONDS, draw_landing_pad
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import DIM, PLAIN, Colour, Span, Style

PAD_SIZE = 10, 7  # the fewest columns and rows for a rocket on its pad, with its name
WIDEST_PAD = 26  # columns, which is enough for any name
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
    if columns < PAD_SIZE[0] or canvas.height < PAD_SIZE[1]:
        _draw_names(canvas, arrivals)
        return
    for index, arrival in enumerate(arrivals):
        sky, label = canvas.part(index * columns, 0, columns, canvas.height).split_y(-2)
        landed = eased(canvas.clock.progress(arrival.arrived_at, LANDING_SECONDS))
        draw_landing_pad(sky.split_y(-sky.height * 2 // 3)[1], arrival.colour, landed)
        label.centre(1, shorten(arrival.name, columns - 1), arrival.style)


def _draw_names(canvas: Canvas, arrivals: list[Arrival]) -> None:
    """List the names, the newest first. Shorten them, and then leave some out, until they fit."""
    room = canvas.panel("Here so far") if canvas.height >= PAD_SIZE[1] else canvas
    newest_first = sorted(arrivals, key=lambda arrival: -arrival.arrived_at)
    attempts = [(len(arrivals), room.width - 1)]
    attempts += [(count, SHORTEST_NAME) for count in range(len(arrivals), -1, -1)]
    for count, limit in attempts:
        names = [(shorten(each.name, limit), each.style) for each in newest_first[:count]]
        more = [(f"{len(arrivals) - count} more", DIM)] if count < len(arrivals) else []
        if len(lines := _joined([*names, *more], room.width)) <= room.height:
            for y, line in enumerate(lines):
                room.spans(0, y, line)
            return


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

"""Shows how near the other cards are to a full house, where the table of needs does not fit."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import line_width
from dy73_client.ui.kit.theme import DIM, GOLD, PLAIN, Span
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.table.seats import Seats

CARD_NUMBERS = 15
GAP = 2
MOST_ACROSS = 3
NAME_COLUMNS = 16  # before a bar


class Rival(NamedTuple):
    seat: int
    to_go: int
    mark: Span  # follows the name


def draw_rivals(canvas: Canvas, seats: Seats, rivals: Sequence[Rival]) -> None:
    """List the rivals under a heading. If each can have a whole row, it has a bar too."""
    across = first_slot = ceil(len(rivals) / (canvas.height - 1))
    if across > MOST_ACROSS:  # the heading must share its row
        across, first_slot = MOST_ACROSS, 1
    columns = (canvas.width + GAP) // across
    canvas.put(0, 0, "Still to go:", DIM)
    for slot, (seat, to_go, mark) in enumerate(rivals, first_slot):
        row, column = divmod(slot, across)
        line = canvas.part(column * columns, row, columns - GAP, 1)
        count = f" {to_go}", GOLD if to_go == 1 else PLAIN
        room = NAME_COLUMNS if across == 1 else line.width - line_width([mark, count])
        x = line.spans(0, 0, [(seats.name(seat, room), seats.style(seat)), mark])
        if across == 1:
            bar = line.split_x(NAME_COLUMNS, gap=GAP)[1].split_x(-3)[0]
            draw_bar(bar, 1 - to_go / CARD_NUMBERS, seats.colour(seat))
            x = line.width - line_width([count])
        line.put(x, 0, *count)

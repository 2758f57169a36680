"""The sizes that screens are laid out for, and how a frame is made from screens and their hints."""

from collections.abc import Sequence
from typing import Any

from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.hints import NARROW_HINT_ROWS, draw_hints
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import Look

Size = tuple[int, int]  # columns and rows
SMALLEST_WIDE, SMALLEST_NARROW = (WIDE_COLUMNS, 24), (44, 30)


def fits(size: Size) -> bool:
    return any(size[0] >= x and size[1] >= y for x, y in (SMALLEST_WIDE, SMALLEST_NARROW))


def draw_screens(
    screens: Sequence[Screen[Any]], size: Size, look: Look, clock: AnimationClock | None = None
) -> Canvas:
    """Draw the screens, the topmost last, and that one's hints.

    Every screen leaves its last row for the hints. A narrow terminal needs another row for them,
    so its screens get one row less. A touch screen has buttons, so its screens get one row more,
    which is then dropped.
    """
    columns, rows = size
    hint_rows = 0 if look.touch else NARROW_HINT_ROWS if columns < WIDE_COLUMNS else 1
    canvas = Canvas(columns, rows + 1, look, clock)
    for screen in screens:
        canvas.metadata.forget_controls()
        screen.draw(canvas.split_y(rows + 1 - hint_rows)[0])
    canvas.drop_last_row()
    if screens and hint_rows and (hints := screens[-1].hints()):
        draw_hints(canvas.split_y(-hint_rows)[1], hints)
    return canvas

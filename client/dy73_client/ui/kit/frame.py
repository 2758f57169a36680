"""The sizes that screens are laid out for, and how a frame is made from screens and their hints."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas, FrameMetadata
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.hints import Hints, draw_hints
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import Look

Size = tuple[int, int]  # columns and rows
SMALLEST_WIDE, SMALLEST_NARROW = (WIDE_COLUMNS, 24), (44, 30)


class SeenFrame(NamedTuple):
    """What a frame offered the player. A click or a tap is judged by the frame that they saw."""

    screen: Screen[Any] | None  # the topmost
    hints: Hints
    metadata: FrameMetadata
    drawn_at: float


class Tap(str):
    """A key or a click, with the frame that the player saw. In a browser it may be an old one."""

    seen: SeenFrame
    cell: tuple[int, int] | None
    lower_half: bool  # of that cell. A terminal does not say, and counts as the lower
    typed: bool  # on a keyboard, where typing ahead of the screen is meant

    def __new__(
        cls,
        key: str,
        seen: SeenFrame,
        cell: tuple[int, int] | None = None,
        lower_half: bool = True,
        typed: bool = False,
    ) -> Self:
        tap = super().__new__(cls, key)
        tap.seen, tap.cell, tap.lower_half, tap.typed = seen, cell, lower_half, typed
        return tap


def hint_rows(columns: int, look: Look) -> int:
    """Return how many rows of the window list the keys."""
    if look.touch:
        return 0
    return 2 if columns < WIDE_COLUMNS else 1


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
    bar = hint_rows(columns, look)
    canvas = Canvas(columns, rows + 1, look, clock)
    for screen in screens:
        canvas.metadata.forget_controls()
        screen.draw(page := canvas.split_y(rows + 1 - bar)[0])
        while canvas.metadata.overlays:
            canvas.metadata.overlays.pop(0)(page.split_y(-1)[0])
    canvas.drop_last_row()
    if screens and bar and (hints := screens[-1].hints()):
        draw_hints(canvas.split_y(-bar)[1], hints)
    return canvas

"""The base class of screens, and the header that they all show."""

from collections.abc import Callable
from typing import Generic, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hints
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import BAR, BOLD, DIM, GREEN, RULED, Span

T = TypeVar("T")
STATUS_GAP = "   "  # between the parts of a header's status
# Given the columns that are free, it returns what fits. With none, it returns what must be shown.
Extras = Callable[[int], list[Span]]


class Screen(Generic[T]):
    overlay = False  # drawn on top of the screen that opened it
    takes_mouse = True  # if False, the mouse selects text in the terminal as usual
    finished = False
    result: T

    def draw(self, canvas: Canvas) -> None:
        """Draw everything but the last line, which is for the hints."""
        raise NotImplementedError

    def hints(self) -> Hints:
        """Return what the player can do now. With none, the screen may draw on the last line."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        """Handle the mouse wheel. It never goes to `press`, so it cannot make a move."""

    def update(self, now: float) -> float | None:
        """Run before each frame, even under another screen. Return when to run next."""
        return None

    def finish(self, result: T) -> None:
        self.result = result
        self.finished = True


def no_extras(columns: int) -> list[Span]:
    return []


def draw_header(canvas: Canvas, title: str, status: str = "", extras: Extras = no_extras) -> Canvas:
    """Draw the top line, and return the area between it and the hints.

    `extras` follow the status, which makes way for the least of them by leaving out whole parts,
    from the left. A narrow header has no "DY-73", and cuts no word.
    """
    canvas.metadata.title = title
    canvas.row(0).fill(BAR)
    mark = [] if canvas.narrow else [("DY-73", GREEN.strong()), ("  ", DIM)]
    x = canvas.spans(1, 0, [*mark, (title, BOLD)])
    room, least = canvas.width - x - 3, line_width(extras(0))
    status_room = room - least - 1 if least else room
    while status and width(status) > status_room and (canvas.narrow or STATUS_GAP in status):
        status = status.partition(STATUS_GAP)[2]
    status = shorten(status, status_room) + (" " if status and least else "")
    spans = [(status, DIM), *extras(room - width(status))]
    end = canvas.width - 1 - line_width(spans)
    canvas.spans(end, 0, spans)
    if not canvas.look.shaded:
        canvas.put(x + 1, 0, "─" * (end - x - (2 if status or least else 1)), RULED)
    return canvas.inset(0, 1)

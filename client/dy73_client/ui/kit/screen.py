"""What every screen is."""

from typing import Generic, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import BOLD, DIM, GREEN, PLAIN
from dy73_client.ui.kit.text import shorten, width

T = TypeVar("T")
Hints = list[tuple[str, str]]  # a key, and what it does now

_SPELLED_OUT = {"↑↓": "Up/Down", "←→": "Left/Right", "→": "Right"}


class Screen(Generic[T]):
    overlay = False  # drawn on top of the screen that opened it
    finished = False
    result: T

    def draw(self, canvas: Canvas) -> None:
        """All but the last line, which shows the hints."""
        raise NotImplementedError

    def hints(self) -> Hints:
        """With none, the last line is the screen's own."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def update(self, now: float) -> float | None:
        """Called before each drawing, even under another screen. Returns when it is next needed."""
        return None

    def finish(self, result: T) -> None:
        self.result = result
        self.finished = True


def soonest(*times: float | None) -> float | None:
    return min((due for due in times if due is not None), default=None)


def draw_header(canvas: Canvas, title: str, status: str = "") -> None:
    x = canvas.spans(1, 0, [("DY-73", GREEN.strong()), (" ▸ ", DIM), (title, BOLD)])
    canvas.right(canvas.width - 1, 0, shorten(status, canvas.width - x - 3))


def draw_hints(canvas: Canvas, hints: Hints) -> None:
    line = canvas.part(0, canvas.height - 1, canvas.width, 1)
    line.fill()
    if canvas.ascii_only:
        hints = [(_SPELLED_OUT.get(key, key), what) for key, what in hints]
    needed = 1 + sum(width(key) + width(what) + 1 for key, what in hints)
    gap = max(1, min(3, (canvas.width - needed) // max(len(hints) - 1, 1)))
    x = 1
    for key, what in hints:
        x = line.spans(x, 0, [(key, BOLD), (" " + what, PLAIN if not key else DIM)]) + gap

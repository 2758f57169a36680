"""What the app needs from the thing that shows its screens: a terminal, or a browser."""

from typing import Protocol

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.frame import SeenFrame
from dy73_client.ui.kit.theme import Look


class Device(Protocol):
    @property
    def look(self) -> Look: ...

    @property
    def round_trip(self) -> float:
        """The seconds that a frame takes to reach the player, and their key to come back."""

    def size(self) -> tuple[int, int]:
        """Return the columns and rows."""

    def show(self, canvas: Canvas, seen: SeenFrame) -> None:
        """Show a frame. Do not draw on the canvas afterwards: the next one is compared with it."""

    def keys(self, timeout: float | None) -> list[str]:
        """Wait for keys. The list is empty after a timeout, a `wake()` or a resize.

        Raises `EOFError` if the player has gone, or this process was asked to stop.
        """

    def wake(self) -> None:
        """Make `keys` return. Safe to call from any thread."""

    def repaint(self) -> None:
        """Make the next frame draw everything again."""

    def beep(self) -> None: ...

    def set_title(self, text: str) -> None: ...

    def report_mouse(self, wanted: bool) -> None:
        """Take clicks and the wheel, or leave the mouse to select text."""

    def copy(self, text: str) -> bool:
        """Copy to the clipboard, or return False. A terminal may also ignore this silently."""

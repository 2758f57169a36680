"""The player's terminal: it shows canvases, reads keys and handles signals."""

import contextlib
import locale
import os
import signal
import socket
import sys
from typing import Self

from dy73.text import plain
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.unusable import UnusableTerminal, no_curses
from dy73_client.ui.kit.frame import SeenFrame
from dy73_client.ui.kit.keys import INTERRUPT, join_lam_alef
from dy73_client.ui.kit.text import cells
from dy73_client.ui.kit.theme import Look

try:
    import curses
except ImportError:  # `dy73 --help` still works, and `Terminal` says how to get curses
    _HAS_CURSES = False
else:
    _HAS_CURSES = True
    from dy73_client.ui.kit.device.painter import Painter
    from dy73_client.ui.kit.device.palette import Palette

    if sys.platform == "win32":
        from dy73_client.ui.kit.device.windows import Console
    else:
        from dy73_client.ui.kit.device.posix import Console

MAX_TITLE = 200


class Terminal:
    """The `Device` of a player at a terminal."""

    round_trip = 0.0

    def __init__(self, suspendable: bool = True) -> None:
        if not _HAS_CURSES:
            raise no_curses()
        if not (os.isatty(0) and os.isatty(1)):
            raise UnusableTerminal(
                "DY-73 needs a terminal: run it without a pipe or a redirection (over ssh, add -t)."
            )
        with contextlib.suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        self.ascii_only = not _uses_utf8()
        self._suspendable = suspendable
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._wake_reader.setblocking(False)
        self._signals: list[int] = []
        self._mouse = False
        self._title = ""

    def __enter__(self) -> Self:
        self._catch_signals()
        for stale in ("LINES", "COLUMNS"):
            os.environ.pop(stale, None)
        self._console = Console(self._wake_reader)
        self._window = self._console.window
        with contextlib.suppress(curses.error):
            curses.curs_set(0)
        self.palette = Palette()
        self.look = Look(self.palette.colours, self.ascii_only)
        self._painter = Painter(self._window, self.palette)
        self._console.set_modes()
        return self

    def __exit__(self, *_: object) -> None:
        self._restore_modes()
        with contextlib.suppress(curses.error):
            self._console.erase()
            self._window.refresh()
            curses.endwin()

    def wake(self) -> None:
        with contextlib.suppress(OSError):
            self._wake_writer.send(b"!")

    def beep(self) -> None:
        with contextlib.suppress(curses.error):
            curses.beep()

    def report_mouse(self, wanted: bool) -> None:
        """Turn mouse reporting on or off. While it is off, the wheel may send arrow keys."""
        if wanted != self._mouse:
            self._mouse = wanted
            self._console.report_mouse(wanted)

    def set_title(self, text: str) -> None:
        if text != self._title:
            self._title = text
            self._console.set_title("".join(cells(plain(text)[:MAX_TITLE], self.ascii_only)))

    def copy(self, text: str) -> bool:
        return self._console.copy(text)

    def size(self) -> tuple[int, int]:
        """Return the columns and rows. This polls, as not every system signals a resize."""
        with contextlib.suppress(OSError, ValueError, curses.error):
            columns, rows = self._console.size()
            if columns and rows and (rows, columns) != self._window.getmaxyx():
                self._console.resize(columns, rows)
                self.repaint()
        rows, columns = self._window.getmaxyx()
        return min(columns, self._console.max_columns), rows

    def repaint(self) -> None:
        self._console.erase()
        self._painter.invalidate()

    def keys(self, timeout: float | None) -> list[str]:
        keys = join_lam_alef(self._console.keys(timeout))
        with contextlib.suppress(OSError):
            self._wake_reader.recv(4096)
        while self._signals:
            number = self._signals.pop()
            if number == signal.SIGINT:
                keys.append(INTERRUPT)
            elif sys.platform != "win32" and number == signal.SIGTSTP:
                self._suspend()
            else:
                raise EOFError
        return keys

    def show(self, canvas: Canvas, seen: SeenFrame | None = None) -> None:
        """Paint the canvas. A terminal keeps no `seen` frames, as its clicks are never late."""
        if (patches := self._painter.paint(canvas)) is not None:
            self._console.refresh(patches)

    def _restore_modes(self) -> None:
        self.report_mouse(False)
        self._console.restore_modes()
        self._title = ""

    def _suspend(self) -> None:
        """Handle Ctrl-Z as curses would, but restore our own modes for the shell too."""
        if sys.platform == "win32":
            return
        mouse, title = self._mouse, self._title
        self._restore_modes()
        curses.endwin()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.repaint()
        self._window.refresh()
        self._console.set_modes()
        self.report_mouse(mouse)
        self.set_title(title)

    def _catch_signals(self) -> None:
        signal.set_wakeup_fd(self._wake_writer.fileno(), warn_on_full_buffer=False)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: self._signals.append(number))
        if sys.platform != "win32":
            for number in (signal.SIGWINCH, signal.SIGCONT):
                signal.signal(number, lambda *_: None)  # just to end the wait
            if not self._suspendable:
                signal.signal(signal.SIGTSTP, signal.SIG_IGN)


def _uses_utf8() -> bool:
    if sys.platform == "win32":
        return True
    # Python turns the C locale into C.UTF-8 by itself, which says nothing about the terminal.
    coerced = os.environ.get("LC_CTYPE", "").lower() in ("c.utf-8", "c.utf8")
    utf8_lang = "utf" in os.environ.get("LANG", "utf").lower()
    if coerced and not utf8_lang and not os.environ.get("LC_ALL"):
        return False
    return locale.nl_langinfo(locale.CODESET).upper().replace("-", "") == "UTF8"

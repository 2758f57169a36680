"""The real terminal."""

import codecs
import contextlib
import curses
import locale
import os
import select
import signal
import socket
import sys
import time
from typing import Self

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.pens import Pens
from dy73_client.ui.kit.keys import INTERRUPT, Typing
from dy73_client.ui.kit.style import Style
from dy73_client.ui.kit.text import NARROW

ESCAPE_MILLISECONDS = 20  # long enough for an arrow's bytes to arrive together
WINDOWS_POLL_SECONDS = 0.01  # there, the keyboard cannot be waited on
FALLBACKS = ("xterm-256color", "xterm", "vt100")

# Typed bytes that are not UTF-8 are taken for Latin-1.
LATIN_1 = "dy73-latin-1"


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(LATIN_1, _as_latin_1)


class UnusableTerminal(Exception):
    """The text gives the remedy."""


class TerminalGone(Exception):
    """It was closed, or this process was asked to stop."""


class Terminal:
    def __init__(self, suspendable: bool = True) -> None:
        if not (os.isatty(0) and os.isatty(1)):
            raise UnusableTerminal(
                "DY-73 needs a terminal: run it without a pipe or a redirection (over ssh, add -t)."
            )
        with contextlib.suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        self.ascii_only = not _speaks_utf8()
        self._suspendable = suspendable
        self._woken, self._wake = socket.socketpair()
        self._wake.setblocking(False)
        self._woken.setblocking(False)
        self._signals: list[int] = []
        self._decoder = codecs.getincrementaldecoder("utf-8")(LATIN_1)
        self._typing = Typing()
        self._shown: list[tuple[list[str], list[Style]]] = []

    def __enter__(self) -> Self:
        self._catch_signals()
        for stale in ("LINES", "COLUMNS"):
            os.environ.pop(stale, None)
        if sys.platform != "win32":
            _choose_description()
        self._window = curses.initscr()
        if sys.platform != "win32":
            # Until it has been ended once, ncurses writes after every move of the cursor, so that
            # a frame arrives in dozens of pieces and is seen half drawn.
            curses.endwin()
            self._window.refresh()
        curses.noecho()
        curses.cbreak()
        self._window.keypad(True)
        self._window.nodelay(True)
        with contextlib.suppress(curses.error):
            curses.curs_set(0)
        if sys.platform != "win32":
            import termios

            curses.set_escdelay(ESCAPE_MILLISECONDS)
            modes = termios.tcgetattr(0)
            modes[0] &= ~termios.IXON  # a slip onto Ctrl-S would freeze the screen
            termios.tcsetattr(0, termios.TCSANOW, modes)
            curses.def_prog_mode()
        self.pens = Pens()
        _mark_pastes(True)
        return self

    def __exit__(self, *_: object) -> None:
        _mark_pastes(False)
        with contextlib.suppress(curses.error):
            self._window.erase()
            self._window.refresh()
            curses.endwin()

    def wake(self) -> None:
        """End the current wait. Safe from any thread."""
        with contextlib.suppress(OSError):
            self._wake.send(b"!")

    def beep(self) -> None:
        with contextlib.suppress(curses.error):
            curses.beep()

    def size(self) -> tuple[int, int]:
        """Asked afresh each time, as not every system announces a change."""
        rows, columns = self._window.getmaxyx()
        with contextlib.suppress(OSError, ValueError, curses.error):
            width, height = _actual_size()
            if width and height and (width, height) != (columns, rows):
                # On Windows, numbers would resize the window itself; zeros follow it.
                curses.resize_term(*((0, 0) if sys.platform == "win32" else (height, width)))
                self.repaint()
        rows, columns = self._window.getmaxyx()
        return columns, rows

    def repaint(self) -> None:
        self._shown = []
        self._window.clear()

    def keys(self, timeout: float | None) -> list[str]:
        """Wait for keys. It returns none if the time passes, or on `wake()` or a resize."""
        if sys.platform == "win32":
            self._wait_on_windows(timeout)
        elif 0 in select.select([0, self._woken.fileno()], [], [], timeout)[0] and not os.isatty(0):
            raise TerminalGone
        with contextlib.suppress(OSError):
            self._woken.recv(4096)
        keys = self._read()
        while self._signals:
            number = self._signals.pop()
            if number == signal.SIGINT:
                keys.append(INTERRUPT)
            elif sys.platform != "win32" and number == signal.SIGTSTP:
                self._suspend()
            else:
                raise TerminalGone
        return keys

    def show(self, canvas: Canvas) -> None:
        """Draw the rows that changed. curses then sends only the cells that did."""
        rows = list(zip(canvas.cells, canvas.styles, strict=True))
        if rows == self._shown:
            return
        self.pens.begin(canvas.styles)
        for y, row in enumerate(rows):
            if y >= len(self._shown) or row != self._shown[y]:
                self._draw_row(y, *row)
        self._shown = rows
        self._window.refresh()

    def _draw_row(self, y: int, cells: list[str], styles: list[Style]) -> None:
        start = 0
        for x in range(1, len(cells) + 1):
            # A run also ends after any unusual character, in case curses counts its width wrong.
            if x == len(cells) or (
                cells[x] and (styles[x] != styles[start] or cells[x - 1] not in NARROW)
            ):
                # The bottom-right cell is drawn, and then curses complains of having no next one.
                with contextlib.suppress(curses.error, UnicodeError):
                    text = "".join(cells[start:x])
                    self._window.addstr(y, start, text, self.pens.attribute(styles[start]))
                start = x

    def _read(self) -> list[str]:
        keys: list[str] = []
        text, typing, now = "", self._typing, time.monotonic()
        while (key := self._next_key()) is not None:
            if isinstance(key, str):
                text += key
            else:
                keys += typing.keys(text, now) + typing.named(curses.keyname(key).decode())
                text = ""
        return keys + typing.keys(text, now)

    def _next_key(self) -> str | int | None:
        if sys.platform == "win32":
            try:
                return self._window.get_wch()
            except curses.error:
                return None
        # Here `get_wch` would swallow the keys after a byte that the locale does not expect.
        code = self._window.getch()
        return None if code < 0 else code if code > 255 else self._decoder.decode(bytes([code]))

    def _wait_on_windows(self, timeout: float | None) -> None:
        until = time.monotonic() + min(0.25 if timeout is None else timeout, 0.25)
        while not self._signals:
            with contextlib.suppress(curses.error):
                key = self._window.get_wch()
                curses.unget_wch(key) if isinstance(key, str) else curses.ungetch(key)
                return
            left = min(until - time.monotonic(), WINDOWS_POLL_SECONDS)
            if left <= 0 or select.select([self._woken], [], [], left)[0]:
                return

    def _suspend(self) -> None:
        """As curses would on Ctrl-Z, but the shell also gets its pastes unmarked."""
        assert sys.platform != "win32"
        _mark_pastes(False)
        curses.endwin()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._window.refresh()
        _mark_pastes(True)

    def _catch_signals(self) -> None:
        signal.set_wakeup_fd(self._wake.fileno(), warn_on_full_buffer=False)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: self._signals.append(number))
        if sys.platform != "win32":
            for number in (signal.SIGWINCH, signal.SIGCONT):
                signal.signal(number, lambda *_: None)  # just to end the wait
            if not self._suspendable:
                signal.signal(signal.SIGTSTP, signal.SIG_IGN)


def _mark_pastes(wanted: bool) -> None:
    """Bracketed paste. A terminal that lacks it ignores this; a Windows console might print it."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.write(1, b"\x1b[?2004h" if wanted else b"\x1b[?2004l")


def _actual_size() -> tuple[int, int]:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # curses draws on a screen buffer of its own, and standard output's is not resized with it.
        with open("CONOUT$", "r+b", buffering=0) as screen:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
            facts = (ctypes.c_short * 11)()
            if not ctypes.windll.kernel32.GetConsoleScreenBufferInfo(handle, facts):
                raise ctypes.WinError()
        left, top, right, bottom = facts[5:9]
        return right - left + 1, bottom - top + 1
    size = os.get_terminal_size(1)
    return size.columns, size.lines


def _speaks_utf8() -> bool:
    if sys.platform == "win32":
        return True
    # Python turns the C locale into C.UTF-8 by itself, which says nothing about the terminal.
    coerced = os.environ.get("LC_CTYPE", "").lower() in ("c.utf-8", "c.utf8")
    if (
        coerced
        and not os.environ.get("LC_ALL")
        and "utf" not in os.environ.get("LANG", "utf").lower()
    ):
        return False
    return locale.nl_langinfo(locale.CODESET).upper().replace("-", "") == "UTF8"


def _choose_description() -> None:
    """An unknown or unset TERM is nearly always some modern terminal, so try the usual ones."""
    named = os.environ.get("TERM", "")
    for name in (named, *FALLBACKS) if named else FALLBACKS:
        try:
            curses.setupterm(name, 1)
        except (curses.error, ValueError):
            continue
        if curses.tigetstr("cup"):
            os.environ["TERM"] = name
            return
        break
    raise UnusableTerminal(
        f"This terminal (TERM={named[:30]}) cannot move its cursor. Use another, or set TERM=xterm."
    )

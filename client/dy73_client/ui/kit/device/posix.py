"""The Unix back end of `Terminal`. It reads raw bytes, and sets modes with escape sequences."""

import base64
import contextlib
import curses
import functools
import os
import re
import select
import socket
import subprocess
import sys
import termios
import time
from typing import TYPE_CHECKING

from dy73_client.ui.kit.device.decoder import Decoder
from dy73_client.ui.kit.device.painter import Patch
from dy73_client.ui.kit.device.unusable import UnusableTerminal

assert sys.platform != "win32" or not TYPE_CHECKING  # mypy checks this file only for Unix

# Prefixes of TERM for terminal emulators. A bare console might print the title or copied text.
_WINDOWED = (
    "alacritty", "contour", "foot", "ghostty", "gnome", "iterm", "kitty", "konsole", "mintty",
    "mlterm", "ms-terminal", "nsterm", "putty", "rio", "rxvt", "screen", "st-", "tmux", "vscode",
    "vte", "wezterm", "xterm",
)  # fmt: skip
# An unknown or unset TERM is nearly always some modern terminal.
_FALLBACK_TERMS = ("xterm-256color", "xterm", "vt100")
# Descriptions that work on any terminal that has `rep`. Which of them omit it varies by system.
_WITHOUT_REP = ("xterm-256color", "screen-256color", "screen", "vt100")
_PROBE = """\
import _curses, sys
_curses.setupterm(sys.argv[1], 1)
print(bool(_curses.tigetstr("rep")))
"""
_PADDING = re.compile(rb"\$<[\d.*/]+>")


class Console:
    max_columns = sys.maxsize

    def __init__(self, wake_reader: socket.socket) -> None:
        self._wake_reader = wake_reader
        self._decoder = Decoder()
        self._windowed = _choose_terminfo().lower().startswith(_WINDOWED)
        self.window = curses.initscr()
        # Until `endwin` has been called once, ncurses writes after every cursor move, so that
        # a frame arrives in dozens of pieces and is seen half drawn.
        curses.endwin()
        self.window.refresh()
        curses.noecho()
        curses.cbreak()
        curses.typeahead(-1)  # or a waiting key would cut a frame short
        modes = termios.tcgetattr(0)
        modes[0] &= ~termios.IXON  # an accidental Ctrl-S would freeze the screen
        modes[3] &= ~termios.IEXTEN  # and so would Ctrl-O or Ctrl-Y on macOS
        termios.tcsetattr(0, termios.TCSANOW, modes)
        curses.def_prog_mode()

    def size(self) -> tuple[int, int]:
        return os.get_terminal_size(1)

    def resize(self, columns: int, rows: int) -> None:
        curses.resize_term(rows, columns)

    def erase(self) -> None:
        self.window.erase()

    def keys(self, timeout: float | None) -> list[str]:
        """Wait for keys. Raises `EOFError` if the terminal has gone."""
        if (deadline := self._decoder.deadline) is not None:
            left = max(deadline - time.perf_counter(), 0)
            timeout = left if timeout is None else min(timeout, left)
        data = b""
        if 0 in select.select([0, self._wake_reader.fileno()], [], [], timeout)[0]:
            try:
                data = os.read(0, 65536)
            except BlockingIOError:
                return []
            except OSError:
                raise EOFError from None
            if not data:
                raise EOFError
        return self._decoder.keys(data, time.perf_counter())

    def set_modes(self) -> None:
        """Turn on bracketed paste, and save the window's title."""
        _write(b"\x1b[?2004h")
        self._write_if_windowed(b"\x1b[22;2t")

    def restore_modes(self) -> None:
        _write(b"\x1b[?2004l")
        self.set_title("")  # for a terminal that cannot save one
        self._write_if_windowed(b"\x1b[23;2t")

    def report_mouse(self, wanted: bool) -> None:
        _write(b"\x1b[?1000h\x1b[?1006h" if wanted else b"\x1b[?1006l\x1b[?1000l")

    def set_title(self, text: str) -> None:
        self._write_if_windowed(b"\x1b]2;%s\x07" % text.encode())

    def copy(self, text: str) -> bool:
        coded = base64.b64encode(text.encode(errors="replace"))
        self._write_if_windowed(b"\x1b]52;c;%s\x07" % coded)
        return self._windowed

    def refresh(self, patches: list[Patch]) -> None:
        """Show the window, and then the patches."""
        cursor = self.window.getyx()
        _write(b"\x1b[?2026h")  # ptys and ssh split frames, so ask for synchronised output
        try:
            self.window.refresh()
            if patches:
                _write(_patch_codes(patches) + _escape_code("cup", *cursor))
        finally:
            _write(b"\x1b[?2026l")

    def _write_if_windowed(self, data: bytes) -> None:
        if self._windowed:
            _write(data)


def _patch_codes(patches: list[Patch]) -> bytes:
    """The codes that write the patches, and then reset the attributes, as curses expects."""
    output, attribute = [], 0
    for patch in patches:
        if patch.attribute != attribute:
            output.append(_attribute_codes(attribute := patch.attribute))
        place = _escape_code("cup", patch.y, patch.x)
        output += [place, b" " * patch.columns, place, patch.text.encode()]
    return b"".join([*output, _escape_code("sgr0")])


def _attribute_codes(attribute: int) -> bytes:
    flags = {"bold": curses.A_BOLD, "dim": curses.A_DIM, "rev": curses.A_REVERSE}
    codes = [_escape_code(name) for name, bit in flags.items() if attribute & bit]
    if attribute & curses.A_COLOR:
        foreground, background = curses.pair_content(curses.pair_number(attribute))
        codes += [_escape_code("setaf", foreground), _escape_code("setab", background)]
    return b"".join([_escape_code("sgr0"), *codes])


@functools.lru_cache(4096)
def _escape_code(capability: str, *numbers: int) -> bytes:
    code = curses.tigetstr(capability) or b""
    return _PADDING.sub(b"", curses.tparm(code, *numbers) if code and numbers else code)


def _write(data: bytes) -> None:
    with contextlib.suppress(OSError):
        while data:
            data = data[os.write(1, data) :]


def _choose_terminfo() -> str:
    """Set TERM to a usable description. Return the terminal's own name, which may differ."""
    named = os.environ.get("TERM", "")
    for name in (named, *_FALLBACK_TERMS) if named else _FALLBACK_TERMS:
        usable = _avoiding_rep_bug(name)
        try:
            curses.setupterm(usable, 1)
        except (curses.error, ValueError):
            continue
        if curses.tigetstr("cup"):
            os.environ["TERM"] = usable
            return name
        break
    raise UnusableTerminal(
        f"This terminal (TERM={named[:30]}) cannot move its cursor. Use another, or set TERM=xterm."
    )


def _avoiding_rep_bug(name: str) -> str:
    """Before 6.1, as on macOS, ncurses repeats only the low byte of a character outside ASCII."""
    if tuple(getattr(curses, "ncurses_version", (6, 1))) >= (6, 1) or not _has_rep(name):
        return name
    return next((other for other in _WITHOUT_REP if _has_rep(other) is False), name)


def _has_rep(name: str) -> bool | None:
    """Whether the description has the `rep` (repeat) capability, or None if it is unknown.

    This asks a child process, because Python can load only one description.
    """
    probe = [sys.executable, "-P", "-S", "-c", _PROBE, name]
    try:
        answer = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True).stdout
    except OSError:
        return None
    return {b"True": True, b"False": False}.get(answer.strip())

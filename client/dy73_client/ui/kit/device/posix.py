"""The Unix back end of `Terminal`. It reads raw bytes, and sets modes with escape sequences."""

import binascii
import contextlib
import curses
import functools
import os
import re
import select
import socket
import sys
import termios
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dy73_client.ui.kit.device.decoder import Decoder
from dy73_client.ui.kit.device.painter import Patch
from dy73_client.ui.kit.device.terminfo import choose_terminfo

assert sys.platform != "win32" or not TYPE_CHECKING  # mypy checks this file only for Unix

# Prefixes of TERM for terminal emulators. A bare console might print the title or copied text.
_WINDOWED = (
    "alacritty", "contour", "foot", "ghostty", "gnome", "iterm", "kitty", "konsole", "mintty",
    "mlterm", "ms-terminal", "nsterm", "putty", "rio", "rxvt", "screen", "st-", "tmux", "vscode",
    "vte", "wezterm", "xterm",
)  # fmt: skip
_PADDING = re.compile(rb"\$<[\d.*/]+>")


class Console:
    max_columns = sys.maxsize

    def __init__(self, wake_reader: socket.socket) -> None:
        self._wake_reader = wake_reader
        self._decoder = Decoder()
        self._windowed = choose_terminfo().lower().startswith(_WINDOWED)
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
        columns, rows = os.get_terminal_size(1)
        return columns, rows

    def resize(self, columns: int, rows: int) -> None:
        curses.resize_term(rows, columns)

    def erase(self) -> None:
        self.window.erase()

    def keys(self, timeout: float | None) -> list[str]:
        """Raises `EOFError` if the terminal has gone."""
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

    def set_bracketed_paste(self, wanted: bool) -> None:
        _write(b"\x1b[?2004h" if wanted else b"\x1b[?2004l")

    def report_mouse(self, wanted: bool) -> None:
        _write(b"\x1b[?1000h\x1b[?1006h" if wanted else b"\x1b[?1006l\x1b[?1000l")

    def save_title(self) -> None:
        if self._windowed:
            _write(b"\x1b[22;2t")

    def set_title(self, text: str) -> None:
        if self._windowed:
            _write(b"\x1b]2;%s\x07" % text.encode())

    def restore_title(self) -> None:
        if self._windowed:
            self.set_title("")  # for a terminal that cannot save one
            _write(b"\x1b[23;2t")

    def copy(self, text: str) -> bool:
        if self._windowed:
            coded = binascii.b2a_base64(text.encode(errors="replace"), newline=False)
            _write(b"\x1b]52;c;%s\x07" % coded)
        return self._windowed

    @contextlib.contextmanager
    def frame(self) -> Iterator[None]:
        """Use synchronised output, as ptys and ssh split frames. Older terminals ignore it."""
        _write(b"\x1b[?2026h")
        try:
            yield
        finally:
            _write(b"\x1b[?2026l")

    def patch(self, patches: list[Patch], cursor: tuple[int, int]) -> None:
        """Write the patches, and then restore the attributes and cursor that curses expects."""
        if not patches:
            return
        output, attribute = [], 0
        for patch in patches:
            if patch.attribute != attribute:
                output.append(_attribute_codes(attribute := patch.attribute))
            place = _escape_code("cup", patch.y, patch.x)
            output += [place, b" " * patch.columns, place, patch.text.encode()]
        _write(b"".join([*output, _escape_code("sgr0"), _escape_code("cup", cursor[1], cursor[0])]))


def _attribute_codes(attribute: int) -> bytes:
    looks = {
        "bold": curses.A_BOLD, "dim": curses.A_DIM, "rev": curses.A_REVERSE,
        "smul": curses.A_UNDERLINE,
    }  # fmt: skip
    codes = [
        _escape_code("sgr0"),
        *(_escape_code(name) for name, bit in looks.items() if attribute & bit),
    ]
    if attribute & curses.A_COLOR:
        pair = zip(
            ("setaf", "setab"), curses.pair_content(curses.pair_number(attribute)), strict=True
        )
        codes += [_escape_code(name, colour) for name, colour in pair if colour >= 0]
    return b"".join(codes)


@functools.lru_cache(4096)
def _escape_code(capability: str, *numbers: int) -> bytes:
    code = curses.tigetstr(capability) or b""
    return _PADDING.sub(b"", curses.tparm(code, *numbers) if code and numbers else code)


def _write(data: bytes) -> None:
    with contextlib.suppress(OSError):
        while data:
            data = data[os.write(1, data) :]

"""The Windows back end of `Terminal`. It uses PDCurses, and the console API for the rest."""

import contextlib
import ctypes
import curses
import select
import socket
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dy73_client.ui.kit.device.decoder import MAX_PASTE, character_key, paste_key
from dy73_client.ui.kit.device.painter import Patch
from dy73_client.ui.kit.keys import Click

assert sys.platform == "win32" or not TYPE_CHECKING  # mypy checks this file only for Windows

POLL_SECONDS = 0.01  # the keyboard must be polled
RESIZE_SECONDS = 0.25  # the size must be polled too
# PDCurses copies each run of cells that have one attribute into a buffer this long, unchecked.
MAX_RUN = 512

# By the names that PDCurses gives them. Some terminals send the keypad's for the arrows too.
_NAMED = {
    "KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right",
    "KEY_SUP": "up", "KEY_SDOWN": "down", "KEY_SLEFT": "left", "KEY_SRIGHT": "right",
    "KEY_HOME": "home", "KEY_END": "end", "KEY_PPAGE": "pageup", "KEY_NPAGE": "pagedown",
    "KEY_ENTER": "enter", "KEY_BACKSPACE": "backspace", "KEY_DC": "delete",
    "KEY_A2": "up", "KEY_C2": "down", "KEY_B1": "left", "KEY_B3": "right",
    "KEY_A1": "home", "KEY_C1": "end", "KEY_A3": "pageup", "KEY_C3": "pagedown",
    "PADENTER": "enter", "PADSTOP": "delete", "PADPLUS": "+", "PADMINUS": "-", "PADSTAR": "*",
    "PADSLASH": "/", "CTL_LEFT": "wordleft", "ALT_LEFT": "wordleft", "ALT_B": "wordleft",
    "CTL_PAD4": "wordleft", "CTL_RIGHT": "wordright", "ALT_RIGHT": "wordright",
    "ALT_F": "wordright", "CTL_PAD6": "wordright", "CTL_BKSP": "backspaceword",
    "ALT_BKSP": "backspaceword", "CTL_DEL": "deleteword", "ALT_DEL": "deleteword",
    "ALT_D": "deleteword",
}  # fmt: skip
_WHEEL_UP, _WHEEL_DOWN = 0x10000, 0x200000  # PDCurses' buttons 4 and 5
_WHEEL = 0x2000000  # must be in the mouse mask as well
_PRESS = curses.BUTTON1_PRESSED | curses.BUTTON1_DOUBLE_CLICKED  # a second press is the latter
_CTRL_V = "\x16"
_PROCESSED, _WRAPS, _ESCAPE_SEQUENCES = 1, 2, 4  # console mode flags
_UNICODE_TEXT, _MOVEABLE = 13, 2  # a clipboard format, and a kind of memory
_SAVE_ATTRIBUTES, _RESTORE_ATTRIBUTES = "\x1b7", "\x1b8"

if sys.platform == "win32":
    _kernel, _user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    _kernel.CreateFileW.restype = _user.GetClipboardData.restype = ctypes.c_void_p
    _kernel.GlobalAlloc.restype = _kernel.GlobalLock.restype = ctypes.c_void_p
    _kernel.GlobalSize.restype = ctypes.c_size_t


class Console:
    max_columns = MAX_RUN

    def __init__(self, wake_reader: socket.socket) -> None:
        self._wake_reader = wake_reader
        self._high_surrogate = ""
        self._title = ctypes.create_unicode_buffer(1024)
        self.window = curses.initscr()
        curses.noecho()
        curses.raw()  # Ctrl-C must be a key: as a signal, it makes PDCurses close its screen
        self.window.keypad(True)
        self.window.nodelay(True)
        curses.mouseinterval(0)  # report a press at once, without waiting for the release
        self._break_long_runs()

    def size(self) -> tuple[int, int]:
        with _screen() as screen:
            left, top, right, bottom = _buffer_info(screen)[5:9]
        return right - left + 1, bottom - top + 1

    def resize(self, columns: int, rows: int) -> None:
        curses.resize_term(0, 0)  # numbers would resize the window itself

    def erase(self) -> None:
        self.window.erase()
        self._break_long_runs()

    def keys(self, timeout: float | None) -> list[str]:
        timeout = RESIZE_SECONDS if timeout is None else min(timeout, RESIZE_SECONDS)
        until = time.perf_counter() + timeout
        while not (keys := [key for key in self._read() if key]):
            left = min(until - time.perf_counter(), POLL_SECONDS)
            if left <= 0 or select.select([self._wake_reader], [], [], left)[0]:
                break
        return keys

    def set_modes(self) -> None:
        """Save the window's title. A console has no bracketed paste, so a paste arrives as keys."""
        _kernel.GetConsoleTitleW(self._title, len(self._title))

    def restore_modes(self) -> None:
        _kernel.SetConsoleTitleW(self._title)

    def report_mouse(self, wanted: bool) -> None:
        curses.mousemask(_PRESS | _WHEEL | _WHEEL_UP | _WHEEL_DOWN if wanted else 0)

    def set_title(self, text: str) -> None:
        _kernel.SetConsoleTitleW(text)

    def copy(self, text: str) -> bool:
        return write_clipboard(text)

    def refresh(self, patches: list[Patch]) -> None:
        """Show the window and the patches. Move the cursor, which PDCurses does not if hidden."""
        y, x = self.window.getyx()
        self.window.refresh()
        with contextlib.suppress(OSError), _screen() as screen:
            if patches:
                _patch(screen, patches)
            _kernel.SetConsoleCursorPosition(screen, _coord(x, y))

    def _break_long_runs(self) -> None:
        """Keep runs within `MAX_RUN`, as PDCurses repaints even the blank end of a long row.

        An italic space looks like any other, and no style has italics, so it always ends a run.
        """
        (rows, columns), cursor = self.window.getmaxyx(), self.window.getyx()
        for x in range(MAX_RUN, columns, MAX_RUN):
            for y in range(rows):
                self.window.chgat(y, x, 1, curses.A_ITALIC)
        self.window.move(*cursor)
        self.window.noutrefresh()  # or the next read would repaint, and wipe the patches

    def _read(self) -> Iterator[str | None]:
        while True:
            try:
                key = self.window.get_wch()
            except curses.error:
                return
            if key == curses.KEY_MOUSE:
                yield _mouse_key()
            elif key == curses.KEY_RESIZE:  # windows-curses has already resized the window
                self._break_long_runs()
            elif key in (_CTRL_V, curses.KEY_SIC):
                # The classic console does not paste for these keys in raw mode.
                yield paste_key(text) if (text := read_clipboard(MAX_PASTE)) else None
            elif isinstance(key, int):
                yield _NAMED.get(curses.keyname(key).decode())
            elif "\ud800" <= key <= "\udbff":
                self._high_surrogate = key
            else:
                units = (self._high_surrogate + key).encode("utf-16-le", "surrogatepass")
                self._high_surrogate = ""
                yield from map(character_key, units.decode("utf-16-le", "ignore"))


def _mouse_key() -> str | None:
    try:
        _, x, y, _, buttons = curses.getmouse()
    except curses.error:
        return None
    if buttons & (_WHEEL_UP | _WHEEL_DOWN):
        return "wheelup" if buttons & _WHEEL_UP else "wheeldown"
    return Click(x, y) if buttons & _PRESS else None


def _patch(screen: ctypes.c_void_p, patches: list[Patch]) -> None:
    """Write the patches, and restore the console's attributes, which PDCurses caches."""
    mode = ctypes.c_uint()
    _kernel.GetConsoleMode(screen, ctypes.byref(mode))
    unwrapped = mode.value & ~_WRAPS  # or the last cell would scroll the screen
    if patches[0].colours:
        _kernel.SetConsoleMode(screen, unwrapped | _PROCESSED | _ESCAPE_SEQUENCES)
        _write(screen, in_256_colours(patches))
    else:
        _kernel.SetConsoleMode(screen, unwrapped)
        _patch_in_16_colours(screen, patches)
    _kernel.SetConsoleMode(screen, mode)


def in_256_colours(patches: list[Patch]) -> str:
    """The patches as escape sequences, since a console's attributes hold only 16 colours."""
    output = [_SAVE_ATTRIBUTES]
    for patch in patches:
        assert patch.colours
        attributes = "\x1b[0;38;5;{};48;5;{}m".format(*patch.colours)
        place = f"\x1b[{patch.y + 1};{patch.x + 1}H"
        output += [attributes, place, " " * patch.columns, place, patch.text]
    return "".join([*output, _RESTORE_ATTRIBUTES])


def _patch_in_16_colours(screen: ctypes.c_void_p, patches: list[Patch]) -> None:
    """Write each patch in the colours that PDCurses gave its placeholder."""
    attributes, count = _buffer_info(screen)[4], ctypes.byref(ctypes.c_uint())
    colours = [ctypes.c_ushort() for _ in patches]
    for patch, colour in zip(patches, colours, strict=True):
        place = _coord(patch.x, patch.y)
        _kernel.ReadConsoleOutputAttribute(screen, ctypes.byref(colour), 1, place, count)
    for patch, colour in zip(patches, colours, strict=True):
        _kernel.SetConsoleTextAttribute(screen, colour.value & ~0x300)  # clear the wide-cell flags
        for text in (" " * patch.columns, patch.text):
            _kernel.SetConsoleCursorPosition(screen, _coord(patch.x, patch.y))
            _write(screen, text)
    _kernel.SetConsoleTextAttribute(screen, attributes)


def _write(screen: ctypes.c_void_p, text: str) -> None:
    units = text.encode("utf-16-le")
    _kernel.WriteConsoleW(screen, units, len(units) // 2, ctypes.byref(ctypes.c_uint()), None)


@contextlib.contextmanager
def _screen() -> Iterator[ctypes.c_void_p]:
    """Open the active screen buffer. PDCurses draws on its own, not on standard output's."""
    read_and_write, shared, existing = ctypes.c_uint(0xC0000000), 3, 3
    handle = _kernel.CreateFileW("CONOUT$", read_and_write, shared, None, existing, 0, None)
    screen = ctypes.c_void_p(handle)
    try:
        yield screen
    finally:
        _kernel.CloseHandle(screen)


def _buffer_info(screen: ctypes.c_void_p) -> list[int]:
    info = (ctypes.c_short * 11)()
    if not _kernel.GetConsoleScreenBufferInfo(screen, info):
        raise ctypes.WinError()
    return list(info)


def _coord(x: int, y: int) -> int:
    """Pack a COORD structure into one number."""
    return y << 16 | x


def read_clipboard(limit: int) -> str:
    """Return up to `limit` characters, or "" if there is no text or the clipboard is busy."""
    with _open_clipboard() as opened:
        memory = ctypes.c_void_p(_user.GetClipboardData(_UNICODE_TEXT) if opened else None)
        if not memory or not (address := _kernel.GlobalLock(memory)):
            return ""
        text = ctypes.wstring_at(address, min(_kernel.GlobalSize(memory) // 2, limit))
        _kernel.GlobalUnlock(memory)
        return text.partition("\0")[0]


def write_clipboard(text: str) -> bool:
    """Copy the text, and return whether that worked."""
    data = (text + "\0").encode("utf-16-le", "replace")
    with _open_clipboard() as opened:
        if not opened:
            return False
        memory = ctypes.c_void_p(_kernel.GlobalAlloc(_MOVEABLE, ctypes.c_size_t(len(data))))
        if not memory:
            return False
        ctypes.memmove(_kernel.GlobalLock(memory), data, len(data))
        _kernel.GlobalUnlock(memory)
        _user.EmptyClipboard()
        if _user.SetClipboardData(_UNICODE_TEXT, memory):  # the clipboard now owns it
            return True
        _kernel.GlobalFree(memory)
        return False


@contextlib.contextmanager
def _open_clipboard() -> Iterator[bool]:
    opened = bool(_user.OpenClipboard(None))
    try:
        yield opened
    finally:
        if opened:
            _user.CloseClipboard()

"""Reads and writes text on the Windows clipboard."""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING  # mypy checks this file only for Windows

_UNICODE_TEXT, _MOVEABLE = 13, 2

if sys.platform == "win32":
    _kernel, _user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    for _function in (_kernel.GlobalAlloc, _kernel.GlobalLock, _user.GetClipboardData):
        _function.restype = ctypes.c_void_p
    _kernel.GlobalSize.restype = ctypes.c_size_t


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

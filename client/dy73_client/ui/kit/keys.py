"""Keys by name. Every terminal's way of sending one is normalised here.

A key is one printable character, a word such as "enter", or `PASTED` followed by a line of text.
"""

import re

from dy73.text import plain

INTERRUPT = "interrupt"
PASTED = "pasted "
PASTE_BEGINS, PASTE_ENDS = "\x1b[200~", "\x1b[201~"
LONGEST_PASTE = 10_000  # more than any line can take
PASTE_SECONDS = 1.0  # of silence, after which a paste has lost its end

_CONTROLS = {
    "\n": "enter", "\r": "enter", "\t": "tab", "\x1b": "esc", "\x08": "backspace",
    "\x7f": "backspace", "\x03": INTERRUPT, "\x01": "home", "\x05": "end", "\x04": "delete",
    "\x15": "clear", "\x17": "unword", "\x0c": "repaint",
}  # fmt: skip
# By the names that curses gives them. Windows has its own for the keypad, and some of its
# terminals send those for the ordinary arrows too.
_NAMED = {
    "KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right",
    "KEY_HOME": "home", "KEY_END": "end", "KEY_PPAGE": "pageup", "KEY_NPAGE": "pagedown",
    "KEY_ENTER": "enter", "KEY_BACKSPACE": "backspace", "KEY_DC": "delete",
    "KEY_A2": "up", "KEY_C2": "down", "KEY_B1": "left", "KEY_B3": "right",
    "KEY_A1": "home", "KEY_C1": "end", "KEY_A3": "pageup", "KEY_C3": "pagedown",
    "PADENTER": "enter", "PADSTOP": "delete", "PADPLUS": "+", "PADMINUS": "-", "PADSTAR": "*",
    "PADSLASH": "/",
}  # fmt: skip
# For a terminal that sends what its description does not list.
_SEQUENCE = re.compile(r"\x1b(?:\[[0-9;]*|O)([@-~])|.", re.DOTALL)
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}

ARROWS = {name: name for name in ("up", "down", "left", "right")}
WASD = {"w": "up", "s": "down", "a": "left", "d": "right"}
HJKL = {"k": "up", "j": "down", "h": "left", "l": "right"}
_DIRECTIONS = ARROWS | WASD | HJKL


class Typing:
    """A paste becomes one key, so that its letters, tabs and newlines are never commands."""

    def __init__(self) -> None:
        self._paste: str | None = None
        self._heard = 0.0

    def keys(self, text: str, now: float) -> list[str]:
        """The keys in characters that arrived together."""
        if self._paste is not None and now - self._heard > PASTE_SECONDS:
            text = PASTE_ENDS + text
        self._heard = now if text else self._heard
        keys = []
        while text:
            if self._paste is None:
                typed, begun, text = text.partition(PASTE_BEGINS)
                keys += _typed_keys(typed)
                self._paste = "" if begun else None
                continue
            paste, ended, text = (self._paste + text).partition(PASTE_ENDS)
            if ended:
                keys.append(PASTED + _one_line(paste[:LONGEST_PASTE]))
            # The tail is kept too, as it may be the first part of the ending.
            tail = paste[LONGEST_PASTE:][-len(PASTE_ENDS) :]
            self._paste = None if ended else paste[:LONGEST_PASTE] + tail
        return keys

    def named(self, name: str) -> list[str]:
        """The key that curses has recognised, unless it is part of a paste."""
        return [_NAMED[name]] if name in _NAMED and self._paste is None else []


def _one_line(paste: str) -> str:
    """A space at either end stays, as it may be what parts the paste from its neighbours."""
    return " " * paste.startswith(" ") + plain(paste) + " " * paste[1:].endswith(" ")


def _typed_keys(text: str) -> list[str]:
    keys = []
    for match in _SEQUENCE.finditer(text.replace("\r\n", "\r")):
        key = _FINALS.get(match[1]) if match[1] else _CONTROLS.get(match[0], match[0])
        if key and key >= " " and not "\x80" <= key <= "\x9f":
            keys.append(key)
    return keys


def direction(key: str) -> str | None:
    return _DIRECTIONS.get(key.lower())

"""Keys by name. Every terminal's way of sending one is normalised here.

A key is one printable character, or a word such as "enter".
"""

import re

INTERRUPT = "interrupt"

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


def typed_keys(text: str) -> list[str]:
    """The keys in characters that arrived together."""
    keys = []
    for match in _SEQUENCE.finditer(text.replace("\r\n", "\r")):
        key = _FINALS.get(match[1]) if match[1] else _CONTROLS.get(match[0], match[0])
        if key and key >= " " and not "\x80" <= key <= "\x9f":
            keys.append(key)
    return keys


def named_key(name: str) -> list[str]:
    return [_NAMED[name]] if name in _NAMED else []


def direction(key: str) -> str | None:
    return _DIRECTIONS.get(key.lower())

"""Keys by name, and what they mean on any keyboard layout.

A key is one printable character, `LAM_ALEF`, a word such as "enter", a `Click`, or `PASTED`
followed by a line of text.
"""

import unicodedata
from typing import Self

from dy73_client.ui.kit.layouts import users_latin_keys

INTERRUPT = "interrupt"
CTRL_Y, CTRL_N = "ctrl-y", "ctrl-n"
PASTED = "pasted "


class Click(str):
    """The key "click": the left button was pressed on this cell, counted from 0."""

    x: int
    y: int

    def __new__(cls, x: int, y: int) -> Self:
        click = super().__new__(cls, "click")
        click.x, click.y = x, y
        return click


# Arabic's B key types lam and alef, which most systems send as two letters and some as a ligature.
LAM_ALEF = "\u0644\u0627"
_ARABIC_KEYS = {LAM_ALEF: "b", "\u061f": "?"}  # the question mark of Arabic and Persian

ARROWS = {name: name for name in ("up", "down", "left", "right")}
# AZERTY has Z and Q where W and A are, and Hebrew has an apostrophe or a geresh for W.
_LEFT_HAND = {"w": "up", "s": "down", "a": "left", "d": "right"}
_LEFT_HAND |= {"z": "up", "q": "left", "'": "up", "\u05f3": "up"}
_HJKL = {"k": "up", "j": "down", "h": "left", "l": "right"}
_DIRECTIONS = ARROWS | _LEFT_HAND | _HJKL | {"wordleft": "left", "wordright": "right"}


def join_lam_alef(keys: list[str]) -> list[str]:
    """Merge the two letters that Arabic's B key types, if they arrived together."""
    joined: list[str] = []
    for key in keys:
        if joined and joined[-1] + key == LAM_ALEF:
            joined[-1] = LAM_ALEF
        else:
            joined.append(key)
    return joined


def command(key: str) -> str:
    """Return what a US keyboard has on this key, in lower case, if that is certain."""
    if key.isascii():
        return key.lower()
    if len(key) == 1 and key.isdecimal():
        return str(unicodedata.decimal(key))
    return _ARABIC_KEYS.get(key) or users_latin_keys().get(key, key)


def direction(key: str) -> str | None:
    return _DIRECTIONS.get(command(key))


def wasd_direction(key: str) -> str | None:
    """Return the direction of a key that is where QWERTY has W, A, S or D."""
    return _LEFT_HAND.get(command(key))

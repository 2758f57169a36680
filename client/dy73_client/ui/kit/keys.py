"""Keys by name, and what they mean on any keyboard layout.

A key is one printable character, a word such as "enter", a `Click`, or `PASTED` followed by a line
of text.
"""

from typing import Self

INTERRUPT = "interrupt"
PASTED = "pasted "


class Click(str):
    """The key "click": the left button went down on this cell, counted from 0."""

    x: int
    y: int

    def __new__(cls, x: int, y: int) -> Self:
        click = super().__new__(cls, "click")
        click.x, click.y = x, y
        return click


_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What those keys type, row by row. A dot is a key that adds nothing to the layouts before it.
_LAYOUTS = (
    # Russian
    "\u0439\u0446\u0443\u043a\u0435\u043d\u0433\u0448\u0449\u0437"
    "\u0444\u044b\u0432\u0430\u043f\u0440\u043e\u043b\u0434"
    "\u044f\u0447\u0441\u043c\u0438\u0442\u044c",
    # Greek
    ".\u03c2\u03b5\u03c1\u03c4\u03c5\u03b8\u03b9\u03bf\u03c0"
    "\u03b1\u03c3\u03b4\u03c6\u03b3\u03b7\u03be\u03ba\u03bb"
    "\u03b6\u03c7\u03c8\u03c9\u03b2\u03bd\u03bc",
    # Hebrew
    ".\u05f3\u05e7\u05e8\u05d0\u05d8\u05d5\u05df\u05dd\u05e4"
    "\u05e9\u05d3\u05d2\u05db\u05e2\u05d9\u05d7\u05dc\u05da"
    "\u05d6\u05e1\u05d1\u05d4\u05e0\u05de\u05e6",
    # Arabic
    "\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d"
    "\u0634\u0633\u064a\u0628\u0644\u0627\u062a\u0646\u0645"
    "\u0626\u0621\u0624\u0631.\u0649\u0629",
    # Persian
    "............\u06cc......\u0638\u0637\u0632.\u0630\u062f\u067e",
    # Ukrainian and Belarusian
    "........\u045e..\u0456..............",
    # Georgian
    "\u10e5\u10ec\u10d4\u10e0\u10e2\u10e7\u10e3\u10d8\u10dd\u10de"
    "\u10d0\u10e1\u10d3\u10e4\u10d2\u10f0\u10ef\u10d9\u10da"
    "\u10d6\u10ee\u10ea\u10d5\u10d1\u10dc\u10db",
    # Thai
    "\u0e46\u0e44\u0e33\u0e1e\u0e30\u0e31\u0e35\u0e23\u0e19\u0e22"
    "\u0e1f\u0e2b\u0e01\u0e14\u0e40\u0e49\u0e48\u0e32\u0e2a"
    "\u0e1c\u0e1b\u0e41\u0e2d\u0e34\u0e37\u0e17",
    # Korean
    "\u3142\u3148\u3137\u3131\u3145\u315b\u3155\u3151\u3150\u3154"
    "\u3141\u3134\u3147\u3139\u314e\u3157\u3153\u314f\u3163"
    "\u314b\u314c\u314a\u314d\u3160\u315c\u3161",
)
_LATIN = {
    typed: latin
    for layout in _LAYOUTS
    for typed, latin in zip(layout, _QWERTY, strict=True)
    if typed != "."
}

ARROWS = {name: name for name in ("up", "down", "left", "right")}
# AZERTY has Z and Q where W and A are, and Hebrew has an apostrophe for W.
_LEFT_HAND = {"w": "up", "s": "down", "a": "left", "d": "right", "z": "up", "q": "left", "'": "up"}
_HJKL = {"k": "up", "j": "down", "h": "left", "l": "right"}
_DIRECTIONS = ARROWS | _LEFT_HAND | _HJKL | {"wordleft": "left", "wordright": "right"}


def command(key: str) -> str:
    """The key in lower case. A letter of another script is the Latin one on the same key."""
    return _LATIN.get(key.lower(), key.lower())


def direction(key: str) -> str | None:
    return _DIRECTIONS.get(command(key))


def second_player(key: str) -> str | None:
    """The way that a key steers, if it is one of the four where QWERTY has WASD."""
    return _LEFT_HAND.get(command(key))

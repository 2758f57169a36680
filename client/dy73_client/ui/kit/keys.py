"""Keys by name, and what they mean on any keyboard layout.

A key is one printable character, `LAM_ALEF`, a word such as "enter", a `Click`, or `PASTED`
followed by a line of text.

A terminal sends the letter and not the key, and layouts that share a script put its letters on
different keys. So a letter is mapped to a QWERTY key only if all the layouts that have it agree.
The layouts of the user's own languages take precedence.
"""

import os
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple, Self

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


class Layout(NamedTuple):
    language: str  # its ISO 639 code
    letters: str  # on the keys of `QWERTY`, with a dot for a key that types no letter
    elsewhere: str = ""  # letters that this layout has on other keys, or with Shift


QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
# From xkeyboard-config. Thai and right-to-left scripts are escaped so that editors keep the order.
LAYOUTS = (
    Layout("ru", "йцукенгшщз фывапролд ячсмить", "бжхъэюё"),  # Russian
    Layout("kk", "йцукенгшщз фывапролд ячсмить", "бжхъэюіқүө"),  # Kazakh
    Layout("ky", "йцукенгшщз фывапролд ячсмить", "бжхъэюёүө"),  # Kyrgyz
    Layout("uk", "йцукенгшщз фівапролд ячсмить", "бжхю"),  # Ukrainian
    Layout("be", "йцукенгшўз фывапролд ячсміть", "бжхэюё"),  # Belarusian
    Layout("uz", "йцукенгшўз фқвапролд ячсмить", "бжхъэюёҳ"),  # Uzbek
    Layout("tg", "йқукенгшҳз фҷвапролд ячсмитӣ", "бжхъэюё"),  # Tajik
    Layout("mn", "фцужэнгшүз йыбөахрол ячёсмит", "вдекпщъью"),  # Mongolian
    Layout("sr", "љњертзуиоп асдфгхјкл жџцвбнм", "жчш"),  # Serbian
    Layout("mk", "љњертѕуиоп асдфгхјкл зџцвбнм", "жчш"),  # Macedonian
    Layout("bg", ".уеишщксдз ьяаожгтнв юйъэфхп", "блмрцчы"),  # Bulgarian
    Layout("bg", "явертъуиоп асдфгхйкл зьцжбнм", "чшщю"),  # Bulgarian, phonetic
    Layout("bg", "чшертъуиоп асдфгхйкл зжцвбнм", "щьюя"),  # Bulgarian, the newer phonetic
    Layout("el", ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ"),  # Greek
    Layout("ka", "ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ"),  # Georgian
    Layout(  # Thai
        "th",
        "\u0e46\u0e44\u0e33\u0e1e\u0e30\u0e31\u0e35\u0e23\u0e19\u0e22 "
        "\u0e1f\u0e2b\u0e01\u0e14\u0e40\u0e49\u0e48\u0e32\u0e2a "
        "\u0e1c\u0e1b\u0e41\u0e2d\u0e34\u0e37\u0e17",
    ),
    Layout(  # Hebrew
        "he",
        "..\u05e7\u05e8\u05d0\u05d8\u05d5\u05df\u05dd\u05e4 "
        "\u05e9\u05d3\u05d2\u05db\u05e2\u05d9\u05d7\u05dc\u05da "
        "\u05d6\u05e1\u05d1\u05d4\u05e0\u05de\u05e6",
    ),
    Layout(  # Arabic
        "ar",
        "\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d "
        "\u0634\u0633\u064a\u0628\u0644\u0627\u062a\u0646\u0645 "
        "\u0626\u0621\u0624\u0631\ufefb\u0649\u0629",
        "\u062c\u062f\u0630\u0632\u0637\u0638\u0643\u0648",
    ),
    Layout(  # Persian
        "fa",
        "\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d "
        "\u0634\u0633\u06cc\u0628\u0644\u0627\u062a\u0646\u0645 "
        "\u0638\u0637\u0632\u0631\u0630\u062f\u067e",
        "\u0621\u0624\u0626\u0629\u062c\u0643\u0648\u064a\u0686\u06a9\u06af",
    ),
    Layout(  # Urdu
        "ur",
        "\u0642\u0648\u0639\u0631\u062a\u06d2\u0621\u06cc\u06c1\u067e "
        "\u0627\u0633\u062f\u0641\u06af\u062d\u062c\u06a9\u0644 "
        "\u0632\u0634\u0686\u0637\u0628\u0646\u0645",
        "\u0624\u0626\u062b\u062e\u0630\u0635\u0636\u0638\u063a",
    ),
    Layout(  # Malay in Jawi
        "ms",
        "\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u06a9 "
        "\u0634\u0633\u064a\u0628\u0644\u0627\u062a\u0646\u0645 "
        "\u0626\u0621\u0624\u0631\ufefb\u0649\u0629",
        "\u062c\u062f\u0632\u0637\u0638\u0643\u0648\u0686\u06a0\u06a8\u06a9",
    ),
    Layout(  # Swahili in Arabic script
        "sw",
        "\u0642\u0648.\u0631\u062a\u064a...\u067e "
        ".\u0633\u062f\u0641\u06a0\u0647\u062c\u0643\u0644 "
        "\u0632\u062e\u0686\u06a8\u0628\u0646\u0645",
        "\u0621\u0624\u0626\u0627\u0629\u062b\u062d\u0630\u0634\u0635\u0636\u0637\u0638\u0639"
        "\u063a\u0649\u06af",
    ),
)


@cache
def users_latin_keys() -> dict[str, str]:
    return latin_keys(_users_languages())


def latin_keys(languages: Collection[str]) -> dict[str, str]:
    """Map each letter whose key is certain to the Latin letter on that key."""
    own = [layout for layout in LAYOUTS if layout.language in languages]
    keys = _keys_by_letter(LAYOUTS) | _keys_by_letter(own)
    return {letter: key for letter, (key, *others) in keys.items() if key and not others}


def _keys_by_letter(layouts: Iterable[Layout]) -> dict[str, set[str | None]]:
    """Map each letter, in both cases, to its keys. None is a key with no Latin letter."""
    keys: dict[str, set[str | None]] = defaultdict(set)
    for layout in layouts:
        on_letter_keys = zip(layout.letters, QWERTY, strict=True)
        for letter, key in [*on_letter_keys, *((letter, None) for letter in layout.elsewhere)]:
            if not letter.isascii():
                keys[letter].add(key)
                keys[letter.upper()].add(key)
    return keys


def _users_languages() -> set[str]:
    """The languages of the locale's variables and, on Windows, of the installed keyboards."""
    languages = {
        language
        for name, value in os.environ.items()
        if name in ("LANG", "LANGUAGE") or name.startswith("LC_")
        for language in re.findall(r"(?:^|:)([a-z]+)", value)
    }
    if sys.platform == "win32":
        import ctypes

        user, kernel = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
        keyboards, code = (ctypes.c_size_t * 64)(), ctypes.create_unicode_buffer(9)
        iso_639_name = 0x59
        for keyboard in keyboards[: user.GetKeyboardLayoutList(len(keyboards), keyboards)]:
            if kernel.GetLocaleInfoW(keyboard & 0xFFFF, iso_639_name, code, len(code)):
                languages.add(code.value)
    return languages

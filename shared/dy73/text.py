"""Cleans and compares the names and chat lines that players type."""

import re
import unicodedata
from collections.abc import Callable, Container

from dy73.refusal import Refused

COMPUTER_NAME = "DY-73"
MAX_NAME = 24
MAX_CHAT = 200

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")
_JOINERS = "\u200c\u200d"  # invisible, but needed to write Persian and some emoji
_BLANK = re.compile(f"[{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u2800\ufe00-\ufe0f]")
# Unicode's default-ignorable characters, and two more that fonts draw as nothing.
_IGNORABLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff\ufffc\U0001d159]"
)
# Case-folded characters that look like each key, in upper or lower case. Those for the characters
# of "DY-73" come from any script, and the rest from Greek and Cyrillic.
_IMITATIONS = {
    "d": "\u0501\u13a0\u15de\u15ea\u1d05\ua4d3",
    "y": "\u028f\u03b3\u03c5\u0443\u04af\u13a9\u13bd\u2ca9\ua4ec",
    "-": "\u02d7\u06d4\u1173\u2043\u2053\u2212\u23af\u2500\u2501\u2796\u2cbb\u30fc\u4e00",
    "7": "\U000104fa\U000118c6",
    "3": "\u021d\u025c\u0292\u0437\u04e1\u2ccd\ua76b",
    "a": "\u03b1\u0430", "b": "\u03b2\u0432", "c": "\u0441", "e": "\u03b5\u0435",
    "h": "\u03b7\u043d", "i": "\u03b9\u0456", "j": "\u0458", "k": "\u03ba\u043a",
    "m": "\u03bc\u043c", "n": "\u03bd", "o": "\u03bf\u043e", "p": "\u03c1\u0440", "s": "\u0455",
    "t": "\u03c4\u0442", "x": "\u03c7\u0445", "z": "\u03b6",
}  # fmt: skip
_IMITATED = {each: original for original, copies in _IMITATIONS.items() for each in copies}


def plain(text: str) -> str:
    """Make the text one line, with no escape codes, control characters or direction overrides."""
    if not text.isprintable():
        text = "".join(
            character
            for character in _ESCAPE_SEQUENCE.sub("", text)
            if character.isspace()
            or character in _JOINERS
            or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def name_key(name: str) -> str:
    """Return the key under which a name is stored. Stored data needs this never to change."""
    if not name.isascii():
        name = _BLANK.sub("", unicodedata.normalize("NFKC", name))
    return name.casefold().strip()


def lookalike_key(name: str) -> str:
    """Return a key that is equal for names that look alike, and empty for an invisible name.

    Names with the same `name_key` have the same key here. It is never stored, so it can change.
    """
    name = name_key(name)
    if name.isascii():
        return " ".join(name.split())
    seen = " "
    for character in unicodedata.normalize("NFKD", _IGNORABLE.sub("", name)):
        category = unicodedata.category(character)
        if category == "Pd":
            seen += "-"
        elif category[0] != "M" or not seen[-1].isspace():  # drop an accent with no letter
            seen += _IMITATED.get(character, character)
    return " ".join(seen.split())


def checked_name(text: str) -> str:
    return _checked(text, "A name", MAX_NAME, lookalike_key)


def checked_chat(text: str) -> str:
    return _checked(text, "A chat line", MAX_CHAT, name_key)  # a lone accent is valid chat


def _checked(text: str, what: str, limit: int, visible: Callable[[str], str]) -> str:
    text = plain(text)
    if len(text) > limit:
        raise Refused(f"{what} can have at most {limit} characters.", "limit")
    if not visible(text):
        raise Refused(f"{what} needs at least one visible character.", "malformed")
    return text


def human_name(text: str) -> str:
    """Check a name, and change it if it could be mistaken for DY-73's."""
    name = checked_name(text)
    if re.fullmatch(r"dy-73( \(\d+\))?", lookalike_key(name)):
        return f"{COMPUTER_NAME} (human)"
    return name


def join_names(names: list[str]) -> str:
    """Join names for a sentence, as in "Ada, Bo and Cy"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def unique_name(name: str, taken: Container[str]) -> str:
    """Number the name, as in "Ada (2)", until its `lookalike_key` is not in `taken`."""
    candidate, number = name, 1
    while lookalike_key(candidate) in taken:
        number += 1
        candidate = numbered(name, number)
    return candidate


def numbered(name: str, number: int) -> str:
    """Give the name this number in place of any other, shortening it to fit the limit."""
    suffix = f" ({number})"
    return re.sub(r"(?<=.) \(\d+\)$", "", name)[: MAX_NAME - len(suffix)].rstrip() + suffix

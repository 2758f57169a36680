"""Rules for what players type: names and chat stay plain text."""

import re
import unicodedata
from collections.abc import Container

from dy73.refusal import Refused

COMPUTER_NAME = "DY-73"
MAX_NAME = 24
MAX_CHAT = 200

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\))")
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji are spelled with them
_BLANK = re.compile(f"[{_JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u2800\ufe00-\ufe0f]")


def plain(text: str) -> str:
    """One line without escape codes, control characters or direction overrides."""
    if not text.isprintable():
        text = "".join(
            character
            for character in _ESCAPE_SEQUENCE.sub("", text)
            if character.isspace()
            or character in _JOINERS
            or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def likeness(name: str) -> str:
    """Equal for two names that a reader would take for the same."""
    if not name.isascii():
        name = _BLANK.sub("", unicodedata.normalize("NFKC", name))
    return name.casefold().strip()


def checked_name(text: str) -> str:
    return _checked(text, "A name", MAX_NAME)


def checked_chat(text: str) -> str:
    return _checked(text, "A chat line", MAX_CHAT)


def _checked(text: str, what: str, limit: int) -> str:
    text = plain(text)
    if len(text) > limit:
        raise Refused(f"{what} can have at most {limit} characters.", "limit")
    if not likeness(text):
        raise Refused(f"{what} needs at least one visible character.", "malformed")
    return text


def human_name(text: str) -> str:
    """A checked name that cannot be taken for the computer's."""
    name = checked_name(text)
    if re.fullmatch(r"dy-73( \(\d+\))?", likeness(name)):
        return f"{COMPUTER_NAME} (human)"
    return name


def distinct(name: str, taken: Container[str]) -> str:
    """`name`, numbered if its likeness is taken: Ada, Ada (2), Ada (3)."""
    candidate, stem, number = name, re.sub(r"(?<=.) \(\d+\)$", "", name), 1
    while likeness(candidate) in taken:
        number += 1
        suffix = f" ({number})"
        candidate = stem[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate

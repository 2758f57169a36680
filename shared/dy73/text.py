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
        name = "".join(
            character
            for character in unicodedata.normalize("NFKC", name)
            if character not in _JOINERS and not "\ufe00" <= character <= "\ufe0f"
        )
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
    candidate, number = name, 1
    while likeness(candidate) in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate

"""A player's settings, and the file that keeps them."""

import contextlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from dy73.invite import InviteError, checked_relay
from dy73.local.files import UnreadableFile, read_document, read_small, set_aside, write_document
from dy73.local.home import settings_home
from dy73.refusal import Refused
from dy73.text import checked_name

VERSION = 1
PUBLIC_RELAY = "bore.pub"
ANIMATION = {"normal": 1.0, "fast": 0.45, "none": 0.0, "slow": 1.6}  # multiplies each pause
CHOICES: dict[str, tuple[Any, ...]] = {
    "sound": (True, False),
    "animation": tuple(ANIMATION),
    "ascii": (False, True),
    "turn_seconds": (None, 15, 90, 0),
    "crib": (True, False),
}
KEYS = ("name", *CHOICES, "relay")
_OTHER_SPELLINGS = {
    "true": ("on", "yes", "1"),
    "false": ("off", "no", "0"),
    "null": ("automatic",),
    "0": ("off",),
    "none": ("off",),
}
_MAX_BYTES = 64 * 1024


@dataclass
class Settings:
    name: str | None = None
    sound: bool = True
    animation: str = "normal"
    ascii: bool = False  # draw in ASCII even if the terminal supports more
    turn_seconds: int | None = None  # for tables that this player opens; None lets the server pick
    crib: bool = True  # show the summary of dice notation at the dice table
    relay: str = PUBLIC_RELAY  # the one offered for inviting friends over the internet
    problem: str | None = field(default=None, compare=False)  # what was wrong with the file

    @property
    def pace(self) -> float:
        return ANIMATION[self.animation]

    @classmethod
    def load(cls) -> "Settings":
        """Read the file. What is wrong with it goes in `problem`, and is never raised."""
        try:
            read_document(_path(), VERSION, _MAX_BYTES)
            # It is read again as pairs, because a dict would hide a key that is there twice.
            pairs = json.loads(read_small(_path(), _MAX_BYTES), object_pairs_hook=tuple)
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (UnreadableFile, OSError, ValueError) as error:
            why = error if isinstance(error, UnreadableFile) else "cannot be read"
            return cls(problem=f"settings.json {why}, so the defaults apply.")
        problems: list[str] = []
        values: dict[str, Any] = {}
        # Keys in their canonical spelling come last, so that they win.
        for typed, value in sorted(pairs, key=lambda pair: pair[0] in KEYS):
            if (key := _canonical_key(typed)) == "version":
                continue
            try:
                value = _checked_value(key, value)
            except ValueError as error:
                problems.append(str(error))
                continue
            if values.get(key, value) != value:
                problems.append(f"{key} is there twice, and {json.dumps(value)} is used.")
            values[key] = value
        problem = "In settings.json, " + " Also, ".join(dict.fromkeys(problems))
        return cls(**values, problem=problem if problems else None)

    def change(self, key: str, value: Any) -> None:
        """Set one value and store it, keeping any changes that another client has made."""
        setattr(self, key, value)
        with contextlib.suppress(OSError):  # on a read-only disk, the change lasts for this run
            try:
                stored = read_document(_path(), VERSION)
            except FileNotFoundError:
                stored = {}
            except UnreadableFile:
                set_aside(_path())
                stored = {}
            kept = {k: v for k, v in stored.items() if k == key or _canonical_key(k) != key}
            write_document(_path(), VERSION, {**kept, key: value})


def _canonical_key(typed: str) -> str:
    """Return the setting that a key names, ignoring case and separators."""
    letters = re.sub(r"[\s_-]", "", typed).lower()
    return next((key for key in (*KEYS, "version") if key.replace("_", "") == letters), typed)


def _checked_value(key: str, value: Any) -> Any:
    """Return the value to use, or raise `ValueError` with a sentence on what is allowed."""
    if key in CHOICES:
        return _matching_choice(key, value)
    text = value if isinstance(value, str) else ""
    try:
        if key == "name":
            return None if value is None else checked_name(text)
        if key == "relay":
            return PUBLIC_RELAY if value is None else checked_relay(text)
    except (Refused, InviteError) as error:
        raise ValueError(f"the {key} cannot be used. {error}") from None
    raise ValueError(f"{json.dumps(key[:30])} is not a setting. They are {_listed(KEYS, 'and')}.")


def _matching_choice(key: str, value: Any) -> Any:
    """Return the choice that a value means. It may be quoted, or a word such as "off"."""
    word = "null" if value is None else str(value).strip().lower().removesuffix(".0")
    for choice in CHOICES[key]:
        spelled = json.dumps(choice).strip('"')
        if word in (spelled, *_OTHER_SPELLINGS.get(spelled, ())):
            return choice
    raise ValueError(f"{key} must be {_listed([*map(json.dumps, CHOICES[key])], 'or')}.")


def _listed(words: Sequence[str], joiner: str) -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def _path() -> str:
    return os.path.join(settings_home(), "settings.json")

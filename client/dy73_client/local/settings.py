"""A player's settings, and the file that keeps them."""

import contextlib
import os
from dataclasses import dataclass, field
from typing import Any

from dy73.invite import InviteError, checked_relay
from dy73.local.files import (
    Unreadable,
    make_private_folder,
    read_document,
    set_aside,
    write_document,
)
from dy73.local.home import settings_home
from dy73.refusal import Refused
from dy73.text import checked_name

VERSION = 1
PUBLIC_RELAY = "bore.pub"
ANIMATION = {"normal": 1.0, "fast": 0.45, "none": 0.0, "slow": 1.6}  # how long pauses last
CHOICES: dict[str, tuple[Any, ...]] = {
    "sound": (True, False),
    "animation": tuple(ANIMATION),
    "ascii": (False, True),
    "turn_seconds": (None, 15, 90, 0),
    "crib": (True, False),
}


@dataclass
class Settings:
    name: str | None = None
    sound: bool = True
    animation: str = "normal"
    ascii: bool = False  # even where the terminal claims more
    turn_seconds: int | None = (
        None  # for the tables this player opens; None leaves it to the server
    )
    crib: bool = True  # of the notation, at the dice table
    relay: str = PUBLIC_RELAY  # that is offered for friends on the internet
    problem: str | None = field(default=None, compare=False)  # with the file that was read

    @property
    def pace(self) -> float:
        return ANIMATION[self.animation]

    @classmethod
    def load(cls) -> "Settings":
        """Whatever is wrong with the file, this returns settings, and `problem` says what."""
        settings = cls()
        try:
            stored = read_document(_path(), VERSION)
        except (FileNotFoundError, NotADirectoryError):
            return settings
        except (Unreadable, OSError) as error:
            why = error if isinstance(error, Unreadable) else "cannot be read"
            return cls(problem=f"settings.json {why}, so the defaults apply.")
        for key, values in CHOICES.items():
            value = stored.get(key, values[0])
            value = value.strip().lower() if isinstance(value, str) else value
            if any(value == known and type(value) is type(known) for known in values):
                setattr(settings, key, value)
            else:
                settings.problem = (
                    f"settings.json has an unknown value for {key}, which is ignored."
                )
        if (name := stored.get("name")) is not None:
            try:
                settings.name = checked_name(name if isinstance(name, str) else "")
            except Refused as refusal:
                settings.problem = f"settings.json has a name that cannot be used. {refusal}"
        if (relay := stored.get("relay")) is not None:
            try:
                settings.relay = checked_relay(relay if isinstance(relay, str) else "")
            except InviteError as error:
                settings.problem = f"settings.json has a relay that cannot be used. {error}"
        return settings

    def change(self, key: str, value: Any) -> None:
        """Set one value and store it, leaving the rest of the file as another client left it."""
        setattr(self, key, value)
        with contextlib.suppress(OSError):  # on a read-only disk it lasts for this run
            make_private_folder(settings_home())
            try:
                stored = read_document(_path(), VERSION)
            except FileNotFoundError:
                stored = {}
            except Unreadable:
                set_aside(_path())
                stored = {}
            write_document(_path(), VERSION, {**stored, key: value})


def _path() -> str:
    return os.path.join(settings_home(), "settings.json")

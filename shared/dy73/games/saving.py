"""Support for games that can be saved to a file, and opened again with the option `load`.

Such a game offers the actions `save` and `save new`, but the server does the writing. It reports
each stage to the game as an action of its own, so that the stages are journalled:

    writing DIGEST                 before it touches the disk
    not-overwritten REASON NAME    if `save` had to leave the game's file alone
    saved NAME                     once the file is on the disk
"""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal, NotRequired, TypedDict, cast, get_args

from dy73.games.outline import Options

# Something else changed the file, it was deleted, or the table has no digest to check it against.
NotOverwrittenReason = Literal["changed", "missing", "unchecked"]


class Saved(TypedDict):
    kind: Literal["saved"]
    file: str


class NotOverwritten(TypedDict):
    """`save` did not overwrite this file. The `Saved` that follows names the new one."""

    kind: Literal["not-overwritten"]
    file: str
    reason: NotOverwrittenReason


SAVE, SAVE_NEW = "save", "save new"
WRITING, NOT_OVERWRITTEN, SAVED = "writing ", "not-overwritten ", "saved "

_REASONS = "|".join(get_args(NotOverwrittenReason))
_SERVER_ACTION = re.compile(f"{WRITING}[0-9a-f]+$|{NOT_OVERWRITTEN}({_REASONS}) .|{SAVED}")


class SaveInfo(TypedDict):
    """The fields that every game's save has. A loaded game gets its save as the option `saved`."""

    names: list[str]
    computers: list[int]  # the seats that DY-73 held
    written: str | None  # as 2031-03-09 19:45:00, in UTC, if the file says
    digest: NotRequired[str]  # of the file's bytes, when a table loads it


class SaveFormat(ABC):
    """Where a game's saves are kept, and how to read them."""

    folder: ClassVar[str]  # in the data directory
    prefix: ClassVar[str]  # of a new file's name, before the date
    suffix: ClassVar[str]

    @abstractmethod
    def read(self, data: bytes) -> SaveInfo:
        """Parse a save, or raise `Refused` with a sentence that says what is wrong."""

    @abstractmethod
    def progress(self, saved: Any) -> tuple[int, bool]:
        """Return how far a saved game had got, and whether it had ended."""

    @abstractmethod
    def required_options(self, saved: Any) -> Options:
        """Return the options that a table needs to continue a saved game."""


class SaveFile:
    """The file that a game was loaded from or last saved to."""

    def __init__(self, options: Options) -> None:
        self.name: str | None = options.get("load")
        # The table may overwrite the file only if it has one of these digests: that of the last
        # load or save, or of a later write that a crash may have left unreported.
        loaded = options.get("saved", {}).get("digest")
        self.digests: list[str] = [loaded] if loaded else []

    def expects(self, action: str) -> bool:
        return _SERVER_ACTION.match(action) is not None

    def record(self, action: str) -> list[Saved | NotOverwritten]:
        """Apply one of the server's three actions, and return its events."""
        if action.startswith(WRITING):
            self.digests.append(action.removeprefix(WRITING))
            return []
        if action.startswith(NOT_OVERWRITTEN):
            _, reason, name = action.split(" ", 2)
            why = cast(NotOverwrittenReason, reason)
            return [{"kind": "not-overwritten", "file": name, "reason": why}]
        self.name = action.removeprefix(SAVED)
        self.digests = self.digests[-1:]
        return [{"kind": "saved", "file": self.name}]


class Savable(ABC):
    """What the server needs from a game whose rules have a `SaveFormat`."""

    file: SaveFile

    @abstractmethod
    def file_contents(self, info: SaveInfo) -> bytes:
        """Return the bytes of a save of the current position."""

"""The hook for a game that can be saved to a file, and opened again with the option `load`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, TypedDict

# Such a game lists these two actions. The server writes the file, then reports `saved NAME`.
SAVE, SAVE_NEW = "save", "save new"
SAVED = "saved "


class Company(TypedDict):
    """What every save holds. A loaded game gets the whole save as its option `saved`."""

    names: list[str]
    computers: list[int]  # the seats that DY-73 held
    written: str | None  # as 2031-03-09 19:45:00, in UTC, if the file says


class SaveFormat(ABC):
    folder: ClassVar[str]  # in the data directory
    prefix: ClassVar[str]  # of a new file's name, before the date
    suffix: ClassVar[str]

    @abstractmethod
    def read(self, data: bytes) -> Company:
        """Raises `Refused` with a sentence that says what is wrong."""

    @abstractmethod
    def write(self, state: Mapping[str, Any], company: Company) -> bytes: ...

    @abstractmethod
    def progress(self, saved: Any) -> tuple[int, bool]:
        """How far a game that was read had got, and whether it had ended."""

    @abstractmethod
    def file_of(self, state: Mapping[str, Any]) -> str | None:
        """The file that the game was loaded from, or last saved to."""

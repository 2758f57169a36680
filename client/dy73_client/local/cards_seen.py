"""Remembers which games' cards a player has read, so that each is shown unasked only once."""

import contextlib
import os

from dy73.local.files import UnreadableFile, read_document, set_aside, write_document
from dy73.local.home import data_home

VERSION = 1


class CardsSeen:
    """With `DY73_CARDS=off` in the environment, every card counts as seen."""

    def __init__(self) -> None:
        self._this_run: set[str] = set()  # which is all that a read-only disk can remember

    def __contains__(self, name: str) -> bool:
        if name in self._this_run or os.environ.get("DY73_CARDS") == "off":
            return True
        try:
            return name in _stored()
        except (OSError, UnreadableFile):
            return False

    def add(self, name: str) -> None:
        """Store the name, keeping any that another client has stored."""
        self._this_run.add(name)
        with contextlib.suppress(OSError):
            try:
                earlier = _stored()
            except FileNotFoundError:
                earlier = []
            except UnreadableFile:
                set_aside(_path())
                earlier = []
            write_document(_path(), VERSION, {"cards": sorted({*earlier, name})})


def _stored() -> list[str]:
    names = read_document(_path(), VERSION).get("cards")
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise UnreadableFile("does not hold a list of cards")
    return names


def _path() -> str:
    return os.path.join(data_home(), "cards-seen.json")

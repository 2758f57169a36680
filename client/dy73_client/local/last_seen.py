"""Remembers the last result and the last recap that a browser guest has been shown.

Their client ends whenever their phone sleeps. Without this, each new one would show them again. A
guest's folder belongs to one server, so a number is enough to tell which one it was.
"""

import contextlib
import os
from typing import NamedTuple

from dy73.local.files import UnreadableFile, read_document, write_document
from dy73.local.home import data_home

VERSION = 1


class LastSeen(NamedTuple):
    file: str
    key: str  # what the number is

    def was_seen(self, number: float) -> bool:
        try:
            return bool(read_document(self._path(), VERSION).get(self.key) == number)
        except (OSError, UnreadableFile):
            return False

    def mark_seen(self, number: float) -> None:
        with contextlib.suppress(OSError):  # on a full disk, it is shown again
            write_document(self._path(), VERSION, {self.key: number})

    def _path(self) -> str:
        return os.path.join(data_home(), self.file)


LAST_RESULT = LastSeen("last-result.json", "table")
LAST_RECAP = LastSeen("last-recap.json", "date")  # of the night's last game

"""The note that a running server leaves in its data directory, for clients of the same account."""

import os
from typing import NamedTuple

from dy73.local.files import Unreadable, read_document, write_document

VERSION = 1
NOTE = "running.json"
LOCK = "lock"


class Running(NamedTuple):
    invite: str  # one that works from this machine
    host_key: str
    attached: bool  # it is some client's child, and stops when that client does

    def leave_in(self, folder: str) -> None:
        write_document(os.path.join(folder, NOTE), VERSION, self._asdict())


def read_running(folder: str) -> Running | None:
    """The latest note. It is current only while the folder's lock is held."""
    try:
        note = read_document(os.path.join(folder, NOTE), VERSION)
        return Running(str(note["invite"]), str(note["host_key"]), bool(note["attached"]))
    except (OSError, Unreadable, KeyError):
        return None

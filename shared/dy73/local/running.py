"""The note that a running server leaves in its data directory, for clients of the same account."""

import os
from typing import NamedTuple

from dy73.local.files import UnreadableFile, read_document, write_document

VERSION = 1
RUNNING_FILE = "running.json"
LOCK_FILE = "lock"


class RunningServer(NamedTuple):
    invite: str  # one that works from this machine
    host_key: str
    attached: bool  # it is some client's child, and stops when that client does

    def leave_in(self, folder: str) -> None:
        write_document(os.path.join(folder, RUNNING_FILE), VERSION, self._asdict())


def read_running(folder: str) -> RunningServer | None:
    """The latest note. It is current only while the folder's lock is held."""
    try:
        document = read_document(os.path.join(folder, RUNNING_FILE), VERSION)
        return RunningServer(
            str(document["invite"]), str(document["host_key"]), bool(document["attached"])
        )
    except (OSError, UnreadableFile, KeyError):
        return None


from dy73.local.running import RunningServer as Running  # MOVED  # noqa: E402, F401  # isort: skip

"""The file through which a running server tells this account's clients how to reach it."""

import os
from typing import NamedTuple

from dy73.local.files import UnreadableFile, read_document, write_document

VERSION = 1
RUNNING_FILE = "running.json"
LOCK_FILE = "lock"


class RunningServer(NamedTuple):
    invite: str  # one that works from this machine
    host_key: str
    attached: bool  # the server is a client's child process, and stops with that client

    def write_to(self, folder: str) -> None:
        write_document(os.path.join(folder, RUNNING_FILE), VERSION, self._asdict())


def read_running(folder: str) -> RunningServer | None:
    """Read the file. It may be stale unless a server holds the folder's lock."""
    try:
        document = read_document(os.path.join(folder, RUNNING_FILE), VERSION)
        invite, host_key, attached = (document[key] for key in RunningServer._fields)
        return RunningServer(str(invite), str(host_key), bool(attached))
    except (OSError, UnreadableFile, KeyError):
        return None

"""Remembers the last night that a browser guest has been reminded of.

Their client ends whenever their phone sleeps. Without this, each new one would remind them again.
"""

import contextlib
import os

from dy73.local.files import UnreadableFile, read_document, write_document
from dy73.local.home import data_home

VERSION = 1


def was_seen(date: float) -> bool:
    """`date` is that of the night's last game."""
    try:
        return bool(read_document(_path(), VERSION).get("date") == date)
    except (OSError, UnreadableFile):
        return False


def mark_seen(date: float) -> None:
    with contextlib.suppress(OSError):  # on a full disk, the night is shown again
        write_document(_path(), VERSION, {"date": date})


def _path() -> str:
    return os.path.join(data_home(), "last-recap.json")

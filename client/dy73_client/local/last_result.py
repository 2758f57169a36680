"""Remembers the last result that a browser guest has moved on from.

Their client ends whenever their phone sleeps. Without this, each new one would show that result
again. A guest's folder belongs to one server, so a table's number is enough.
"""

import contextlib
import os

from dy73.local.files import UnreadableFile, read_document, write_document
from dy73.local.home import data_home

VERSION = 1


def was_seen(table: int) -> bool:
    try:
        return bool(read_document(_path(), VERSION).get("table") == table)
    except (OSError, UnreadableFile):
        return False


def mark_seen(table: int) -> None:
    with contextlib.suppress(OSError):  # on a full disk, the result is shown again
        write_document(_path(), VERSION, {"table": table})


def _path() -> str:
    return os.path.join(data_home(), "last-result.json")

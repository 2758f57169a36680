"""Writing files that survive a crash, reading small ones safely, and holding a lock."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import stat
import sys
from collections.abc import Iterable

# `dy73 roll` imports this module, and typing is slow to load.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BINARY = getattr(os, "O_BINARY", 0)
# Windows and its shares say EACCES, and Wine gives no number.
_TAKEN = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, 0)


class UnreadableFile(Exception):
    """A file is not what it should be. The text continues a sentence that begins with its name."""


def make_private_folder(path: str) -> None:
    """Make the folder if it is missing, for its owner alone, so that it outlasts a power cut."""
    missing, folder = [], os.path.abspath(path)
    while not os.path.exists(folder) and folder not in missing:  # a missing drive is its own parent
        missing.append(folder)
        folder = os.path.dirname(folder)
    os.makedirs(path, mode=0o700, exist_ok=True)
    for made in missing:
        _sync_folder(os.path.dirname(made))


def write_atomically(path: str, data: bytes | Iterable[bytes], *, mode: int = 0o600) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file whole.

    The new file is on the disk by the time this returns.
    """
    folder = os.path.dirname(path)
    temporary = os.path.join(folder, f".{os.urandom(6).hex()}.tmp")
    try:
        with open(
            os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode), "wb"
        ) as out:
            out.writelines([data] if isinstance(data, bytes) else data)
            out.flush()
            _sync(out.fileno())
        os.replace(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
    _sync_folder(folder)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with contextlib.suppress(OSError):  # not every file system can do more
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_folder(folder: str) -> None:
    """A file's name is kept in its folder, which is written to the disk separately."""
    with contextlib.suppress(OSError):  # not every system can flush a folder
        handle = os.open(folder or os.curdir, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def read_small(path: str, limit: int) -> bytes:
    """The bytes of an ordinary file; a larger one than `limit` is refused unread."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableFile("is not an ordinary file")
    if status.st_size > limit:
        raise UnreadableFile(f"is larger than {limit // 1024:,} kB")
    with open(path, "rb") as source:
        return source.read(limit)


def read_document(path: str, version: int, limit: int = 64 * 1024) -> dict[str, Any]:
    """One of our JSON files: an object with a `version`, however an editor has saved it."""
    try:
        document = json.loads(read_small(path, limit))
    except json.JSONDecodeError as error:
        raise UnreadableFile(f"is not valid JSON (line {error.lineno}: {error.msg})") from None
    except (ValueError, RecursionError):
        raise UnreadableFile("is not valid JSON in UTF-8") from None
    if not isinstance(document, dict) or type(document.get("version")) is not int:
        raise UnreadableFile("has no version number")
    if document["version"] > version:
        raise UnreadableFile("was written by a newer version of DY-73")
    return document


def write_document(path: str, version: int, fields: dict[str, Any]) -> None:
    write_atomically(path, json.dumps({"version": version, **fields}, indent=2).encode() + b"\n")


def set_aside(path: str) -> None:
    """Keep a file that cannot be read, where a new one will not overwrite it."""
    os.replace(path, path + ".old")


def try_lock(path: str) -> int | None:
    """A descriptor that holds the lock until it is closed or the process ends.

    None if another holds it. `OSError` if there is no telling, as on a disk that has no locks.
    """
    handle = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(handle)
        if error.errno in _TAKEN:
            return None
        raise
    return handle


from dy73.local.files import UnreadableFile as Unreadable  # MOVED  # noqa: E402, F401  # isort: skip
from dy73.local.files import write_atomically as write_whole  # MOVED  # noqa: E402, F401  # isort: skip

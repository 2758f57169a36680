"""Crash-safe writes, size-limited reads, and DY-73's versioned JSON files."""

import contextlib
import json
import os
import stat
import sys
from collections.abc import Iterable
from typing import Any

_BINARY = getattr(os, "O_BINARY", 0)


class UnreadableFile(Exception):
    """A file's contents cannot be used. The message is to follow its name: "is not valid JSON"."""


def make_private_folder(path: str) -> None:
    """Create the folder for its owner alone, if it is missing, and flush it to disk."""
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
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
    try:
        with open(os.open(temporary, flags, mode), "wb") as out:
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
    """Flush a folder's list of names, which flushing a file in it does not do."""
    with contextlib.suppress(OSError):  # not every system can flush a folder
        handle = os.open(folder or os.curdir, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def read_small(path: str, limit: int) -> bytes:
    """Read a regular file. Raises `UnreadableFile` if it has more than `limit` bytes."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableFile("is not an ordinary file")
    if status.st_size > limit:
        raise UnreadableFile(f"is larger than {limit // 1024:,} kB")
    with open(path, "rb") as source:
        return source.read(limit)


def read_document(path: str, version: int, limit: int = 64 * 1024) -> dict[str, Any]:
    """Read a JSON object whose "version" is no newer than `version`."""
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
    """Rename an unreadable file, so that writing a new one does not destroy it."""
    os.replace(path, path + ".old")

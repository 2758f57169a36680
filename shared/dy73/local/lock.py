"""Locks between processes. A lock whose holder has died can be acquired again."""

from contextlib import suppress
from typing import Any

import filelock
from filelock import AcquireReturnProxy, BaseFileLock, Timeout

# Any thread may release a lock. It is also released when it is garbage collected.
_OPTIONS: dict[str, Any] = {"mode": 0o600, "thread_local": False, "poll_interval": 0.002}


def file_lock(path: str) -> BaseFileLock:
    """Return the operating system's lock, not yet acquired.

    Acquiring raises `Timeout` if it is held, and another `OSError` if the disk has no locks.
    """
    return filelock.FileLock(path, 0, fallback_to_soft=False, **_OPTIONS)


def lock_beside(path: str, wait_seconds: float = 2) -> "AcquireReturnProxy[Any]":
    """Acquire a lock that guards `path`, even on a disk that has no locks, or raise `Timeout`."""
    try:
        return file_lock(f"{path}.lock").acquire(wait_seconds)
    except Timeout:
        raise
    except OSError:  # as on some network mounts; a soft lock is a file with its holder's process id
        lock = filelock.SoftFileLock(f"{path}.pid", **_OPTIONS)
    with suppress(Timeout):  # the first try may only clear away the file of a dead holder
        return lock.acquire(0)
    return lock.acquire(wait_seconds)


def why_not_written(error: OSError) -> str | None:
    """Explain an error from changing a file under `lock_beside`."""
    return "another program is holding it" if isinstance(error, Timeout) else error.strerror

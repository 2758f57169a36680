"""Locks between processes. A lock whose holder has died can be acquired again."""

from contextlib import suppress
from typing import Any

import filelock
from filelock import AcquireReturnProxy, BaseFileLock, Timeout

# Any thread may release a lock. It is also released when it is garbage collected.
_OPTIONS: dict[str, Any] = {"mode": 0o600, "thread_local": False, "poll_interval": 0.002}


def file_lock(path: str) -> BaseFileLock:
    """Return an operating system lock on the file at `path`, not yet acquired.

    Acquiring it raises `Timeout` at once if it is held, or another `OSError` if the file system
    does not support locking.
    """
    return filelock.FileLock(path, 0, fallback_to_soft=False, **_OPTIONS)


def lock_beside(path: str, wait_seconds: float = 2) -> "AcquireReturnProxy[Any]":
    """Guard `path` by acquiring a lock file next to it, or raise `Timeout`."""
    try:
        return file_lock(f"{path}.lock").acquire(wait_seconds)
    except Timeout:
        raise
    except OSError:
        # Some network mounts do not support locking. A soft lock works anywhere, because it is only
        # a file that holds its owner's process id.
        lock = filelock.SoftFileLock(f"{path}.pid", **_OPTIONS)
    with suppress(Timeout):  # the first try may only clear away the file of a dead holder
        return lock.acquire(0)
    return lock.acquire(wait_seconds)


def why_not_written(error: OSError) -> str | None:
    """Return the reason to show a player when a write guarded by `lock_beside` has failed."""
    return "another program is holding it" if isinstance(error, Timeout) else error.strerror

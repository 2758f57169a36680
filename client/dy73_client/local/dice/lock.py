"""Lets one process at a time change a file. `dy73.local.files` is too slow to load for a roll."""

import errno
import os
import sys
import time
from io import BufferedWriter

_SECONDS = 2.0
# Windows runtimes differ in the error that they give.
_IS_HELD = OSError if sys.platform == "win32" else BlockingIOError


def lock_beside(path: str) -> BufferedWriter:
    """The lock lasts until this is closed. A stuck holder gives an OSError, and hangs nothing."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    # A file of its own, because a change may replace the file itself.
    lock = open(f"{path}.lock", "ab")  # noqa: SIM115
    deadline = time.monotonic() + _SECONDS
    while True:
        try:
            _take(lock.fileno())
            return lock
        except OSError as error:
            if isinstance(error, _IS_HELD) and time.monotonic() < deadline:
                time.sleep(0.002)
                continue
            lock.close()
            if isinstance(error, _IS_HELD):
                raise OSError(errno.EBUSY, "another program is holding it") from None
            raise


def _take(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

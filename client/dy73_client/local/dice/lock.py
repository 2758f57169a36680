"""Lets one process at a time change a file."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dy73.local.files import try_lock

_SECONDS = 2.0


@contextmanager
def lock_beside(path: str) -> Iterator[None]:
    """A stuck holder gives an OSError, and hangs nothing."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    deadline = time.perf_counter() + _SECONDS
    # A file of its own, because a change may replace the file itself.
    while (lock := try_lock(f"{path}.lock")) is None:
        if time.perf_counter() > deadline:
            raise OSError(errno.EBUSY, "another program is holding it")
        time.sleep(0.002)
    try:
        yield
    finally:
        os.close(lock)

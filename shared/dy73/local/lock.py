"""Locks between processes. The operating system releases one when its holder dies."""

from filelock import BaseFileLock, FileLock


def file_lock(path: str, wait_seconds: float = 0) -> BaseFileLock:
    """Return a lock that is not yet acquired. Acquiring raises `filelock.Timeout` if it is held.

    Any thread may release it. It is also released when it is garbage collected.
    """
    return FileLock(path, wait_seconds, mode=0o600, thread_local=False, poll_interval=0.002)

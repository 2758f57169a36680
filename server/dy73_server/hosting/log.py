"""Where the server and its child processes write their log."""

import logging
import os

LOG_BYTES = 1024 * 1024


def log_to_stderr() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")


def open_log_file(folder: str) -> int:
    """Open server.log, emptying it if it is large, and return its file descriptor.

    This is for a server whose standard error nobody reads. That pipe would fill and block it.
    """
    path = os.path.join(folder, "server.log")
    try:
        too_big = os.path.exists(path) and os.path.getsize(path) > LOG_BYTES
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if too_big else 0)
        return os.open(path, flags, 0o600)
    except OSError:
        return os.open(os.devnull, os.O_WRONLY)

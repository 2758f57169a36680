"""Where the server and its sidecars write their log."""

import logging
import os

LOG_BYTES = 1024 * 1024


def log_to_stderr() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")


def open_log_file(folder: str) -> int:
    """For a server whose standard error nobody reads: that pipe would fill, and stop the games."""
    path = os.path.join(folder, "server.log")
    try:
        long = os.path.exists(path) and os.path.getsize(path) > LOG_BYTES
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | (os.O_TRUNC if long else 0)
        return os.open(path, flags, 0o600)
    except OSError:
        return os.open(os.devnull, os.O_WRONLY)

"""Detects a shortage of open files, which would otherwise look like a server that is down."""

import contextlib
import errno
import socket
import sys

if sys.platform != "win32":
    import resource  # imported early, because an import needs a file too

FILES_PER_PLAYER = 6
# The first player also starts ZeroMQ, which aborts the process if it cannot open a file.
_NEEDED = 2 * FILES_PER_PLAYER


def shortage() -> str | None:
    """Return an error message if too few files can be opened for a connection, or None."""
    with contextlib.ExitStack() as opened:
        try:
            for _ in range(_NEEDED):
                opened.enter_context(socket.socket())
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE):
                return _advice(error.errno)
    return None


def _advice(number: int) -> str:
    need = f"and each player needs about {FILES_PER_PLAYER}"
    if sys.platform == "win32" or number == errno.ENFILE:
        return f"This system is at its limit of open files, {need}."
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return f"This process is at its limit of {limit:,} open files, {need}. Raise it with ulimit -n."

"""Running out of open files, which ZeroMQ would take for a server that does not answer."""

import contextlib
import errno
import socket
import sys

if sys.platform != "win32":
    import resource  # now, as loading it takes a file

FOR_A_PLAYER = 6
_ROOM = 2 * FOR_A_PLAYER  # the first also sets ZeroMQ up, which aborts if it is refused one


def shortage() -> str | None:
    """What to say if this process has too few left for a connection."""
    with contextlib.ExitStack() as opened:
        try:
            for _ in range(_ROOM):
                opened.enter_context(socket.socket())
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE):
                return _advice(error.errno)
    return None


def _advice(number: int) -> str:
    need = f"and each player needs about {FOR_A_PLAYER}"
    if sys.platform == "win32" or number == errno.ENFILE:
        return f"This system is at its limit of open files, {need}."
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return f"This process is at its limit of {limit:,} open files, {need}. Raise it with ulimit -n."

"""Runs a module in a child process, so that its libraries cannot slow or enlarge the server.

The child reads commands from standard input, one JSON object on each line. It exits when that pipe
closes, which happens even if the server is killed.
"""

import contextlib
import json
import logging
import subprocess
import sys
from collections.abc import Sequence

from dy73_server.errors import ServerError, cause

# Warnings are off, as a library's deprecation warnings are of no use to a host.
RUN_MODULE = (sys.executable, "-P", "-W", "ignore", "-m")
EXIT_SECONDS = 5.0  # how long a child may take to exit before it is killed


def log_to_stderr() -> None:
    """Set up the log. The server and its children share one, so each calls this as it starts."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")


class ChildProcess:
    def __init__(self, module: str, log: int | None = None, sockets: Sequence[int] = ()) -> None:
        """Start `module`, which inherits `sockets`. `log` replaces its standard error."""
        # The child has its own session, so Ctrl-C reaches only the server, which then closes it.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            self._process = subprocess.Popen(
                [*RUN_MODULE, module],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                pass_fds=sockets,
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            raise ServerError(f"Cannot start {module}: {cause(error)}.") from None
        assert self._process.stdin and self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def send(self, **command: object) -> None:
        with contextlib.suppress(OSError, ValueError):  # the child has exited, or been closed
            self._stdin.write(json.dumps(command).encode() + b"\n")

    def read_line(self) -> str:
        """The child's next line of output, or "" if it has exited."""
        return self._stdout.readline().decode(errors="replace").strip()

    def close(self) -> None:
        self._stdin.close()
        try:
            self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._stdout.close()

"""A process beside the server, so that a heavy library never slows the games or swells them.

It reads its orders from standard input, one JSON object a line, and ends when that closes:
which happens however the server ends, even by `kill -9`.
"""

import contextlib
import json
import subprocess
import sys
from collections.abc import Sequence

from dy73_server.errors import ServerError, cause

EXIT_SECONDS = 5.0


class ChildProcess:
    def __init__(self, module: str, log: int | None, sockets: Sequence[int] = ()) -> None:
        """`log` is the descriptor for its standard error, if that is not ours."""
        # Out of the terminal's reach: Ctrl-C is for the server, which then ends this in command.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            self._process = subprocess.Popen(
                # A library's deprecation warnings are of no use to a host.
                [sys.executable, "-P", "-W", "ignore", "-m", module],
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
        with contextlib.suppress(OSError, ValueError):  # it has ended, or been closed
            self._stdin.write(json.dumps(command).encode() + b"\n")

    def read_line(self) -> str:
        """Its next line of output, or "" if it has ended."""
        return self._stdout.readline().decode(errors="replace").strip()

    def close(self) -> None:
        self._stdin.close()
        try:
            self._process.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._stdout.close()

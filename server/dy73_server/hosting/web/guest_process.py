"""The client, run for one browser guest. It reads and writes one JSON object on each line."""

import asyncio
import contextlib
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable

from dy73_server.hosting.doors.guest_environment import clean_environment

log = logging.getLogger("dy73")

COMMAND = (sys.executable, "-m", "dy73_client.browser_guest")
LINE_BYTES = 1024 * 1024
UNREAD_INPUT_BYTES = 1024 * 1024  # a client that is this far behind is stuck
EXIT_SECONDS = 2.0  # between asking a client to end and killing it
STDERR_BYTES = 8192


class GuestProcess:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._stdin, self._stdout, self._stderr = process.stdin, process.stdout, process.stderr

    @classmethod
    async def start(cls, invite: str, home: str) -> "GuestProcess":
        """Raises `OSError` if the process cannot be made."""
        environment = clean_environment(invite, home) | {"PYTHONUTF8": "1"}
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
            cwd=home,
            limit=LINE_BYTES,
        )
        return cls(process)

    async def run(self, show: Callable[[str], None]) -> bool:
        """Pass each line of output to `show`, until the client exits. Returns whether it failed."""
        _, stderr = await asyncio.gather(self._copy_output(show), self._end_of_stderr())
        self.stop()
        if status := await self._process.wait():
            log.error("browser: a guest's client failed (%d) %s", status, stderr)
        return status != 0

    def send(self, line: str) -> None:
        if self._stdin.transport.get_write_buffer_size() > UNREAD_INPUT_BYTES:
            self._kill()
        elif not self._stdin.is_closing():
            self._stdin.write(line.encode() + b"\n")

    def stop(self) -> None:
        """Close the client's input, which tells it to exit, and kill it if it does not."""
        self._stdin.close()
        asyncio.get_running_loop().call_later(EXIT_SECONDS, self._kill)

    async def _copy_output(self, show: Callable[[str], None]) -> None:
        try:
            # A last line with no end was cut short, and the page could not parse it.
            while (line := await self._stdout.readline()).endswith(b"\n"):
                show(line.decode(errors="replace").rstrip())
        except ValueError:
            log.error("browser: a guest's client wrote a line that is too long")
            self._kill()
            while await self._stdout.read(LINE_BYTES):  # the pipe closes only once it is empty
                pass

    async def _end_of_stderr(self) -> str:
        end = b""
        while data := await self._stderr.read(STDERR_BYTES):
            end = (end + data)[-STDERR_BYTES:]
        return end.decode(errors="replace")

    def _kill(self) -> None:
        if self._process.returncode is None:
            with contextlib.suppress(OSError):  # it has just exited
                self._process.kill()

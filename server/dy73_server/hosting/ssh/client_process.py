"""The curses client, run for one ssh user on a pseudo-terminal."""

import asyncio
import contextlib
import fcntl
import os
import signal
import struct
import sys
import termios
from collections.abc import Callable

assert sys.platform != "win32"  # the door refuses to open there; this tells the type checker

COMMAND = (sys.executable, "-m", "dy73_client", "join", "--ssh-user")
DEFAULT_COLUMNS, DEFAULT_ROWS = 80, 24  # for an ssh that does not know its size
MAX_COLUMNS, MAX_ROWS = 500, 200  # the client's memory grows with the screen
EXIT_SECONDS = 2.0  # between asking a client to end and killing it
STDERR_BYTES = 8192


class ClientProcess:
    """Keys, resizes and flow control are ignored before `open` and after `hang_up`."""

    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show
        self._loop = asyncio.get_running_loop()
        self._process: asyncio.subprocess.Process | None = None
        self._ending = self._is_open = False

    def open(self, columns: int, rows: int) -> None:
        # We keep the client's end open too, so that its last output can be read after it exits.
        self._master, self._slave = os.openpty()
        self._is_open = True
        os.set_blocking(self._master, False)
        _disable_job_control(self._slave)
        self.resize(columns, rows)

    async def run(self, environment: dict[str, str], home: str) -> tuple[int, str]:
        """Run the client until it exits. Returns its status and the end of its standard error."""
        if self._ending:
            return 0, ""
        terminal = os.dup(self._slave)  # a hang-up may come while the process is being made
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *COMMAND,
                stdin=terminal,
                stdout=terminal,
                stderr=asyncio.subprocess.PIPE,
                env=environment,
                cwd=home,
                start_new_session=True,
                # Make the pty its controlling terminal, so it gets resizes, Ctrl-C and hang-ups.
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        finally:
            os.close(terminal)
        if self._ending:
            self._signal(signal.SIGKILL)
        self.resume_output()
        assert process.stderr
        stderr = b""
        while data := await process.stderr.read(STDERR_BYTES):
            stderr = (stderr + data)[-STDERR_BYTES:]
        status = await process.wait()
        while self._is_open and self._copy_output():
            pass
        return status, stderr.decode(errors="replace")

    def send_keys(self, keys: bytes) -> None:
        """Write keys to the terminal. Any overflow is dropped, as nobody types that fast."""
        if self._is_open:
            with contextlib.suppress(OSError):
                os.write(self._master, keys)

    def resize(self, columns: int, rows: int) -> None:
        if self._is_open:
            size = min(rows or DEFAULT_ROWS, MAX_ROWS), min(columns or DEFAULT_COLUMNS, MAX_COLUMNS)
            fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", *size, 0, 0))

    def pause_output(self) -> None:
        """Stop reading, so that the client blocks and no output piles up for a slow ssh user."""
        if self._is_open:
            self._loop.remove_reader(self._master)

    def resume_output(self) -> None:
        if self._is_open:
            self._loop.add_reader(self._master, self._copy_output)

    def interrupt(self) -> None:
        """Ask the client to end, so that it restores the ssh user's screen."""
        self._signal(signal.SIGTERM)
        self._kill_soon()

    def hang_up(self) -> None:
        """Close the terminal, and kill the client if that does not end it."""
        if self._is_open:
            self.pause_output()
            self._is_open = False
            os.close(self._master)
            os.close(self._slave)
            self._kill_soon()

    def _copy_output(self) -> bool:
        """Pass on one piece of the client's output. Returns False if there was none."""
        try:
            data = os.read(self._master, 32 * 1024)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._show(data)
        else:
            self.pause_output()  # BSD takes the terminal away as its session's leader exits
        return bool(data)

    def _kill_soon(self) -> None:
        self._ending = True
        self._loop.call_later(EXIT_SECONDS, self._signal, signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if self._process and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, number)


def _disable_job_control(terminal: int) -> None:
    """Turn off the keys that suspend, quit or pause a process.

    There is no shell to return to after Ctrl-Z, and Ctrl-\\ would dump core on the host's machine.
    """
    modes = termios.tcgetattr(terminal)
    unused = bytes([os.fpathconf(terminal, "PC_VDISABLE")])
    for key in ("VSUSP", "VDSUSP", "VQUIT", "VSTOP"):
        if hasattr(termios, key):
            modes[6][getattr(termios, key)] = unused
    termios.tcsetattr(terminal, termios.TCSANOW, modes)

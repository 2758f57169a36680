"""An ssh session, which connects the user's terminal to their own client and nothing else."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import asyncssh

from dy73.text import plain
from dy73_server.hosting.ssh.admission import WRONG_CODE
from dy73_server.hosting.ssh.client_process import (  # type: ignore[attr-defined, unused-ignore]
    ClientProcess,
)
from dy73_server.hosting.ssh.user_environment import Homes, client_environment

log = logging.getLogger("dy73")

NO_COMMANDS = "This door leads only to the game, and runs no commands."
NEEDS_A_TERMINAL = "The game needs a terminal. Run ssh from one, or add -tt."
ELSEWHERE = "You have come in from somewhere else with the same ssh key."
STOPPING = "The host has stopped the server."
FAULT = "The game stopped after a fault. The host's log says which."
RESTORE_SCREEN = (
    b"\x1b[?2026l"  # the end of a frame that was cut short
    b"\x1b[?2004l\x1b[?1006l\x1b[?1000l"  # bracketed paste and mouse reporting off
    b"\x1b[23;2t"  # the window's earlier title
    b"\x1b[999B\r\n"  # a new line, for a terminal with no alternate screen
    b"\x1b[0m\x1b[?25h\x1b[?1049l"  # normal text, a visible cursor, and the main screen
)


class RunningClients:
    """The ssh users' clients. A key has only one, so a returning user gets their seat back."""

    def __init__(self, homes: Homes) -> None:
        self.homes = homes
        self._running: dict[asyncio.Task[None], RemoteTerminal] = {}

    def start(self, terminal: "RemoteTerminal") -> asyncio.Task[None]:
        """End any client with the same key, left by a dropped connection, and then run this one."""
        key = terminal.key
        earlier = [task for task, other in self._running.items() if key and other.key == key]
        task = asyncio.create_task(terminal.play(after=self._end(earlier, ELSEWHERE)))
        self._running[task] = terminal
        task.add_done_callback(self._running.pop)
        return task

    async def close(self) -> None:
        await self._end(list(self._running), STOPPING)

    def _end(self, tasks: list[asyncio.Task[None]], message: str) -> Awaitable[object]:
        for task in tasks:
            self._running[task].end(message)
        return asyncio.gather(*tasks, return_exceptions=True)


@dataclass(eq=False)
class RemoteTerminal(asyncssh.SSHServerSession[bytes]):
    _clients: RunningClients
    key: bytes | None  # the user's public key
    _current_invite: Callable[[], str | None]  # gives None if the user's code has been replaced
    _on_start: Callable[[asyncio.Task[None]], None]
    _started: bool = False
    _exit_message: str = ""

    # Called by asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._client = ClientProcess(self._show)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # `session_started` refuses the command with a message

    def session_started(self) -> None:
        if self._started:
            return
        self._started = True
        # zsh and cmd.exe send the comment that ends the ssh line, as though it were a command.
        command = self._channel.get_command()
        if command is not None and not command.startswith("#"):
            self._exit(NO_COMMANDS, 1)
        elif self._channel.get_terminal_type() is None:
            self._exit(NEEDS_A_TERMINAL, 1)
        elif (invite := self._current_invite()) is None:
            self._exit(WRONG_CODE, 1)
        else:
            self._invite = invite
            try:
                self._client.open(*self._channel.get_terminal_size()[:2])
            except OSError as error:
                log.error("ssh: no terminal for a user: %s", error)
                self._exit(FAULT, 1)
            else:
                self._on_start(self._clients.start(self))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._client.send_keys(data)

    def eof_received(self) -> bool:
        return True  # no more keys, but the screen is still wanted

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._client.resize(width, height)

    def pause_writing(self) -> None:
        self._client.pause_output()

    def resume_writing(self) -> None:
        self._client.resume_output()

    def connection_lost(self, exc: Exception | None) -> None:
        self._client.hang_up()

    # Running the client

    async def play(self, after: Awaitable[object]) -> None:
        await after
        channel = self._channel
        try:
            with self._clients.homes.home_for(self.key) as home:
                terminal, offered = channel.get_terminal_type(), channel.get_environment_bytes()
                environment = client_environment(self._invite, home, terminal or "", offered)
                status, stderr = await self._client.run(environment, home)
        except OSError as error:
            status, stderr = -1, str(error)
        finally:
            self._client.hang_up()
        if status < 0:
            self._show(RESTORE_SCREEN)
        # A traceback or a library's warning would show the host's paths.
        if "Traceback" in stderr or 'File "' in stderr or ".py:" in stderr:
            log.error("ssh: a user's client failed: %s", stderr)
            stderr = FAULT if status else ""
        elif status < 0 and not channel.is_closing() and not self._exit_message:
            log.error("ssh: a user's client was stopped (%d) %s", status, stderr)
            stderr = FAULT
        self._exit(self._exit_message or plain(stderr), status if status >= 0 else 1)

    def end(self, message: str) -> None:
        """Ask the client to exit, and show the message when it has."""
        self._exit_message = message
        self._client.interrupt()

    def _show(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _exit(self, message: str, status: int) -> None:
        if message and not self._channel.is_closing():
            self._channel.write_stderr(message.encode() + b"\r\n")
        self._channel.exit(status)

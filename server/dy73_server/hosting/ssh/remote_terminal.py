"""An ssh session, which connects the user's terminal to their own client and nothing else."""

import asyncio
import logging
from collections.abc import Callable

import asyncssh

from dy73.text import plain
from dy73_server.hosting.ssh.admission import WRONG_CODE
from dy73_server.hosting.ssh.client_process import (  # type: ignore[attr-defined, unused-ignore]
    ClientProcess,
)
from dy73_server.hosting.ssh.running_clients import RunningClients
from dy73_server.hosting.ssh.user_environment import client_environment

log = logging.getLogger("dy73")

NO_COMMANDS = "This door leads only to the game, and runs no commands."
NEEDS_A_TERMINAL = "The game needs a terminal. Run ssh from one, or add -tt."
FAULT = "The game stopped after a fault. The host's log says which."
RESTORE_SCREEN = (
    b"\x1b[?2026l"  # the end of a frame that was cut short
    b"\x1b[?2004l\x1b[?1006l\x1b[?1000l"  # bracketed paste and mouse reporting off
    b"\x1b[23;2t"  # the window's earlier title
    b"\x1b[999B\r\n"  # a new line, for a terminal with no alternate screen
    b"\x1b[0m\x1b[?25h\x1b[?1049l"  # normal text, a visible cursor, and the main screen
)


class RemoteTerminal(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        clients: RunningClients,
        key: bytes | None,
        invite: Callable[[], str | None],
        on_start: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._clients = clients
        self._key = key
        self._invite = invite
        self._on_start = on_start
        self._started = False
        self._client: ClientProcess | None = None
        self._exit_message = ""

    # Called by asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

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
        elif (invite := self._invite()) is None:
            self._exit(WRONG_CODE, 1)
        else:
            try:
                columns, rows, *_ = self._channel.get_terminal_size()
                self._client = client = ClientProcess(self._show, columns, rows)
            except OSError as error:
                log.error("ssh: no terminal for a user: %s", error)
                self._exit(FAULT, 1)
            else:
                self._on_start(
                    self._clients.start(self._key, lambda: self._play(client, invite), self._end)
                )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._client:
            self._client.send_keys(data)

    def eof_received(self) -> bool:
        return True  # no more keys, but the screen is still wanted

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._client:
            self._client.resize(width, height)

    def pause_writing(self) -> None:
        if self._client:
            self._client.pause_output()

    def resume_writing(self) -> None:
        if self._client:
            self._client.resume_output()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._client:
            self._client.hang_up()

    # Running the client

    async def _play(self, client: ClientProcess, invite: str) -> None:
        channel = self._channel
        try:
            with self._clients.homes.home_for(self._key) as home:
                environment = client_environment(
                    invite, home, channel.get_terminal_type() or "", channel.get_environment_bytes()
                )
                status, stderr = await client.run(environment, home)
        except OSError as error:
            status, stderr = -1, str(error)
        finally:
            client.hang_up()
            self._client = None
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

    def _end(self, message: str) -> None:
        """Ask the client to exit, and show the message when it has."""
        self._exit_message = message
        if self._client:
            self._client.interrupt()

    def _show(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _exit(self, message: str, status: int) -> None:
        if message and not self._channel.is_closing():
            self._channel.write_stderr(message.encode() + b"\r\n")
        self._channel.exit(status)

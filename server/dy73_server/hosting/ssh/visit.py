"""One ssh session: a guest's terminal joined to a client of their own, and to nothing else."""

import asyncio
import logging
from collections.abc import Callable

import asyncssh

from dy73.text import plain
from dy73_server.hosting.ssh.admission import WRONG_CODE
from dy73_server.hosting.ssh.environment import guest_environment
from dy73_server.hosting.ssh.guest import Guest  # type: ignore[attr-defined, unused-ignore]
from dy73_server.hosting.ssh.guest_list import GuestList

log = logging.getLogger("dy73")

ONLY_THE_GAME = "This door leads only to the game, and runs no commands."
NEEDS_A_TERMINAL = "The game needs a terminal. Run ssh from one, or add -tt."
FAULT = "The game stopped after a fault. The host's log says which."
RESTORE_SCREEN = b"\x1b[0m\x1b[?25h\x1b[?1049l"  # plain text, a cursor, the shell's own screen


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        guests: GuestList,
        key: bytes | None,
        invite: Callable[[], str | None],
        watch: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._guests = guests
        self._key = key
        self._invite = invite
        self._watch = watch
        self._started = False
        self._guest: Guest | None = None
        self._farewell = ""

    # What asyncssh reports

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only so as to say why it is not run

    def session_started(self) -> None:
        if self._started:
            return
        self._started = True
        if self._channel.get_command() is not None:
            self._part(ONLY_THE_GAME, 1)
        elif self._channel.get_terminal_type() is None:
            self._part(NEEDS_A_TERMINAL, 1)
        elif (invite := self._invite()) is None:
            self._part(WRONG_CODE, 1)
        else:
            try:
                self._guest = guest = Guest(self._show, *self._channel.get_terminal_size()[:2])
            except OSError as error:
                log.error("ssh: no terminal for a guest: %s", error)
                self._part(FAULT, 1)
            else:
                self._watch(
                    self._guests.start(self._key, lambda: self._play(guest, invite), self._end)
                )

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._guest:
            self._guest.type(data)

    def eof_received(self) -> bool:
        return True  # no more keys, but the screen is still wanted

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._guest:
            self._guest.resize(width, height)

    def pause_writing(self) -> None:
        if self._guest:
            self._guest.hold_output()

    def resume_writing(self) -> None:
        if self._guest:
            self._guest.release_output()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._guest:
            self._guest.hang_up()

    # Inside

    async def _play(self, guest: Guest, invite: str) -> None:
        channel = self._channel
        try:
            with self._guests.homes.lend(self._key) as home:
                environment = guest_environment(
                    invite, home, channel.get_terminal_type() or "", channel.get_environment_bytes()
                )
                status, complaint = await guest.run(environment, home)
        except OSError as error:
            status, complaint = -1, str(error)
        finally:
            guest.hang_up()
            self._guest = None
        if status < 0:
            self._show(RESTORE_SCREEN)
        # A traceback or a library's warning would show the host's paths.
        if "Traceback" in complaint or 'File "' in complaint or ".py:" in complaint:
            log.error("ssh: a guest's client failed: %s", complaint)
            complaint = FAULT if status else ""
        elif status < 0 and not channel.is_closing() and not self._farewell:
            log.error("ssh: a guest's client was stopped (%d) %s", status, complaint)
            complaint = FAULT
        self._part(self._farewell or plain(complaint), status if status >= 0 else 1)

    def _end(self, farewell: str) -> None:
        self._farewell = farewell
        if self._guest:
            self._guest.interrupt()

    def _show(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _part(self, message: str, status: int) -> None:
        if message and not self._channel.is_closing():
            self._channel.write_stderr(message.encode() + b"\r\n")
        self._channel.exit(status)

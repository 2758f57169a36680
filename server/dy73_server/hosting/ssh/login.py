"""One ssh connection: the code is its user name, and a key, if it has one, is who it is."""

import asyncio
import logging

import asyncssh

from dy73_server.hosting.ssh.admission import WRONG_CODE, Admission, place_of
from dy73_server.hosting.ssh.guest_list import GuestList
from dy73_server.hosting.ssh.visit import Visit

log = logging.getLogger("dy73")

IDLE_SECONDS = 20.0  # for a connection that holds a guest's place and runs no game


class Login(asyncssh.SSHServer):
    """asyncssh refuses whatever is not allowed here, which covers every kind of forwarding."""

    def __init__(self, admission: Admission, guests: GuestList) -> None:
        self._admission = admission
        self._guests = guests
        self._calling = self._admitted = False
        self._key: bytes | None = None
        self._has_session = False
        self._idle: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if peer := conn.get_extra_info("peername"):
            self._place = place_of(peer[0])
            self._calling = self._admission.add_caller(self._place)
        if not self._calling:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._calling:
            self._admission.drop_caller(self._place)
        if self._admitted:
            self._admission.guests -= 1
        if self._idle:
            self._idle.cancel()

    # Logging in

    def begin_auth(self, username: str) -> bool:
        self._admits(username)
        return True  # ssh offers its key only if it is asked to authenticate

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Only a claim so far. asyncssh completes the login if the signature is good, and any
        # other attempt passes through here or through the challenge, and replaces the claim.
        self._key = key.public_data
        return self._admits(username)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """The way in without a key: a challenge with no questions, so ssh prompts for nothing."""
        self._key = None
        return self._admits(username)

    def auth_completed(self) -> None:
        self._admission.drop_caller(self._place)
        self._admission.guests += 1
        self._calling, self._admitted = False, True
        self._close_if_idle_later()
        log.info("ssh: a guest came in from %s", self._place)

    def _admits(self, username: str) -> bool:
        if objection := self._admission.objection(self._place, username):
            if objection == WRONG_CODE:
                log.info("ssh: a wrong code came from %s", self._place)
            self._connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, objection)
        return objection is None

    # Once in

    def session_requested(self) -> Visit | bool:
        if self._has_session:
            return False
        self._has_session = True
        return Visit(self._guests, self._key, self._invite, self._watch)

    def _invite(self) -> str | None:
        """A login that waited while the code was replaced must not be handed the new one."""
        code = self._connection.get_extra_info("username")
        return self._admission.invite if self._admission.is_code(code) else None

    def _watch(self, game: asyncio.Task[None]) -> None:
        if self._idle:
            self._idle.cancel()
        game.add_done_callback(lambda _: self._close_if_idle_later())

    def _close_if_idle_later(self) -> None:
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._connection.close)

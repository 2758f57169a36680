"""Logging in by ssh. The user name is the invite's code, and a public key identifies the user."""

import asyncio
import logging

import asyncssh

from dy73_server.hosting.ssh.admission import RELAY, Admission, origin_of
from dy73_server.hosting.ssh.remote_terminal import RemoteTerminal
from dy73_server.hosting.ssh.running_clients import RunningClients

log = logging.getLogger("dy73")

IDLE_SECONDS = 20.0  # how long a user may stay logged in without running the game


class Login(asyncssh.SSHServer):
    """One ssh connection. asyncssh refuses all that is not allowed here, including forwarding."""

    def __init__(
        self, admission: Admission, clients: RunningClients, relayed: bool = False
    ) -> None:
        self._admission = admission
        self._clients = clients
        self._relayed = relayed
        self._admitted = False
        self._key: bytes | None = None
        self._has_terminal = False
        self._idle: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if peer := conn.get_extra_info("peername"):
            self._origin = RELAY if self._relayed else origin_of(peer[0])
            self._admission.add_pending(self._origin, conn.abort)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._admission.drop_pending(self._connection.abort)
        if self._admitted:
            self._admission.ssh_users -= 1
        if self._idle:
            self._idle.cancel()

    # Logging in

    def begin_auth(self, username: str) -> bool:
        self._admits(username)
        return True  # ssh offers its key only if it is asked to authenticate

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # The key is not verified yet. asyncssh completes the login only if its signature is good.
        # Any later attempt comes through here or `get_kbdint_challenge`, and overwrites the key.
        self._key = key.public_data
        return self._admits(username)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Log in without a key. The challenge has no questions, so ssh prompts for nothing."""
        self._key = None
        return self._admits(username)

    def auth_completed(self) -> None:
        self._admission.drop_pending(self._connection.abort)
        self._admission.ssh_users += 1
        self._admitted = True
        self._close_if_idle_later()
        log.info("ssh: a user came in from %s", self._origin)

    def _admits(self, username: str) -> bool:
        if reason := self._admission.refusal_reason(self._origin, username):
            self._connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
        return reason is None

    # After logging in

    def session_requested(self) -> RemoteTerminal | bool:
        if self._has_terminal:
            return False
        self._has_terminal = True
        return RemoteTerminal(self._clients, self._key, self._invite, self._on_start)

    def _invite(self) -> str | None:
        """The invite for this user's client, or None if the code was replaced since the login."""
        code = self._connection.get_extra_info("username")
        return self._admission.invite if self._admission.is_code(code) else None

    def _on_start(self, game: asyncio.Task[None]) -> None:
        if self._idle:
            self._idle.cancel()
        game.add_done_callback(lambda _: self._close_if_idle_later())

    def _close_if_idle_later(self) -> None:
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._connection.close)

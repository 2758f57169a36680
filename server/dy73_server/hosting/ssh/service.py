"""The ssh server, which runs in the door's child process until the game server exits.

The user name is the invite's code, and a public key identifies the user.
"""

import asyncio
import inspect
import json
import logging
import os
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import asyncssh

from dy73.invite import DOOR_VERSION
from dy73.local.files import UnreadableFile, make_private_folder, read_small, write_atomically
from dy73_server.errors import ServerError, cause
from dy73_server.hosting.doors.base import READY
from dy73_server.hosting.doors.limits import RELAY, origin_of
from dy73_server.hosting.ssh.admission import Admission
from dy73_server.hosting.ssh.remote_terminal import RemoteTerminal, RunningClients
from dy73_server.hosting.ssh.user_environment import Homes

log = logging.getLogger("dy73")

LOGIN_SECONDS = 120  # a person may be reading the fingerprint, or typing a passphrase
# A frozen connection is closed after 15 seconds, so that its user can soon claim their name again.
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 5, 2
IDLE_SECONDS = 20.0  # how long a user may stay logged in without running the game


@dataclass(eq=False)
class Login(asyncssh.SSHServer):
    """One ssh connection. asyncssh refuses all that is not allowed here, including forwarding."""

    _admission: Admission
    _clients: RunningClients
    _relayed: bool = False
    _key: bytes | None = None
    _has_terminal: bool = False
    _idle: asyncio.TimerHandle | None = None  # set once the user has logged in

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if peer := conn.get_extra_info("peername"):
            self._origin = RELAY if self._relayed else origin_of(peer[0])
            self._admission.pending.add(self._origin, conn.abort)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._admission.pending.drop(self._connection.abort)
        if self._idle:
            self._admission.ssh_users -= 1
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
        self._admission.pending.drop(self._connection.abort)
        self._admission.ssh_users += 1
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


async def serve() -> None:
    commands = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(commands), sys.stdin
    )
    if not (line := await commands.readline()):
        return
    setup = json.loads(line)
    key_path = os.path.join(setup["folder"], "host_key")
    try:
        make_private_folder(setup["folder"])
        key = _host_key(key_path)
        clients = RunningClients(Homes(setup["folder"]))
    except (UnreadableFile, ValueError):
        advice = "Restore it, or move it away to get a new ssh host key."
        raise ServerError(f"{key_path} is damaged. {advice}") from None
    except OSError as error:
        raise ServerError(f"Cannot use {setup['folder']}: {cause(error)}.") from None
    admission = Admission(setup["invite"])
    acceptors: dict[bool, asyncssh.SSHAcceptor] = {}
    print(READY + key.get_fingerprint("sha256"), flush=True)
    async for line in commands:
        command = json.loads(line)
        admission.invite = command["invite"]
        for relayed in (False, True):
            port = command["ports"][relayed]
            version = f"{DOOR_VERSION}{port}"
            if relayed in acceptors:
                acceptors[relayed].update(server_version=version)
            elif port:  # the door is reachable only in the ways that the game is
                login = partial(Login, admission, clients, relayed)
                acceptors[relayed] = await _accept(setup["listeners"][relayed], key, login, version)
    for acceptor in acceptors.values():
        acceptor.close()
    await clients.close()


async def _accept(
    listener: int, key: asyncssh.SSHKey, login: Callable[[], Login], version: str
) -> asyncssh.SSHAcceptor:
    # Newer asyncssh has its own limit, under which ten idle strangers would keep friends out.
    known = inspect.signature(asyncssh.SSHServerConnectionOptions.prepare).parameters
    no_startup_limit: dict[str, Any] = dict.fromkeys({"max_startups"} & known.keys())
    return await asyncssh.listen(
        sock=socket.socket(fileno=listener),
        server_factory=login,
        server_host_keys=[key],
        server_version=version,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=KEEPALIVES_MISSED,
        encoding=None,
        line_editor=False,
        gss_host=None,
        # Commands, files and every other kind of forwarding are refused unless `Login` allows them.
        agent_forwarding=False,
        x11_forwarding=False,
        **no_startup_limit,
    )


def _host_key(path: str) -> asyncssh.SSHKey:
    """Read the door's private key, or create it on first use."""
    try:
        return asyncssh.import_private_key(read_small(path, 16 * 1024))
    except FileNotFoundError:
        key = asyncssh.generate_private_key("ssh-ed25519")
        write_atomically(path, key.export_private_key())
        return key

"""Runs the ssh server in the door's child process, until the game server exits."""

import asyncio
import inspect
import json
import os
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import asyncssh

from dy73.invite import DOOR_VERSION
from dy73.local.files import UnreadableFile, make_private_folder, read_small, write_atomically
from dy73_server.errors import ServerError, cause
from dy73_server.hosting.ssh.admission import Admission
from dy73_server.hosting.ssh.door import READY
from dy73_server.hosting.ssh.login import Login
from dy73_server.hosting.ssh.running_clients import RunningClients
from dy73_server.hosting.ssh.user_environment import Homes

LOGIN_SECONDS = 120  # a person may be reading the fingerprint, or typing a passphrase
# A frozen connection is closed after 15 seconds, so that its user can soon claim their name again.
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 5, 2


async def serve() -> None:
    commands = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(commands), sys.stdin
    )
    if not (line := await commands.readline()):
        return
    setup = json.loads(line)
    try:
        make_private_folder(setup["folder"])
        key = _host_key(os.path.join(setup["folder"], "host_key"))
        clients = RunningClients(Homes(setup["folder"]))
    except ServerError:
        raise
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
    except (UnreadableFile, ValueError):
        raise ServerError(
            f"{path} is damaged. Restore it, or move it away to get a new ssh host key."
        ) from None

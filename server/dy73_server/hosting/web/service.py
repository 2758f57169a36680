"""The web server, which runs in the door's child process until the game server exits."""

import asyncio
import contextlib
import json
import socket
import sys
from typing import Any

from dy73.local.files import make_private_folder
from dy73_server.errors import ServerError, cause
from dy73_server.hosting.doors.base import READY
from dy73_server.hosting.doors.guest_environment import KeptHomes
from dy73_server.hosting.doors.listening import bound_socket, explaining_failure
from dy73_server.hosting.web.connections import Connections
from dy73_server.hosting.web.guards import Guards
from dy73_server.hosting.web.guests import Guests
from dy73_server.hosting.web.link import ProxyUrl
from dy73_server.hosting.web.routes import Routes

LAST_WRITE_SECONDS = 0.25  # how long the last answers may take to be written


async def serve() -> None:
    if not (setup := await _next_command()):
        return
    try:
        make_private_folder(setup["folder"])
        homes = KeptHomes(setup["folder"])
    except OSError as error:
        raise ServerError(f"Cannot use {setup['folder']}: {cause(error)}.") from None
    guests = Guests(homes, setup["invite"], setup["secret"])
    proxy = ProxyUrl(*setup["proxy"]) if setup["proxy"] else None
    connections = Connections(Routes(Guards(proxy), guests).answer, proxied=proxy is not None)
    listener = _listen(setup["bind"], setup["ports"])
    acceptor = await asyncio.get_running_loop().create_server(connections, sock=listener)
    print(f"{READY}{listener.getsockname()[1]}", flush=True)
    while command := await _next_command():
        guests.invite, guests.secret = command["invite"], command["secret"]
    await guests.close()  # first, as a polling page may need a new connection to hear of it
    acceptor.close()
    connections.pre_shutdown()  # this closes the idle ones
    await connections.shutdown(LAST_WRITE_SECONDS)


async def _next_command() -> dict[str, Any] | None:
    """The server's next command, or None once it has gone."""
    # On Windows, only a thread can wait for standard input.
    line = await asyncio.to_thread(sys.stdin.readline)
    return json.loads(line) if line else None


def _listen(bind: str, ports: list[int]) -> socket.socket:
    """Listen on the first of the ports that is free."""
    for port in ports[:-1]:
        with contextlib.suppress(OSError):
            return bound_socket(bind, port)
    with explaining_failure("browsers", "--web", bind, ports[-1]):
        return bound_socket(bind, ports[-1])

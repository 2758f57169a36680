"""The relay's child process. Each command starts a tunnel, and each output line reports on one."""

import asyncio
import contextlib
import json
import os
import sys
from functools import partial

from dy73_server.hosting.child_process import log_to_stderr
from dy73_server.hosting.relay.forwarder import GuestForwarder
from dy73_server.hosting.relay.tunnel import Tunnel

EXIT_SECONDS = 1.0  # how long the server's last messages may take to reach its guests


async def serve() -> None:
    tunnels: dict[asyncio.Task[None], GuestForwarder] = {}
    while line := await asyncio.to_thread(sys.stdin.readline):
        command = json.loads(line)
        report = partial(_report, way=command["way"])
        forwarder = GuestForwarder(tuple(command["to"]), report)
        tunnel = Tunnel(tuple(command["relay"]), forwarder, report)
        tunnels[asyncio.create_task(tunnel.run(command["port"], command["unreleased"]))] = forwarder
    for task in tunnels:
        task.cancel()
    if forwarding := [task for forwarder in tunnels.values() for task in forwarder.tasks]:
        await asyncio.wait(forwarding, timeout=EXIT_SECONDS)
    os._exit(0)  # a thread may be stuck looking up the relay's name


def _report(**fields: object) -> None:
    with contextlib.suppress(OSError):
        print(json.dumps(fields), flush=True)


log_to_stderr()
asyncio.run(serve())

"""The relay's sidecar. Each command adds a tunnel, and each line of output is news of one."""

import asyncio
import contextlib
import json
import os
import sys
from functools import partial

from dy73_server.hosting.log import log_to_stderr
from dy73_server.hosting.relay.forwarder import GuestForwarder
from dy73_server.hosting.relay.tunnel import Tunnel

EXIT_SECONDS = 1.0  # for the server's last words to reach its guests


async def serve() -> None:
    secret = os.environ.get("BORE_SECRET", "")
    tunnels: dict[asyncio.Task[None], GuestForwarder] = {}
    while line := await asyncio.to_thread(sys.stdin.readline):
        command = json.loads(line)
        report = partial(_report, way=command["way"])
        guests = GuestForwarder(tuple(command["to"]), secret, report)
        tunnel = Tunnel(tuple(command["relay"]), secret, guests, report)
        tunnels[asyncio.create_task(tunnel.run(command["port"], command["unreleased"]))] = guests
    for task in tunnels:
        task.cancel()
    if tasks := [task for guests in tunnels.values() for task in guests.tasks]:
        await asyncio.wait(tasks, timeout=EXIT_SECONDS)
    os._exit(0)  # a thread may be stuck looking up the relay's name


def _report(**news: object) -> None:
    with contextlib.suppress(OSError):
        print(json.dumps(news), flush=True)


log_to_stderr()
asyncio.run(serve())

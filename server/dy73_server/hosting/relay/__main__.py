"""The relay's sidecar. Each order adds a tunnel, and each line of output is news of one."""

import asyncio
import contextlib
import json
import os
import sys
from functools import partial

from dy73_server.hosting.log import log_to_stderr
from dy73_server.hosting.relay.guests import Guests
from dy73_server.hosting.relay.tunnel import Tunnel

PARTING_SECONDS = 1.0  # for the server's last words to reach its guests


async def serve() -> None:
    secret = os.environ.get("BORE_SECRET", "")
    tunnels: dict[asyncio.Task[None], Guests] = {}
    while line := await asyncio.to_thread(sys.stdin.readline):
        order = json.loads(line)
        report = partial(_report, way=order["way"])
        guests = Guests(tuple(order["to"]), secret, report)
        tunnel = Tunnel(tuple(order["relay"]), secret, guests, report)
        tunnels[asyncio.create_task(tunnel.run(order["port"], order["unreleased"]))] = guests
    for task in tunnels:
        task.cancel()
    if visits := [visit for guests in tunnels.values() for visit in guests.visits]:
        await asyncio.wait(visits, timeout=PARTING_SECONDS)
    os._exit(0)  # a thread may be stuck looking up the relay's name


def _report(**news: object) -> None:
    with contextlib.suppress(OSError):
        print(json.dumps(news), flush=True)


log_to_stderr()
asyncio.run(serve())

"""How long a new client takes to be welcomed, with the server's proof and without it."""

import statistics
import time
from contextlib import closing
from pathlib import Path

from dy73.proof import code_for, server_keys
from dy73_client import Player
from tests.harness import ServerProcess
from tests.protocol_client import ProtocolClient

TRIES = 21


def milliseconds(data: Path) -> tuple[float, float]:
    """The median times for a `Player`, and for a protocol client that skips the proof."""
    proved, unproved = [], []
    with ServerProcess(data) as server:
        for number in range(TRIES):
            for times, connect in ((proved, Player), (unproved, ProtocolClient)):
                server_keys.cache_clear()  # as in a process that has just started
                code_for.cache_clear()
                began = time.perf_counter()
                with closing(connect(server.invite, f"{connect.__name__} {number}")):
                    times.append((time.perf_counter() - began) * 1000)
    return statistics.median(proved), statistics.median(unproved)

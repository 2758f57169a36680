"""How soon the real client draws, and what it and its server cost while nobody plays."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

from bench.figures import cpu_seconds
from tests.terminal import Pty

TRIES = 21
IDLE_SECONDS = 10


def first_screen(home: Path) -> tuple[float, float]:
    """Median milliseconds to the intro's last line of hints, and for the imports alone."""
    ours, bare = [], []
    for _ in range(TRIES):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import zmq, msgpack, curses"], check=True)
        bare.append(time.perf_counter() - began)
        began = time.perf_counter()
        with Pty(DY73_HOME=home) as client:
            while b"Ctrl-C" not in client.output:
                assert client.read(10), client.text
            ours.append(time.perf_counter() - began)
            client.send("\x03")
            client.exit_status()
    return statistics.median(ours) * 1000, statistics.median(bare) * 1000


def idle_percent(home: Path) -> tuple[float, float]:
    """Of a core, for the client and its server, waiting at a table for the player's move."""
    with Pty("play", "high-die", "--name", "Ada", DY73_HOME=home) as client:
        client.see("Your turn")
        while client.read(1):  # DY-73 finishes its sentence
            pass
        pids = [client.process.pid, psutil.Process(client.process.pid).children()[0].pid]
        before = [cpu_seconds(pid) for pid in pids]
        time.sleep(IDLE_SECONDS)
        used = [cpu_seconds(pid) - earlier for pid, earlier in zip(pids, before, strict=True)]
    return used[0] / IDLE_SECONDS * 100, used[1] / IDLE_SECONDS * 100

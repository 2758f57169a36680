"""The cost of a move, here and in boardgame.io, under the same load.

Each table sends a move as soon as both its players have the one before. Sitting down is not
measured, and the first third of the rounds warms up.
"""

import json
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

from bench.crowd import Bot, Crowd, Script, seat
from bench.figures import cpu_seconds, percentile, resident_megabytes
from dy73_client import Player
from tests.harness import ServerProcess, seat_together

PEER = Path(__file__).parent / "boardgame-io"
GAME = "cheese-galaxy"


class Cost(TypedDict):
    cpu_us_per_move: float
    p99_ms: float
    rss_mb: float


def install_peer(scratch: Path) -> Path:
    folder = Path(shutil.copytree(PEER, scratch / "peer"))
    subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
    return folder


def peer_cost(folder: Path, tables: int, rounds: int) -> Cost:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    with subprocess.Popen(
        ["node", "server.js", port], cwd=folder, stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout and b"ready" in server.stdout.readline()
            load = ["node", "load.js", port, str(server.pid), str(tables), str(rounds)]
            cost: Cost = json.loads(subprocess.check_output(load, cwd=folder))
        finally:
            server.kill()
    return cost


def cost_with_players(data: Path, tables: int, rounds: int) -> Cost:
    """Through `Player`, as the peer's load goes through its own client."""
    with ServerProcess(data) as server, ThreadPoolExecutor(tables) as pool:
        pairs = [[Player(server.invite, f"{who}{n}") for who in "AB"] for n in range(tables)]
        meter = _Meter(server.process.pid, rounds)
        for _ in range(rounds):
            list(pool.map(lambda pair: seat_together(GAME, *pair), pairs))
            meter.start()
            meter.stop([wait for waits in pool.map(_race_players, pairs) for wait in waits])
        cost = meter.cost()
        list(pool.map(Player.close, [player for pair in pairs for player in pair]))
    return cost


def cost_with_crowd(data: Path, tables: int, rounds: int) -> Cost:
    with ServerProcess(data) as server:
        crowd = Crowd(server.invite)
        pairs = [crowd.group(f"A{n}", f"B{n}") for n in range(tables)]
        meter = _Meter(server.process.pid, rounds)
        for _ in range(rounds):
            crowd.run((pair, seat(pair, GAME)) for pair in pairs)
            waits: list[float] = []
            meter.start()
            crowd.run([(pair, _race_bots(pair, waits)) for pair in pairs])
            meter.stop(waits)
        cost = meter.cost()
        crowd.close()
    return cost


def _race_players(pair: list[Player]) -> list[float]:
    waits = []
    while (view := pair[0].view) and not view.over:
        turn = view.state["turn"]
        began = time.perf_counter()
        pair[turn].act(view.seat_actions[turn][-1])
        pair[1 - turn].wait(lambda seen, step=view.step: seen.step > step)  # type: ignore[misc]
        waits.append(time.perf_counter() - began)
    return waits


def _race_bots(pair: list[Bot], waits: list[float]) -> Script:
    first, second = pair
    while first.stage == "playing":
        turn, step = 0 if first.actions[0] else 1, first.step
        began = time.perf_counter()
        pair[turn].ask("act", first.facts["table"], step, first.actions[turn][-1], None)
        yield lambda step=step: first.step > step < second.step  # type: ignore[misc]
        waits.append(time.perf_counter() - began)


class _Meter:
    def __init__(self, pid: int, rounds: int) -> None:
        self._pid = pid
        self._warm_up = rounds / 3
        self._cpu = 0.0
        self._waits: list[float] = []

    def start(self) -> None:
        self._began = cpu_seconds(self._pid)

    def stop(self, waits: list[float]) -> None:
        if self._warm_up <= 0:
            self._cpu += cpu_seconds(self._pid) - self._began
            self._waits += waits
        self._warm_up -= 1

    def cost(self) -> Cost:
        return Cost(
            cpu_us_per_move=self._cpu / len(self._waits) * 1e6,
            p99_ms=percentile(self._waits, 0.99) * 1000,
            rss_mb=resident_megabytes(self._pid),
        )

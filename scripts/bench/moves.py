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

from bench.crowd import Bot, Crowd, Script, seat
from bench.figures import cpu_seconds, percentile, resident_megabytes
from dy73_client import Player
from tests.harness import ServerProcess, seat_together

PEER = Path(__file__).parent / "boardgame-io"
GAME = "cheese-galaxy"


Cost = dict[str, float]  # with the keys that boardgame-io/load.js prints


def install_peer(scratch: Path) -> Path:
    folder = Path(shutil.copytree(PEER, scratch / "peer", dirs_exist_ok=True))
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
    """Measure with `Player`s, as boardgame.io is measured with its own client library."""
    with ServerProcess(data) as server, ThreadPoolExecutor(tables) as pool:
        pairs = [[Player(server.invite, f"{who}{n}") for who in "AB"] for n in range(tables)]
        meter = _Meter(server.process.pid, rounds)
        for _ in range(rounds):
            list(pool.map(lambda pair: seat_together(GAME, *pair), pairs))
            meter.start()
            meter.stop(list(pool.map(_race_players, pairs)))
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
            games: list[list[float]] = [[] for _ in pairs]
            meter.start()
            crowd.run((p, _race_bots(p, waits)) for p, waits in zip(pairs, games, strict=True))
            meter.stop(games)
        cost = meter.cost()
        crowd.close()
    return cost


def _race_players(pair: list[Player]) -> list[float]:
    waits = []
    while (view := pair[0].view) and not view.over:
        turn = view.state["turn"]
        began = time.perf_counter()
        pair[turn].act(view.seat_actions[turn][-1])
        pair[1 - turn].wait(lambda seen, step=view.step: seen.step > step)
        waits.append(time.perf_counter() - began)
    return waits


def _race_bots(pair: list[Bot], waits: list[float]) -> Script:
    first, second = pair
    while first.stage == "playing":
        turn, step = 0 if first.actions[0] else 1, first.step
        began = time.perf_counter()
        pair[turn].ask("act", first.facts["table"], step, first.actions[turn][-1], None)
        yield lambda step=step: first.step > step < second.step
        waits.append(time.perf_counter() - began)


class _Meter:
    def __init__(self, pid: int, rounds: int) -> None:
        self._pid = pid
        self._warm_up = rounds / 3
        self._cpu = self._network_cpu = 0.0
        self._games: list[list[float]] = []  # the seconds that each move took

    def start(self) -> None:
        self._began = cpu_seconds(self._pid), cpu_seconds(self._pid, "ZMQ")

    def stop(self, games: list[list[float]]) -> None:
        if self._warm_up <= 0:
            self._cpu += cpu_seconds(self._pid) - self._began[0]
            self._network_cpu += cpu_seconds(self._pid, "ZMQ") - self._began[1]
            self._games += games
        self._warm_up -= 1

    def cost(self) -> Cost:
        waits = [wait for game in self._games for wait in game]
        return {
            "cpu_us_per_move": self._cpu / len(waits) * 1e6,
            "network_us_per_move": self._network_cpu / len(waits) * 1e6,
            "p50_ms": percentile(waits, 0.5) * 1000,
            "p99_ms": percentile(waits, 0.99) * 1000,
            "last_move_ms": percentile([game[-1] for game in self._games], 0.5) * 1000,
            "rss_mb": resident_megabytes(self._pid),
        }

"""How soon the client draws its first screen, and how much CPU it and its server use when idle."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.figures import cpu_seconds
from bench.stage import RIVALS, Stage, enter_the_room, skip_intro
from bench.tape import Size, TapedClient
from tests.terminal import CLIENT, Pty

TRIES = 21
SETTLE_SECONDS = 4  # for DY-73 to finish its sentence
IDLE_SECONDS = 10


def first_screen(home: Path) -> tuple[float, float]:
    """The median milliseconds until the intro is fully drawn, and for the imports alone."""
    ours, bare = [], []
    for _ in range(TRIES):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import zmq, msgpack, curses"], check=True)
        bare.append(time.perf_counter() - began)
        began = time.perf_counter()
        with Pty(command=CLIENT, DY73_HOME=home) as client:
            while b"Ctrl-C" not in client.output:
                assert client.read(10), client.text
            ours.append(time.perf_counter() - began)
            client.send("\x03")
            client.exit_status()
    return statistics.median(ours) * 1000, statistics.median(bare) * 1000


def _on_the_menu(stage: Stage, size: Size) -> TapedClient:
    client = stage.launch(size)
    skip_intro(client)
    return client


def _in_the_partys_room(stage: Stage, size: Size) -> TapedClient:
    for name in RIVALS:
        stage.connect(name).join_party()
    client = stage.launch(size)
    enter_the_room(client)
    return client


def _at_the_partys_vote(stage: Stage, size: Size) -> TapedClient:
    """One vote of four starts the long countdown, whose clock is redrawn every second."""
    client = _in_the_partys_room(stage, size)
    stage.people[RIVALS[0]].vote("high-die")
    return client


def _in_a_waiting_room(stage: Stage, size: Size) -> TapedClient:
    stage.open("cheese-galaxy", rivals=1)
    client = stage.launch(size)
    client.see("Start the game")
    return client


def _at_a_rivals_turn(stage: Stage, size: Size) -> TapedClient:
    stage.open("cheese-galaxy", rivals=1)
    stage.start()
    while actions := stage.view.seat_actions[0]:
        stage.act(0, actions[-1])
    client = stage.launch(size)
    client.see(RIVALS[0])
    return client


WAITS = {
    "menu": _on_the_menu,
    "party's room": _in_the_partys_room,
    "party's vote": _at_the_partys_vote,
    "waiting room": _in_a_waiting_room,
    "rival's turn": _at_a_rivals_turn,
}


def idle_percent(where: str, size: Size) -> tuple[float, float]:
    """The percentage of a core that an idle client uses, and the same for its server."""
    with Stage() as stage:
        client = WAITS[where](stage, size)
        client.listen(SETTLE_SECONDS)
        pids = [client.process.pid, stage.server.process.pid]
        before = [cpu_seconds(pid) for pid in pids]
        client.listen(IDLE_SECONDS)
        used = [cpu_seconds(pid) - earlier for pid, earlier in zip(pids, before, strict=True)]
    return used[0] / IDLE_SECONDS * 100, used[1] / IDLE_SECONDS * 100

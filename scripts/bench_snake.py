"""Measure how Snake feels: key to screen near and far, bytes, the clock, length, lockstep."""

import math
import os
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import msgpack
import psutil

from bench import distance, keys, output
from bench.crowd import Bot, Crowd, Script, seat
from bench.figures import cpu_seconds, measure, percentile, report
from bench.tape import LARGE, SMALL
from dy73.games.catalogue import newest
from dy73.games.game import BEGIN
from dy73.games.play import Play
from dy73.games.snake.field import HEIGHT, WIDTH
from dy73.notices import CLOCK, TICK
from dy73_client import Player, View
from dy73_client.ui.games.snake.field import STEPS
from dy73_server.tables.options import checked_options
from proxy import CALM, FAR
from tests.harness import ServerProcess, play_out, seat_together

TICK_MS = 50
BUDGET_KB = 20  # a second, to the terminal
TABLES = 20
LOAD_SECONDS = 60
DUELS = 30
DUEL = {"mode": "arena", "speed": "lockstep", "walls": "closing"}  # or it may never end
CIRCLE = ("up", "left", "down", "right")


def key_to_screen(_: Path) -> Iterator[bool]:
    for mode, waits_at in (("Classic", keys.classic_waits), ("Arena", keys.arena_waits)):
        for size in (SMALL, LARGE):
            waits = [wait * 1000 for wait in waits_at(size)]
            what = f"Key to screen, {mode}, {size[0]}×{size[1]}: median / a tick"
            yield report(what, statistics.median(waits), TICK_MS, "ms", 1)
            yield report("  99th percentile / a tick", percentile(waits, 0.99), TICK_MS, "ms", 2)


def at_a_distance(_: Path) -> Iterator[bool]:
    for where, weather, allowed in (("Loopback", CALM, None), ("150 ± 20 ms", FAR, 0.05)):
        turns = distance.laps(weather, keys.KEYS)
        waits = [1000 * turn.wait for turn in turns]
        what = f"{where}: key to screen, median / a tick"
        yield report(what, statistics.median(waits), TICK_MS, "ms", 1)
        report("  99th percentile / a tick", percentile(waits, 0.99), TICK_MS, "ms", None)
        astray = [turn.cells_out for turn in turns if turn.cells_out]
        what = f"  turns not where seen (by up to {max(astray, default=0)}) / all"
        yield report(what, len(astray), len(turns), "turns", allowed)


def bytes_to_the_terminal(_: Path) -> Iterator[bool]:
    for mode in ("arena", "trails"):
        sent = output.during(mode)
        mean, worst, whole = sent.mean / 1000, sent.worst / 1000, sent.repainted / 1000
        print(f"{mode.title()} for six at 80×24, with {sent.snakes:.1f} alive on average")
        report("  output, mean / repainting every frame whole", mean, whole, "kB/s", None)
        yield report("  mean / the budget", mean, BUDGET_KB, "kB/s", 1)
        yield report("  worst second / the budget", worst, BUDGET_KB, "kB/s", 1)


def clock_under_load(scratch: Path) -> Iterator[bool]:
    """A tick's lateness is its arrival, against the beat of the earliest one in its game."""
    cores = sorted(os.sched_getaffinity(0))
    with ServerProcess(scratch / "data") as server, ProcessPoolExecutor(1) as beside:
        bare = beside.submit(_bare_clock, cores[0])
        pid = server.process.pid
        for thread in psutil.Process(pid).threads():
            os.sched_setaffinity(thread.id, cores[:1])
        os.sched_setaffinity(0, cores[1:] or cores)
        crowd = Crowd(server.invite)
        groups = [crowd.group(*(f"{who}{n}" for who in "ABC")) for n in range(TABLES)]
        games: list[list[float]] = []
        began, cpu = time.monotonic(), cpu_seconds(pid)
        crowd.run((bots, _matches(bots, began + LOAD_SECONDS, games)) for bots in groups)
        busy = (cpu_seconds(pid) - cpu) / (time.monotonic() - began)
        crowd.close()
    os.sched_setaffinity(0, cores)
    late: list[float] = []
    for arrivals in games:
        offsets = [arrival * 1000 - TICK_MS * tick for tick, arrival in enumerate(arrivals)]
        late += [offset - min(offsets) for offset in offsets]
    rate = sum(len(game) - 1 for game in games) / sum(game[-1] - game[0] for game in games)
    print(f"{TABLES} tables: {len(late):,} ticks, {rate:.2f} a second each, {busy:.0%} of a core")
    yield report("Lateness, 99th percentile / a tick", percentile(late, 0.99), TICK_MS, "ms", 0.2)
    report("  of a loop that only sleeps / a tick", bare.result(), TICK_MS, "ms", None)


def _bare_clock(core: int) -> float:
    """How late the machine itself makes a tick, in milliseconds at the 99th percentile."""
    os.sched_setaffinity(0, [core])
    began, late = time.monotonic(), []
    while (due := began + len(late) * TICK_MS / 1000) < began + LOAD_SECONDS:
        time.sleep(max(due - time.monotonic(), 0))
        late.append((time.monotonic() - due) * 1000)
    return percentile(late, 0.99)


def _matches(bots: list[Bot], until: float, games: list[list[float]]) -> Script:
    """Three clients circle at ten keys a second, while three of DY-73 hunt them."""
    arrivals: list[float] = []

    def on_move(notice: list[Any]) -> None:
        if notice[4] == TICK:
            arrivals.append(time.perf_counter())

    bots[0].on_move = on_move
    while time.monotonic() < until:
        yield from seat(bots, "snake", computers=3, mode="arena", speed="fast", rounds=5)
        while bots[0].stage == "playing" and time.monotonic() < until:
            ticks = len(arrivals)
            for bot in bots:
                bot.tell("act", bot.facts["table"], 0, CIRCLE[ticks // 2 % 4], None)
            yield lambda ticks=ticks: len(arrivals) >= ticks + 2 or bots[0].stage == "over"
        games.append(arrivals[:])
        arrivals.clear()


def tick_by_length(_: Path) -> Iterator[bool]:
    """The best of several games, as the machine's speed drifts between a game's start and end."""
    games = [_ticks_of_a_growing_snake() for _ in range(5)]
    for what, column, unit in (("cost", 1, "µs"), ("size", 2, "bytes")):
        long, short = (
            min(statistics.median(t[column] for t in ticks if t[0] in lengths) for ticks in games)
            for lengths in (range(600, WIDTH * HEIGHT + 1), range(21))
        )
        yield report(f"A tick's {what}, 600 cells or more / 20 or fewer", long, short, unit, 1.5)


def _ticks_of_a_growing_snake() -> list[tuple[int, float, int]]:
    """One snake tours every cell until it fills the field, so the game grows as the snake does."""
    rules = newest()["snake"]
    play = Play(rules, 1, checked_options(rules, {"mode": "arena"}), b"benchmark")
    play.take(CLOCK, BEGIN)
    samples: list[tuple[int, float, int]] = []
    while play.game.winners is None:
        snake = play.game.state()["snakes"][0]
        if play.game.check(0, heading := _tour(*snake["body"][0])):
            play.take(0, heading)
        began = time.perf_counter()
        size = len(msgpack.packb((play.take(CLOCK, TICK), play.game.changes())))
        samples.append((len(snake["body"]), (time.perf_counter() - began) * 1e6, size))
    return samples


def _tour(x: int, y: int) -> str:
    if x == 0:
        return "down" if y < HEIGHT - 1 else "right"
    if y % 2:
        return "right" if x < WIDTH - 1 else "up"
    return "left" if x > 1 or y == 0 else "up"


def lockstep_duels(scratch: Path) -> Iterator[bool]:
    """Opening the table and making its seed are counted too."""
    with (
        ServerProcess(scratch / "lockstep", "--seed", "1") as server,
        Player(server.invite, "Ada") as ada,
        Player(server.invite, "Bo") as bo,
    ):
        for rival, players in (("DY-73", [ada]), ("a second Player", [ada, bo])):
            began, ticks, computers = time.perf_counter(), 0, 2 - len(players)
            for _ in range(DUELS):
                seat_together("snake", *players, computers=computers, **DUEL)
                ticks += play_out(*players, choose=_greedy).state["tick"]
            each = (time.perf_counter() - began) * 1000 / ticks
            yield report(f"A tick against {rival} / the fast clock's", each, TICK_MS, "ms", 1 / 20)
            print(f"  {ticks:,} ticks in {DUELS} duels: {TICK_MS / each:.0f} times as fast")


def _greedy(view: View) -> str:
    """Towards the food, by a cell that is free."""
    state, (left, top, width, height) = view.state, view.state["field"]
    taken = {tuple(cell) for snake in state["snakes"] for cell in snake["body"]}
    head = state["snakes"][view.mine[0]]["body"][0]

    def worth(heading: str) -> tuple[bool, float]:
        x, y = (at + step for at, step in zip(head, STEPS[heading], strict=True))
        free = 0 <= x - left < width and 0 <= y - top < height and (x, y) not in taken
        return free, -min((math.dist((x, y), piece) for piece in state["food"]), default=0)

    return max(STEPS, key=worth)


PARTS = {
    "keys": key_to_screen,
    "distance": at_a_distance,
    "bytes": bytes_to_the_terminal,
    "clock": clock_under_load,
    "length": tick_by_length,
    "lockstep": lockstep_duels,
}


if __name__ == "__main__":
    sys.exit(measure(PARTS, __doc__))

"""Measure Snake: input delay, terminal output, tick timing, the cost of a tick, and lockstep."""

import math
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import msgpack
import psutil

from bench import distance, keys, output
from bench.crowd import Bot, Crowd, Script, seat
from bench.figures import cpu_seconds, percentile, print_figure, print_ratio, run_parts
from bench.tape import LARGE, SMALL
from dy73.games.catalogue import newest
from dy73.games.game import BEGIN
from dy73.games.play import Play
from dy73.games.snake.field import HEIGHT, WIDTH
from dy73.notices import CLOCK, TICK
from dy73_client import Player, View
from dy73_client.ui.games.snake.field import STEPS
from dy73_server.tables.options import checked_options
from proxy import FAR, PERFECT
from tests.harness import ServerProcess, play_out, seat_together

TICK_MS = 50
TABLES = 20
LOAD_SECONDS = 60
DUELS = 30
DUEL = {"mode": "arena", "speed": "lockstep", "walls": "closing"}  # so that every duel ends
CIRCLE = ("up", "left", "down", "right")


def key_to_screen(_: Path) -> None:
    for mode, waits_at in (("Classic", keys.classic_waits), ("Arena", keys.arena_waits)):
        for size in (SMALL, LARGE):
            waits = [wait * 1000 for wait in waits_at(size)]
            what = f"Key to screen, {mode}, {size[0]}×{size[1]}: median / a tick"
            print_ratio(what, statistics.median(waits), TICK_MS, "ms")
            print_ratio("  99th percentile / a tick", percentile(waits, 0.99), TICK_MS, "ms")


def at_a_distance(_: Path) -> None:
    for where, network in (("Loopback", PERFECT), ("150 ± 20 ms", FAR)):
        turns = distance.laps(network, keys.KEYS)
        waits = [1000 * turn.wait for turn in turns]
        what = f"{where}: key to screen, median / a tick"
        print_ratio(what, statistics.median(waits), TICK_MS, "ms")
        print_ratio("  99th percentile / a tick", percentile(waits, 0.99), TICK_MS, "ms")
        astray = [turn.cells_out for turn in turns if turn.cells_out]
        what = f"  turns on the wrong cell (by up to {max(astray, default=0)}) / all"
        print_ratio(what, len(astray), len(turns), "turns")


def bytes_to_the_terminal(_: Path) -> None:
    for mode in ("arena", "trails"):
        sent = output.during(mode)
        mean, worst, whole = sent.mean / 1000, sent.worst / 1000, sent.repainted / 1000
        print(f"{mode.title()} for six at 80×24, with {sent.snakes:.1f} alive on average")
        print_ratio("  output, mean / with every frame fully repainted", mean, whole, "kB/s")
        print_figure("  output in the worst second", worst, "kB/s")


def clock_under_load(scratch: Path) -> None:
    """Measure how late ticks arrive, against a schedule set by each game's most punctual tick."""
    cores = sorted(os.sched_getaffinity(0))
    with ServerProcess(scratch / "data") as server, ProcessPoolExecutor(1) as pool:
        bare = pool.submit(_bare_clock, cores[0])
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
    print_ratio("Tick delay, 99th percentile / a tick", percentile(late, 0.99), TICK_MS, "ms")
    print_ratio("  the same for a loop that only sleeps", bare.result(), TICK_MS, "ms")


def _bare_clock(core: int) -> float:
    """The 99th percentile, in milliseconds, of how late the machine wakes a sleeping loop."""
    os.sched_setaffinity(0, [core])
    began, late = time.monotonic(), []
    while (due := began + len(late) * TICK_MS / 1000) < began + LOAD_SECONDS:
        time.sleep(max(due - time.monotonic(), 0))
        late.append((time.monotonic() - due) * 1000)
    return percentile(late, 0.99)


def _matches(bots: list[Bot], until: float, games: list[list[float]]) -> Script:
    """Play matches in which three clients circle at ten keys a second against three DY-73s."""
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


def tick_by_length(_: Path) -> None:
    """Compare a long snake's tick with a short one's.

    Each figure is the best of several games, because the machine's speed drifts during a game.
    """
    games = [_ticks_of_a_growing_snake() for _ in range(5)]
    for what, column, unit in (("cost", 1, "µs"), ("size", 2, "bytes")):
        long, short = (
            min(statistics.median(t[column] for t in ticks if t[0] in lengths) for ticks in games)
            for lengths in (range(600, WIDTH * HEIGHT + 1), range(21))
        )
        print_ratio(f"A tick's {what}, 600 cells or more / 20 or fewer", long, short, unit)


def _ticks_of_a_growing_snake() -> list[tuple[int, float, int]]:
    """Steer one snake over every cell until it fills the field.

    Returns the snake's length, the microseconds and the bytes of each tick.
    """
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


def lockstep_duels(scratch: Path) -> None:
    """Time a tick in lockstep, including the time to open each table and make its seed."""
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
            print_ratio(f"Lockstep tick against {rival} / a fast tick", each, TICK_MS, "ms")
            print(f"  {ticks:,} ticks in {DUELS} duels: {TICK_MS / each:.0f} times as fast")


def _greedy(view: View) -> str:
    """Choose the free cell that is nearest to food."""
    state, (left, top, width, height) = view.state, view.state["field"]
    taken = {tuple(cell) for snake in state["snakes"] for cell in snake["body"]}
    head = state["snakes"][view.mine[0]]["body"][0]

    def score(heading: str) -> tuple[bool, float]:
        x, y = (at + step for at, step in zip(head, STEPS[heading], strict=True))
        free = 0 <= x - left < width and 0 <= y - top < height and (x, y) not in taken
        return free, -min((math.dist((x, y), piece) for piece in state["food"]), default=0)

    return max(STEPS, key=score)


PARTS = {
    "keys": key_to_screen,
    "distance": at_a_distance,
    "bytes": bytes_to_the_terminal,
    "clock": clock_under_load,
    "length": tick_by_length,
    "lockstep": lockstep_duels,
}


if __name__ == "__main__":
    run_parts(PARTS, __doc__)

"""Measure the server and the client, beside boardgame.io in the same run. Needs Node.js and npm."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import client, floor, history, moves
from bench.figures import measure, percentile, report

RUNS = 5  # ours and the peer's take turns, and the median of each is reported
CPU = "cpu_us_per_move"


def _medians(
    loads: dict[str, Callable[[Path], moves.Cost]], scratch: Path
) -> dict[str, moves.Cost]:
    runs = [
        {name: load(Path(tempfile.mkdtemp(dir=scratch)) / "data") for name, load in loads.items()}
        for _ in range(RUNS)
    ]
    return {
        name: {key: statistics.median(run[name][key] for run in runs) for key in runs[0][name]}
        for name in loads
    }


def _beside_the_peer(scratch: Path, tables: int, rounds: int) -> list[moves.Cost]:
    peer = moves.install_peer(scratch)
    loads: dict[str, Callable[[Path], moves.Cost]] = {
        "peer": lambda _: moves.peer_cost(peer, tables, rounds),
        "thin": lambda data: moves.cost_with_crowd(data, tables, rounds),
        "players": lambda data: moves.cost_with_players(data, tables, rounds),
    }
    return list(_medians(loads, scratch).values())


def busy_tables(scratch: Path) -> Iterator[bool]:
    peer, thin, players = _beside_the_peer(scratch, tables=100, rounds=9)
    for load, ours in (("thin clients", thin), ("Players", players)):
        yield report(f"CPU a move, {load} / boardgame.io", ours[CPU], peer[CPU], "µs", 1 / 3)
        report("  in ZeroMQ's thread / in all", ours["network_us_per_move"], ours[CPU], "µs", None)
        report("  99th percentile / boardgame.io", ours["p99_ms"], peer["p99_ms"], "ms", None)
    yield report("Memory / boardgame.io", players["rss_mb"], peer["rss_mb"], "MB", 1 / 3)


def one_table(scratch: Path) -> Iterator[bool]:
    peer, thin, players = _beside_the_peer(scratch, tables=1, rounds=300)
    p99 = peer["p99_ms"]
    for load, ours in (("thin clients", thin), ("Players", players)):
        yield report(f"99th percentile, {load} / boardgame.io", ours["p99_ms"], p99, "ms", 1 / 2)
        report("  median / boardgame.io's", ours["p50_ms"], peer["p50_ms"], "ms", None)
        report("  a game's last move / any", ours["last_move_ms"], ours["p50_ms"], "ms", None)
    bare = statistics.median(percentile(floor.waits(scratch), 0.99) for _ in range(RUNS)) * 1000
    report("99th percentile, with no game / boardgame.io", bare, p99, "ms", None)


def many_tables(scratch: Path) -> Iterator[bool]:
    loads: dict[str, Callable[[Path], moves.Cost]] = {
        "few": lambda data: moves.cost_with_crowd(data, tables=100, rounds=9),
        "many": lambda data: moves.cost_with_crowd(data, tables=1000, rounds=2),
    }
    few, many = _medians(loads, scratch).values()
    yield report("CPU a move, 1,000 tables / 100", many[CPU], few[CPU], "µs", 1.5)


def with_a_long_history(scratch: Path) -> Iterator[bool]:
    short, long = scratch / "short", scratch / "long"
    with history.ServerProcess(long) as server:
        early = history.play_games(server, 0, 10_000)
        history.copy_journal(long, short)
        late = history.play_games(server, 10_000, 100_000)
    yield report("Memory, 100,000 games / 10,000", late, early, "MB", 1.1)
    before, after = history.milliseconds(short, long)
    for what in before:
        yield report(
            f"{what.capitalize()}, 100,000 games / 10,000", after[what], before[what], "ms", 1.5
        )


def starting_and_waiting(scratch: Path) -> Iterator[bool]:
    yield report(
        "First screen / importing zmq, msgpack and curses",
        *client.first_screen(scratch / "a"),
        "ms",
        3,
    )
    for who, percent in zip(("client", "server"), client.idle_percent(scratch / "b"), strict=True):
        yield report(f"Idle {who} / 1% of a core", percent, 1, "%", 1)


PARTS = {
    "busy": busy_tables,
    "single": one_table,
    "many": many_tables,
    "history": with_a_long_history,
    "client": starting_and_waiting,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(PARTS), help="run one part")
    only = parser.parse_args().only
    return measure([PARTS[only]] if only else PARTS.values())


if __name__ == "__main__":
    sys.exit(main())

"""Measure the server and the client, beside boardgame.io in the same run. Needs Node.js and npm."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import client, history, moves
from bench.figures import report

RUNS = 3  # ours and the peer's take turns, and the median of each is reported


def _median(costs: list[moves.Cost], key: str) -> float:
    return statistics.median(dict(cost)[key] for cost in costs)  # type: ignore[type-var, return-value]


def against_the_peer(scratch: Path) -> Iterator[bool]:
    peer = moves.install_peer(scratch)
    busy, peer_busy, single, peer_single = [], [], [], []
    for run in range(RUNS):
        peer_busy.append(moves.peer_cost(peer, tables=100, rounds=9))
        busy.append(moves.cost_with_players(scratch / f"busy{run}", tables=100, rounds=9))
        peer_single.append(moves.peer_cost(peer, tables=1, rounds=300))
        single.append(moves.cost_with_players(scratch / f"single{run}", tables=1, rounds=300))
    for what, ours, theirs, key, unit, limit in (
        ("CPU a move, 100 tables", busy, peer_busy, "cpu_us_per_move", "µs", 1 / 3),
        ("Memory, 100 tables", busy, peer_busy, "rss_mb", "MB", 1 / 3),
        ("99th percentile, 1 table", single, peer_single, "p99_ms", "ms", 1 / 2),
    ):
        yield report(
            f"{what} / boardgame.io", _median(ours, key), _median(theirs, key), unit, limit
        )


def with_many_tables(scratch: Path) -> Iterator[bool]:
    few, many = [], []
    for run in range(RUNS):
        few.append(moves.cost_with_crowd(scratch / f"few{run}", tables=100, rounds=9))
        many.append(moves.cost_with_crowd(scratch / f"many{run}", tables=1000, rounds=3))
    key = "cpu_us_per_move"
    yield report("CPU a move, 1,000 tables / 100", _median(many, key), _median(few, key), "µs", 1.5)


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
    "peer": against_the_peer,
    "tables": with_many_tables,
    "history": with_a_long_history,
    "client": starting_and_waiting,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(PARTS), help="run one part")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        met = [ok for name in ([only] if only else PARTS) for ok in PARTS[name](Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Measure the server and the client, beside boardgame.io in the same run. Needs Node.js and npm."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import client, decisions, floor, history, joining, long_table, moves
from bench.figures import measure, percentile, report
from bench.tape import LARGE, SMALL

RUNS = 5  # ours and the peer's take turns, and the median of each is reported
DECISION_MS, PROOF_MS = 5, 200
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
    for load, ours, limit in (("thin clients", thin, 0.5), ("Players", players, None)):
        yield report(f"CPU a move, {load} / boardgame.io", ours[CPU], peer[CPU], "µs", limit)
        report("  in ZeroMQ's thread / in all", ours["network_us_per_move"], ours[CPU], "µs", None)
        p99 = ours["p99_ms"], peer["p99_ms"]
        yield report("  99th percentile / boardgame.io", *p99, "ms", limit)
    yield report("Memory, thin clients / boardgame.io", thin["rss_mb"], peer["rss_mb"], "MB", 0.3)


def one_table(scratch: Path) -> Iterator[bool]:
    peer, thin, players = _beside_the_peer(scratch, tables=1, rounds=300)
    p99 = peer["p99_ms"]
    for load, ours in (("thin clients", thin), ("Players", players)):
        yield report(f"99th percentile, {load} / boardgame.io", ours["p99_ms"], p99, "ms", None)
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


def beside_a_long_table(scratch: Path) -> Iterator[bool]:
    with long_table.ServerProcess(scratch / "long table") as server:
        table, (early, late) = long_table.player_megabytes(server, [10_000, 100_000])
        yield report("A Player's memory, 100,000 rolls / 10,000", late, early, "MB", 1.5)
        for what, took, late in long_table.upheavals(server, table):
            label = f"Latest tick, {what} ({took:.0f} ms) / a tick"
            yield report(label, late, long_table.TICK_SECONDS * 1000, "ms", 2)


def starting_and_waiting(scratch: Path) -> Iterator[bool]:
    yield report(
        "First screen / importing zmq, msgpack and curses",
        *client.first_screen(scratch / "a"),
        "ms",
        3,
    )
    servers = []
    for where in client.WAITS:
        for size in (SMALL, LARGE):
            percent, server = client.idle_percent(where, size)
            servers.append(server)
            what = f"Idle client, {where}, {size[0]}×{size[1]} / 1% of a core"
            yield report(what, percent, 1, "%", 1)
    yield report("Idle server, the most of those / 1% of a core", max(servers), 1, "%", 1)


def joining_with_proof(scratch: Path) -> Iterator[bool]:
    proved, unproved = joining.milliseconds(scratch / "joining")
    yield report("Joining, with the proof / without", proved, unproved, "ms", None)
    yield report("  the difference / the limit", proved - unproved, PROOF_MS, "ms", 1)


def making_decisions(_: Path) -> Iterator[bool]:
    for label, times in decisions.timed():
        print(f"{label}: {len(times):,} decisions, median {statistics.median(times):.3f} ms")
        yield report("  the longest / the limit", max(times), DECISION_MS, "ms", 1)


PARTS = {
    "busy": busy_tables,
    "single": one_table,
    "many": many_tables,
    "history": with_a_long_history,
    "long": beside_a_long_table,
    "client": starting_and_waiting,
    "join": joining_with_proof,
    "decisions": making_decisions,
}


if __name__ == "__main__":
    sys.exit(measure(PARTS, __doc__))

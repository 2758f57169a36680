"""Measure the server and the client.

The parts `busy` and `single` run boardgame.io under the same load, and need Node.js and npm.
The part `quick` gives the server's main figures in about two minutes, and needs neither.
"""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import client, decisions, floor, guide, history, joining, long_table, moves
from bench.figures import percentile, print_figure, print_ratio, run_parts
from bench.tape import LARGE, SMALL

RUNS = 5  # of each load. The loads take turns, and the median of each figure is printed
CPU = "cpu_us_per_move"

Load = Callable[[Path], moves.Cost]  # takes a new data directory


def _medians(scratch: Path, *loads: Load) -> list[moves.Cost]:
    runs = [
        [load(Path(tempfile.mkdtemp(dir=scratch)) / "data") for load in loads] for _ in range(RUNS)
    ]
    return [
        {key: statistics.median(cost[key] for cost in costs) for key in costs[0]}
        for costs in zip(*runs, strict=True)
    ]


def _compare_with_boardgame_io(scratch: Path, tables: int, rounds: int) -> list[moves.Cost]:
    """The costs of boardgame.io, of DY-73 with thin clients, and of DY-73 with `Player`s."""
    peer = moves.install_peer(scratch)
    return _medians(
        scratch,
        lambda _: moves.peer_cost(peer, tables, rounds),
        lambda data: moves.cost_with_crowd(data, tables, rounds),
        lambda data: moves.cost_with_players(data, tables, rounds),
    )


def main_figures(scratch: Path) -> None:
    """The server by itself with thin clients, for comparing one version with another."""
    busy, single = _medians(
        scratch,
        lambda data: moves.cost_with_crowd(data, tables=100, rounds=9),
        lambda data: moves.cost_with_crowd(data, tables=1, rounds=150),
    )
    for label, cost in (("100 tables", busy), ("One table", single)):
        print_figure(f"{label}: CPU for a move", cost[CPU], "µs")
        print_figure("  latency, median", cost["p50_ms"], "ms")
        print_figure("  latency, 99th percentile", cost["p99_ms"], "ms")
        print_figure("  latency of a game's last move, median", cost["last_move_ms"], "ms")
        print_figure("  memory", cost["rss_mb"], "MB")
    joining_time(Path(tempfile.mkdtemp(dir=scratch)))
    [times] = history.milliseconds(scratch / "empty")
    print_figure("Start-up", times["start-up"], "ms")


def busy_tables(scratch: Path) -> None:
    peer, thin, players = _compare_with_boardgame_io(scratch, tables=100, rounds=9)
    for load, ours in (("thin clients", thin), ("Players", players)):
        print_ratio(f"CPU for a move, {load} / boardgame.io", ours[CPU], peer[CPU], "µs")
        print_ratio("  in ZeroMQ's thread / in all", ours["network_us_per_move"], ours[CPU], "µs")
        print_ratio("  99th percentile / boardgame.io", ours["p99_ms"], peer["p99_ms"], "ms")
    print_ratio("Memory, thin clients / boardgame.io", thin["rss_mb"], peer["rss_mb"], "MB")


def one_table(scratch: Path) -> None:
    peer, thin, players = _compare_with_boardgame_io(scratch, tables=1, rounds=300)
    p99 = peer["p99_ms"]
    for load, ours in (("thin clients", thin), ("Players", players)):
        print_ratio(f"99th percentile, {load} / boardgame.io", ours["p99_ms"], p99, "ms")
        print_ratio("  median / boardgame.io", ours["p50_ms"], peer["p50_ms"], "ms")
        print_ratio("  a game's last move / any move", ours["last_move_ms"], ours["p50_ms"], "ms")
    bare = (
        statistics.median(percentile(floor.to_waiting_room(scratch), 0.99) for _ in range(RUNS))
        * 1000
    )
    print_ratio("99th percentile, server with no game / boardgame.io", bare, p99, "ms")


def many_tables(scratch: Path) -> None:
    few, many = _medians(
        scratch,
        lambda data: moves.cost_with_crowd(data, tables=100, rounds=9),
        lambda data: moves.cost_with_crowd(data, tables=1000, rounds=2),
    )
    print_ratio("CPU for a move, 1,000 tables / 100", many[CPU], few[CPU], "µs")


def with_a_long_history(scratch: Path) -> None:
    short, long = scratch / "short", scratch / "long"
    with history.ServerProcess(long) as server:
        early = history.play_games(server, 0, 10_000)
        history.copy_journal(long, short)
        late = history.play_games(server, 10_000, 100_000)
    print_ratio("Memory, 100,000 games / 10,000", late, early, "MB")
    before, after = history.milliseconds(short, long)
    for what in before:
        print_ratio(f"{what.capitalize()}, 100,000 games / 10,000", after[what], before[what], "ms")


def beside_a_long_table(scratch: Path) -> None:
    with long_table.ServerProcess(scratch / "long table") as server:
        table, (early, late) = long_table.player_megabytes(server, [10_000, 100_000])
        print_ratio("A Player's memory, 100,000 rolls / 10,000", late, early, "MB")
        for what, took, delay in long_table.tick_delays(server, table):
            label = f"Worst tick delay, {what} ({took:.0f} ms) / a tick"
            print_ratio(label, delay, long_table.TICK_SECONDS * 1000, "ms")


def starting_and_waiting(scratch: Path) -> None:
    first_screen, imports = client.first_screen(scratch / "home")
    print_ratio("First screen / importing zmq, msgpack and curses", first_screen, imports, "ms")
    servers = []
    for where in client.WAITS:
        for size in (SMALL, LARGE):
            percent, server = client.idle_percent(where, size)
            servers.append(server)
            print_figure(f"Idle client, {where}, {size[0]}×{size[1]}", percent, "% of a core")
    print_figure("Idle server, the highest in those runs", max(servers), "% of a core")


def joining_time(scratch: Path) -> None:
    proved, unproved = joining.milliseconds(scratch / "joining")
    print_ratio("Joining, with the server's proof / without", proved, unproved, "ms")


def decision_time(scratch: Path) -> None:
    for label, times in decisions.timed():
        _print_times(label, "decisions", times)
    turns = list(decisions.turns_in_a_full_mine(scratch / "mine"))
    _print_times("cheese-mine on a server, with 11 DY-73s", "whole turns", turns)
    small = guide.journal_with(scratch / "small guide", guide.SMALL)
    full = guide.journal_with(scratch / "full guide", guide.NEARLY_FULL)
    _print_times("earthling, with a nearly full Guide", "questions", guide.between_rounds(full))
    for page, (few, many) in guide.page_milliseconds(small, full).items():
        label = f"The Guide's {page} page, {guide.NEARLY_FULL:,} entries / {guide.SMALL:,}"
        print_ratio(label, many, few, "ms")


def _print_times(label: str, what: str, times: list[float]) -> None:
    print(f"{label}: {len(times):,} {what}, median {statistics.median(times):.3f} ms")
    print_figure("  99th percentile", percentile(times, 0.99), "ms")
    print_figure("  the slowest", max(times), "ms")


PARTS = {
    "quick": main_figures,
    "busy": busy_tables,
    "single": one_table,
    "many": many_tables,
    "history": with_a_long_history,
    "long": beside_a_long_table,
    "client": starting_and_waiting,
    "join": joining_time,
    "decisions": decision_time,
}


if __name__ == "__main__":
    run_parts(PARTS, __doc__)

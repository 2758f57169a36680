"""Play many games while the server is killed or the network fails, and then audit the journal.

Run it with the Python of an environment where dy73 is installed. It starts its own servers.
"""

import argparse
import contextlib
import itertools
import json
import random
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from dy73_server.store.journal import Journal
from dy73_server.store.transaction import Transaction
from proxy import UNRELIABLE, Proxy
from soak_party import PartyBots
from soak_party_audit import audit_party, never_seen
from soak_simultaneous import audit_guide, count_missed_choices
from soak_tables import SIMULTANEOUS, TIMEOUT_SECONDS, TURN_BASED, Outcome, Pair, Played, new_play
from tests.harness import ServerProcess, eventually

GAMES_WITH_TURNS = [*TURN_BASED, *SIMULTANEOUS]
ALL_GAMES = [*GAMES_WITH_TURNS, "dice", "snake"]
# How many seconds the server runs before each kill. A restored Snake game counts down for three
# seconds, so some runs must be longer than that.
SHORT_LIFE, LONG_LIFE = (0.0, 0.5), (3.5, 4.5)
LONG_LIFE_CHANCE = 0.1
PARTY_LONG_LIFE_CHANCE = 0.7  # while the party plays Snake, or it would do little else
# The real server, except that no tick takes over a tenth of a second, so Bingo's caller is quick.
SERVER = (
    "-c",
    """
from dy73_server import cli
from dy73_server.tables.clock import Clock
schedule = Clock.schedule
Clock.schedule = lambda clock, seconds, *rest: schedule(clock, seconds and min(seconds, 0.1), *rest)
raise SystemExit(cli.main())
""",
)


def audit(data: Path, outcome: Outcome) -> None:
    """Compare what the players saw with the journal of a server that has stopped."""
    with contextlib.closing(Transaction(str(data / "journal.sqlite3"))) as database:
        journal = Journal(database)
        if (verdict := database.read("PRAGMA integrity_check")) != [("ok",)]:
            outcome.problems.append(f"The integrity check failed: {verdict}")
        games = [*outcome.played, *outcome.party]
        for played in games:
            number = played.records[0]["table"]
            outcome.problems += [
                f"Table {number}: {each}." for each in _differences(journal, played)
            ]
        audit_party(database, outcome)
        audit_guide(database, outcome)
        count_missed_choices(journal, outcome)
        records = [played.records[0] for played in games]
        seats = sum(len(record["seats"]) for record in records if not record["closed"])
        [(counted, kept, running)] = database.read(
            "SELECT (SELECT total(played) FROM standings), (SELECT count(*) FROM finished),"
            " (SELECT count(*) FROM tables)"
        )
    if counted != seats:
        outcome.problems.append(f"The standings count {counted:.0f} results, not {seats}.")
    if (kept, running) != (len(records), 0):
        outcome.problems.append(f"{len(records)} games left {kept} finished and {running} open.")
    if outcome.snake_rewind > 1:
        outcome.problems.append("A Snake game went back by more than a second.")


def _differences(journal: Journal, played: Played) -> Iterator[str]:
    number = played.records[0]["table"]
    stored = journal.finished_table(number)
    if stored is None:
        yield "it is not in the journal"
        return
    table, play = stored.record, new_play(stored)
    steps = play.replay(stored.moves_from(0), stored.length)
    notable = [step for step in steps if step[3] or step[2] != "tick"]
    people = [seat for seat, (_, _, computer, _) in enumerate(table.seats) if not computer]
    by_players = [(seat, action) for _, seat, action in stored.moves_from(0) if seat in people]
    if table.options.get("marking") == "daub":  # DY-73 daubs for whoever is cut off
        if not set(played.acknowledged) <= set(by_players):
            yield "the journal lacks an acknowledged daub"
    elif table.game != "snake" and by_players != played.acknowledged:
        yield "the journal's actions are not the acknowledged ones"
    for record in played.records:
        held = play.seen_by(record.get("mine", ()), [notable, play.game.state(), table.winners])
        shown = [(s["step"], s["seat"], s["action"], s["events"]) for s in record["steps"]]
        if _as_json([shown, record["state"], record["winners"]]) != _as_json(held):
            yield "a player was shown something other than the journal holds"
        yield from (doubt.rstrip(".") for doubt in record["doubts"])


def _as_json(value: Any) -> Any:
    return json.loads(json.dumps(value))


def through_kills(data: Path, kills: int, seed: int, whole_voyage: bool = True) -> Outcome:
    """Keep the party and one table of each game busy, and kill the server at random moments.

    With `whole_voyage`, the kills go on past that number if the party still has something to see.
    """
    outcome, stop, rng = Outcome(), threading.Event(), random.Random(seed)
    with (
        ServerProcess(data, program=SERVER) as server,
        ThreadPoolExecutor(len(ALL_GAMES) + 1) as pool,
    ):
        pairs = [Pair(server.invite, n, seed, outcome) for n in range(len(ALL_GAMES))]
        playing = [
            pool.submit(pair.play, itertools.repeat(game), stop)
            for pair, game in zip(pairs, ALL_GAMES, strict=True)
        ]
        party_bots = PartyBots(server.invite, seed, outcome)
        playing.append(pool.submit(party_bots.play, stop, a_kill_each_leg=whole_voyage))

        def is_enough() -> bool:
            party_is_done = party_bots.has_seen_everything or not whole_voyage
            return outcome.faults["kills"] >= kills and party_is_done

        try:
            while not (is_enough() or any(each.done() for each in playing)):
                _wait_for_load(outcome)
                long = rng.random() < (
                    PARTY_LONG_LIFE_CHANCE if party_bots.game == "snake" else LONG_LIFE_CHANCE
                )
                time.sleep(rng.uniform(*LONG_LIFE if long else SHORT_LIFE))
                server.kill()
                outcome.faults["kills"] += 1
                server.start(SERVER)
        finally:
            stop.set()
        for each in playing:
            each.result()
    audit(data, outcome)
    if whole_voyage:
        outcome.problems += never_seen(outcome)
    outcome.problems += _logged_errors(server)
    return outcome


def _wait_for_load(outcome: Outcome) -> None:
    enough = outcome.moves + 50
    eventually(lambda: outcome.moves >= enough, TIMEOUT_SECONDS)


def through_proxy(
    data: Path, games: int, seed: int, tables: int = 20, party: bool = True
) -> Outcome:
    """Play the games with turns in rotation, over connections that are cut, delayed and stalled."""
    outcome, stop = Outcome(), threading.Event()
    queue = iter([GAMES_WITH_TURNS[n % len(GAMES_WITH_TURNS)] for n in range(games)])
    with (
        ServerProcess(data, program=SERVER) as server,
        Proxy(server.invite, UNRELIABLE, seed) as proxy,
    ):

        def play(number: int) -> None:
            Pair(proxy.invite, number, seed, outcome).play(queue, threading.Event())

        with ThreadPoolExecutor(tables + 1) as pool:
            party_bots = (
                pool.submit(PartyBots(proxy.invite, seed, outcome).play, stop) if party else None
            )
            try:
                list(pool.map(play, range(tables)))
            finally:
                stop.set()
            if party_bots:
                party_bots.result()
        outcome.faults = proxy.faults
    audit(data, outcome)
    outcome.problems += _logged_errors(server)
    return outcome


def _logged_errors(server: ServerProcess) -> list[str]:
    lines = server.log.read_text(errors="replace").splitlines()
    return [line for line in lines if "fault" in line or "cannot be" in line]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="times to kill the server")
    parser.add_argument("--games", type=int, default=200, help="games to play through the proxy")
    parser.add_argument("--seed", type=int, default=1, help="for the random faults and moves")
    parser.add_argument(
        "--short", action="store_true", help="stop after the kills, even if the party is not home"
    )
    arguments = parser.parse_args()
    runs: dict[str, tuple[Callable[[Path, int, int], Outcome], int]] = {
        "kills": (partial(through_kills, whole_voyage=not arguments.short), arguments.kills),
        "proxy": (through_proxy, arguments.games),
    }
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        for name, (run, count) in runs.items():
            if count:
                began = time.monotonic()
                outcome = run(Path(folder, name), count, arguments.seed)
                print(f"{outcome}\nTook {time.monotonic() - began:.0f} s\n", flush=True)
                passed &= not outcome.problems
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

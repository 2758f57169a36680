"""Plays many games while the server is killed, or the network fails, then audits the journal.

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
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from dy73.record import GameRecord
from dy73.seal import mixed_seed
from dy73_client import Player, Refused, View
from dy73_server.games.catalogue import rules_of
from dy73_server.games.play import Play
from dy73_server.store.journal import Journal
from dy73_server.store.transaction import Transaction
from proxy import STORM, Proxy
from tests.harness import ServerProcess, eventually

TURN_BASED = ["high-die", "doubles", "best-of-five", "cheese-galaxy", "bingo"]
ALL_GAMES = [*TURN_BASED, "dice", "snake"]
PATIENCE = 60.0
DICE_ROLLS = 40  # then the dice table is closed
SNAKE_SECONDS = 20.0  # then a Snake game that is still going is closed
SNAKE_TICK = 0.05
# A restored Snake game counts down for three seconds, so some lives must be longer than that.
SHORT_LIFE, LONG_LIFE, LONG_LIVES = (0.0, 0.5), (3.5, 4.5), 0.1


@dataclass
class Played:
    """One game as its players knew it."""

    acknowledged: list[tuple[int, str]]  # seat and action, in order
    records: list[GameRecord]


@dataclass
class Outcome:
    played: list[Played] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    mishaps: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    snake_setback: float = 0.0  # the most seconds by which a Snake game went back

    def __str__(self) -> str:
        games = Counter(each.records[0]["game"] for each in self.played)
        return "\n".join(
            [
                f"Mishaps: {dict(sorted(self.mishaps.items()))}",
                f"Games: {len(self.played):,} {dict(sorted(games.items()))}",
                f"Acknowledged actions: {self.moves:,}",
                f"Longest Snake setback: {self.snake_setback:.2f} s",
                f"Problems: {len(self.problems)}",
                *self.problems[:20],
            ]
        )


class Company:
    """Two players who play one game after another, sometimes with DY-73."""

    def __init__(self, invite: str, number: int, seed: int, outcome: Outcome) -> None:
        self._luck = random.Random(f"{seed} {number}")
        self._outcome = outcome
        self._players = [self._connect(invite, f"{name} {number}") for name in ("Ada", "Bo")]

    def _connect(self, invite: str, name: str) -> Player:
        last: View | None = None
        outcome = self._outcome

        def observe(view: View | None) -> None:
            nonlocal last
            if view and last and view.table == last.table:
                if view.seq < last.seq:
                    outcome.problems.append(f"Table {view.table}: seq went back.")
                if view.step < last.step and view.game != "snake":
                    outcome.problems.append(f"Table {view.table}: a step was taken back.")
                setback = (last.step - view.step) * SNAKE_TICK
                outcome.snake_setback = max(outcome.snake_setback, setback)
            last = view

        return Player(invite, name, patience=PATIENCE, on_news=observe)

    def play(self, games: Iterator[str], stop: threading.Event) -> None:
        with self._players[0], self._players[1]:
            for game in games:
                self._outcome.played.append(self._play(game, stop))
                if stop.is_set():
                    return

    def _play(self, game: str, stop: threading.Event) -> Played:
        ada, bo = self._players
        players = [ada] if game == "snake" else [ada, bo]
        options = {"mode": "arena", "speed": "fast"} if game == "snake" else {}
        last = ada.view
        if last and last.game == game and self._luck.random() < 0.5:
            for player in players:
                player.rematch()
            table = ada.wait(lambda v: v.table != last.table and v.started, PATIENCE).table
        else:
            table = ada.open(game, turn_seconds=0, **options)
            for other in players[1:]:
                other.join(table)
            if game == "snake" or self._luck.random() < 0.3:
                ada.add_computer()
            ada.start()
        acknowledged = self._steer(stop) if game == "snake" else self._take_turns(table)
        with contextlib.suppress(Refused):  # most games have ended by themselves
            ada.close_table(table)
        for player in players:
            player.wait(lambda view: view.over, PATIENCE)
        return Played(acknowledged, [player.record() for player in players])

    def _take_turns(self, table: int) -> list[tuple[int, str]]:
        acknowledged: list[tuple[int, str]] = []
        step = 1

        def caught_up(view: View) -> bool:
            return view.table == table and view.step >= step

        while True:
            views = [player.wait(caught_up, PATIENCE) for player in self._players]
            step = max(view.step for view in views)
            if any(view.step < step for view in views):
                continue
            able = [seat for seat, view in enumerate(views) if view.actions]
            game = views[0].game
            if not able or (game == "dice" and len(acknowledged) == DICE_ROLLS):
                return acknowledged
            seat = self._luck.choice(able)
            fixed = {"bingo": "draw", "dice": f"roll 4d6kh3 # {len(acknowledged)}"}
            action = fixed.get(game) or self._luck.choice(views[seat].actions)
            self._players[seat].act(action)
            acknowledged.append((seat, action))
            self._outcome.moves += 1
            step += 1

    def _steer(self, stop: threading.Event) -> list[tuple[int, str]]:
        """A key may rightly be no move, so a turn counts once the view shows it."""
        ada, until = self._players[0], time.monotonic() + SNAKE_SECONDS
        for heading in itertools.cycle(["up", "right", "down", "left"]):
            with contextlib.suppress(Refused):  # dead, or the game is over
                ada.act(heading)
                self._outcome.moves += 1
            over = ada.wait(lambda view: True).over
            if over or stop.wait(0.15) or time.monotonic() > until:
                break
        return []


def audit(data: Path, outcome: Outcome) -> None:
    """Hold what the players knew against the journal of a server that has stopped."""
    with contextlib.closing(Transaction(str(data / "journal.sqlite3"))) as database:
        journal = Journal(database)
        if (verdict := database.read("PRAGMA integrity_check")) != [("ok",)]:
            outcome.problems.append(f"The integrity check failed: {verdict}")
        for played in outcome.played:
            number = played.records[0]["table"]
            outcome.problems += [
                f"Table {number}: {each}." for each in _differences(journal, played)
            ]
        records = [played.records[0] for played in outcome.played]
        seats = sum(len(record["seats"]) for record in records if not record["closed"])
        [(counted, kept, running)] = database.read(
            "SELECT (SELECT total(played) FROM standings), (SELECT count(*) FROM finished),"
            " (SELECT count(*) FROM tables)"
        )
    if counted != seats:
        outcome.problems.append(f"The standings count {counted:.0f} results, not {seats}.")
    if (kept, running) != (len(records), 0):
        outcome.problems.append(f"{len(records)} games left {kept} finished and {running} open.")
    if outcome.snake_setback > 1:
        outcome.problems.append("A Snake game went back by more than a second.")


def _differences(journal: Journal, played: Played) -> Iterator[str]:
    number = played.records[0]["table"]
    stored = journal.finished_table(number)
    if stored is None:
        yield "it is not in the journal"
        return
    table = stored.record
    seed = mixed_seed(table.pledges, table.repeatable)
    play = Play(rules_of(table.game, table.rules), len(table.seats), table.options, seed)
    steps = play.replay(stored.moves_from(0), stored.length)
    notable = [step for step in steps if step[3] or step[2] != "tick"]
    by_players = [(seat, action) for _, seat, action, _ in notable if seat in (0, 1)]
    if table.game != "snake" and by_players != played.acknowledged:
        yield "the journal's actions are not the acknowledged ones"
    journalled = _as_json([notable, play.game.state(), table.winners])
    for record in played.records:
        shown = [(s["step"], s["seat"], s["action"], s["events"]) for s in record["steps"]]
        if _as_json([shown, record["state"], record["winners"]]) != journalled:
            yield "a player was shown something other than the journal holds"
        yield from (doubt.rstrip(".") for doubt in record["doubts"])


def _as_json(value: Any) -> Any:
    return json.loads(json.dumps(value))


def through_kills(data: Path, kills: int, seed: int) -> Outcome:
    """One table of every game stays busy while the server is killed at random moments."""
    outcome, stop, luck = Outcome(), threading.Event(), random.Random(seed)
    with ServerProcess(data) as server, ThreadPoolExecutor(len(ALL_GAMES)) as pool:
        companies = [Company(server.invite, n, seed, outcome) for n in range(len(ALL_GAMES))]
        playing = [
            pool.submit(company.play, itertools.repeat(game), stop)
            for company, game in zip(companies, ALL_GAMES, strict=True)
        ]
        try:
            while outcome.mishaps["kills"] < kills and not any(each.done() for each in playing):
                _wait_for_load(outcome)
                time.sleep(luck.uniform(*(LONG_LIFE if luck.random() < LONG_LIVES else SHORT_LIFE)))
                server.kill()
                outcome.mishaps["kills"] += 1
                server.start()
        finally:
            stop.set()
        for each in playing:
            each.result()
    audit(data, outcome)
    outcome.problems += _faults(server)
    return outcome


def _wait_for_load(outcome: Outcome) -> None:
    enough = outcome.moves + 50
    eventually(lambda: outcome.moves >= enough, PATIENCE)


def through_proxy(data: Path, games: int, seed: int, tables: int = 20) -> Outcome:
    """The turn-based games in rotation, over connections that are cut, delayed and stalled."""
    outcome = Outcome()
    queue = iter([TURN_BASED[n % len(TURN_BASED)] for n in range(games)])
    with ServerProcess(data) as server, Proxy(server.invite, STORM, seed) as proxy:

        def play(number: int) -> None:
            Company(proxy.invite, number, seed, outcome).play(queue, threading.Event())

        with ThreadPoolExecutor(tables) as pool:
            list(pool.map(play, range(tables)))
        outcome.mishaps = proxy.mishaps
    audit(data, outcome)
    outcome.problems += _faults(server)
    return outcome


def _faults(server: ServerProcess) -> list[str]:
    lines = server.log.read_text(errors="replace").splitlines()
    return [line for line in lines if "fault" in line or "cannot be" in line]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="times to kill the server")
    parser.add_argument("--games", type=int, default=200, help="games to play through the proxy")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    sound = True
    with tempfile.TemporaryDirectory() as folder:
        for run, count in ((through_kills, arguments.kills), (through_proxy, arguments.games)):
            if count:
                began = time.monotonic()
                outcome = run(Path(folder, run.__name__), count, arguments.seed)
                print(f"{outcome}\nTook {time.monotonic() - began:.0f} s\n", flush=True)
                sound &= not outcome.problems
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())

"""The soak's players at ordinary tables, and the records that the audit checks."""

import contextlib
import itertools
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from dy73.commit_reveal import mixed_seed
from dy73.games.catalogue import newest, rules_of
from dy73.games.play import Play
from dy73.party import CrownCount, PartyListing, Recap
from dy73.record import GameRecord
from dy73_client import Player, Refused, View
from dy73_server.store.journal import StoredTable

TURN_BASED = ["high-die", "doubles", "best-of-five", "cheese-galaxy", "bingo", "liars-dice"]
SIMULTANEOUS = ["cheese-mine", "earthling"]
TIMEOUT_SECONDS = 60.0
DICE_ROLLS = 40  # then the dice table is closed
SNAKE_SECONDS = 20.0  # then a Snake game that is still going is closed
SNAKE_TICK = 0.05
# Every pair of braces gets a number, so that most answers are unlike any other.
ANSWERS = ["pass", "answer soup", "answer S o u p", *["answer idea {}", "answer 李雷 🧀 {}."] * 3]


@dataclass
class Played:
    """One game, as its players saw it."""

    acknowledged: list[tuple[int, str]]  # seat and action, in order
    records: list[GameRecord]


@dataclass
class PartyGame(Played):
    table: int
    voted_for: str
    voters: list[str]  # each should get a seat, or else the average points
    late: list[str]  # who joined the party after the start
    roles: dict[str, str | None]  # by name, just before the start
    backings: dict[str, str]  # whom each backer was acknowledged to have backed
    placings: list[int]
    news: dict[str, PartyListing | None]  # what each member had been told at the end
    # What the server answered when it was asked, just after the game.
    listing: PartyListing
    crowns: list[CrownCount]
    recap: Recap | None
    kills: int  # since the end of the game before
    backings_before_a_kill: int


@dataclass
class Outcome:
    """Everything that one run of the soak has recorded."""

    played: list[Played] = field(default_factory=list)
    party: list[PartyGame] = field(default_factory=list)
    sights: Counter[str] = field(default_factory=Counter)  # what the party's audit came across
    party_lag: float = 0.0  # the most seconds that a member reached a table after the first
    arrivals: dict[tuple[int, str], float] = field(default_factory=dict)  # by table and name
    problems: list[str] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    new_tokens: Counter[str] = field(default_factory=Counter)  # how often a member returned on one
    moves: int = 0
    secret_turns: int = 0  # turns that everyone took at once
    missed_choices: int = 0  # how often one of those ended without a player, who was cut off
    guide_summary: str = "none"
    snake_rewind: float = 0.0  # the most seconds that a Snake game lost in a crash

    def __str__(self) -> str:
        games = Counter(each.records[0]["game"] for each in self.played)
        return "\n".join(
            [
                f"Faults: {dict(sorted(self.faults.items()))}",
                f"Games: {len(self.played):,} {dict(sorted(games.items()))}",
                f"Party: longest lag {self.party_lag:.2f} s",
                *(f"{count:8,} {sight}" for sight, count in sorted(self.sights.items())),
                f"Members who came back on a new token: {dict(self.new_tokens)}",
                f"Acknowledged actions: {self.moves:,}",
                f"Secret turns: {self.secret_turns:,}, in which players who were cut off missed"
                f" {self.missed_choices:,} choices",
                f"Guide: {self.guide_summary}",
                f"Longest Snake rewind: {self.snake_rewind:.2f} s",
                f"Problems: {len(self.problems)}",
                *self.problems[:20],
            ]
        )


def new_play(stored: StoredTable) -> Play:
    """Return a stored game as it was before its first step."""
    table = stored.record
    seed = mixed_seed(table.pledges, table.repeatable)
    return Play(rules_of(table.game, table.rules), len(table.seats), table.options, seed)


def connect(invite: str, name: str, outcome: Outcome) -> Player:
    """Make a `Player` that records when it reaches each table, and any view that goes backwards."""
    last: View | None = None

    def observe(view: View | None) -> None:
        nonlocal last
        if view and last and view.table == last.table:
            if view.seq < last.seq:
                outcome.problems.append(f"Table {view.table}: seq went back.")
            if view.step < last.step and view.game != "snake":
                outcome.problems.append(f"Table {view.table}: a step was taken back.")
            rewind = (last.step - view.step) * SNAKE_TICK
            outcome.snake_rewind = max(outcome.snake_rewind, rewind)
        if view:
            outcome.arrivals.setdefault((view.table, name), time.monotonic())
        last = view

    return Player(invite, name, patience=TIMEOUT_SECONDS, on_news=observe)


def take_turns(
    players: list[Player],
    table: int,
    rng: random.Random,
    outcome: Outcome,
    answers: Sequence[str] = ANSWERS,
    before_each_move: Callable[[], None] = lambda: None,
) -> list[tuple[int, str]]:
    """Play a game of turns to its end. Returns the seat and action of each acknowledged move."""
    acknowledged: list[tuple[int, str]] = []
    step = 1

    def caught_up(view: View) -> bool:
        return view.table == table and (view.step >= step or view.over)

    while True:
        views = [player.wait(caught_up, TIMEOUT_SECONDS) for player in players]
        step = max(view.step for view in views)
        if any(view.step < step for view in views):
            continue
        can_act = [each for each in zip(players, views, strict=True) if each[1].actions]
        game = views[0].game
        if any(view.over for view in views) or (game == "dice" and len(acknowledged) == DICE_ROLLS):
            return acknowledged
        if not can_act:  # DY-73 is still thinking
            step += 1
            continue
        before_each_move()
        player, view = rng.choice(can_act)
        fixed = {"bingo": "draw", "dice": f"roll 4d6kh3 # {len(acknowledged)}"}
        action = fixed.get(game) or rng.choice(view.actions)
        if "answer" in view.actions:
            action = rng.choice(answers).format(f"{table}-{step}")
        try:
            player.act(action, seen=view if game in SIMULTANEOUS else None)
        except Refused:
            if game in SIMULTANEOUS and _turn_has_ended(player, view):
                continue  # it did not wait for this player, who was cut off
            raise
        acknowledged.append((view.mine[0], action))
        outcome.moves += 1
        step += 1


def _turn_has_ended(player: Player, seen: View) -> bool:
    """Whether the table has moved on. Nobody else chooses meanwhile, so only its turn can have."""
    return player.wait(bool).step > seen.step


class Pair:
    """Two players who play one game after another, sometimes with DY-73."""

    def __init__(self, invite: str, number: int, seed: int, outcome: Outcome) -> None:
        self._rng = random.Random(f"{seed} {number}")
        self._outcome = outcome
        self._players = [connect(invite, f"{name} {number}", outcome) for name in ("Ada", "Bo")]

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
        if last and last.game == game and self._rng.random() < 0.5:
            for player in players:
                player.rematch()
            table = ada.wait(lambda v: v.table != last.table and v.started, TIMEOUT_SECONDS).table
        else:
            table = ada.open(game, turn_seconds=0, **options)
            for other in players[1:]:
                other.join(table)
            seats_computer = not newest()[game].outline.people_only
            if game == "snake" or (seats_computer and self._rng.random() < 0.3):
                ada.add_computer()
            ada.start()
        if game == "snake":
            acknowledged = self._steer(stop)
        else:
            acknowledged = take_turns(players, table, self._rng, self._outcome)
        with contextlib.suppress(Refused):  # most games have ended by themselves
            ada.close_table(table)
        for player in players:
            player.wait(lambda view: view.over, TIMEOUT_SECONDS)
        return Played(acknowledged, [player.record() for player in players])

    def _steer(self, stop: threading.Event) -> list[tuple[int, str]]:
        """Steer in circles. The keys are not audited, because a key does not always make a move."""
        ada, until = self._players[0], time.monotonic() + SNAKE_SECONDS
        for heading in itertools.cycle(["up", "right", "down", "left"]):
            with contextlib.suppress(Refused):  # dead, or the game is over
                ada.act(heading)
                self._outcome.moves += 1
            over = ada.wait(lambda view: True).over
            if over or stop.wait(0.15) or time.monotonic() > until:
                break
        return []

"""The soak's party of six, and an audit that recomputes its score from the stored games."""

import contextlib
import random
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from dy73.games.catalogue import rules_of
from dy73.party import PartyListing, PodiumStep
from dy73_client import Player, Refused, View
from dy73_server.store.journal import LAST_ID, Journal, StoredTable
from dy73_server.store.party_store import PartyStore
from dy73_server.store.transaction import Transaction
from soak_tables import (
    SIMULTANEOUS,
    TIMEOUT_SECONDS,
    TURN_BASED,
    Outcome,
    PartyGame,
    connect,
    new_play,
    take_turns,
)
from tests.harness import eventually

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Fay")
# Half are short ones, so that kills fall between games too.
GAMES = [*TURN_BASED, *SIMULTANEOUS, *["high-die"] * 9]
OPENING_GAMES = ["high-die", *SIMULTANEOUS]  # so that even the shortest run has them
GAMES_IN_A_LEG = 5
SNAKE_EVERY = 30  # games
NEW_TOKEN_CHANCE = 0.12  # that a member changes token before a game, and again during it
LONGEST_LAG = 10.0  # seconds between the first and the last member reaching a table


class PartyBots:
    """Six members who vote and play without a break.

    Sometimes one sits out, or leaves and comes back late, or changes to a new token.
    """

    def __init__(self, invite: str, seed: int, outcome: Outcome) -> None:
        self._rng = random.Random(f"{seed} party")
        self._invite, self._outcome = invite, outcome
        self._members = [connect(invite, name, outcome) for name in NAMES]
        self.game = ""

    def play(self, stop: threading.Event) -> None:
        games = self._outcome.party
        try:
            for member in self._members:
                member.join_party()
            self._members[0].add_computer()  # for whenever a seat is free
            while len(games) < GAMES_IN_A_LEG or not stop.is_set():
                self.game = self._choose_game(len(games))
                games.append(self._play(self.game, games[-1].table if games else 0))
        except TimeoutError:
            where = {member.name: member.view and member.view.table for member in self._members}
            self._outcome.problems.append(f"The party is stranded in {self.game}, at: {where}.")
        finally:
            for member in self._members:
                member.close()

    def _choose_game(self, played: int) -> str:
        if played < len(OPENING_GAMES):
            return OPENING_GAMES[played]
        return "snake" if played % SNAKE_EVERY == SNAKE_EVERY - 1 else self._rng.choice(GAMES)

    def _play(self, game: str, last: int) -> PartyGame:
        if self._rng.random() < NEW_TOKEN_CHANCE:
            self._change_token(self._rng.choice(self._members))
        voters, late = self._gather(may_be_late=game != "snake")
        for member in voters:
            member.vote(game, turn_seconds=0, **{"speed": "fast"} if game == "snake" else {})
        table = voters[0].wait(lambda view: view.table > last, TIMEOUT_SECONDS).table
        for member in late:
            member.join_party()

        def everyone_sees(stage: str) -> list[View]:
            def there(view: View) -> bool:
                return view.table == table and view.stage in (stage, "over")

            return [member.wait(there, TIMEOUT_SECONDS) for member in self._members]

        views = zip(self._members, everyone_sees("playing"), strict=True)
        seated = [member for member, view in views if view.mine]
        # Not where DY-73 would move for the member, or the new device would lack their secrets.
        if game not in ("snake", "bingo", "liars-dice") and self._rng.random() < NEW_TOKEN_CHANCE:
            seated[0] = self._change_token_while_seated(seated[0], friend=seated[1])
        # Snakes that nobody steers soon meet a wall.
        moves = [] if game == "snake" else take_turns(seated, table, self._rng, self._outcome)
        placings = everyone_sees("over")[0].placings
        return PartyGame(
            moves,
            [member.record() for member in seated],
            table,
            [member.name for member in voters],
            [member.name for member in late],
            placings,
            {member.name: member.party_news for member in self._members},
        )

    def _change_token(self, old: Player) -> Player:
        """Quit, and come back under the same name with a new token."""
        name, friend = old.name, next(member for member in self._members if member is not old)
        old.players()  # so that it is connected, and says goodbye
        old.close()
        eventually(lambda: all(each["name"] != name for each in friend.players()), TIMEOUT_SECONDS)
        new = self._members[self._members.index(old)] = connect(self._invite, name, self._outcome)
        new.join_party()
        if new.name != name:
            self._outcome.problems.append(f"{name} came back as {new.name}.")
        self._outcome.new_tokens["in all"] += 1
        return new

    def _change_token_while_seated(self, old: Player, friend: Player) -> Player:
        new = self._change_token(old)

        def has_the_seat() -> bool:
            if friend.seat_requests:
                with contextlib.suppress(Refused):  # after a restart, the asker may not be back yet
                    friend.give_seat(new.name)
            return bool(new.view and new.view.mine)

        eventually(has_the_seat, TIMEOUT_SECONDS)
        self._outcome.new_tokens["with a seat"] += 1
        return new

    def _gather(self, may_be_late: bool) -> tuple[list[Player], list[Player]]:
        """Choose who takes part in the next game. Returns the voters and the latecomers."""
        for member in self._members:
            listed = (member.party_news or member.party())["members"]
            if any(each["name"] == member.name and each["presence"] == "out" for each in listed):
                member.sit_out(False)
        voters, chance = self._rng.sample(self._members, len(NAMES)), self._rng.random()
        if chance < 0.15:
            voters.pop().sit_out()
        elif chance < 0.3 and may_be_late:
            voters[-1].leave_party()
            return voters[:-1], voters[-1:]
        return voters, []


@dataclass
class Score:
    """The party's score. Zero points are left out, so members with none do not affect equality."""

    points: Counter[str] = field(default_factory=Counter)
    played: int = 0
    legs: int = 0
    podium: Counter[str] = field(default_factory=Counter)

    def count(self, places: dict[str, int], voters: list[str]) -> int:
        """Add one game's points, and return how many it gave in all."""
        self.played += 1
        multiplier = 2 if self.played == GAMES_IN_A_LEG else 1
        gained = {
            name: multiplier * sum(other > place for other in places.values())
            for name, place in places.items()
        }
        mean = sum(gained.values()) // len(gained)
        gained |= {name: mean for name in voters if name not in places}
        self.points += gained
        if self.played == GAMES_IN_A_LEG:
            self.podium, self.points = self.points, Counter()
            self.played, self.legs = 0, self.legs + 1
        return sum(gained.values())


def audit_party(database: Transaction, outcome: Outcome) -> None:
    journal, problems = Journal(database), outcome.problems
    finished = journal.finished_before(None, LAST_ID)
    tables = sorted(number for number, _, record in finished if record.party)
    if tables != [game.table for game in outcome.party]:
        problems.append("The party's tables in the journal are not those that it played.")
    score, points, lag = Score(), 0, 0.0
    for game in outcome.party:
        if (stored := journal.finished_table(game.table)) is None:
            continue
        facts, places = stored.record.party, _places(stored)
        found = list(_seat_problems(game, stored, places))
        if not facts or (facts["leg"], facts["game"]) != (score.legs + 1, score.played + 1):
            found.append(f"it is not game {score.played + 1} of leg {score.legs + 1}")
        points += score.count(places, game.voters)
        for name, news in game.news.items():
            if (told := news and _score_in(news)) != score:
                found.append(f"{name} was told {told}, not {score}")
        came = {name: outcome.arrivals.get((game.table, name)) for name in NAMES}
        found += [f"{name} never came" for name, when in came.items() if when is None]
        times = [when for name, when in came.items() if when and name not in game.late]
        lag = max(lag, behind := max(times) - min(times))
        if behind > LONGEST_LAG:
            found.append(f"someone was {behind:.0f} s behind")
        problems += [f"Table {game.table}: {each}." for each in found]
    if record := PartyStore(database).load():
        kept = +Counter({member.name: member.points for member in record.members})
        if Score(kept, len(record.played), record.legs, _points(record.podium)) != score:
            problems.append(f"The party's record does not hold {score}.")
    elif outcome.party:
        problems.append("The party's record is not in the journal.")
    if games := outcome.party:
        late = sum(bool(game.late) for game in games)
        out = sum(len(game.voters) + len(game.late) < len(NAMES) for game in games)
        outcome.party_summary = (
            f"{len(games):,} games, {score.legs:,} legs, {points:,} points; {late} with a"
            f" latecomer, {out} with someone sitting out; longest lag {lag:.2f} s"
        )


def _places(stored: StoredTable) -> dict[str, int]:
    table, play = stored.record, new_play(stored)
    for _ in play.replay(stored.moves_from(0), stored.length):
        pass
    results = {name: play.game.result(seat) for seat, (name, *_) in enumerate(table.seats)}
    return {name: 1 + sum(r > own for r in results.values()) for name, own in results.items()}


def _seat_problems(game: PartyGame, stored: StoredTable, places: dict[str, int]) -> Iterator[str]:
    table = stored.record
    if table.closed:
        yield f"it was closed ({table.closed})"
    if list(places.values()) != game.placings:
        yield "its placings are not those of its replay"
    most = rules_of(table.game, table.rules).outline.seat_range(table.options)[1]
    people = places.keys() & NAMES
    if len(people) != min(most, len(game.voters)) or not people.issubset(game.voters):
        yield f"it seated {sorted(people)}, where {sorted(game.voters)} had voted"


def _score_in(news: PartyListing) -> Score:
    points = +Counter({member["name"]: member["points"] for member in news["members"]})
    return Score(points, news["played"], news["legs"], _points(news["podium"]))


def _points(podium: list[PodiumStep] | None) -> Counter[str]:
    """The podium's points by name. A podium in the wrong order gets a value that matches none."""
    steps = podium or []
    if steps != sorted(steps, key=lambda step: -step["points"]):
        return Counter({"out of order": 1})
    return +Counter({step["name"]: step["points"] for step in steps})

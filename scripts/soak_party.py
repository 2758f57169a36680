"""The soak's party of six, which plays its way home and records what it is told."""

import contextlib
import random
import threading

from dy73.party import LEG_GAMES, VOYAGE_STEPS, PartyListing
from dy73.text import COMPUTER_NAME
from dy73_client import Player, Refused, View
from soak_tables import (
    ANSWERS,
    SIMULTANEOUS,
    TIMEOUT_SECONDS,
    TURN_BASED,
    Outcome,
    PartyGame,
    connect,
    take_turns,
)
from tests.harness import eventually

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Fay")
# Half are short ones, so that kills fall between games too.
GAMES = [*TURN_BASED, *SIMULTANEOUS, *["high-die"] * 9]
# Even the shortest run has secret turns, players who are out, watchers, and work on an errand.
OPENING_GAMES = [*SIMULTANEOUS, "liars-dice", "cheese-galaxy", "high-die"]
CLOCKED_GAMES = ("snake", "bingo")  # these end whether or not anyone plays
SNAKE_EVERY = 30  # games
ERRAND_CHANCE = 0.8  # that the next game is one that counts towards an unfinished errand
NEW_TOKEN_CHANCE = 0.12  # that a member changes token before a game, and again during it
LEGS_AT_HOME = 2  # in a whole voyage
MOST_LEGS = 60  # a voyage that is not over by then has stalled


class PartyBots:
    """Six members who vote and play without a break, and back a winner whenever they may.

    Sometimes one sits out, or leaves and comes back late, or changes to a new token.
    """

    def __init__(self, invite: str, seed: int, outcome: Outcome) -> None:
        self._rng = random.Random(f"{seed} party")
        self._invite, self._outcome = invite, outcome
        self._members = [connect(invite, name, outcome) for name in NAMES]
        self._backings: dict[str, tuple[str, int]] = {}  # whom, and after how many kills
        self._kills_counted = 0  # those up to the end of the latest game
        self.game = ""

    @property
    def has_seen_everything(self) -> bool:
        """Whether the party has played on after the ending, and has had a level leg."""
        at_home = [game for game in self._outcome.party if game.listing["steps"] == VOYAGE_STEPS]
        return len(at_home) > LEGS_AT_HOME * LEG_GAMES and self._has_had_a_level_leg

    @property
    def _has_had_a_level_leg(self) -> bool:
        return any(game.listing["decider"] for game in self._outcome.party)

    def play(self, stop: threading.Event, a_kill_each_leg: bool = False) -> None:
        games = self._outcome.party
        try:
            for member in self._members:
                member.join_party()
            self._members[0].add_computer()  # for whenever a seat is free
            while len(games) < LEG_GAMES or not stop.is_set():
                listing = games[-1].listing if games else self._members[0].party()
                if listing["legs"] >= MOST_LEGS and not self.has_seen_everything:
                    self._outcome.problems.append(f"The party is stuck at {listing['errand']}.")
                    return
                if a_kill_each_leg and listing["played"] == LEG_GAMES - 1:
                    self._wait_for_a_kill_in_this_leg(stop)
                games.append(self._play(listing, games[-1].table if games else 0))
        except TimeoutError:
            where = {member.name: member.view and member.view.table for member in self._members}
            self._outcome.problems.append(f"The party is stranded in {self.game}, at: {where}.")
        finally:
            for member in self._members:
                member.close()

    @property
    def _kills(self) -> int:
        return self._outcome.faults["kills"]

    def _wait_for_a_kill_in_this_leg(self, stop: threading.Event) -> None:
        if not any(game.kills for game in self._outcome.party[1 - LEG_GAMES :]):
            eventually(lambda: self._kills > self._kills_counted or stop.is_set(), TIMEOUT_SECONDS)

    def _choose_game(self, listing: PartyListing) -> str:
        played, errand = len(self._outcome.party), listing["errand"]
        if played < len(OPENING_GAMES):
            return OPENING_GAMES[played]
        if played % SNAKE_EVERY == SNAKE_EVERY - 1:
            return "snake"
        if errand and errand["done"] < errand["needed"] and self._rng.random() < ERRAND_CHANCE:
            # Snakes that nobody steers get little done.
            return self._rng.choice([game for game in errand["games"] if game != "snake"])
        return self._rng.choice(GAMES)

    def _play(self, before: PartyListing, last: int) -> PartyGame:
        # If chance has given no level leg on the way, five games of silence make one.
        keeps_level = before["steps"] == VOYAGE_STEPS and not self._has_had_a_level_leg
        self.game = choice = "earthling" if keeps_level else self._choose_game(before)
        if self._rng.random() < NEW_TOKEN_CHANCE:
            self._change_token(self._rng.choice(self._members))
        computer_picks = _roles(before).get(COMPUTER_NAME) == "picks"
        voters, late = self._gather(may_be_late=not (choice in CLOCKED_GAMES or computer_picks))
        options = {"turn_seconds": 0} | ({"speed": "fast"} if choice == "snake" else {})
        for member in voters[:-1]:
            member.vote(choice, **options)
        roles = _roles(voters[-1].party())
        voters[-1].vote(choice, **options)
        first_view = voters[0].wait(lambda view: view.table > last, TIMEOUT_SECONDS)
        table, self.game = first_view.table, first_view.game
        for member in late:
            member.join_party()

        seated, moves = self._play_out(table, silently=keeps_level and self.game == choice)
        placings = self._everyone_sees(table, "over")[0].placings
        news = {member.name: member.party_news for member in self._members}
        kills_before, self._kills_counted = self._kills_counted, self._kills
        asker = self._members[0]
        return PartyGame(
            moves,
            [member.record() for member in seated],
            table=table,
            voted_for=choice,
            voters=[member.name for member in voters],
            late=[member.name for member in late],
            roles=roles,
            backings={backer: backed for backer, (backed, _) in self._backings.items()},
            placings=placings,
            news=news,
            listing=asker.party(),
            crowns=asker.crowns(),
            recap=asker.recap(),
            kills=self._kills_counted - kills_before,
            backings_before_a_kill=sum(
                kills < self._kills_counted for _, kills in self._backings.values()
            ),
        )

    def _everyone_sees(self, table: int, stage: str) -> list[View]:
        def there(view: View) -> bool:
            return view.table == table and view.stage in (stage, "over")

        return [member.wait(there, TIMEOUT_SECONDS) for member in self._members]

    def _play_out(self, table: int, silently: bool) -> tuple[list[Player], list[tuple[int, str]]]:
        """Play the game to its end. Return who had a seat, and their acknowledged moves."""
        views = zip(self._members, self._everyone_sees(table, "playing"), strict=True)
        seated = [member for member, view in views if view.mine]
        self._backings = {}
        if self.game in CLOCKED_GAMES:
            return seated, self._follow_the_clock(seated)
        # Not where DY-73 could move for the member, or the new device would lack their secrets.
        is_safe = self.game != "liars-dice" and not seated[0].wait(bool).options["turn_seconds"]
        if is_safe and self._rng.random() < NEW_TOKEN_CHANCE:
            seated[0] = self._change_token_while_seated(seated[0], friend=seated[1])
        answers = ["pass"] if silently else ANSWERS
        return seated, take_turns(seated, table, self._rng, self._outcome, answers, self._back)

    def _follow_the_clock(self, seated: list[Player]) -> list[tuple[int, str]]:
        """Daub and claim in Bingo, and return the daubs. Snakes that nobody steers meet a wall."""
        daubs = []
        while not (latest := seated[0].wait(bool)).over:
            self._back()
            for player in seated if self.game == "bingo" else ():
                view = player.wait(bool)
                for action in _bingo_moves(view):
                    with contextlib.suppress(Refused):  # a claim was too late, or the game is over
                        player.act(action)
                        self._outcome.moves += 1
                        if action != "claim":
                            daubs.append((view.mine[0], action))
            seated[0].wait(lambda view: view.over or view.seq > latest.seq, TIMEOUT_SECONDS)
        return daubs

    def _back(self) -> None:
        """Have everyone who may back a player do so."""
        for member in self._members:
            news = member.party_news
            if not news or not news["contenders"] or member.name in self._backings:
                continue
            if any(each["name"] == member.name and each["may_back"] for each in news["members"]):
                with contextlib.suppress(Refused):  # the game has moved on since that news
                    member.back(backed := self._rng.choice(news["contenders"]))
                    self._backings[member.name] = backed, self._kills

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


def _roles(listing: PartyListing) -> dict[str, str | None]:
    return {member["name"]: member["role"] for member in listing["members"]}


def _bingo_moves(view: View) -> list[str]:
    """Return a daub for each called number that the card lacks, or else any claim that is due."""
    daubs = [f"daub {number}" for number in view.state["drawn"] if f"daub {number}" in view.actions]
    needs, prizes = view.state["needed"][view.mine[0]], view.state["prizes"]
    can_claim = any(needs[prize] == 0 and not prizes[prize] for prize in prizes)
    return daubs or (["claim"] if can_claim else [])

"""A crew of simulated people, who vote and play in a real `Party`."""

import random
from typing import NamedTuple

from dy73.guide import GuideEntry
from dy73.party import LEG_GAMES, VOYAGE_STEPS
from dy73_client.ui.games.catalogue import GAMES
from dy73_server.party.messages import GameStatus, SeatResult, Situation, StartGame
from dy73_server.party.party import Party
from dy73_server.store.records import Ballot
from simulation.games import Pool

# Assumed times, in seconds.
BETWEEN_GAMES = 20  # for the result and the vote
BETWEEN_LEGS = 45  # for the podium, the scene and the briefing
MOST_LEGS = 10 * VOYAGE_STEPS  # after which a crew gives its voyage up
CHANCE_LEGS = 10  # how many legs of pure chance are tried on each errand


class PartyGame(NamedTuple):
    name: str
    by_people: list[SeatResult]  # the results of every seat but DY-73's
    benched: int  # how many people had no seat
    seconds: float


class Leg(NamedTuple):
    stop: int  # the one that the crew was making for, from 0
    games: list[PartyGame]
    moved_on: bool

    @property
    def seconds(self) -> float:
        return sum(game.seconds + BETWEEN_GAMES for game in self.games) + BETWEEN_LEGS


class NoHistory:
    """An empty leaderboard and an empty Guide. They affect only what DY-73 says."""

    def career(self, name: str) -> tuple[int, int]:
        return 0, 0

    def rivalry(self, name: str, rival: str) -> tuple[int, int]:
        return 0, 0

    def crowns(self, name: str) -> int:
        return 0

    def crown(self, name: str) -> None:
        pass

    def learned_before(self, date: float) -> list[GuideEntry]:
        return []

    def has(self, entry: int) -> bool:
        return False

    def latest_id(self) -> int:
        return 0


class Crew:
    """People who start a new voyage together, and who all stay to its end."""

    def __init__(self, people: int, pool: Pool, luck: random.Random) -> None:
        self.pool, self.luck = pool, luck
        self.players = list(range(1, people + 1))
        situation = Situation(now=0, date=1, locations=dict.fromkeys(self.players, "party"))
        self.party = Party(NoHistory(), NoHistory(), luck, situation)
        for player in self.players:
            self.party.join(player, f"Player {player}", is_host=False, is_lost=lambda name: False)
        self.party.decide()
        self.tables = 0
        outlines = [entry.outline for entry in GAMES.values()]
        self.on_offer = [each for each in outlines if each.playable_by(people) and not each.drop_in]

    def play_voyage(self, most_legs: int) -> list[Leg]:
        record, legs = self.party.record, list[Leg]()
        while record.steps < VOYAGE_STEPS and len(legs) < most_legs:
            stop = record.steps
            games = [self.play_game() for _ in range(LEG_GAMES)]
            legs.append(Leg(stop, games, record.moved_on))
        return legs

    def play_game(self) -> PartyGame:
        start = self.hold_vote()
        name, names = start.ballot.game, [member.name for member in start.seated]
        self.tables += 1
        self.party.game_started(start, GameStatus(self.tables, GAMES[name].outline, names=names))
        results, seconds = self.pool.draw(start, self.luck)
        self.party.game_ended(name, results)
        seats = zip(start.seated, results, strict=True)
        by_people = [result for member, result in seats if member.player is not None]
        return PartyGame(name, by_people, len(start.benched), seconds)

    def hold_vote(self) -> StartGame:
        """Have everyone vote, with the options that the client fills in for them."""
        proposal = self.party.record.proposal
        for player in self.luck.sample(self.players, len(self.players)):
            game = self.choose_game()
            proposed = proposal.options if game == proposal.game else {}
            self.party.vote(player, game, GAMES[game].party_options | proposed)
        start = self.party.decide()[-1]
        assert isinstance(start, StartGame)
        return start

    def choose_game(self) -> str:
        if self.luck.random() < self.pool.kind.loyalty:
            return self.party.record.proposal.game
        return self.luck.choice(self.on_offer).name


class ChanceCrew(Crew):
    """People who play only games of pure chance."""

    def hold_vote(self) -> StartGame:
        # A twist can let DY-73 pick the game, and it then picks its own proposal.
        self.party.record.proposal = Ballot(self.choose_game(), {})
        return super().hold_vote()

    def choose_game(self) -> str:
        return self.luck.choice([each for each in self.on_offer if each.pure_chance]).name


def play_voyages(crew: type[Crew], people: int, pool: Pool, count: int) -> list[list[Leg]]:
    """Return the legs of each of `count` voyages, which are seeded as the pool is."""
    luck = random.Random(f"{pool.seed} {people}")
    return [crew(people, pool, luck).play_voyage(MOST_LEGS) for _ in range(count)]


def first_legs(voyages: list[list[Leg]], stop: int) -> list[Leg]:
    """Return each voyage's first leg on the way to this stop, if it got so far."""
    attempts = ([leg for leg in legs if leg.stop == stop] for legs in voyages)
    return [legs[0] for legs in attempts if legs]


def stops_reached_by_chance(people: int, pool: Pool) -> int:
    """Put a new crew on the way to each stop in turn, and count the stops that chance reaches."""
    luck, reached = random.Random(f"{pool.seed} {people}"), 0
    for stop in range(VOYAGE_STEPS):
        crew = ChanceCrew(people, pool, luck)
        crew.party.record.steps = crew.party.record.twist = stop
        reached += any(leg.moved_on for leg in crew.play_voyage(CHANCE_LEGS))
    return reached

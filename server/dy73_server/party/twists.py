"""The twists. Each changes how the party scores or chooses for a leg, and never a game's rules.

`players` are the members who have a seat in the game under way, or who expect one in the next.
"""

import random
from collections import Counter
from typing import ClassVar, NamedTuple

from dy73.games.outline import Options, Outline
from dy73.party import LEG_GAMES
from dy73_server.party.messages import SeatResult
from dy73_server.store.records import Member, PartyRecord

BONUS = 2
Seats = list[tuple[Member, SeatResult]]  # everyone who played a game, and how they did


class Change(NamedTuple):
    """A twist's change to one player's points."""

    points: int  # to add, before the game's points are multiplied
    reason: str


class Twist:
    """The usual way to play, which is the first leg's. Each twist overrides a part of it."""

    title: ClassVar[str | None] = None
    sentence: ClassVar[str | None] = None
    hides_points: ClassVar[bool] = False

    def prepare(self, record: PartyRecord, players: list[Member], rng: random.Random) -> None:
        """Settle anything that must be known before the next game. This is called repeatedly."""

    def role(self, member: Member, record: PartyRecord, players: list[Member]) -> str | None:
        """Return a short word for a member whom the twist singles out."""
        return None

    def chooser(self, record: PartyRecord) -> int | None:
        """Return the id of a member whose choice of game counts for more than all the votes."""
        return None

    def options(self, outline: Outline) -> Options:
        """Return the options that the game must be played with."""
        return {}

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        """Return any change to the points of a player who stayed to the end of the game."""
        return None

    def worth(self, number: int) -> int:
        """Return what the points of this game of the leg are multiplied by, as players are told."""
        return 2 if number == LEG_GAMES else 1

    def secret_worth(self, number: int, record: PartyRecord) -> int:
        """Return a further multiplier, which is revealed only after the game."""
        return 1

    def total(self, scores: list[int]) -> int:
        """Return what a member's games in this leg add up to."""
        return sum(scores)


def beaten(result: SeatResult, seats: Seats) -> int:
    """Count the seats that were placed below this one."""
    return sum(other.place > result.place for _, other in seats)


class LastPicks(Twist):
    title = "Last post"
    sentence = "Whoever comes last picks the next game."

    def role(self, member: Member, record: PartyRecord, players: list[Member]) -> str | None:
        return "picks" if member.id == record.came_last and member in players else None

    def chooser(self, record: PartyRecord) -> int | None:
        return record.came_last


class Bounty(Twist):
    title = "On the scent"
    sentence = f"Finish above the player with the most points, and get {BONUS} extra."

    def role(self, member: Member, record: PartyRecord, players: list[Member]) -> str | None:
        return "bounty" if member in self._leaders(players) else None

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        leaders = self._leaders([player for player, _ in seats])
        if any(player in leaders and theirs.place > result.place for player, theirs in seats):
            return Change(BONUS, "bounty")
        return None

    def _leaders(self, players: list[Member]) -> list[Member]:
        most = max((player.points for player in players), default=0)
        return [player for player in players if player.points == most > 0]


class SecondWins(Twist):
    title = "Give way"
    sentence = "First and second place swap their points."

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        by_place = {other.place: other for _, other in seats if not other.left}
        top_two = sorted(by_place)[:2]
        if len(top_two) < 2 or result.place not in top_two:
            return None
        top_two.remove(result.place)
        return Change(beaten(by_place[top_two[0]], seats) - beaten(result, seats), "swapped")


class UnderTheCup(Twist):
    title = "Under the cup"
    sentence = "One of the first four games secretly counts triple."

    def prepare(self, record: PartyRecord, players: list[Member], rng: random.Random) -> None:
        record.secret_game = record.secret_game or rng.randrange(1, LEG_GAMES)

    def secret_worth(self, number: int, record: PartyRecord) -> int:
        return 3 if number == record.secret_game else 1


class TwoTeams(Twist):
    title = "Mugs and Spoons"
    sentence = f"You play as two teams, and the winner's team gets {BONUS} extra each."
    sides = ("Mugs", "Spoons")

    def prepare(self, record: PartyRecord, players: list[Member], rng: random.Random) -> None:
        """Deal newcomers to the smaller team, the best of the last leg first."""
        order = [step["name"] for step in record.podium or ()]
        sizes = Counter(each.side for each in record.members if each.aboard or each in players)
        for member in sorted(players, key=lambda each: [*order, each.name].index(each.name)):
            if member.side is None:
                member.side = min(self.sides, key=lambda side: sizes[side])
                sizes[member.side] += 1

    def role(self, member: Member, record: PartyRecord, players: list[Member]) -> str | None:
        return member.side

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        winning_sides = [player.side for player, theirs in seats if theirs.won]
        if member.side and member.side in winning_sides:
            return Change(BONUS, member.side)
        return None


class BestThree(Twist):
    title = "Good parts only"
    sentence = "Only your best three games count, and the others are scrap."

    def total(self, scores: list[int]) -> int:
        return sum(sorted(scores)[-3:])


class InTheDark(Twist):
    title = "Lights out"
    sentence = "The points are hidden until the podium."
    hides_points = True


class TopSpeed(Twist):
    turn_seconds = 15
    title = "Full flutter"
    sentence = f"Snake runs at top speed, and games with turns allow {turn_seconds} seconds each."

    def options(self, outline: Outline) -> Options:
        if outline.turn_based:
            return {"turn_seconds": self.turn_seconds}
        return {"speed": "fast"} if outline.offers("speed", "fast") else {}


class Rising(Twist):
    title = "Later is bigger"
    sentence = "Game two counts twice, game three three times, and so on to five."

    def worth(self, number: int) -> int:
        return number


class InTheSun(Twist):
    title = "A turn in the sun"
    sentence = "The player with the fewest points scores double."

    def role(self, member: Member, record: PartyRecord, players: list[Member]) -> str | None:
        return "double" if member in self._trailing(players) else None

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        if member in self._trailing([player for player, _ in seats]):
            return Change(beaten(result, seats), "in the sun")
        return None

    def _trailing(self, players: list[Member]) -> list[Member]:
        """Nobody trails while everyone is level."""
        points = [player.points for player in players]
        return [player for player in players if player.points == min(points) < max(points)]


class TryAgain(Twist):
    title = "Knock again"
    sentence = f"Finish higher than in your last game, and get {BONUS} extra."

    def change(self, member: Member, result: SeatResult, seats: Seats) -> Change | None:
        return Change(BONUS, "improved") if result.place < member.place else None

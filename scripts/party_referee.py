"""A second opinion on the party's points, crowns and errands, for the tests and the soak.

It is written from the rules as a player is told them, and imports nothing from dy73, so a mistake
in the server is not repeated here. It is told what happened in each game, and compares its own
score with the party's listing. Whatever is left to chance, such as the teams, is taken from the
listing, and then held to the rules.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

Listing = Mapping[str, Any]  # the party, as the server describes it to a member
Fact = tuple[str, Any, Any]  # its description, what the listing says, and what the referee says

COMPUTER = "DY-73"
GAMES_IN_A_LEG = 5
STOPS = 12
BONUS = 2  # from each of the twists that give extra points
SCORES_KEPT = 3  # under `Twist.BEST_THREE`


class Twist(IntEnum):
    """The twists, in the order of their stops."""

    NONE = 0
    LAST_PICKS = 1
    BOUNTY = 2
    SWAP = 3
    SECRET_TRIPLE = 4
    TEAMS = 5
    BEST_THREE = 6
    HIDDEN = 7
    FAST = 8
    RISING = 9
    UNDERDOG = 10
    IMPROVE = 11


class Seat(NamedTuple):
    name: str
    place: int  # from 1
    won: bool
    left: bool = False
    team: str | None = None
    deeds: int = 0  # what it did that the errand asks for


class Game(NamedTuple):
    """A game that was played to its end."""

    seats: Sequence[Seat]
    unseated: Sequence[str]  # those for whom there was no seat
    backings: Mapping[str, str]  # whom each backer backed
    errand_size: int  # of the whole errand, for this many people
    deed_worth: int = 1  # what each deed adds to the errand


@dataclass
class Card:
    """One member's score card for the leg."""

    scores: list[int] = field(default_factory=list)
    backed_winners: int = 0
    last_place: int | None = None
    team: str | None = None


class Referee:
    def __init__(self, titles: Sequence[str | None], stops_reached: int = 0) -> None:
        """`titles` has the name that a listing gives to each twist."""
        self._titles = list(titles)
        self.stops_reached = stops_reached
        self.twist = Twist(stops_reached)
        self.cards: dict[str, Card] = {}
        self.played = 0  # games in this leg
        self._may_be_tripled = set(range(1, GAMES_IN_A_LEG))
        self.came_last: str | None = None
        self.legs_won: list[tuple[str, int]] = []  # each winner, with their points
        self.errand_done = 0
        self._errand_share_left = 1.0

    # How things stand

    def points(self, name: str) -> int:
        card = self.cards.get(name, Card())
        kept = SCORES_KEPT if self.twist is Twist.BEST_THREE else GAMES_IN_A_LEG
        return sum(sorted(card.scores, reverse=True)[:kept]) + card.backed_winners

    def crowns(self) -> Counter[str]:
        return Counter(name for name, _ in self.legs_won)

    def worth(self) -> int:
        """Return the next game's multiplier, as far as the players may know it."""
        number = self.played + 1
        if self.twist is Twist.RISING:
            return number
        return 2 if number == GAMES_IN_A_LEG else 1

    def picker(self) -> str | None:
        """Return the member who picks the next game, if anyone does."""
        return self.came_last if self.twist is Twist.LAST_PICKS else None

    def check(self, listing: Listing) -> list[str]:
        """Return whatever is wrong with a listing, which may be from any moment."""
        hidden = self.twist is Twist.HIDDEN and self.played > 0
        errand = listing["errand"]
        facts = [
            ("the number of games played", listing["played"], self.played),
            ("the number of legs", listing["legs"], len(self.legs_won)),
            ("the number of stops", listing["steps"], self.stops_reached),
            ("the twist", listing["twist_title"], self._titles[self.twist]),
            ("the multiplier", listing["worth"], self.worth()),
            ("the hiding of points", listing["points_hidden"], hidden),
            ("the crown", listing["crowned"], self.legs_won[-1][0] if self.legs_won else None),
            ("the errand", errand and errand["done"], None if self._is_home else self.errand_done),
        ]
        if errand:
            is_complete = errand["done"] >= errand["needed"]
            facts.append(("the errand's completion", is_complete, not self._errand_share_left))
        crowns = self.crowns()
        for member in listing["members"]:
            name = member["name"]
            facts.append((f"{name}'s score", member["points"], 0 if hidden else self.points(name)))
            facts.append((f"{name}'s count of crowns", member["crowns"], crowns[name]))
            if hidden:
                facts.append((f"{name}'s hidden gain", member["gained"], 0))
        return list(_differences(facts))

    @property
    def _is_home(self) -> bool:
        return self.stops_reached == STOPS

    # A game

    def note_start(self) -> None:
        """A pick is spent when any game starts, so that nobody can pick for ever."""
        self.came_last = None

    def count(self, game: Game, listing: Listing) -> list[str]:
        """Score a game, and return whatever is wrong with the listing that followed it."""
        before = {name: self.points(name) for name in self.cards}
        problems = list(self._team_problems(game.seats))
        scores = self._twisted_scores(game.seats)
        multiplier = self.worth()
        if self.twist is Twist.SECRET_TRIPLE and self._was_tripled(game, scores, listing):
            multiplier = 3
        scores = {name: score * multiplier for name, score in scores.items()}
        scores |= dict.fromkeys(game.unseated, sum(scores.values()) // len(scores))
        for name, score in scores.items():
            self._card(name).scores.append(score)
        for seat in game.seats:
            card = self._card(seat.name)
            card.last_place, card.team = seat.place, seat.team
        for name in lucky_backers(game):
            self._card(name).backed_winners += 1
        self.played += 1
        self.came_last = self._last_of(game.seats)
        self._add_to_errand(game)

        facts: list[Fact] = []
        for member in listing["members"]:
            name = member["name"]
            facts.append((f"{name}'s backing", member["backs"], game.backings.get(name)))
            if not listing["points_hidden"]:
                gained = self.points(name) - before.get(name, 0)
                facts.append((f"{name}'s gain", member["gained"], gained))
        problems += _differences(facts)
        if self.played == GAMES_IN_A_LEG:
            problems += self._end_leg(listing)
        return problems + self.check(listing)

    def _card(self, name: str) -> Card:
        return self.cards.setdefault(name, Card())

    def _twisted_scores(self, seats: Sequence[Seat]) -> dict[str, int]:
        """Return each seat's score before it is multiplied."""
        scores = {}
        for seat in seats:
            usual = _seats_below(seat.place, seats)
            scores[seat.name] = usual if seat.left else self._twisted(usual, seat, seats)
        return scores

    def _twisted(self, usual: int, seat: Seat, seats: Sequence[Seat]) -> int:
        points = {other.name: self.points(other.name) for other in seats}
        most, fewest = max(points.values()), min(points.values())
        match self.twist:
            case Twist.BOUNTY if most > 0:
                beaten = [other.name for other in seats if other.place > seat.place]
                if any(points[name] == most for name in beaten):
                    return usual + BONUS
            case Twist.SWAP:
                best_two = sorted({other.place for other in seats if not other.left})[:2]
                if len(best_two) == 2 and seat.place in best_two:
                    best_two.remove(seat.place)
                    return _seats_below(best_two[0], seats)
            case Twist.TEAMS:
                if any(other.won and other.team == seat.team for other in seats):
                    return usual + BONUS
            case Twist.UNDERDOG if fewest < most:
                if points[seat.name] == fewest:
                    return 2 * usual
            case Twist.IMPROVE:
                last_place = self._card(seat.name).last_place
                if last_place is not None and seat.place < last_place:
                    return usual + BONUS
        return usual

    def _was_tripled(self, game: Game, scores: Mapping[str, int], listing: Listing) -> bool:
        """Whether this was the secret game. The listing is believed only while that is possible."""
        number, backers = self.played + 1, lucky_backers(game)
        if number not in self._may_be_tripled:
            return False
        gains = [
            (member["gained"] - (member["name"] in backers), scores[member["name"]])
            for member in listing["members"]
            if scores.get(member["name"])
        ]
        if self._may_be_tripled == {number} or any(told == 3 * score for told, score in gains):
            self._may_be_tripled = {number}
            return True
        if gains:  # a game in which nobody scored could have been the one
            self._may_be_tripled.remove(number)
        return False

    def _team_problems(self, seats: Sequence[Seat]) -> Iterator[str]:
        if self.twist is not Twist.TEAMS:
            return
        teams = {seat.team for seat in seats} | {c.team for c in self.cards.values() if c.team}
        if None in teams or len(teams) > 2:
            yield f"the teams are {teams}"
        for seat in seats:
            if self._card(seat.name).team not in (None, seat.team):
                yield f"{seat.name} has changed teams"

    def _last_of(self, seats: Sequence[Seat]) -> str | None:
        worst = max(seat.place for seat in seats)
        last = [seat.name for seat in seats if seat.place == worst and not seat.left]
        return min(last, key=self.points) if last and worst > 1 else None

    def _add_to_errand(self, game: Game) -> None:
        """What is left of an errand is a share of it, as its size follows the crew's."""
        if self._is_home or not self._errand_share_left:
            return
        size = game.errand_size
        wanted = max(1, round(size * self._errand_share_left))
        deeds = sum(seat.deeds for seat in game.seats if seat.name != COMPUTER and not seat.left)
        if counted := min(deeds * game.deed_worth, size * 2 // 3, wanted):
            self.errand_done += counted
            self._errand_share_left = (wanted - counted) / size

    # A leg

    def _end_leg(self, listing: Listing) -> list[str]:
        took_part = [name for name, card in self.cards.items() if card.scores or self.points(name)]
        most = max(map(self.points, took_part))
        level = {name for name in took_part if self.points(name) == most}
        winner = _high_die_winner(level, listing["decider"])
        if winner is None:
            problems = [f"the decider {listing['decider']} does not settle {sorted(level)}"]
            winner = min(level)
        else:
            problems = list(self._podium_problems(listing["podium"] or [], winner, took_part))
        self.legs_won.append((winner, most))
        moves_on = not self._is_home and not self._errand_share_left
        problems += _differences([("moving on", listing["moved_on"], moves_on)])
        if moves_on:
            self.stops_reached += 1
            self.errand_done, self._errand_share_left = 0, 1.0
        return problems + self._start_leg(listing)

    def _podium_problems(
        self, podium: Sequence[Mapping[str, Any]], winner: str, took_part: Sequence[str]
    ) -> Iterator[str]:
        """Someone who is present may be on the podium with no points, without taking part."""
        names = {*took_part, *(row["name"] for row in podium)}
        rest = [self.points(name) for name in names if name != winner]
        expected = [(1, winner, self.points(winner))]
        for name in names - {winner}:
            points = self.points(name)
            expected.append((2 + sum(other > points for other in rest), name, points))
        rows = [(row["place"], row["name"], row["points"]) for row in podium]
        places = [place for place, _, _ in rows]
        yield from _differences(
            [
                ("the podium", sorted(rows), sorted(expected)),
                ("the podium's order", places, sorted(places)),
            ]
        )

    def abandon_leg(self, listing: Listing) -> list[str]:
        """Give up a leg that nobody has played for many hours. The errand keeps its progress."""
        self.came_last = None
        return self._start_leg(listing) + self.check(listing)

    def forget(self, name: str) -> None:
        """Drop a member whose place in a full party has gone to a newcomer."""
        self.cards.pop(name, None)
        if self.came_last == name:
            self.came_last = None

    def _start_leg(self, listing: Listing) -> list[str]:
        """Start everyone from zero. At home, the listing says which twist has been drawn."""
        self.cards, self.played = {}, 0
        self._may_be_tripled = set(range(1, GAMES_IN_A_LEG))
        if not self._is_home:
            self.twist = Twist(self.stops_reached)
            return []
        self.twist = Twist(self._titles.index(listing["twist_title"]))
        return ["no twist was drawn"] if self.twist is Twist.NONE else []


def lucky_backers(game: Game) -> list[str]:
    winners = [seat.name for seat in game.seats if seat.won]
    return [backer for backer, backed in game.backings.items() if backed in winners]


def _seats_below(place: int, seats: Sequence[Seat]) -> int:
    return sum(seat.place > place for seat in seats)


def _high_die_winner(level: set[str], rounds: Sequence[Sequence[Mapping[str, Any]]]) -> str | None:
    """Return who wins these rounds, or None if they are not a whole game among those level."""
    for rolls in rounds:
        if len(level) == 1 or sorted(roll["name"] for roll in rolls) != sorted(level):
            return None
        highest = max(roll["face"] for roll in rolls)
        level = {roll["name"] for roll in rolls if roll["face"] == highest}
    return min(level) if len(level) == 1 else None


def _differences(facts: Sequence[Fact]) -> Iterator[str]:
    for description, told, expected in facts:
        if told != expected:
            yield f"{description} is {told!r}, and should be {expected!r}"

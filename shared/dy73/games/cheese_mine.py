"""Cheese Mine: push your luck, and guess when your friends will lose their nerve.

Each roll of two dice is a haul of cheese, shared among those who are still in the mine. But a
total that has already come up in this dive caves the mine in, and they lose all that they carry.
After each haul, everyone inside secretly chooses to dig on, or to climb out and bank their cheese.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from dy73.games.game import sole_winner
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng
from dy73.games.secrecy import NoSecrets
from dy73.games.simultaneous import SimultaneousGame

BURIED = AwardKind("buried", "Deeply missed", "lost 1 cheese below", "lost {} cheese below", 70)
DUG_ALONE = AwardKind("dug alone", "Nerves of rind", "dug on alone", "dug alone {} times", 2)
FIRST_OUT = AwardKind("first out", "Fresh air fan", "left first once", "left first {} times", 2.5)
CHEESE_MINE = Outline(
    "cheese-mine",
    "Cheese Mine",
    (2, 12),
    turn_based=False,
    seats_per_keyboard=12,
    awards=(BURIED, DUG_ALONE, FIRST_OUT),
)

DIVES = 5
DIG, CLIMB = "dig", "climb"
TOTALS = range(2, 13)
OUTCOMES = 36  # the ways that two dice can fall
CHOICE_SECONDS = 10
DARING_RISK = OUTCOMES // 4  # it takes nerve to dig on at this risk or more
HALFWAY = (3, 3)  # the dive, and the haul within it, that is about the middle of a game
# The most that a screen takes to show each kind of event.
SHOWING_SECONDS = {"climbed": 2.0, "haul": 2.0, "cave-in": 4.0}


class PastTurn(TypedDict):
    dive: int
    risk: int  # the chance of a cave-in that they faced, in 36ths
    dug: list[int]
    climbed: list[int]


class MineState(TypedDict):
    dive: int
    totals: list[int]  # rolled in this dive, in order. Any of them would now cave the mine in
    inside: list[int]
    carried: list[int]
    banked: list[int]
    history: list[PastTurn]  # every turn of the game so far
    chosen: list[int]
    choices: list[str | None]  # None for a seat that has not chosen, or is not the viewer's


class Haul(TypedDict):
    kind: Literal["haul"]
    faces: list[int]
    dive: int
    share: int  # what each player inside gets


class CaveIn(TypedDict):
    kind: Literal["cave-in"]
    faces: list[int]
    seats: list[int]  # those who were inside


class Climbed(TypedDict):
    kind: Literal["climbed"]
    seats: list[int]  # empty if everyone dug on
    late: list[int]  # those of them who made no choice


MineEvent = Haul | CaveIn | Climbed


class CheeseMine(SimultaneousGame):
    outline = CHEESE_MINE

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.choice_seconds = CHOICE_SECONDS
        self.dive = 0
        self.totals: list[int] = []
        self.inside: list[int] = []
        self.carried = [0] * seats
        self.banked = [0] * seats
        self.history: list[PastTurn] = []

    def offered(self, seat: int) -> Sequence[str]:
        return (DIG, CLIMB) if seat in self.inside else ()

    def why_idle(self, seat: int) -> str:
        if seat not in self.inside:
            return "You have climbed out. Wait for the next dive."
        return super().why_idle(seat)

    def begin(self) -> list[MineEvent]:
        self.opponent_seed = self.dice.roll(2**48)
        return self._next_dive()

    def resolve(self, choices: Mapping[int, str]) -> list[MineEvent]:
        events: list[MineEvent] = [self._climb_out(choices)]
        if self.inside:
            events.append(self._roll())
        if not self.inside:
            events += self._next_dive()
        self.showing_seconds = sum(SHOWING_SECONDS[event["kind"]] for event in events)
        return events

    def _next_dive(self) -> list[MineEvent]:
        if self.dive == DIVES:
            self.winners = sole_winner(self.banked)
            return []
        self.dive += 1
        self.totals, self.inside = [], list(range(self.seats))
        return [self._roll()]

    def _roll(self) -> Haul | CaveIn:
        faces = [self.dice.roll(6), self.dice.roll(6)]
        for seat in self.inside:
            self.feats[seat, "sixes dug"] += faces.count(6)
        if sum(faces) in self.totals:
            return self._cave_in(faces)
        self.totals.append(sum(faces))
        share = share_of(sum(faces), self.seats, len(self.inside))
        for seat in self.inside:
            self.carried[seat] += share
        return Haul(kind="haul", faces=faces, dive=self.dive, share=share)

    def _cave_in(self, faces: list[int]) -> CaveIn:
        buried, self.inside = self.inside, []
        for seat in buried:
            self.feats[seat, "cave-ins"] += 1
            self.feats[seat, BURIED.feat] += self.carried[seat]
            self.carried[seat] = 0
        return CaveIn(kind="cave-in", faces=faces, seats=buried)

    def _climb_out(self, choices: Mapping[int, str]) -> Climbed:
        """Everyone who did not choose to dig climbs out, and banks what they carry."""
        dug = [seat for seat in self.inside if choices.get(seat) == DIG]
        climbed = [seat for seat in self.inside if seat not in dug]
        late = [seat for seat in climbed if seat not in choices]
        for seat in climbed:
            self.feats[seat, "loads"] += 1
            self.feats[seat, "banked"] += self.carried[seat]
            self.banked[seat] += self.carried[seat]
            self.carried[seat] = 0
        if risk_of(self.totals) >= DARING_RISK:
            self.feats.update((seat, "daring digs") for seat in dug)
        if len(dug) == 1:
            self.feats[dug[0], DUG_ALONE.feat] += 1
        if dug and len(self.inside) == self.seats:
            self.feats.update((seat, FIRST_OUT.feat) for seat in climbed if seat not in late)
        self.history.append(
            PastTurn(dive=self.dive, risk=risk_of(self.totals), dug=dug, climbed=climbed)
        )
        self.inside = dug
        return Climbed(kind="climbed", seats=climbed, late=late)

    def state(self) -> dict[str, Any]:
        return {
            "dive": self.dive,
            "totals": self.totals[:],
            "inside": self.inside[:],
            "carried": self.carried[:],
            "banked": self.banked[:],
            "history": [NoSecrets(turn) for turn in self.history],
            **self.turn_state(),
        }

    def is_half_over(self) -> bool:
        return (self.dive, len(self.totals)) >= HALFWAY

    def result(self, seat: int) -> int:
        return self.banked[seat]


def share_of(total: int, seats: int, inside: int) -> int:
    """Return each miner's share of a haul."""
    return total * seats // inside


def ways_to_roll(total: int) -> int:
    return 6 - abs(total - 7)


def risk_of(totals: Iterable[int]) -> int:
    """Return the chance, in 36ths, that the next roll is one of these totals."""
    return sum(map(ways_to_roll, totals))

"""High Die, Doubles and Best of Five: three games whose only action is to roll."""

from collections.abc import Sequence
from typing import TypedDict

from dy73.games.events import RoundEnd, Throw
from dy73.games.game import Game, best_seats, sole_winner
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng

HIGH_DIE = Outline("high-die", "High Die", (2, 6), pure_chance=True)
MISSES = AwardKind("misses", "Most patient", "missed one double", "missed {} doubles", 8)
FIRST_TRIES = AwardKind(
    "first tries", "Twin spotter", "a first-try double", "{} first-try doubles", 0.7
)
DOUBLES = Outline("doubles", "Doubles", (2, 6), pure_chance=True, awards=(MISSES, FIRST_TRIES))
TIES = AwardKind("ties", "Great minds", "tied a round", "tied {} rounds", 1.5)
BEST_OF_FIVE = Outline("best-of-five", "Best of Five", (2, 6), pure_chance=True, awards=(TIES,))

ROUNDS = 5
ROUND_WON, ROUND_TIED = 1, -1  # points for having a round's top total alone, and for sharing it

ChanceEvent = Throw | RoundEnd


class HighDieState(TypedDict):
    rolls: list[int | None]


class DoublesState(TypedDict):
    attempts: list[int]


class BestOfFiveState(TypedDict):
    scores: list[int]
    round: int


class GameOfChance(Game):
    """A game in which the seats roll in order."""

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.turn = 0
        self.results = [0] * seats  # each seat's face, attempts or total in this round

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",) if seat == self.turn else ()

    def is_half_over(self) -> bool:
        return 2 * self.turn >= self.seats

    def throw(self, count: int) -> Throw:
        """Roll `count` dice for the seat whose turn it is, and return the event."""
        return Throw(kind="roll", seat=self.turn, faces=self.roll_dice(self.turn, count))

    def pass_turn(self) -> bool:
        """Pass the dice on, and return whether everyone has now had a turn."""
        self.turn = (self.turn + 1) % self.seats
        return self.turn == 0


class HighDie(GameOfChance):
    """Each player rolls one die, and the highest wins."""

    outline = HIGH_DIE

    def apply(self, seat: int, action: str) -> list[ChanceEvent]:
        roll = self.throw(1)
        self.results[seat] = roll["faces"][0]
        if self.pass_turn():
            self.winners = sole_winner(self.results)
        return [roll]

    def result(self, seat: int) -> int:
        return self.results[seat]

    def state(self) -> HighDieState:
        return {"rolls": [face or None for face in self.results]}


class Doubles(GameOfChance):
    """Each player rolls two dice until they match, and the fewest attempts win."""

    outline = DOUBLES

    def apply(self, seat: int, action: str) -> list[ChanceEvent]:
        roll = self.throw(2)
        self.results[seat] += 1
        first, second = roll["faces"]
        if first != second:
            self.feats[seat, MISSES.feat] += 1
            return [roll]
        if self.results[seat] == 1:
            self.feats[seat, FIRST_TRIES.feat] += 1
        if self.pass_turn():
            self.winners = sole_winner([-attempts for attempts in self.results])
        return [roll]

    def result(self, seat: int) -> int:
        return -self.results[seat]

    def state(self) -> DoublesState:
        return {"attempts": list(self.results)}


class BestOfFive(GameOfChance):
    """Five rounds of two dice. The highest total gains a point; a tie for the top costs one."""

    outline = BEST_OF_FIVE

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.scores_so_far = [0] * seats
        self.round = 1

    def apply(self, seat: int, action: str) -> list[ChanceEvent]:
        roll = self.throw(2)
        self.results[seat] = sum(roll["faces"])
        return [roll, self._end_round()] if self.pass_turn() else [roll]

    def is_half_over(self) -> bool:
        rolls = (self.round - 1) * self.seats + self.turn
        return 2 * rolls >= ROUNDS * self.seats

    def _end_round(self) -> RoundEnd:
        self.scores_so_far = scores_after_round(self.scores_so_far, self.results)
        best = best_seats(self.results)
        if len(best) > 1:
            self.feats.update((seat, TIES.feat) for seat in best)
        event = RoundEnd(kind="round", round=self.round, best=best)
        if self.round == ROUNDS:
            self.winners = sole_winner(self.scores_so_far)
        else:
            self.round += 1
        return event

    def result(self, seat: int) -> int:
        return self.scores_so_far[seat]

    def state(self) -> BestOfFiveState:
        return {"scores": list(self.scores_so_far), "round": self.round}


def scores_after_round(scores: Sequence[int], totals: Sequence[int]) -> list[int]:
    """Return Best of Five's scores after a round in which the seats rolled these totals."""
    best = best_seats(totals)
    points = ROUND_WON if len(best) == 1 else ROUND_TIED
    return [score + points if seat in best else score for seat, score in enumerate(scores)]


def contenders(scores: Sequence[int], rounds_left: int) -> list[int]:
    """Return the seats that can still finish top of Best of Five."""
    # A round narrows the gap between two seats by one point at most.
    return [seat for seat, score in enumerate(scores) if score + rounds_left >= max(scores)]


def fewest_attempts(attempts: Sequence[int]) -> list[int]:
    """Return the seats that lead Doubles, given the attempts of those who have finished."""
    return best_seats([-count for count in attempts])

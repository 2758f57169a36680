"""High Die, Doubles and Best of Five: three games whose only action is to roll."""

from collections.abc import Sequence

from dy73.events import ChanceEvent, RoundEnd, Throw
from dy73.games.game import Game, best_seats, sole_winner
from dy73.games.rng import Rng
from dy73.outlines import BEST_OF_FIVE, DOUBLES, HIGH_DIE, Options
from dy73.states import ROUNDS, BestOfFiveState, DoublesState, HighDieState


class GameOfChance(Game):
    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.turn = 0
        self.results = [0] * seats

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",) if seat == self.turn else ()

    def throw(self, count: int) -> Throw:
        return Throw(kind="roll", seat=self.turn, faces=self.roll_dice(self.turn, count))

    def pass_turn(self) -> bool:
        """Whether everyone has now had a go."""
        self.turn = (self.turn + 1) % self.seats
        return self.turn == 0


class HighDie(GameOfChance):
    """Each rolls one die, and the highest wins."""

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
    """Each rolls two dice until they match, and the fewest attempts win."""

    outline = DOUBLES

    def apply(self, seat: int, action: str) -> list[ChanceEvent]:
        roll = self.throw(2)
        self.results[seat] += 1
        first, second = roll["faces"]
        self.feats[seat, "misses"] += first != second
        self.feats[seat, "first tries"] += first == second and self.results[seat] == 1
        if first == second and self.pass_turn():
            self.winners = sole_winner([-attempts for attempts in self.results])
        return [roll]

    def result(self, seat: int) -> int:
        return -self.results[seat]

    def state(self) -> DoublesState:
        return {"attempts": list(self.results)}


class BestOfFive(GameOfChance):
    """Five rounds of two dice. The highest sum gains a point; a tie for the top costs one."""

    outline = BEST_OF_FIVE

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.scores_so_far = [0] * seats
        self.round = 1

    def apply(self, seat: int, action: str) -> list[ChanceEvent]:
        roll = self.throw(2)
        self.results[seat] = sum(roll["faces"])
        return [roll, self._end_round()] if self.pass_turn() else [roll]

    def _end_round(self) -> RoundEnd:
        best = best_seats(self.results)
        for seat in best:
            self.scores_so_far[seat] += 1 if len(best) == 1 else -1
            self.feats[seat, "ties"] += len(best) > 1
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

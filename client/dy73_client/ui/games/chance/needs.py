"""Works out what the next roll needs in each game of chance, and the exact odds of getting it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from dy73.games.chance import ROUNDS, contenders, fewest_attempts, scores_after_round
from dy73.games.game import sole_winner

FACES = range(1, 7)
LARGEST_DENOMINATOR = 6**4  # above this, odds are shown only as a percentage


class Need(NamedTuple):
    """For example, "8 or more" (the roll) "to win the game" (the goal)."""

    roll: str
    goal: str
    chance: Fraction
    deciding: bool = False  # whether the result of the game depends on this roll
    throws: frozenset[tuple[int, ...]] = frozenset()  # every throw that meets the need
    more_attempts: bool = False  # in Doubles, whether a miss leaves another chance to meet it

    def for_second_die(self, first: int) -> "Need | None":
        """Return what the second die needs, or None if the first has settled the matter."""
        faces = [second for one, second in self.throws if one == first]
        if not 0 < len(faces) < len(FACES):
            return None
        goal = "to do it now" if self.more_attempts else self.goal.removeprefix("now ")
        return Need(_describe(faces, 1), goal, Fraction(len(faces), len(FACES)), self.deciding)

    @property
    def odds(self) -> str:
        """The chance as a percentage that is never rounded up to 100, and perhaps a fraction."""
        percent = f"{min(float(self.chance), 0.999) * 100:.1f}".removesuffix(".0") + "%"
        ways, out_of = self.chance.as_integer_ratio()
        return f"{percent} ({ways} in {out_of})" if out_of <= LARGEST_DENOMINATOR else percent


def high_die(rolled: list[int], seats: int) -> Need:
    """`rolled` holds the faces of the earlier players."""
    if len(rolled) < seats - 1:
        return _to_lead(1, rolled, seats, "to lead")
    endings = {tuple(sole_winner([*rolled, face])) for face in FACES}
    return _to_lead(1, rolled, seats, "to win")._replace(deciding=len(endings) > 1)


def doubles(missed: int, finished: list[int], seats: int) -> Need:
    """`missed` counts this player's attempts so far, and `finished` the earlier players'."""
    throws = frozenset((face, face) for face in FACES)
    need = Need("a double", "", Fraction(1, 6), False, throws)
    last = len(finished) == seats - 1
    left = min(finished, default=0) - 1 - missed  # attempts that would still beat the best so far
    if left == 0:
        sole_leader = len(fewest_attempts(finished)) == 1
        return need._replace(goal="now to tie", deciding=last and sole_leader)
    if left < 0:
        return need._replace(goal="just to finish" if finished else "")
    when = "now" if left == 1 else f"within {left} attempts"
    goal = f"{when} to {'win' if last else 'lead'}"
    return Need(need.roll, goal, 1 - Fraction(5, 6) ** left, last, throws, more_attempts=left > 1)


def best_of_five(rolled: list[int], scores: list[int], rounds_played: int) -> Need:
    """`rolled` holds the totals of the earlier players in this round."""
    seats = len(scores)
    if len(rolled) < seats - 1:
        return _to_lead(2, rolled, seats, "to lead the round")
    left, me = ROUNDS - rounds_played - 1, seats - 1
    # For each total that the last player could roll, who could still win the game.
    still_in = {n: contenders(scores_after_round(scores, [*rolled, n]), left) for n in _totals(2)}
    winning = [total for total, players in still_in.items() if players == [me]]
    surviving = [total for total, players in still_in.items() if me in players]
    # None stands for a game that is still open.
    endings = {tuple(each) if len(each) == 1 or not left else None for each in still_in.values()}
    need = _to_lead(2, rolled, seats, "to take the round")
    if 0 < len(winning) < len(still_in):
        need = _need(2, winning, "to win the game")
    elif 0 < len(surviving) < len(still_in):
        need = _need(2, surviving, "to stay in the game" if left else "to draw the game")
    return need._replace(deciding=len(endings) > 1)


def _to_lead(dice: int, rolled: list[int], seats: int, goal: str) -> Need:
    """Return what beats the totals so far. The first player is told what will probably win."""
    totals = _totals(dice)
    if rolled:
        higher = [total for total in totals if total > max(rolled)]
        return _need(dice, higher or totals[-1:], goal if higher else "to tie")
    safe = [n for n in totals if _chance(dice, range(n)) ** (seats - 1) > Fraction(1, 2)]
    hope = "to be favourite" if safe else "to be unbeatable"
    return _need(dice, safe or totals[-1:], f"{hope} this round" if dice > 1 else hope)


def _need(dice: int, totals: Sequence[int], goal: str) -> Need:
    return Need(_describe(totals, dice), goal, _chance(dice, totals), False, _throws(dice, totals))


def _totals(dice: int) -> range:
    return range(dice, dice * FACES[-1] + 1)


def _throws(dice: int, totals: Sequence[int]) -> frozenset[tuple[int, ...]]:
    return frozenset(throw for throw in product(FACES, repeat=dice) if sum(throw) in totals)


def _chance(dice: int, totals: Sequence[int]) -> Fraction:
    return Fraction(len(_throws(dice, totals)), len(FACES) ** dice)


def _describe(totals: Sequence[int], dice: int) -> str:
    """Put the totals into words. They are one total, all from one upwards, or all but one."""
    least, others = min(totals), [n for n in _totals(dice) if n not in totals]
    if len(totals) == 1:
        return f"{'an' if least in (8, 11) else 'a'} {least}"
    return f"{least} or more" if others[-1] < least else f"anything but {others[0]}"

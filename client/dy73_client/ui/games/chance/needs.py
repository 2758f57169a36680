"""What the next roll needs in each game of chance, and its exact chance."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from dy73.games.chance import ROUNDS
from dy73_client.ui.kit.text import counted

FACES = range(1, 7)
LONGEST_FRACTION = 6**4


class Need(NamedTuple):
    roll: str
    goal: str
    chance: Fraction
    deciding: bool = False  # the result of the game hangs on this roll
    throws: frozenset[tuple[int, ...]] = frozenset()  # that would do

    def for_second_die(self, first: int) -> "Need | None":
        """Of the second die. None if the first has settled it."""
        faces = [second for one, second in self.throws if one == first]
        if not 0 < len(faces) < len(FACES):
            return None
        later = self.goal.startswith("within")  # there are other attempts, so this is not the last
        goal = "to do it now" if later else self.goal.removeprefix("now ")
        return Need(_describe(faces, 1), goal, Fraction(len(faces), len(FACES)), self.deciding)

    @property
    def odds(self) -> str:
        """As a percentage that is never rounded to certainty, and a fraction if that is short."""
        percent = f"{min(float(self.chance), 0.999) * 100:.1f}".removesuffix(".0") + "%"
        ways, out_of = self.chance.as_integer_ratio()
        return f"{percent} ({ways} in {out_of})" if out_of <= LONGEST_FRACTION else percent


def high_die(rolled: list[int], seats: int) -> Need:
    last, best = len(rolled) == seats - 1, max(rolled, default=0)
    need = _to_lead(1, rolled, seats, "to win" if last else "to lead")
    return need._replace(deciding=last and (best < FACES[-1] or rolled.count(best) == 1))


def doubles(missed: int, finished: list[int], seats: int) -> Need:
    """`finished` are the attempts that the earlier players took."""
    throws = frozenset((face, face) for face in FACES)
    need, last = Need("a double", "", Fraction(1, 6), False, throws), len(finished) == seats - 1
    best = min(finished, default=0)
    to_beat = best - 1 - missed  # attempts left
    if to_beat == 0:
        return need._replace(goal="now to tie", deciding=last and finished.count(best) == 1)
    if to_beat < 0:
        return need._replace(goal="just to finish" if finished else "")
    within = "now" if to_beat == 1 else f"within {counted(to_beat, 'attempt')}"
    goal = f"{within} to {'win' if last else 'lead'}"
    return need._replace(goal=goal, chance=1 - Fraction(5, 6) ** to_beat, deciding=last)


def best_of_five(rolled: list[int], scores: list[int], rounds_played: int) -> Need:
    seats = len(scores)
    if len(rolled) < seats - 1:
        return _to_lead(2, rolled, seats, "to lead the round")
    left, me = ROUNDS - rounds_played - 1, seats - 1
    ends = {total: _in_the_running(_scored(scores, [*rolled, total]), left) for total in _totals(2)}
    wins = [total for total, end in ends.items() if end == [me]]
    lives = [total for total, end in ends.items() if me in end]
    results = {tuple(end) if len(end) == 1 or not left else None for end in ends.values()}
    need = _to_lead(2, rolled, seats, "to take the round")
    if 0 < len(wins) < len(ends):
        need = _need(2, wins, "to win the game")
    elif 0 < len(lives) < len(ends):
        need = _need(2, lives, "to stay in the game" if left else "to draw the game")
    return need._replace(deciding=len(results) > 1)


def _scored(scores: list[int], totals: list[int]) -> list[int]:
    best = max(totals)
    change = 1 if totals.count(best) == 1 else -1
    return [score + change * (total == best) for score, total in zip(scores, totals, strict=True)]


def _in_the_running(scores: list[int], rounds_left: int) -> list[int]:
    """A round narrows a gap by one at most."""
    return [seat for seat, score in enumerate(scores) if score + rounds_left >= max(scores)]


def _to_lead(dice: int, rolled: list[int], seats: int, goal: str) -> Need:
    totals = _totals(dice)
    if not rolled:
        safe = [n for n in totals if _chance(dice, n.__gt__) ** (seats - 1) > Fraction(1, 2)]
        hope = "to be favourite" if safe else "to be unbeatable"
        return _need(dice, safe or totals[-1:], hope + " this round" * (dice > 1))
    higher = [total for total in totals if total > max(rolled)]
    return _need(dice, higher or totals[-1:], goal if higher else "to tie")


def _need(dice: int, totals: Iterable[int], goal: str) -> Need:
    good = sorted(totals)
    throws = frozenset(throw for throw in product(FACES, repeat=dice) if sum(throw) in good)
    return Need(_describe(good, dice), goal, _chance(dice, good.__contains__), False, throws)


def _totals(dice: int) -> range:
    return range(dice, dice * FACES[-1] + 1)


def _chance(dice: int, good: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(good(sum(throw)) for throw in product(FACES, repeat=dice)), 6**dice)


def _describe(totals: list[int], dice: int) -> str:
    """They are one total, all from one upwards, or all but one."""
    least, others = min(totals), [n for n in _totals(dice) if n not in totals]
    if len(totals) == 1:
        return f"{'an' if least in (8, 11) else 'a'} {least}"
    return f"{least} or more" if others[-1] < least else f"anything but {others[0]}"

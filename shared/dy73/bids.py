"""The arithmetic of Liar's Dice, for its rules, its opponent and its screen."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import comb

WILD = 1
FACES = range(2, 7)  # that can be bid


def least_quantity(bid: Sequence[int] | None, face: int) -> int:
    """The fewest of this face that would raise the bid."""
    return 1 if bid is None else bid[0] + (face <= bid[1])


def matching(dice: Iterable[int], face: int) -> int:
    return sum(die in (face, WILD) for die in dice)


@cache
def chance_of(wanted: int, unseen: int) -> float:
    """That at least so many of the unseen dice count for a face. Each does one time in three."""
    counts = range(max(wanted, 0), unseen + 1)
    ways: int = sum(comb(unseen, count) * 2 ** (unseen - count) for count in counts)
    return float(ways / 3**unseen)

"""The slow but general way to solve a pool: add one value at a time, and track every state.

It handles what has no formula: the luck of kept dice, some explosions under keep or drop, and mixed
values that are dropped at both ends.
"""

from bisect import bisect
from collections.abc import Sequence
from math import prod
from sys import maxsize
from typing import NamedTuple

from dy73.dice.arithmetic import Number, simplest
from dy73.dice.luck import ORDINARY, joint_luck
from dy73.dice.probability.budget import Budget
from dy73.dice.probability.distribution import LuckDistribution
from dy73.dice.syntax import Pool

# A value and its luck. Items sort just as they do when they are really rolled.
Item = tuple[int, int]
# One way that a roll can fall: the items that it adds, its weight, and whether it explodes.
Outcome = tuple[tuple[Item, ...], int, bool]
# The sorted items that might yet be kept or dropped, then the score and luck of those surely kept.
_State = tuple[tuple[Item, ...], int, int]


class RepeatedRoll(NamedTuple):
    """A roll that is made `times` times. Each explodes into up to `depth` `extra` dice."""

    times: int
    first: Sequence[Outcome]
    # The total weight of one roll and its extra dice, including the tail.
    total: int
    extra: Sequence[Outcome] = ()
    depth: int = 0


def enumerate_scores(pool: Pool, rolls: list[RepeatedRoll], budget: Budget) -> LuckDistribution:
    """Solve one try of the pool, ignoring any advantage."""
    by_luck: dict[int, dict[Number, int]] = {}
    for (held, score, luck), ways in _states(pool, rolls, _holding(pool), budget).items():
        budget.check_time()
        for value, own in held[pool.kept(len(held))]:
            score += pool.score(value)
            luck = joint_luck(luck, own)
        weights = by_luck.setdefault(luck, {})
        weights[score] = weights.get(score, 0) + ways
    scores = LuckDistribution(by_luck.items(), prod(roll.total**roll.times for roll in rolls))
    return scores.map(lambda value: simplest(value, pool.position), budget)


def enumerate_kept(pool: Pool, roll: RepeatedRoll, budget: Budget) -> dict[tuple[Item, ...], int]:
    """Return the weight of each set of items that the pool can keep."""
    capacity, leaving, is_kept = _holding(pool)
    holding = (maxsize if is_kept else capacity, leaving, False)
    result: dict[tuple[Item, ...], int] = {}
    for (held, _, _), ways in _states(pool, [roll], holding, budget).items():
        kept = held[pool.kept(len(held))]
        result[kept] = result.get(kept, 0) + ways
    return result


def _states(
    pool: Pool, rolls: list[RepeatedRoll], holding: tuple[int, int, bool], budget: Budget
) -> dict[_State, int]:
    capacity, leaving, is_kept = holding
    # A state takes about as much memory as this many bits, besides its weight.
    items = sum(roll.times * (roll.depth + max(len(f[0]) for f in roll.first)) for roll in rolls)
    bits = 1500 + 64 * min(capacity, items) + sum(r.times * r.total.bit_length() for r in rolls)
    states: dict[_State, int] = {((), 0, ORDINARY): 1}
    for times, first, _, extra, depth in rolls:
        extra_weight = sum(weight for _, weight, _ in extra)
        for _ in range(times):
            rolling, states = states, {}
            for level in range(depth + 1):
                scale = extra_weight ** (depth - level)
                again: dict[_State, int] = {}
                for before, ways in rolling.items():
                    budget.check_time()
                    budget.check_memory(len(states) + len(again), bits)
                    for added, weight, explodes in extra if level else first:
                        held, score, luck = before
                        for item in added:
                            at = bisect(held, item)
                            held = (*held[:at], item, *held[at:])
                            if len(held) > capacity:
                                value, own = held[leaving]
                                held = held[:leaving] + held[leaving + 1 :]
                                if is_kept:
                                    score, luck = score + pool.score(value), joint_luck(luck, own)
                        state = (held, score, luck)
                        if explodes:
                            again[state] = again.get(state, 0) + ways * weight
                        else:
                            states[state] = states.get(state, 0) + ways * weight * scale
                rolling = again
    return states


def _holding(pool: Pool) -> tuple[int, int, bool]:
    """Plan how few items a state needs to hold.

    Returns that number, the index of the item to let go when there is one too many, and whether
    that item is then kept.
    """
    lowest = highest = 0
    for kind, number in pool.selections:
        if kind == "dl":
            lowest += number
        elif kind == "dh":
            highest += number
        else:
            capacity = lowest + highest + number
            return capacity, 0 if kind == "kh" else capacity, False
    return lowest + highest, lowest, True

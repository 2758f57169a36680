"""The slow, general way through a pool: add a value at a time, holding those that may be dropped.

It serves what has no formula: the luck of kept dice, some explosions under keep or drop, and
unlike values that are dropped at both ends.
"""

from bisect import bisect
from sys import maxsize
from typing import NamedTuple

from dy73.dice.probability.budget import Budget
from dy73.dice.syntax import ORDINARY, Pool, joint_luck

# A value and its luck. They sort as the roller sorts them.
Piece = tuple[int, int]
# Each way that a roll can fall: the pieces that it adds, its weight, and whether a die follows.
Falls = list[tuple[tuple[Piece, ...], int, bool]]
# The pieces still in doubt, in order; then the score and luck of those surely kept.
_State = tuple[tuple[Piece, ...], int, int]


class Run(NamedTuple):
    """A roll made `times` over. Its explosions are followed `depth` times, with `extra` dice."""

    times: int
    first: Falls
    # What all of `first` and its extras would weigh with no tail left out.
    total: int
    extra: Falls = []  # noqa: RUF012
    depth: int = 0


def total_of(runs: list[Run]) -> int:
    total = 1
    for run in runs:
        total *= run.total**run.times
    return total


def walk(pool: Pool, runs: list[Run], budget: Budget) -> dict[Piece, int]:
    """The weights of each score, with each luck."""
    result: dict[Piece, int] = {}
    for (held, score, luck), ways in _states(pool, runs, _holding(pool), budget).items():
        budget.spend()
        for value, own in held[pool.kept(len(held))]:
            score += pool.score(value)
            luck = joint_luck(luck, own)
        result[score, luck] = result.get((score, luck), 0) + ways
    return result


def survivors(pool: Pool, run: Run, budget: Budget) -> dict[tuple[Piece, ...], int]:
    """The weights of each set of pieces that the pool can keep."""
    room, leaving, is_kept = _holding(pool)
    holding = (maxsize if is_kept else room, leaving, False)
    result: dict[tuple[Piece, ...], int] = {}
    for (held, _, _), ways in _states(pool, [run], holding, budget).items():
        kept = held[pool.kept(len(held))]
        result[kept] = result.get(kept, 0) + ways
    return result


def _states(
    pool: Pool, runs: list[Run], holding: tuple[int, int, bool], budget: Budget
) -> dict[_State, int]:
    room, leaving, is_kept = holding
    # A state takes about as much memory as this many bits, besides its weight.
    pieces = sum(run.times * (run.depth + max(len(f[0]) for f in run.first)) for run in runs)
    bits = 1500 + 64 * min(room, pieces) + sum(r.times * r.total.bit_length() for r in runs)
    states: dict[_State, int] = {((), 0, ORDINARY): 1}
    for times, first, _, extra, depth in runs:
        extra_weight = sum(weight for _, weight, _ in extra)
        for _ in range(times):
            rolling, states = states, {}
            for level in range(depth + 1):
                scale = extra_weight ** (depth - level)
                again: dict[_State, int] = {}
                for before, ways in rolling.items():
                    budget.spend()
                    budget.hold(len(states) + len(again), bits)
                    for added, weight, explodes in extra if level else first:
                        held, score, luck = before
                        for piece in added:
                            at = bisect(held, piece)
                            held = (*held[:at], piece, *held[at:])
                            if len(held) > room:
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
    """How many pieces to hold, which to let go when there is one more, and whether it counts."""
    lowest = highest = 0
    for kind, number in pool.selections:
        if kind == "dl":
            lowest += number
        elif kind == "dh":
            highest += number
        else:
            room = lowest + highest + number
            return room, 0 if kind == "kh" else room, False
    return lowest + highest, lowest, True

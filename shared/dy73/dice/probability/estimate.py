"""Estimates odds by rolling many times, when the exact answer would take too long."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import fsum
from random import Random
from time import perf_counter

from dy73.dice.arithmetic import Number
from dy73.dice.evaluate import Evaluator
from dy73.dice.limits import MAX_DICE
from dy73.dice.probability.distribution import Distribution
from dy73.dice.probability.result import ArmourOdds, AttackOdds, Odds
from dy73.dice.rolling import from_random
from dy73.dice.syntax import CRITICAL, Statement

MAX_SAMPLES = 100_000
# The rest of the time goes on counting and sorting the results.
_ROLLING_SHARE = 0.75
# Fixed, so that asking twice gives much the same answer.
_SEED = 73


def estimate(statement: Statement, deadline: float) -> Odds:
    evaluator = Evaluator(statement, from_random(Random(_SEED).random), MAX_DICE)
    totals: list[Number] = []
    to_hit: list[Number] = []
    damage: list[Number] = []
    criticals = hits = 0
    for _ in _samples(deadline):
        trace = evaluator.roll(MAX_DICE)
        totals.append(trace.total)
        if trace.total_damage is not None:
            to_hit.append(trace.main)
            damage.append(trace.total_damage)
            criticals += trace.luck() == CRITICAL
            hits += bool(trace.success)
    count = len(totals)
    attack: AttackOdds | ArmourOdds | None = None
    if damage:
        attack = AttackOdds(Fraction(criticals, count), _mean(to_hit), _mean(damage))
        if statement.target is not None:
            attack = ArmourOdds(*attack, Fraction(hits, count))
    return Odds(statement, Distribution(Counter(totals), count), _mean(totals), attack, count)


def estimate_sum(each: list[Odds], deadline: float) -> Distribution:
    """Estimate the sum of several rolls by sampling from the odds of each."""
    solve_pool = Random(_SEED).choices
    tables = []
    for odds in each:
        values, chances = zip(*odds.chances(), strict=True)
        tables.append((values, list(accumulate(chances))))
    totals = Counter(
        sum(solve_pool(values, cum_weights=so_far)[0] for values, so_far in tables)
        for _ in _samples(deadline)
    )
    return Distribution(totals, totals.total())


def _samples(deadline: float) -> Iterator[int]:
    """Yield until the deadline is near, but at least twice."""
    stop = perf_counter() + (deadline - perf_counter()) * _ROLLING_SHARE
    for count in range(MAX_SAMPLES):
        if count >= 2 and perf_counter() >= stop:
            return
        yield count


def _mean(values: list[Number]) -> Fraction:
    # An exact sum of fractions with different denominators can grow without bound.
    return Fraction(fsum(values)) / len(values)

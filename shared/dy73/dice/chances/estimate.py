"""Odds by rolling many times, for when the exact answer is out of reach."""

from collections import Counter
from fractions import Fraction
from math import fsum
from random import Random
from time import perf_counter

from dy73.dice.arithmetic import sendable
from dy73.dice.chances.distribution import Distribution, Number
from dy73.dice.chances.result import AttackOdds, Odds
from dy73.dice.evaluate import Evaluator
from dy73.dice.limits import MAX_DICE
from dy73.dice.quick import quick_roller
from dy73.dice.rolling import from_chance
from dy73.dice.syntax import Statement

MAX_SAMPLES = 100_000
# The rest of the time goes on counting and sorting the results.
_ROLLING_SHARE = 0.75


def estimate(statement: Statement, deadline: float) -> Odds:
    """Rolls until `perf_counter()` nears `deadline`, and at least twice."""
    stop = perf_counter() + (deadline - perf_counter()) * _ROLLING_SHARE
    # A fixed seed, so that asking twice gives much the same answer.
    chance = Random(73).random
    draw, quick = from_chance(chance), quick_roller(statement, MAX_DICE)
    totals: list[Number] = []
    to_hit: list[Number] = []
    damage: list[Number] = []
    criticals = 0
    while len(totals) < 2 or (len(totals) < MAX_SAMPLES and perf_counter() < stop):
        if quick:
            totals.append(sendable(quick(chance, [])))
            continue
        outcome = Evaluator(draw, MAX_DICE).roll(statement)
        totals.append(outcome.total)
        if outcome.total_damage is not None:
            to_hit.append(outcome.main)
            damage.append(outcome.total_damage)
            criticals += outcome.critical
    count = len(totals)
    attack = None
    if damage:
        attack = AttackOdds(Fraction(criticals, count), _mean(to_hit), _mean(damage))
    return Odds(statement, Distribution(Counter(totals), count), _mean(totals), attack, count)


def _mean(values: list[Number]) -> Fraction:
    # An exact sum of unlike fractions can grow without bound.
    return Fraction(fsum(values)) / len(values)

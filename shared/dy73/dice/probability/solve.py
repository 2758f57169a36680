"""Solves each statement exactly, and falls back on an estimate if that goes over budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import fsum
from random import Random
from time import perf_counter

from dy73.dice.arithmetic import Number, checked_result
from dy73.dice.evaluate import Compiler
from dy73.dice.limits import MAX_DICE
from dy73.dice.luck import CRITICAL, ORDINARY
from dy73.dice.probability.budget import FRACTION_TIME, Budget, OverBudget, product_time
from dy73.dice.probability.distribution import Distribution, LuckDistribution, mixture
from dy73.dice.probability.expression import ExpressionSolver
from dy73.dice.probability.result import ArmourOdds, AttackOdds, Odds
from dy73.dice.rolling import check_size, from_random
from dy73.dice.syntax import Constant, Dice, Node, Script, Statement

# Endless explosions are followed until less than one chance in this many remains.
TAIL_RARITY = 10**12
# The share of the time that the exact answer may take. The rest is held back for an estimate.
_EXACT_SHARE = 0.7
# The chances are reduced to lowest terms later, when asked for. That may take this long.
_REDUCING_SECONDS = 0.5
MAX_SAMPLES = 100_000
# The share of an estimate's time that goes on rolling. The rest goes on counting the results.
_ROLLING_SHARE = 0.75
# The seed is fixed, so that asking twice gives much the same answer.
_SEED = 73


def solve(script: Script, seconds: float) -> Odds:
    deadline = perf_counter() + seconds
    statements = script.statements
    check_size(statements, MAX_DICE)
    if len(statements) == 1:
        return _solve_one(statements[0], seconds)
    # Each statement gets an equal share of the time that is left, and so does their sum.
    each = [
        _solve_one(statement, (deadline - perf_counter()) / (len(statements) + 1 - done))
        for done, statement in enumerate(statements)
    ]
    budget, total = Budget((deadline - perf_counter()) * _EXACT_SHARE), each[0].distribution
    samples = min((odds.samples for odds in each if odds.samples), default=None)
    try:
        for odds in each[1:]:
            total = total.combine("+", odds.distribution, 0, budget)
        _check_range(total, budget)
        _check_reducing_time(total, budget)
    except OverBudget:
        total = _estimate_sum(each, deadline)
        samples = min(samples or total.total, total.total)
    mean = sum((odds.mean for odds in each), Fraction())
    return Odds(Statement(script.text, Constant(0)), total, mean, None, samples, tuple(each))


def _solve_one(statement: Statement, seconds: float) -> Odds:
    deadline = perf_counter() + seconds
    try:
        return _exact(statement, Budget(seconds * _EXACT_SHARE))
    except OverBudget:
        pass
    # Outside the handler, so that the abandoned work is freed first.
    return _estimate(statement, deadline)


def _exact(statement: Statement, budget: Budget) -> Odds:
    # A critical repeats the damage, and its tail with it.
    tails = sum(map(_count_tails, statement.sides)) * (2 if statement.damage else 1)
    solver = ExpressionSolver(TAIL_RARITY * tails, budget)

    def solve_side(node: Node) -> tuple[Distribution, Fraction]:
        distribution, mean = solver.solve(node)
        _check_range(distribution, budget)
        return distribution, distribution.mean(budget) if mean is None else mean

    main, main_mean = result, mean = solve_side(statement.main)
    attack: AttackOdds | ArmourOdds | None = None
    if statement.damage and statement.critical_damage and statement.target is not None:
        damage, damage_mean = solve_side(statement.damage)
        doubled, doubled_mean = solve_side(statement.critical_damage)
        to_hit = solver.with_luck(statement.main)
        misses, hits, criticals = _against_armour(to_hit, statement.target)
        cases = [(misses, Distribution({0: 1}, 1)), (hits, damage), (criticals, doubled)]
        result, whole = mixture(cases, to_hit.total, budget), misses + hits + criticals
        mean = (hits * damage_mean + criticals * doubled_mean) / whole
        critical, hit = Fraction(criticals, whole), Fraction(hits + criticals, whole)
        attack = ArmourOdds(critical, main_mean, mean, hit)
    elif statement.damage:
        critical = solver.critical_chance(statement.main)
        result, damage_mean = solve_side(statement.damage)
        mean = damage_mean * (1 + critical)
        attack = AttackOdds(critical, main_mean, mean)
        if critical and statement.defender is None:
            twice = result.combine("+", result, 0, budget)
            some, whole = critical.as_integer_ratio()
            result = mixture([(whole - some, result), (some, twice)], whole, budget)
    if statement.defender is not None:
        defender, defender_mean = solve_side(statement.defender)
        result, mean = main.combine("-", defender, 0, budget), main_mean - defender_mean
    if result is not main:
        _check_range(result, budget)
    _check_reducing_time(result, budget)
    return Odds(statement, result, mean, attack)


def _against_armour(to_hit: LuckDistribution, armour: Number) -> tuple[int, int, int]:
    """Return the weights of a miss, an ordinary hit and a critical."""
    criticals = sum(to_hit.by_luck.get(CRITICAL, {}).values())
    ordinary = to_hit.by_luck.get(ORDINARY, {})
    hits = sum(weight for value, weight in ordinary.items() if value >= armour)
    return to_hit.values().weight_sum - hits - criticals, hits, criticals


def _count_tails(node: Node) -> int:
    """Count how often exploding dice are rolled, since each time leaves a tail."""
    own = 1 if isinstance(node, Dice) and node.explode else 0
    return node.tries * (own + sum(map(_count_tails, node.children)))


def _check_range(distribution: Distribution, budget: Budget) -> None:
    if not distribution.is_whole:
        budget.check_time(len(distribution.weights) * FRACTION_TIME)
    checked_result(min(distribution.weights))
    checked_result(max(distribution.weights))


def _check_reducing_time(result: Distribution, budget: Budget) -> None:
    bits = result.total.bit_length()
    reducing = len(result.weights) * (FRACTION_TIME + 2 * product_time(bits, 64) * bits / 90)
    budget.check_time(max(0, reducing - _REDUCING_SECONDS))


def _estimate(statement: Statement, deadline: float) -> Odds:
    """Estimate the odds by rolling many times."""
    roller = Compiler(from_random(Random(_SEED).random), MAX_DICE).roller(statement)
    totals: list[Number] = []
    attacks = []
    for _ in _samples(deadline):
        roll = roller()
        totals.append(roll.total)
        if statement.damage:
            is_critical = roll.luck() == CRITICAL
            attacks.append((is_critical, roll.main, roll.total_damage, bool(roll.success)))
    attack: AttackOdds | ArmourOdds | None = None
    if attacks:
        critical, to_hit, damage, hit = map(_mean, zip(*attacks, strict=True))
        attack = AttackOdds(critical, to_hit, damage)
        if statement.target is not None:
            attack = ArmourOdds(critical, to_hit, damage, hit)
    distribution = Distribution(Counter(totals), len(totals))
    return Odds(statement, distribution, _mean(totals), attack, samples=len(totals))


def _estimate_sum(each: list[Odds], deadline: float) -> Distribution:
    """Estimate the sum of several rolls by sampling from the odds of each."""
    choose = Random(_SEED).choices
    tables = []
    for odds in each:
        values, chances = zip(*odds.chances(), strict=True)
        tables.append((values, list(accumulate(chances))))
    totals = Counter(
        sum(choose(values, cum_weights=so_far)[0] for values, so_far in tables)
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


def _mean(values: Sequence[Number]) -> Fraction:
    # An exact sum of fractions with different denominators can grow without bound.
    return Fraction(fsum(values)) / len(values)

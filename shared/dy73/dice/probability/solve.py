"""Solves each statement exactly, and falls back on an estimate if that goes over budget."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import fsum
from random import Random
from time import perf_counter

from dy73.dice.arithmetic import Number, checked_result
from dy73.dice.evaluate import Evaluator
from dy73.dice.limits import MAX_DICE
from dy73.dice.probability.budget import FRACTION_TIME, Budget, OverBudget, product_time
from dy73.dice.probability.distribution import Distribution, mixture
from dy73.dice.probability.expression import ExpressionSolver
from dy73.dice.probability.result import ArmourOdds, AttackOdds, Odds, SeveralOdds
from dy73.dice.rolling import from_random
from dy73.dice.size import check_size
from dy73.dice.syntax import CRITICAL, MISS, Dice, Node, Pool, Script, Statement, children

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
    return SeveralOdds(script, each, total, samples)


def _solve_one(statement: Statement, seconds: float) -> Odds:
    deadline = perf_counter() + seconds
    try:
        return _StatementSolver(statement, Budget(seconds * _EXACT_SHARE)).odds()
    except OverBudget:
        pass
    # Outside the handler, so that the abandoned work is freed first.
    return _estimate(statement, deadline)


class _StatementSolver:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement = statement
        self._budget = budget
        # A critical repeats the damage, and its tail with it.
        tails = sum(map(_count_tails, statement.sides)) * (2 if statement.damage else 1)
        self._solver = ExpressionSolver(TAIL_RARITY * tails, budget)

    def odds(self) -> Odds:
        statement, budget = self._statement, self._budget
        main, main_mean = result, mean = self._side(statement.main)
        attack: AttackOdds | ArmourOdds | None = None
        if statement.damage and statement.critical_damage and statement.target is not None:
            damages = self._side(statement.damage), self._side(statement.critical_damage)
            result, attack = self._against_armour(statement.target, main_mean, *damages)
        elif statement.damage:
            critical = self._solver.critical_chance(statement.main)
            result, mean = self._side(statement.damage)
            attack = AttackOdds(critical, main_mean, mean * (1 + critical))
            if critical and statement.defender is None:
                twice = result.combine("+", result, 0, budget)
                some, whole = critical.as_integer_ratio()
                result = mixture([(whole - some, result), (some, twice)], whole, budget)
        mean = attack.mean_damage if attack else mean
        if statement.defender is not None:
            defender, defender_mean = self._side(statement.defender)
            result, mean = main.combine("-", defender, 0, budget), main_mean - defender_mean
        if result is not main:
            _check_range(result, budget)
        _check_reducing_time(result, budget)
        return Odds(statement, result, mean, attack, samples=None)

    def _against_armour(
        self,
        armour: Number,
        mean_to_hit: Fraction,
        ordinary: tuple[Distribution, Fraction],
        doubled: tuple[Distribution, Fraction],
    ) -> tuple[Distribution, ArmourOdds]:
        with_luck = self._solver.with_luck(self._statement.main)
        misses = hits = criticals = 0
        for luck, weights in with_luck.by_luck.items():
            for value, weight in weights.items():
                if luck == CRITICAL:
                    criticals += weight
                elif luck == MISS or value < armour:
                    misses += weight
                else:
                    hits += weight
        parts = [(misses, Distribution({0: 1}, 1)), (hits, ordinary[0]), (criticals, doubled[0])]
        whole = misses + hits + criticals
        return mixture(parts, with_luck.total, self._budget), ArmourOdds(
            critical=Fraction(criticals, whole),
            mean_to_hit=mean_to_hit,
            mean_damage=(hits * ordinary[1] + criticals * doubled[1]) / whole,
            hit=Fraction(hits + criticals, whole),
        )

    def _side(self, node: Node) -> tuple[Distribution, Fraction]:
        distribution, mean = self._solver.solve(node)
        _check_range(distribution, self._budget)
        return distribution, distribution.mean(self._budget) if mean is None else mean


def _count_tails(node: Node) -> int:
    """Count how often exploding dice are rolled, since each time leaves a tail."""
    own = 1 if isinstance(node, Dice) and node.explode else 0
    tries = 1 + abs(node.advantage) if isinstance(node, Pool) else 1
    return tries * (own + sum(map(_count_tails, children(node))))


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


def _mean(values: list[Number]) -> Fraction:
    # An exact sum of fractions with different denominators can grow without bound.
    return Fraction(fsum(values)) / len(values)

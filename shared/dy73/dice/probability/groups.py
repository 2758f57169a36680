"""Keeps, drops and counts among unlike values: a group's rolls, or the dice of a group of one."""

from math import lcm, prod
from typing import cast

from dy73.dice.arithmetic import simplest
from dy73.dice.probability.budget import STEP, Budget, OverBudget
from dy73.dice.probability.dice_term import DiceTerm
from dy73.dice.probability.distribution import Distribution, Number
from dy73.dice.probability.enumeration import Falls, Piece, Run, survivors, total_of, walk
from dy73.dice.probability.fortunes import LuckDistribution
from dy73.dice.probability.keep_mixed import best_few, best_one
from dy73.dice.probability.weights import Weights, power
from dy73.dice.syntax import ORDINARY, Dice, Pool

# Values further apart than this, on average, are not worth packing side by side.
_WIDEST_GAP = 50


def choose(pool: Pool, kinds: list[tuple[Distribution, int]], budget: Budget) -> Distribution:
    """One try of the pool, from so many values of each distribution."""
    count = sum(times for _, times in kinds)
    kept = pool.kept(count)
    size = kept.stop - kept.start
    if not size:
        return Distribution({0: 1}, 1)
    if size == count:
        result = Distribution({0: 1}, 1)
        for one, times in kinds:
            scores = one.map(lambda value: pool.score(cast(int, value)), budget)
            summed = power(cast(Weights, scores.weights), times, budget)
            result = result.combine("+", Distribution(summed, one.total**times), 0, budget)
        return result
    weighed = [(cast(Weights, one.weights), times) for one, times in kinds]
    order = sorted({v for weights, _ in weighed for v in weights}, reverse=bool(kept.start))
    packs = pool.success is not None or (
        all(one.is_whole for one, _ in kinds)
        and abs(order[0] - order[-1]) < _WIDEST_GAP * len(order)
    )
    if (not kept.start or kept.stop == count) and (size == 1 or packs):
        if size == 1:
            weights = best_one(weighed, order, pool.score, budget)
        else:
            weights = best_few(weighed, order, size, pool.score, budget)
        return Distribution(weights, prod(one.total**times for one, times in kinds))
    runs = [run_of(LuckDistribution.ordinary(one), times) for one, times in kinds]
    return walked(pool, runs, budget).values()


def walked(pool: Pool, runs: list[Run], budget: Budget) -> LuckDistribution:
    fortunes = LuckDistribution.of(walk(pool, runs, budget), total_of(runs))
    return fortunes.map(lambda value: simplest(value, pool.position), budget)


def run_of(member: LuckDistribution, times: int = 1) -> Run:
    """A whole roll, as one piece."""
    falls: Falls = [
        (((cast(int, value), luck),), weight, False)
        for luck, weights in member.by_luck.items()
        for value, weight in weights.items()
    ]
    return Run(times, falls, member.total)


def kept_run(dice: Dice, counts: LuckDistribution, rarity: int, lucky: bool, budget: Budget) -> Run:
    """The dice that stand after their own keeping and advantage, as one roll of many pieces."""
    if any(luck != ORDINARY for luck in counts.by_luck):
        # The luck of the dice that gave the count would have to ride on no piece at all.
        raise OverBudget
    cases = []
    for count, share in counts.values().weights.items():
        run = DiceTerm(dice, int(count), rarity, budget).run(lucky)
        sets, total = survivors(dice, run, budget), total_of([run])
        if dice.advantage:
            sets, total = _best_sets(dice, sets, total, budget)
        cases.append((share, sets, total))
    common = lcm(*(total for _, _, total in cases))
    falls: Falls = [
        (pieces, weight * share * (common // total), False)
        for share, sets, total in cases
        for pieces, weight in sets.items()
    ]
    return Run(1, falls, common * counts.total)


def _best_sets(
    dice: Dice, sets: dict[tuple[Piece, ...], int], total: int, budget: Budget
) -> tuple[dict[tuple[Piece, ...], int], int]:
    budget.spend(len(sets) * 20 * STEP)
    sums = {pieces: sum(value for value, _ in pieces) for pieces in sets}
    once: dict[Number, int] = {}
    for pieces, weight in sets.items():
        once[sums[pieces]] = once.get(sums[pieces], 0) + weight
    chosen = Distribution(once, total).with_advantage(dice.advantage, budget)
    factors = {value: chosen.weights[value] // weight for value, weight in once.items()}
    return {pieces: factors[sums[pieces]] * weight for pieces, weight in sets.items()}, chosen.total

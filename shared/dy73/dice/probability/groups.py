"""The distribution of a group: keep, drop and count among values of different kinds."""

from math import lcm, prod
from typing import cast

from dy73.dice.arithmetic import simplest
from dy73.dice.probability.budget import STEP_SECONDS, Budget, OverBudget
from dy73.dice.probability.dice_term import DiceTerm
from dy73.dice.probability.distribution import Distribution, LuckDistribution
from dy73.dice.probability.enumeration import (
    Item,
    Outcomes,
    RepeatedRoll,
    combined_total,
    enumerate_kept,
    enumerate_scores,
)
from dy73.dice.probability.keep_mixed import keep_best_few, keep_best_one
from dy73.dice.probability.weights import Weights, map_values, power
from dy73.dice.syntax import ORDINARY, Dice, Pool

# Values further apart than this, on average, are not worth packing side by side.
_WIDEST_GAP = 50


def solve_pool(pool: Pool, kinds: list[tuple[Distribution, int]], budget: Budget) -> Distribution:
    """Solve one try of a pool, given each distribution and the number of values that have it."""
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
    weights_and_counts = [(cast(Weights, one.weights), times) for one, times in kinds]
    order = sorted(
        {v for weights, _ in weights_and_counts for v in weights}, reverse=bool(kept.start)
    )
    worth_packing = pool.success is not None or (
        all(one.is_whole for one, _ in kinds)
        and abs(order[0] - order[-1]) < _WIDEST_GAP * len(order)
    )
    if (not kept.start or kept.stop == count) and (size == 1 or worth_packing):
        if size == 1:
            weights = keep_best_one(weights_and_counts, order, pool.score, budget)
        else:
            weights = keep_best_few(weights_and_counts, order, size, pool.score, budget)
        return Distribution(weights, prod(one.total**times for one, times in kinds))
    rolls = [whole_roll(LuckDistribution.ordinary(one), times) for one, times in kinds]
    return enumerated_pool(pool, rolls, budget).values()


def enumerated_pool(pool: Pool, rolls: list[RepeatedRoll], budget: Budget) -> LuckDistribution:
    with_luck = LuckDistribution.of(enumerate_scores(pool, rolls, budget), combined_total(rolls))
    return with_luck.map(lambda value: simplest(value, pool.position), budget)


def whole_roll(member: LuckDistribution, times: int = 1) -> RepeatedRoll:
    """Describe a group's member for `enumeration`, as a roll that adds one item."""
    outcomes: Outcomes = [
        (((cast(int, value), luck),), weight, False)
        for luck, weights in member.by_luck.items()
        for value, weight in weights.items()
    ]
    return RepeatedRoll(times, outcomes, member.total)


def kept_dice_roll(
    dice: Dice, counts: LuckDistribution, tail_rarity: int, track_luck: bool, budget: Budget
) -> RepeatedRoll:
    """Describe the dice left after their own keep, drop and advantage, as a single roll."""
    if any(luck != ORDINARY for luck in counts.by_luck):
        # Only items carry luck, and the dice that gave the count are not items.
        raise OverBudget
    cases = []
    for count, share in counts.values().weights.items():
        roll = DiceTerm(dice, int(count), tail_rarity, budget).as_repeated_roll(track_luck)
        sets, total = enumerate_kept(dice, roll, budget), combined_total([roll])
        if dice.advantage:
            sets, total = _best_sets(dice, sets, total, budget)
        cases.append((share, sets, total))
    common = lcm(*(total for _, _, total in cases))
    outcomes: Outcomes = [
        (items, weight * share * (common // total), False)
        for share, sets, total in cases
        for items, weight in sets.items()
    ]
    return RepeatedRoll(1, outcomes, common * counts.total)


def _best_sets(
    dice: Dice, sets: dict[tuple[Item, ...], int], total: int, budget: Budget
) -> tuple[dict[tuple[Item, ...], int], int]:
    """Apply advantage to sets of kept items, which are compared by their sums."""
    budget.check_time(len(sets) * 20 * STEP_SECONDS)
    sums = {items: sum(value for value, _ in items) for items in sets}
    once = map_values(sets, lambda items: sums[items])
    chosen = Distribution(once, total).with_advantage(dice.advantage, budget)
    factors = {value: chosen.weights[value] // weight for value, weight in once.items()}
    return {items: factors[sums[items]] * weight for items, weight in sets.items()}, chosen.total

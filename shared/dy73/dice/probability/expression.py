"""Solves each node of an expression's syntax tree exactly."""

from fractions import Fraction
from math import lcm, prod
from typing import cast

from dy73.dice.arithmetic import AT_LEAST_ZERO, FUNCTIONS, dice_count
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DICE
from dy73.dice.luck import ORDINARY, joint_luck
from dy73.dice.probability.budget import STEP_TIME, Budget, OverBudget
from dy73.dice.probability.dice_term import DiceTerm
from dy73.dice.probability.distribution import Distribution, LuckDistribution, mixture
from dy73.dice.probability.enumeration import Item, RepeatedRoll, enumerate_kept, enumerate_scores
from dy73.dice.probability.keep_drop import keep_best_few, keep_best_one
from dy73.dice.probability.weights import Weights, add_into, map_values, power
from dy73.dice.syntax import Call, Chain, Constant, Dice, Group, Node, Pool

# A distribution, and its exact mean (tail included) if that follows from the means of its parts.
Solved = tuple[Distribution, Fraction | None]
# Values further apart than this, on average, are not worth packing side by side.
_WIDEST_GAP = 50


class ExpressionSolver:
    """Endless explosions are followed until the chance of any more is under 1 in `tail_rarity`."""

    def __init__(self, tail_rarity: int, budget: Budget) -> None:
        self._tail_rarity = tail_rarity
        self._budget = budget

    def solve(self, node: Node) -> Solved:
        budget = self._budget
        if isinstance(node, Constant):
            return Distribution({node.value: 1}, 1), Fraction(node.value)
        if isinstance(node, Dice) and node.count_roll:
            return self._rolled_count(node)
        if isinstance(node, Dice):
            return self._term(node, node.count).solve()
        if isinstance(node, Call):
            result, mean = self.solve(node.operand)
            if node.function == AT_LEAST_ZERO and min(result.weights) >= 0:
                return result, mean
            mean = -mean if node.function == "-" and mean is not None else None
            return result.map(FUNCTIONS[node.function], budget), mean
        if isinstance(node, Chain):
            return self._chain(node)
        if node.mixed_dice:
            once = self._mixed_dice(node)
        else:
            once = _solve_pool(node, [(self.solve(each)[0], 1) for each in node.children], budget)
        return once.with_advantage(node.advantage, budget), None

    def with_luck(self, node: Node) -> LuckDistribution:
        """Solve a node's value together with its luck, which is slower than `solve`."""
        budget = self._budget
        if isinstance(node, Constant) or not node.has_luck():
            return self.solve(node)[0].as_ordinary()
        if isinstance(node, Dice):
            return self._dice_with_luck(node)
        if isinstance(node, Call):
            return self.with_luck(node.operand).map(FUNCTIONS[node.function], budget)
        if isinstance(node, Chain):
            result = self.with_luck(node.first)
            for operator, operand, position in node.steps:
                result = result.combine(operator, self.with_luck(operand), position, budget)
            return result
        if node.mixed_dice:
            rolls = [self._mixed_member(dice, track_luck=True) for dice in node.mixed_dice]
        else:
            rolls = [_whole_roll(self.with_luck(member)) for member in node.children]
        return enumerate_scores(node, rolls, budget).with_advantage(node.advantage, budget)

    def critical_chance(self, node: Node) -> Fraction:
        if not node.has_luck():
            return Fraction(0)
        if isinstance(node, Call | Chain):
            return Fraction(1 - prod(1 - self.critical_chance(part) for part in node.children))
        if isinstance(node, Dice) and not node.count_roll:
            return self._term(node, node.count).critical_chance()
        return self.with_luck(node).critical_chance()

    def _term(self, dice: Dice, count: int) -> DiceTerm:
        return DiceTerm(dice, count, self._tail_rarity, self._budget)

    def _counts(self, dice: Dice) -> LuckDistribution:
        """Return the distribution of how many dice are rolled."""
        if not dice.count_roll:
            return Distribution({dice.count: 1}, 1).as_ordinary()
        counts = self.with_luck(dice.count_roll).map(dice_count, self._budget)
        if max(counts.values().weights) * dice.tries > MAX_DICE:
            raise DiceError(
                f"This can take over {MAX_DICE:,} dice, so it has no odds.", dice.position
            )
        return counts

    def _rolled_count(self, dice: Dice) -> Solved:
        """Solve dice whose number is itself rolled, as in `(1d4)d6`."""
        counts = self._counts(dice).values()
        parts, mean, bits_held = [], Fraction(0), 0
        for count, share in counts.weights.items():
            part, part_mean = self._term(dice, int(count)).solve()
            parts.append((share, part))
            mean += share * part_mean
            bits_held += len(part.weights) * part.total.bit_length()
            self._budget.check_memory(1, bits_held)
        return mixture(parts, counts.total, self._budget), mean / counts.weight_sum

    def _dice_with_luck(self, dice: Dice) -> LuckDistribution:
        counts = self._counts(dice)
        cases = [
            (luck, share, self._term(dice, int(count)).with_luck())
            for luck, weights in counts.by_luck.items()
            for count, share in weights.items()
        ]
        common = lcm(*(case.total for _, _, case in cases))
        result = LuckDistribution([], common * counts.total)
        for luck, share, case in cases:
            self._budget.check_time()
            for own, weights in case.by_luck.items():
                joint = result.by_luck.setdefault(joint_luck(luck, own), {})
                add_into(joint, weights, share * (common // case.total))
        return result

    def _mixed_dice(self, group: Group) -> Distribution:
        kinds = []
        for dice in group.mixed_dice:
            one = self._term(dice, dice.count).one_die() if _keeps_every_die(dice) else None
            if one is None:
                rolls = [self._mixed_member(each, track_luck=False) for each in group.mixed_dice]
                return enumerate_scores(group, rolls, self._budget).values()
            kinds.append((one, dice.count))
        return _solve_pool(group, kinds, self._budget)

    def _mixed_member(self, dice: Dice, track_luck: bool) -> RepeatedRoll:
        """Describe the dice that are left after their own keep, drop and advantage."""
        if _keeps_every_die(dice):
            return self._term(dice, dice.count).as_repeated_roll(track_luck)
        counts = self._counts(dice)
        if track_luck and set(counts.by_luck) != {ORDINARY}:
            # Only items carry luck, and the dice that gave the count are not items.
            raise OverBudget
        cases = []
        for count, share in counts.values().weights.items():
            roll = self._term(dice, int(count)).as_repeated_roll(track_luck)
            sets, total = enumerate_kept(dice, roll, self._budget), roll.total**roll.times
            if dice.advantage:
                sets, total = _best_sets(dice, sets, total, self._budget)
            cases.append((share, sets, total))
        common = lcm(*(total for _, _, total in cases))
        outcomes = [
            (items, weight * share * (common // total), False)
            for share, sets, total in cases
            for items, weight in sets.items()
        ]
        return RepeatedRoll(1, outcomes, common * counts.total)

    def _chain(self, node: Chain) -> Solved:
        result, mean = self.solve(node.first)
        for operator, operand, position in node.steps:
            other, other_mean = self.solve(operand)
            result = result.combine(operator, other, position, self._budget)
            if mean is None or other_mean is None:
                mean = None
            elif operator == "/":
                mean = mean / other_mean if isinstance(operand, Constant) else None
            elif operator == "*":
                mean *= other_mean
            else:
                mean += other_mean if operator == "+" else -other_mean
        return result, mean


def _keeps_every_die(dice: Dice) -> bool:
    return not (dice.selections or dice.advantage or dice.count_roll)


def _solve_pool(pool: Pool, kinds: list[tuple[Distribution, int]], budget: Budget) -> Distribution:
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
    weighted = [(cast(Weights, one.weights), times) for one, times in kinds]
    order = sorted({v for weights, _ in weighted for v in weights}, reverse=kept.start > 0)
    worth_packing = pool.success is not None or (
        all(one.is_whole for one, _ in kinds)
        and abs(order[0] - order[-1]) < _WIDEST_GAP * len(order)
    )
    if (kept.start == 0 or kept.stop == count) and (size == 1 or worth_packing):
        if size == 1:
            weights = keep_best_one(weighted, order, pool.score, budget)
        else:
            weights = keep_best_few(weighted, order, size, pool.score, budget)
        return Distribution(weights, prod(one.total**times for one, times in kinds))
    rolls = [_whole_roll(one.as_ordinary(), times) for one, times in kinds]
    return enumerate_scores(pool, rolls, budget).values()


def _whole_roll(member: LuckDistribution, times: int = 1) -> RepeatedRoll:
    """Describe a group's member for `enumeration`, as a roll that adds one item."""
    outcomes = [
        (((cast(int, value), luck),), weight, False)
        for luck, weights in member.by_luck.items()
        for value, weight in weights.items()
    ]
    return RepeatedRoll(times, outcomes, member.total)


def _best_sets(
    dice: Dice, sets: dict[tuple[Item, ...], int], total: int, budget: Budget
) -> tuple[dict[tuple[Item, ...], int], int]:
    """Apply advantage to sets of kept items, which are compared by their sums."""
    budget.check_time(len(sets) * 20 * STEP_TIME)
    sums = {items: sum(value for value, _ in items) for items in sets}
    once = map_values(sets, lambda items: sums[items])
    chosen = Distribution(once, total).with_advantage(dice.advantage, budget)
    factors = {value: chosen.weights[value] // weight for value, weight in once.items()}
    return {items: factors[sums[items]] * weight for items, weight in sets.items()}, chosen.total

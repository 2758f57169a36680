"""The exact distribution of each part of an expression."""

from fractions import Fraction
from math import lcm, prod

from dy73.dice.arithmetic import AT_LEAST_ZERO, FUNCTIONS, dice_count
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DICE
from dy73.dice.probability.budget import Budget
from dy73.dice.probability.dice_term import DiceTerm
from dy73.dice.probability.distribution import Distribution, mixture
from dy73.dice.probability.enumeration import Run
from dy73.dice.probability.fortunes import LuckDistribution
from dy73.dice.probability.groups import choose, kept_run, run_of, walked
from dy73.dice.syntax import (
    Call,
    Chain,
    Constant,
    Dice,
    Group,
    MixedDice,
    Node,
    children,
    has_luck,
    joint_luck,
)

# A distribution, and its mean if that follows from the parts, tail and all.
Solved = tuple[Distribution, Fraction | None]


class Nodes:
    """Endless explosions are followed until less than 1 in `rarity` remains."""

    def __init__(self, rarity: int, budget: Budget) -> None:
        self._rarity = rarity
        self._budget = budget

    def solve(self, node: Node) -> Solved:
        budget = self._budget
        if isinstance(node, Constant):
            return Distribution({node.value: 1}, 1), Fraction(node.value)
        if isinstance(node, Dice):
            return self._counted(node) if node.count_roll else self._dice(node, node.count)
        if isinstance(node, Call):
            result, mean = self.solve(node.operand)
            if node.function == AT_LEAST_ZERO and min(result.weights) >= 0:
                return result, mean
            mean = -mean if node.function == "-" and mean is not None else None
            return result.map(FUNCTIONS[node.function], budget), mean
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, MixedDice):
            once = self._heap(node)
        else:
            once = choose(node, [(self.solve(member)[0], 1) for member in node.members], budget)
        return once.with_advantage(node.advantage, budget) if node.advantage else once, None

    def fortunes(self, node: Node) -> LuckDistribution:
        budget = self._budget
        if isinstance(node, Constant) or not has_luck(node):
            return LuckDistribution.ordinary(self.solve(node)[0])
        if isinstance(node, Dice):
            return self._dice_fortunes(node)
        if isinstance(node, Call):
            return self.fortunes(node.operand).map(FUNCTIONS[node.function], budget)
        if isinstance(node, Chain):
            result = self.fortunes(node.first)
            for operator, operand, position in node.steps:
                other = self.fortunes(operand)
                _check_divisor(operator, other.values(), position)
                result = result.combine(operator, other, position, budget)
            return result
        if isinstance(node, Group):
            runs = [run_of(self.fortunes(member)) for member in node.members]
        else:
            runs = [self._heaped(dice, lucky=True) for dice in node.members]
        return walked(node, runs, budget).with_advantage(node.advantage, budget)

    def critical_chance(self, node: Node) -> Fraction:
        if not has_luck(node):
            return Fraction(0)
        if isinstance(node, Call | Chain):
            return Fraction(1 - prod(1 - self.critical_chance(part) for part in children(node)))
        if isinstance(node, Dice) and not node.count_roll:
            return self._handful(node, node.count).critical_chance()
        return self.fortunes(node).critical_chance()

    def _handful(self, dice: Dice, count: int) -> DiceTerm:
        return DiceTerm(dice, count, self._rarity, self._budget)

    def _dice(self, dice: Dice, count: int) -> tuple[Distribution, Fraction]:
        handful = self._handful(dice, count)
        result, mean = handful.distribution(), handful.endless_mean()
        return result, result.mean(self._budget) if mean is None else mean

    def _counts(self, dice: Dice) -> LuckDistribution:
        if not dice.count_roll:
            return LuckDistribution.ordinary(Distribution({dice.count: 1}, 1))
        counts = self.fortunes(dice.count_roll).map(dice_count, self._budget)
        if max(counts.values().weights) * (1 + abs(dice.advantage)) > MAX_DICE:
            raise DiceError(
                f"This can take over {MAX_DICE:,} dice, so it has no odds.", dice.position
            )
        return counts

    def _counted(self, dice: Dice) -> Solved:
        counts = self._counts(dice).values()
        parts, mean, held = [], Fraction(0), 0
        for count, share in counts.weights.items():
            part, part_mean = self._dice(dice, int(count))
            parts.append((share, part))
            mean += share * part_mean
            held += len(part.weights) * part.total.bit_length()
            self._budget.hold(1, held)
        return mixture(parts, counts.total, self._budget), mean / counts.mass

    def _dice_fortunes(self, dice: Dice) -> LuckDistribution:
        counts = self._counts(dice)
        cases = [
            (luck, share, self._handful(dice, int(count)).fortunes())
            for luck, weights in counts.by_luck.items()
            for count, share in weights.items()
        ]
        common = lcm(*(case.total for _, _, case in cases))
        result = LuckDistribution(common * counts.total)
        for luck, share, case in cases:
            self._budget.spend()
            for own, weights in case.by_luck.items():
                result.add(joint_luck(luck, own), weights, share * (common // case.total))
        return result

    def _heap(self, heap: MixedDice) -> Distribution:
        kinds = []
        for dice in heap.members:
            one = self._handful(dice, dice.count).one_die() if _all_stand(dice) else None
            if one is None:
                runs = [self._heaped(member, lucky=False) for member in heap.members]
                return walked(heap, runs, self._budget).values()
            kinds.append((one, dice.count))
        return choose(heap, kinds, self._budget)

    def _heaped(self, dice: Dice, lucky: bool) -> Run:
        if _all_stand(dice):
            return self._handful(dice, dice.count).run(lucky)
        counts = self._counts(dice)
        counts = counts if lucky else LuckDistribution.ordinary(counts.values())
        return kept_run(dice, counts, self._rarity, lucky, self._budget)

    def _chain(self, node: Chain) -> Solved:
        result, mean = self.solve(node.first)
        for operator, operand, position in node.steps:
            other, other_mean = self.solve(operand)
            _check_divisor(operator, other, position)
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


def _all_stand(dice: Dice) -> bool:
    return not (dice.selections or dice.advantage or dice.count_roll)


def _check_divisor(operator: str, operand: Distribution, position: int) -> None:
    if operator == "/" and 0 in operand.weights:
        raise DiceError("This can divide by zero, so it has no odds.", position)

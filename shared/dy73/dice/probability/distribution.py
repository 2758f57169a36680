"""Exact distributions, and arithmetic between independent ones."""

from collections.abc import Callable
from fractions import Fraction
from math import lcm
from operator import mul
from typing import cast

from dy73.dice.arithmetic import calculate, ratio
from dy73.dice.probability.budget import FRACTION_STEP, STEP, Budget, product_seconds
from dy73.dice.probability.weights import Weights, convolve

Number = int | Fraction

# Fractions with a common denominator up to this are added as whole numbers.
_LARGEST_UNIT = 10**6


class Distribution:
    """A value's chance is its weight over `total`. What the weights fall short by is the tail."""

    def __init__(self, weights: dict[Number, int] | Weights, total: int) -> None:
        self.weights = cast("dict[Number, int]", weights)
        self.total = total
        self.is_whole = set(map(type, weights)) == {int}

    @property
    def mass(self) -> int:
        return sum(self.weights.values())

    def ordered(self) -> list[tuple[Number, int]]:
        if self.is_whole:
            return sorted(self.weights.items())
        # Floats settle nearly every comparison, and far more quickly.
        return sorted(self.weights.items(), key=lambda item: (float(item[0]), item[0]))

    def mean(self, budget: Budget) -> Fraction:
        if self.is_whole:
            return Fraction(sum(map(mul, self.weights, self.weights.values())), self.mass)
        sums: Weights = {}
        for value, weight in self.weights.items():
            above, below = value.as_integer_ratio()
            sums[below] = sums.get(below, 0) + above * weight
        mean = Fraction()
        for below, above in sums.items():
            budget.spend()
            mean += Fraction(above, below)
        return mean / self.mass

    def map(self, function: Callable[[Number], Number], budget: Budget) -> "Distribution":
        budget.spend(len(self.weights) * (3 * STEP if self.is_whole else FRACTION_STEP))
        weights: dict[Number, int] = {}
        for value, weight in self.weights.items():
            image = function(value)
            weights[image] = weights.get(image, 0) + weight
        return Distribution(weights, self.total)

    def combine(
        self, operator: str, other: "Distribution", position: int, budget: Budget
    ) -> "Distribution":
        total = self.total * other.total
        if operator in "+-" and (unit := self._common_unit(other)):
            sign = 1 if operator == "+" else -1
            summed = convolve(self.times(unit, budget), other.times(sign * unit, budget), budget)
            whole = Distribution(summed, total)
            if unit == 1:
                return whole
            budget.spend(len(summed) * FRACTION_STEP)
            return whole.map(lambda value: ratio(value, unit), budget)

        quick = operator != "/" and self.is_whole and other.is_whole
        bits = total.bit_length()
        each = (4 * STEP if quick else FRACTION_STEP) + product_seconds(bits // 2, bits // 2)
        budget.spend(len(self.weights) * len(other.weights) * each)
        weights: dict[Number, int] = {}
        for left, left_weight in self.weights.items():
            budget.spend()
            budget.hold(len(weights), bits)
            for right, right_weight in other.weights.items():
                value = calculate(left, operator, right, position)
                weights[value] = weights.get(value, 0) + left_weight * right_weight
        return Distribution(weights, total)

    def with_advantage(self, advantage: int, budget: Budget) -> "Distribution":
        """The best of several tries, or with negative `advantage` the worst."""
        tries = 1 + abs(advantage)
        bits = self.total.bit_length() * tries
        budget.hold(len(self.weights), bits)
        budget.spend(len(self.weights) * (4 * STEP + product_seconds(bits // 2, bits // 2)))
        weights: dict[Number, int] = {}
        so_far = before = 0
        for value in sorted(self.weights, reverse=advantage < 0):
            so_far += self.weights[value]
            ways = so_far**tries
            weights[value] = ways - before
            before = ways
        return Distribution(weights, self.total**tries)

    def _common_unit(self, other: "Distribution") -> int | None:
        unit = 1
        if self.is_whole and other.is_whole:
            return unit
        for below in {value.denominator for side in (self, other) for value in side.weights}:
            unit = lcm(unit, below)
            if unit > _LARGEST_UNIT:
                return None
        return unit

    def times(self, unit: int, budget: Budget) -> Weights:
        if unit == 1:
            return cast(Weights, self.weights)
        budget.spend(len(self.weights) * 3 * STEP)
        return {v.numerator * unit // v.denominator: w for v, w in self.weights.items()}


def mixture(parts: list[tuple[int, Distribution]], whole: int, budget: Budget) -> Distribution:
    """Each distribution with its share of `whole`. What the shares fall short by is tail."""
    parts = [(share, part) for share, part in parts if share]
    common = lcm(*(part.total for _, part in parts))
    total = common * whole
    bits = total.bit_length()
    weights: dict[Number, int] = {}
    for share, part in parts:
        each = product_seconds(bits // 2, bits // 2) + (STEP if part.is_whole else FRACTION_STEP)
        budget.hold(max(len(weights), len(part.weights)), bits)
        budget.spend(len(part.weights) * each)
        factor = share * (common // part.total)
        for value, weight in part.weights.items():
            weights[value] = weights.get(value, 0) + weight * factor
    return Distribution(weights, total)

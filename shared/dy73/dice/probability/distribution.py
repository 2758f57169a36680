"""Exact distributions, and arithmetic between independent ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from math import lcm
from operator import mul
from typing import Self, cast

from dy73.dice.arithmetic import Number, calculate, ratio
from dy73.dice.errors import DiceError
from dy73.dice.luck import CRITICAL, ORDINARY, joint_luck
from dy73.dice.probability.budget import FRACTION_TIME, STEP_TIME, Budget, product_time
from dy73.dice.probability.weights import Weights, add_into, convolve, map_values

# Fractions with a common denominator up to this are added as whole numbers.
_MAX_COMMON_DENOMINATOR = 10**6


class Distribution:
    """Each value's chance is its weight divided by `total`.

    The weights add up to less than `total` when there is a *tail*: the chance of endless explosions
    that were not followed.
    """

    def __init__(self, weights: dict[Number, int] | Weights, total: int) -> None:
        self.weights = cast("dict[Number, int]", weights)
        self.total = total
        self.is_whole = set(map(type, weights)) == {int}

    @property
    def weight_sum(self) -> int:
        return sum(self.weights.values())

    def ordered(self) -> dict[Number, int]:
        """Return the weights from the lowest value to the highest."""
        # For fractions, floats settle nearly every comparison, and far more quickly.
        values = sorted(self.weights, key=None if self.is_whole else lambda v: (float(v), v))
        if values == list(self.weights):
            return self.weights
        return {value: self.weights[value] for value in values}

    def mean(self, budget: Budget) -> Fraction:
        if self.is_whole:
            return Fraction(sum(map(mul, self.weights, self.weights.values())), self.weight_sum)
        sums: Weights = {}
        for value, weight in self.weights.items():
            numerator, denominator = value.as_integer_ratio()
            sums[denominator] = sums.get(denominator, 0) + numerator * weight
        mean = Fraction()
        for denominator, numerator in sums.items():
            budget.check_time()
            mean += Fraction(numerator, denominator)
        return mean / self.weight_sum

    def map(self, function: Callable[[Number], Number], budget: Budget) -> Distribution:
        budget.check_time(len(self.weights) * (3 * STEP_TIME if self.is_whole else FRACTION_TIME))
        return Distribution(map_values(self.weights, function), self.total)

    def combine(self, operator: str, other: Self, at: int, budget: Budget) -> Distribution:
        """Apply + - * or /. `at` is where the operator was typed, for any error."""
        if operator == "/" and 0 in other.weights:
            raise DiceError("This can divide by zero, so it has no odds.", at)
        total = self.total * other.total
        if operator in "+-" and (scale := self._common_denominator(other)):
            sign = 1 if operator == "+" else -1
            scaled = self._scaled(scale, budget), other._scaled(sign * scale, budget)
            summed = convolve(*scaled, budget)
            if scale == 1:
                return Distribution(summed, total)
            budget.check_time(len(summed) * FRACTION_TIME)
            return Distribution({ratio(value, scale): w for value, w in summed.items()}, total)

        all_integers = operator != "/" and self.is_whole and other.is_whole
        bits = total.bit_length()
        each = 4 * STEP_TIME if all_integers else FRACTION_TIME
        each += product_time(bits // 2, bits // 2)
        budget.check_time(len(self.weights) * len(other.weights) * each)
        weights: dict[Number, int] = {}
        for left, left_weight in self.weights.items():
            budget.check_time()
            budget.check_memory(len(weights), bits)
            for right, right_weight in other.weights.items():
                value = calculate(left, operator, right, at)
                weights[value] = weights.get(value, 0) + left_weight * right_weight
        return Distribution(weights, total)

    def with_advantage(self, advantage: int, budget: Budget) -> Distribution:
        """Return the best of several tries, or the worst if `advantage` is negative."""
        if not advantage:
            return self
        tries = 1 + abs(advantage)
        bits = self.total.bit_length() * tries
        budget.check_memory(len(self.weights), bits)
        budget.check_time(len(self.weights) * (4 * STEP_TIME + product_time(bits // 2, bits // 2)))
        weights: dict[Number, int] = {}
        so_far = before = 0
        for value in sorted(self.weights, reverse=advantage < 0):
            so_far += self.weights[value]
            ways = so_far**tries
            weights[value] = ways - before
            before = ways
        return Distribution(weights, self.total**tries)

    def as_ordinary(self) -> LuckDistribution:
        return LuckDistribution([(ORDINARY, self.weights)], self.total)

    def _common_denominator(self, other: Distribution) -> int | None:
        scale = 1
        if self.is_whole and other.is_whole:
            return scale
        for denominator in {value.denominator for side in (self, other) for value in side.weights}:
            scale = lcm(scale, denominator)
            if scale > _MAX_COMMON_DENOMINATOR:
                return None
        return scale

    def _scaled(self, scale: int, budget: Budget) -> Weights:
        """Return the weights of each value times `scale`, which must make them all whole."""
        if scale == 1:
            return cast(Weights, self.weights)
        budget.check_time(len(self.weights) * 3 * STEP_TIME)
        return {v.numerator * scale // v.denominator: w for v, w in self.weights.items()}


def mixture(parts: list[tuple[int, Distribution]], whole: int, budget: Budget) -> Distribution:
    """Mix distributions that each have a share of `whole`. Any share left over joins the tail."""
    parts = [(share, part) for share, part in parts if share]
    common = lcm(*(part.total for _, part in parts))
    total = common * whole
    bits = total.bit_length()
    weights: dict[Number, int] = {}
    for share, part in parts:
        each = product_time(bits // 2, bits // 2) + (STEP_TIME if part.is_whole else FRACTION_TIME)
        budget.check_memory(max(len(weights), len(part.weights)), bits)
        budget.check_time(len(part.weights) * each)
        add_into(weights, part.weights, share * (common // part.total))
    return Distribution(weights, total)


class LuckDistribution:
    """The joint distribution of a value and its luck, which an attack needs for its criticals."""

    def __init__(self, parts: Iterable[tuple[int, dict[Number, int]]], total: int) -> None:
        """Each part is a luck, and the weights of some values that have it."""
        self.total = total
        self.by_luck: dict[int, dict[Number, int]] = {}
        for luck, weights in parts:
            add_into(self.by_luck.setdefault(luck, {}), weights)

    def values(self) -> Distribution:
        """Return the distribution of the value, whatever its luck."""
        together: dict[Number, int] = {}
        for weights in self.by_luck.values():
            add_into(together, weights)
        return Distribution(together, self.total)

    def critical_chance(self) -> Fraction:
        return Fraction(sum(self.by_luck.get(CRITICAL, {}).values()), self.values().weight_sum)

    def map(self, function: Callable[[Number], Number], budget: Budget) -> LuckDistribution:
        parts = ((luck, part.map(function, budget).weights) for luck, part in self.parts())
        return LuckDistribution(parts, self.total)

    def combine(self, operator: str, other: Self, at: int, budget: Budget) -> LuckDistribution:
        parts = (
            (joint_luck(luck, other_luck), left.combine(operator, right, at, budget).weights)
            for (luck, left), (other_luck, right) in product(self.parts(), other.parts())
        )
        return LuckDistribution(parts, self.total * other.total)

    def with_advantage(self, advantage: int, budget: Budget) -> LuckDistribution:
        if not advantage:
            return self
        # Advantage looks only at the value, so the luck given each value does not change.
        once = self.values()
        chosen = once.with_advantage(advantage, budget)
        parts = (
            (luck, {v: chosen.weights[v] // once.weights[v] * w for v, w in weights.items()})
            for luck, weights in self.by_luck.items()
        )
        return LuckDistribution(parts, chosen.total)

    def parts(self) -> list[tuple[int, Distribution]]:
        return [(luck, Distribution(weights, self.total)) for luck, weights in self.by_luck.items()]

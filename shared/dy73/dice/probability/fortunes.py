"""A value together with its luck, for attacks that natural dice decide."""

from collections.abc import Callable
from fractions import Fraction

from dy73.dice.probability.budget import Budget
from dy73.dice.probability.distribution import Distribution, Number
from dy73.dice.syntax import CRITICAL, ORDINARY, joint_luck


class LuckDistribution:
    """The weights of each value with each luck, all out of one `total`."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.by_luck: dict[int, dict[Number, int]] = {}

    @classmethod
    def of(cls, pieces: dict[tuple[int, int], int], total: int) -> "LuckDistribution":
        fortunes = cls(total)
        for (value, luck), weight in pieces.items():
            fortunes.add(luck, {value: weight})
        return fortunes

    @classmethod
    def ordinary(cls, distribution: Distribution) -> "LuckDistribution":
        fortunes = cls(distribution.total)
        fortunes.add(ORDINARY, distribution.weights)
        return fortunes

    def add(self, luck: int, weights: dict[Number, int], factor: int = 1) -> None:
        held = self.by_luck.setdefault(luck, {})
        for value, weight in weights.items():
            held[value] = held.get(value, 0) + weight * factor

    def parts(self) -> list[tuple[int, Distribution]]:
        return [(luck, Distribution(weights, self.total)) for luck, weights in self.by_luck.items()]

    def values(self) -> Distribution:
        together = LuckDistribution(self.total)
        for weights in self.by_luck.values():
            together.add(ORDINARY, weights)
        return Distribution(together.by_luck[ORDINARY], self.total)

    def critical_chance(self) -> Fraction:
        return Fraction(sum(self.by_luck.get(CRITICAL, {}).values()), self.values().mass)

    def map(self, function: Callable[[Number], Number], budget: Budget) -> "LuckDistribution":
        result = LuckDistribution(self.total)
        for luck, part in self.parts():
            result.add(luck, part.map(function, budget).weights)
        return result

    def combine(
        self, operator: str, other: "LuckDistribution", position: int, budget: Budget
    ) -> "LuckDistribution":
        result = LuckDistribution(self.total * other.total)
        for luck, part in self.parts():
            for other_luck, other_part in other.parts():
                both = part.combine(operator, other_part, position, budget)
                result.add(joint_luck(luck, other_luck), both.weights)
        return result

    def with_advantage(self, advantage: int, budget: Budget) -> "LuckDistribution":
        if not advantage:
            return self
        # Advantage looks only at the value, so it leaves alone the luck given each value.
        once = self.values()
        chosen = once.with_advantage(advantage, budget)
        result = LuckDistribution(chosen.total)
        for luck, weights in self.by_luck.items():
            result.add(
                luck, {v: chosen.weights[v] // once.weights[v] * w for v, w in weights.items()}
            )
        return result

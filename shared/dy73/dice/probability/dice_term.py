"""The distribution of like dice, by the quickest method that fits their modifiers."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from dy73.dice.probability.budget import STEP, Budget
from dy73.dice.probability.distribution import Distribution
from dy73.dice.probability.enumeration import Falls, Run, total_of, walk
from dy73.dice.probability.fortunes import LuckDistribution
from dy73.dice.probability.keep_identical import Faces, keep
from dy73.dice.probability.weights import Weights, add_into, convolve, power
from dy73.dice.syntax import CRITICAL, MISS, ORDINARY, UNBOUNDED, Dice


class DiceTerm:
    """`count` of the dice. Explosions are followed until less than 1 in `rarity` remains."""

    def __init__(self, dice: Dice, count: int, rarity: int, budget: Budget) -> None:
        budget.hold(dice.sides, 1)
        budget.spend(dice.sides * STEP * (10 + len(dice.reroll + dice.reroll_once)))
        self._dice = dice
        self._count = count
        self._rarity = rarity
        self._budget = budget
        self._faces = _after_rerolls(dice)
        self._whole = sum(self._faces.values())
        self._ending, self._exploding = self._worths(self._faces)
        self._endless = bool(self._exploding) and not dice.explode_once
        # Whether an extra die is kept, dropped or counted apart from the die that exploded.
        self._separate = bool(self._exploding) and not dice.compound

    def distribution(self) -> Distribution:
        weights, total = self._one_try()
        once = Distribution(weights, total)
        advantage = self._dice.advantage
        return once.with_advantage(advantage, self._budget) if advantage else once

    def endless_mean(self) -> Fraction | None:
        """The mean with no tail left out, where Wald's identity gives it."""
        if not self._is_series() or self._dice.advantage:
            return None
        parts = [part.items() for part in self._series_parts()]
        score = sum(value * weight for part in parts for value, weight in part)
        return Fraction(self._count * score, sum(self._ending.values()))

    def critical_chance(self) -> Fraction:
        dice = self._dice
        if dice.selections or dice.advantage:
            return self.fortunes().critical_chance()
        ordinary = sum(w for face, w in self._faces.items() if dice.luck(face) != CRITICAL)
        return 1 - Fraction(ordinary, self._whole) ** self._count

    def fortunes(self) -> LuckDistribution:
        runs = [self.run(lucky=True)]
        once = LuckDistribution.of(walk(self._dice, runs, self._budget), total_of(runs))
        return once.with_advantage(self._dice.advantage, self._budget)

    def one_die(self) -> Distribution | None:
        """The value of one die, unless its explosions make it several."""
        return None if self._separate else Distribution(*self._chain(self._faces, int))

    def run(self, lucky: bool) -> Run:
        """The dice before any are kept, for a walk that needs their luck or does not."""
        dice = self._dice
        first: Falls = []
        if not self._separate:
            for luck in (MISS, ORDINARY, CRITICAL):
                faces = {f: w for f, w in self._faces.items() if dice.luck(f) * lucky == luck}
                values, total = self._chain(faces, int)
                first += [(((value, luck),), weight, False) for value, weight in values.items()]
            return Run(self._count, first, total)
        extra: Falls = []
        for face, weight in self._faces.items():
            value, explodes = dice.clamp(face), face in dice.explode
            first.append((((value, dice.luck(face) * lucky),), weight, explodes))
            extra.append(
                (((value - dice.penetrate, ORDINARY),), weight, explodes and self._endless)
            )
        depth = max(1, len(self._explosions(1, self._each_rarity)[0]) - 1) if self._endless else 1
        return Run(self._count, first, self._whole ** (depth + 1), extra, depth)

    @property
    def _each_rarity(self) -> int:
        # Half of the tail is left for `_most` to cut.
        return self._rarity * max(1, self._count) * (1 + self._dice.compound)

    def _worths(self, faces: Weights) -> tuple[Weights, Weights]:
        """What the faces that end a run count as, and what those that explode do."""
        dice = self._dice
        ending = {face: w for face, w in faces.items() if face not in dice.explode}
        exploding = {face: w for face, w in faces.items() if face in dice.explode}
        if dice.least is None and dice.most is None:
            return ending, exploding
        return _mapped(ending, dice.clamp), _mapped(exploding, dice.clamp)

    def _one_try(self) -> tuple[Weights, int]:
        dice, budget = self._dice, self._budget
        if not self._count:
            return {0: 1}, 1
        if self._is_series():
            return self._series(*self._series_parts(), self._count, self._rarity)
        if dice.selections and self._separate:
            if self._endless and not dice.penetrate and min(self._exploding) > max(self._ending):
                return self._keep_exploding()
            runs = [self.run(lucky=False)]
            return {score: w for (score, _), w in walk(dice, runs, budget).items()}, total_of(runs)
        one, total = self._chain(self._faces, dice.score if self._separate else int)
        if dice.selections:
            kept = dice.kept(self._count)
            most = self._most(kept.stop - kept.start)
            weights = keep(self._in_order(one), self._count, kept.start, kept.stop, budget, most)
        else:
            weights = power(
                one if self._separate else _mapped(one, dice.score), self._count, budget
            )
        return weights, total**self._count

    def _most(self, kept: int) -> int:
        """A sum that the kept dice can pass only by exploding more often than is followed."""
        if not self._endless or self._dice.success is not None:
            return UNBOUNDED
        orders, _ = self._explosions(self._count, 2 * self._rarity)
        return kept * max(self._ending) + (len(orders) - 1) * max(0, *self._exploding)

    def _is_series(self) -> bool:
        """Whether the score is just a sum over its endless run of dice."""
        dice = self._dice
        awkward_pool = dice.success is not None and (dice.compound or dice.penetrate)
        return self._endless and not dice.selections and not awkward_pool

    def _series_parts(self) -> tuple[Weights, Weights]:
        # Each explosion brings one extra die, so it can bear that die's penetration.
        dice = self._dice
        exploding = _mapped(self._exploding, lambda face: dice.score(face) - dice.penetrate)
        return _mapped(self._ending, dice.score), exploding

    def _explosions(self, count: int, rarity: int) -> tuple[list[int], int]:
        """For 0, 1, 2... explosions among `count` dice, the orders in which they can come.

        Each is scaled to the same total, which is also returned.
        """
        whole, exploding = self._whole, sum(self._exploding.values())
        orders = [1]
        total = whole**count
        covered = ways = (whole - exploding) ** count
        while (total - covered) * rarity >= total:
            more = len(orders)
            self._budget.spend()
            self._budget.hold(more, total.bit_length())
            orders.append(orders[-1] * (count + more - 1) // more)
            ways = ways * exploding * (count + more - 1) // more
            covered = covered * whole + ways
            total *= whole
        scale = 1
        for index in reversed(range(len(orders))):
            self._budget.spend()
            orders[index] *= scale
            scale *= whole
        return orders, total

    def _series(
        self, ending: Weights, exploding: Weights, count: int, rarity: int
    ) -> tuple[Weights, int]:
        # However it goes, exactly `count` dice end a run; only the explosions vary in number.
        orders, total = self._explosions(count, rarity)
        self._budget.hold(len(orders) * (max(exploding) - min(exploding)), total.bit_length())
        extras, exploded = {0: orders[0]}, {0: 1}
        for factor in orders[1:]:
            exploded = convolve(exploded, exploding, self._budget)
            add_into(extras, exploded, factor)
        return convolve(power(ending, count, self._budget), extras, self._budget), total

    def _chain(self, first: Weights, score: Callable[[int], int]) -> tuple[Weights, int]:
        """The summed scores of one die that shows a face in `first`, and of its extras."""
        ending, exploding = self._worths(first)
        if not self._exploding:
            return ending, self._whole

        def as_extras(faces: Weights) -> Weights:
            return _mapped(faces, lambda face: score(face - self._dice.penetrate))

        extras, total = as_extras(self._ending), self._whole
        if self._endless:
            extras, total = self._series(extras, as_extras(self._exploding), 1, self._each_rarity)
        else:
            add_into(extras, as_extras(self._exploding), 1)
        weights = convolve(_mapped(exploding, score), extras, self._budget)
        add_into(weights, _mapped(ending, score), total)
        return weights, total * self._whole

    def _keep_exploding(self) -> tuple[Weights, int]:
        # Every die that exploded sorts above every die that did not, so each set is cut apart.
        count, budget = self._count, self._budget
        ending, exploding = self._in_order(self._ending), self._in_order(self._exploding)

        @cache
        def lower(low: int, high: int) -> Weights:
            return keep(ending, count, low, high, budget)

        orders, total = self._explosions(count, self._rarity)
        weights: Weights = {}
        for explosions, factor in enumerate(orders):
            kept = self._dice.kept(count + explosions)
            low, high = min(kept.start, count), min(kept.stop, count)
            upper = keep(exploding, explosions, kept.start - low, kept.stop - high, budget)
            add_into(weights, convolve(lower(low, high), upper, budget), factor)
            budget.hold(len(weights), total.bit_length())
        return weights, total

    def _in_order(self, values: Weights) -> Faces:
        return [(self._dice.score(value), weight) for value, weight in sorted(values.items())]


def _after_rerolls(dice: Dice) -> Weights:
    if not dice.reroll and not dice.reroll_once:
        return dict.fromkeys(dice.faces, 1)
    faces = [face for face in dice.faces if not any(face in rule for rule in dice.reroll)]
    again = {face for face in faces if any(face in rule for rule in dice.reroll_once)}
    if not again:
        return dict.fromkeys(faces, 1)
    return {face: len(again) + (0 if face in again else len(faces)) for face in faces}


def _mapped(weights: Weights, function: Callable[[int], int]) -> Weights:
    result: Weights = {}
    for value, weight in weights.items():
        image = function(value)
        result[image] = result.get(image, 0) + weight
    return result

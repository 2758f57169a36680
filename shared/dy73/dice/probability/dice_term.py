"""The distribution of one dice term, such as `4d6r1kh3`, by the quickest method that fits it."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from dy73.dice.luck import CRITICAL, MISS, ORDINARY
from dy73.dice.probability.budget import STEP_TIME, Budget
from dy73.dice.probability.distribution import Distribution, LuckDistribution
from dy73.dice.probability.enumeration import Outcome, RepeatedRoll, enumerate_scores
from dy73.dice.probability.keep_drop import Faces, keep_identical
from dy73.dice.probability.weights import Weights, add_into, convolve, map_values, power
from dy73.dice.syntax import UNBOUNDED, Dice


class DiceTerm:
    """`count` of the dice, with their modifiers.

    Endless explosions are followed until the chance of any more is under 1 in `tail_rarity`.
    """

    def __init__(self, dice: Dice, count: int, tail_rarity: int, budget: Budget) -> None:
        budget.check_memory(dice.sides, 1)
        budget.check_time(dice.sides * STEP_TIME * (10 + len(dice.reroll + dice.reroll_once)))
        self._dice = dice
        self._count = count
        self._tail_rarity = tail_rarity
        self._budget = budget
        self._faces = _after_rerolls(dice)
        self._die_total = sum(self._faces.values())
        self._ending, self._exploding = self._split_faces(self._faces)
        self._endless = bool(self._exploding) and not dice.explode_once
        # Unless it compounds, an extra die is kept, dropped or counted by itself.
        self._extras_are_separate = bool(self._exploding) and not dice.compound
        # Whether the dice explode endlessly, and the result is just the sum of their scores.
        counts_altered_dice = dice.success is not None and (dice.compound or dice.penetrate)
        self._is_endless_sum = self._endless and not dice.selections and not counts_altered_dice
        # Compounding dice leave half of the allowed tail for `_highest_sum` to cut.
        self._rarity_per_die = tail_rarity * max(1, count) * (2 if dice.compound else 1)

    def solve(self) -> tuple[Distribution, Fraction]:
        """Return the distribution and its mean, which includes the tail if the dice are summed."""
        dice = self._dice
        result = self._one_try().with_advantage(dice.advantage, self._budget)
        if dice.advantage or dice.selections or (self._exploding and not self._is_endless_sum):
            return result, result.mean(self._budget)
        # By Wald's identity: the mean score of a face, times the mean number of faces rolled.
        score = sum(value * weight for part in self._scores() for value, weight in part.items())
        return result, Fraction(self._count * score, sum(self._ending.values()))

    def critical_chance(self) -> Fraction:
        dice = self._dice
        if dice.selections or dice.advantage:
            return self.with_luck().critical_chance()
        ordinary = sum(w for face, w in self._faces.items() if dice.luck(face) != CRITICAL)
        return 1 - Fraction(ordinary, self._die_total) ** self._count

    def with_luck(self) -> LuckDistribution:
        once = enumerate_scores(self._dice, [self.as_repeated_roll(track_luck=True)], self._budget)
        return once.with_advantage(self._dice.advantage, self._budget)

    def one_die(self) -> Distribution | None:
        """Return the distribution of one die, or None if explosions can make it several dice."""
        if self._extras_are_separate:
            return None
        return Distribution(*self._die_with_extras(self._faces, int))

    def as_repeated_roll(self, track_luck: bool) -> RepeatedRoll:
        """Describe the dice, before any keep or drop, for `enumeration`."""
        dice = self._dice
        luck_of = dice.luck if track_luck else lambda face: ORDINARY
        first: list[Outcome] = []
        if not self._extras_are_separate:
            for luck in (MISS, ORDINARY, CRITICAL):
                faces = {f: w for f, w in self._faces.items() if luck_of(f) == luck}
                values, total = self._die_with_extras(faces, int)
                first += [(((value, luck),), weight, False) for value, weight in values.items()]
            return RepeatedRoll(self._count, first, total)
        extra: list[Outcome] = []
        for face, weight in self._faces.items():
            value, explodes = dice.clamp(face), face in dice.explode
            first.append((((value, luck_of(face)),), weight, explodes))
            extra_item = (value - dice.penetrate, ORDINARY)
            extra.append(((extra_item,), weight, explodes and self._endless))
        depth = 1
        if self._endless:
            orders, _ = self._explosions(1, self._rarity_per_die)
            depth = max(1, len(orders) - 1)
        return RepeatedRoll(self._count, first, self._die_total ** (depth + 1), extra, depth)

    def _split_faces(self, faces: Weights) -> tuple[Weights, Weights]:
        """Split faces into those that end a die's roll and those that explode, both clamped."""
        dice, ending = self._dice, faces.copy()
        exploding = {f: ending.pop(f) for f in dice.faces_in(dice.explode) if f in faces}
        if dice.minimum is None and dice.maximum is None:
            return ending, exploding
        return map_values(ending, dice.clamp), map_values(exploding, dice.clamp)

    def _one_try(self) -> Distribution:
        dice, count, budget = self._dice, self._count, self._budget
        separate = self._extras_are_separate
        if not count:
            return Distribution({0: 1}, 1)
        if self._is_endless_sum:
            return Distribution(*self._endless_sum(*self._scores(), count, self._tail_rarity))
        if dice.selections and separate:
            if self._endless and not dice.penetrate and min(self._exploding) > max(self._ending):
                return self._keep_exploding()
            rolls = [self.as_repeated_roll(track_luck=False)]
            return enumerate_scores(dice, rolls, budget).values()
        one, total = self._die_with_extras(self._faces, dice.score if separate else int)
        if dice.selections:
            kept, faces = dice.kept(count), self._sorted_faces(one)
            highest = self._highest_sum(kept.stop - kept.start)
            weights = keep_identical(faces, count, kept.start, kept.stop, budget, highest)
        else:
            weights = power(one if separate else self._scored(one), count, budget)
        return Distribution(weights, total**count)

    def _highest_sum(self, kept: int) -> int:
        """Return a sum that the kept dice exceed only by more explosions than are followed."""
        if not self._endless or self._dice.success is not None:
            return UNBOUNDED
        orders, _ = self._explosions(self._count, 2 * self._tail_rarity)
        return kept * max(self._ending) + (len(orders) - 1) * max(0, *self._exploding)

    def _scores(self) -> tuple[Weights, Weights]:
        """Return the scores of the faces that end a die's roll, and of those that explode."""
        dice = self._dice
        # Each explosion brings one extra die, so that die's -1 for penetrating is counted here.
        exploding = map_values(self._exploding, lambda face: dice.score(face) - dice.penetrate)
        return self._scored(self._ending), exploding

    def _scored(self, values: Weights) -> Weights:
        return values if self._dice.success is None else map_values(values, self._dice.score)

    def _explosions(self, count: int, tail_rarity: int) -> tuple[list[int], int]:
        """Count the orders in which 0, 1, 2... explosions can come among `count` dice.

        The counts are scaled to a common total, which is also returned.
        """
        die_total, exploding = self._die_total, sum(self._exploding.values())
        orders = [1]
        total = die_total**count
        covered = ways = (die_total - exploding) ** count
        while (total - covered) * tail_rarity >= total:
            more = len(orders)
            self._budget.check_time()
            self._budget.check_memory(more, total.bit_length())
            orders.append(orders[-1] * (count + more - 1) // more)
            ways = ways * exploding * (count + more - 1) // more
            covered = covered * die_total + ways
            total *= die_total
        scale = 1
        for index in reversed(range(len(orders))):
            self._budget.check_time()
            orders[index] *= scale
            scale *= die_total
        return orders, total

    def _endless_sum(
        self, ending: Weights, exploding: Weights, count: int, tail_rarity: int
    ) -> tuple[Weights, int]:
        # Each die ends on one face that does not explode. Only the explosions vary in number.
        orders, total = self._explosions(count, tail_rarity)
        spread = max(exploding) - min(exploding)
        self._budget.check_memory(len(orders) * spread, total.bit_length())
        if len(exploding) == 1 and 0 not in exploding:  # the usual case, so it has a short cut
            ((score, weight),) = exploding.items()
            extras = {n * score: factor * weight**n for n, factor in enumerate(orders)}
        else:
            extras, exploded = {0: orders[0]}, {0: 1}
            for factor in orders[1:]:
                exploded = convolve(exploded, exploding, self._budget)
                add_into(extras, exploded, factor)
        return convolve(power(ending, count, self._budget), extras, self._budget), total

    def _die_with_extras(self, first: Weights, score: Callable[[int], int]) -> tuple[Weights, int]:
        """Return the total score of a die that shows a face in `first`, with its extra dice."""
        ending, exploding = self._split_faces(first)
        if not self._exploding:
            return ending, self._die_total

        def as_extras(faces: Weights) -> Weights:
            return map_values(faces, lambda face: score(face - self._dice.penetrate))

        extras, total = as_extras(self._ending), self._die_total
        if self._endless:
            extras, total = self._endless_sum(
                extras, as_extras(self._exploding), 1, self._rarity_per_die
            )
        else:
            add_into(extras, as_extras(self._exploding))
        weights = convolve(map_values(exploding, score), extras, self._budget)
        add_into(weights, map_values(ending, score), total)
        return weights, total * self._die_total

    def _keep_exploding(self) -> Distribution:
        # Every die that exploded sorts above every die that did not, so each set is solved alone.
        count, budget = self._count, self._budget
        ending, exploding = self._sorted_faces(self._ending), self._sorted_faces(self._exploding)

        @cache
        def lower(low: int, high: int) -> Weights:
            return keep_identical(ending, count, low, high, budget)

        orders, total = self._explosions(count, self._tail_rarity)
        weights: Weights = {}
        for explosions, factor in enumerate(orders):
            kept = self._dice.kept(count + explosions)
            low, high = min(kept.start, count), min(kept.stop, count)
            start, stop = kept.start - low, kept.stop - high
            upper = keep_identical(exploding, explosions, start, stop, budget)
            add_into(weights, convolve(lower(low, high), upper, budget), factor)
            budget.check_memory(len(weights), total.bit_length())
        return Distribution(weights, total)

    def _sorted_faces(self, values: Weights) -> Faces:
        return [(self._dice.score(value), weight) for value, weight in sorted(values.items())]


def _after_rerolls(dice: Dice) -> Weights:
    """Return the weights of the faces that a die can end on, after its rerolls."""
    if not dice.reroll and not dice.reroll_once:
        return dict.fromkeys(dice.faces, 1)
    faces = [face for face in dice.faces if not any(face in rule for rule in dice.reroll)]
    again = {face for face in faces if any(face in rule for rule in dice.reroll_once)}
    if not again:
        return dict.fromkeys(faces, 1)
    # Any face can come from the reroll, and one that is not rerolled can also come at once.
    by_reroll, at_once = Fraction(len(again), len(faces)).as_integer_ratio()
    return {face: by_reroll + (0 if face in again else at_once) for face in faces}

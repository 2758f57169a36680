"""Keeps the best few of several values that have different distributions."""

from collections.abc import Callable
from itertools import accumulate
from math import comb, prod
from operator import sub

from dy73.dice.probability.budget import Budget, product_seconds
from dy73.dice.probability.weights import Weights, bits_of, unpack

# For each kind of value, its weights and how many such values there are.
Kinds = list[tuple[Weights, int]]


def keep_best_one(
    kinds: Kinds, order: list[int], score: Callable[[int], int], budget: Budget
) -> Weights:
    """Return the weights of the score of the value that comes first in `order`."""
    bits = _bits(kinds)
    budget.check_memory(len(order), bits)
    budget.check_time(len(order) * len(kinds) * product_seconds(bits, bits))
    # For each value, the ways for none to beat it.
    unbeaten = [1] * len(order)
    for weights, count in kinds:
        budget.check_time()
        so_far = accumulate(weights.get(value, 0) for value in reversed(order))
        unbeaten = [ways * own**count for ways, own in zip(unbeaten, so_far, strict=True)]
    best: Weights = {}
    for value, ways in zip(reversed(order), map(sub, unbeaten, [0, *unbeaten]), strict=True):
        if ways:
            scored = score(value)
            best[scored] = best.get(scored, 0) + ways
    return best


def keep_best_few(
    kinds: Kinds, order: list[int], kept: int, score: Callable[[int], int], budget: Budget
) -> Weights:
    """Return the weights of the total score of the `kept` values that come first in `order`.

    Take each value in turn as the last one kept. That happens when fewer than `kept` values beat
    it, but at least `kept` reach it. It then fills the places that the better values leave.
    """
    scores, bits = list(map(score, order)), _bits(kinds)
    lowest, width = min(scores), bits // 8 + 1
    span = kept * (max(scores) - lowest)
    budget.check_memory(max(len(order), span * kept), bits)
    step_seconds = kept * kept * product_seconds(span * width, span * width) + product_seconds(
        bits, bits
    )
    # For each kind, `behind` weighs the values not reached yet, and `ahead` packs the others.
    behind = [sum(weights.values()) for weights, _ in kinds]
    # Packed sums are relative to `base_shift`, the least score so far.
    ahead = [0] * len(kinds)
    before = [prod(left**count for left, (_, count) in zip(behind, kinds, strict=True))]
    before += [0] * (kept - 1)
    base_shift, packed = (scores[0] - lowest) * width * 8, 0
    for value, scored in zip(order, scores, strict=True):
        shift = (scored - lowest) * width * 8
        lift, base_shift = max(0, base_shift - shift), min(base_shift, shift)
        shift -= base_shift
        # For each number of values that reach this one, the sums of their scores.
        after = [1]
        for index, (weights, count) in enumerate(kinds):
            budget.check_time(step_seconds)
            weight = weights.get(value, 0)
            behind[index] -= weight
            ahead[index] = (ahead[index] << lift) + (weight << shift)
            after = _with_kind(after, ahead[index], behind[index], count, kept)
        here = 0
        for beating, (some, reaching) in enumerate(zip(before, after, strict=True)):
            here += ((some << lift * beating) - reaching) << shift * (kept - beating)
        packed += here << base_shift * kept
        before = after
    return unpack(packed, width, kept * lowest)


def _bits(kinds: Kinds) -> int:
    return sum(bits_of(weights) * count for weights, count in kinds)


def _with_kind(sums: list[int], ahead: int, behind: int, count: int, kept: int) -> list[int]:
    """Extend the packed `sums`, one for each number of values ahead, with `count` more values."""
    if count == 1:  # the usual case, so it has a short cut
        result = [packed * behind for packed in sums] + [0] * (kept - len(sums))
        for others, packed in enumerate(sums[: kept - 1], 1):
            result[others] += packed * ahead
        return result
    none = behind**count
    result, raised = [packed * none for packed in sums] + [0] * (kept - len(sums)), 1
    for reaching in range(1, min(kept, count + 1) if ahead else 1):
        raised *= ahead
        ways = comb(count, reaching) * behind ** (count - reaching) * raised
        for others, packed in enumerate(sums[: kept - reaching], reaching):
            result[others] += packed * ways
    return result

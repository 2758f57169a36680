"""Keep and drop over a fixed number of like dice, face by face.

Polynomials are packed into big integers here, so that a shift adds to every total at once.
"""

from dy73.dice.chances.budget import STEP, Budget, product_seconds
from dy73.dice.chances.sums import Weights, power, unpack

# What each face scores and its weight, from the lowest face to the highest.
Faces = list[tuple[int, int]]


def keep(faces: Faces, count: int, low: int, high: int, budget: Budget) -> Weights:
    """The weights of the score of `sorted(dice)[low:high]`, for `count` dice."""
    whole = sum(weight for _, weight in faces)
    base, top = min(faces)[0], max(faces)[0]
    kept = high - low
    bits = count * whole.bit_length()
    budget.hold(kept * (top - base) + 1, bits)
    budget.spend(product_seconds(bits, bits))
    ways: int = whole**count
    if not kept or base == top:
        return {kept * base: ways}
    if kept == count:
        scores: Weights = {}
        for score, weight in faces:
            scores[score] = scores.get(score, 0) + weight
        return power(scores, count, budget)
    if not low:
        faces, low, high = faces[::-1], count - kept, count
    if kept == 1 and high == count:
        return _best_one(faces, count, budget)
    width = ways.bit_length() // 8 + 1
    shifts = [((score - base) * width * 8, weight) for score, weight in faces]
    if high == count:
        return unpack(_last(shifts, count, low, budget), width, kept * base)
    return unpack(_middle(shifts, count, low, high, budget), width, kept * base)


def _best_one(faces: Faces, count: int, budget: Budget) -> Weights:
    result: Weights = {}
    so_far = before = 0
    for score, weight in faces:
        budget.spend()
        so_far += weight
        ways = so_far**count
        result[score] = result.get(score, 0) + ways - before
        before = ways
    return result


def _last(faces: Faces, count: int, dropped: int, budget: Budget) -> int:
    """Drops the dice that come first in the order of `faces`.

    Take each face as that of the first kept die. Some dice beat it, and are a free sum of the
    later faces; the other kept dice all show it.
    """
    kept = count - dropped
    choose = [1]
    for beating in range(1, kept):
        choose.append(choose[-1] * (count - beating + 1) // beating)
    below = sum(weight for _, weight in faces)
    result = later = 0
    floor = faces[-1][0]
    for shift, weight in reversed(faces):
        below -= weight
        # `later` is held relative to the least score so far, which keeps it short.
        if shift < floor:
            later <<= floor - shift
            floor = shift
        size = max(later.bit_length(), shift - floor)
        budget.spend(kept * (3 * STEP + product_seconds(kept * size // 2, size)))
        # `ways` counts how `rest` dice can all be at most this face, with at most `dropped` below.
        ways, too_many_below = (below + weight) ** dropped, below ** (dropped + 1)
        packed = 0
        for showing in range(1, kept + 1):
            if not showing % 32:
                budget.spend()
            rest = dropped + showing
            ways = ways * (below + weight) - too_many_below
            too_many_below = too_many_below * weight * rest // showing
            packed = packed * later + (choose[count - rest] * ways << (shift - floor) * showing)
        result += packed << floor * kept
        later += weight << (shift - floor)
    return result


def _middle(faces: Faces, count: int, low: int, high: int, budget: Budget) -> int:
    """Deals the dice out to the faces in order, until every kept place is filled."""
    left = sum(weight for _, weight in faces)
    size = (high - low) * max(faces)[0] + count * left.bit_length()
    budget.hold(high, size)
    budget.spend(len(faces) * high * high // 2 * (4 * STEP + product_seconds(size // 4, count)))
    dealt = {0: 1}
    result = 0
    for shift, weight in faces:
        left -= weight
        after: dict[int, int] = {}
        for placed, packed in dealt.items():
            budget.spend()
            rest, start = count - placed, max(placed, low)
            ways, filling = 1, (left + weight) ** rest
            for end in range(placed, high):
                showing = end - placed
                after[end] = after.get(end, 0) + (packed * ways << shift * max(0, end - start))
                filling -= ways * left ** (rest - showing)
                ways = ways * weight * (rest - showing) // (showing + 1)
                if not end % 32:
                    budget.spend()
            result += packed * filling << shift * (high - start)
        dealt = after
    return result

"""Keep and drop over a fixed number of like dice, face by face.

Polynomials are packed into big integers here, so that a shift adds to every total at once.
"""

from collections.abc import Iterator
from math import comb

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
    below = sum(weight for _, weight in faces)
    bits = count * below.bit_length()
    # With few dice and many faces, updating each power of the later faces beats multiplying.
    by_powers = kept < 2 * len(faces)
    # These are held relative to `floor`, the least score so far, which keeps them short.
    powers = [1] + [0] * (kept - 1 if by_powers else 1)
    budget.hold(len(powers), kept * max(faces)[0] // 2)
    floor = faces[-1][0]
    result = 0
    for shift, weight in reversed(faces):
        below -= weight
        if shift < floor:
            powers = [packed << (floor - shift) * n for n, packed in enumerate(powers)]
            floor = shift
        shift -= floor
        size = max(powers[1].bit_length(), shift)
        budget.spend(kept * product_seconds(kept * size // 2, bits if by_powers else size))
        packed = 0
        for showing, ways in enumerate(_ways(weight, below, count, dropped), 1):
            budget.spend()
            if by_powers:
                packed += ways * powers[kept - showing] << shift * showing
            else:
                packed = packed * powers[1] + (ways << shift * showing)
        result += packed << floor * kept
        # The binomial theorem, one row of Pascal's triangle at a time.
        for row in range(1, len(powers)):
            budget.spend()
            for n in range(len(powers) - 1, row - 1, -1):
                powers[n] += powers[n - 1] * weight << shift
    return result


def _ways(weight: int, below: int, count: int, dropped: int) -> Iterator[int]:
    """For 1, 2, 3... kept dice that show a face, the ways for those and the dropped to fall."""
    ways, too_many_below = (below + weight) ** dropped, below ** (dropped + 1)
    choices = comb(count, dropped)
    for rest in range(dropped + 1, count + 1):
        # These `rest` dice are all at most the face, and no more than `dropped` are below it.
        ways = ways * (below + weight) - too_many_below
        too_many_below = too_many_below * weight * rest // (rest - dropped)
        choices = choices * (count - rest + 1) // rest
        yield choices * ways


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

"""Keep and drop over a fixed number of dice, face by face.

Polynomials are packed into big integers here, so that a shift adds to every total at once.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import comb
from operator import add

from dy73.dice.probability.budget import STEP, Budget, product_seconds
from dy73.dice.probability.keep_mixed import best_one
from dy73.dice.probability.weights import Weights, power, unpack
from dy73.dice.syntax import UNBOUNDED

# What each face scores and its weight, from the lowest face to the highest.
Faces = list[tuple[int, int]]


def keep(
    faces: Faces, count: int, low: int, high: int, budget: Budget, most: int = UNBOUNDED
) -> Weights:
    """The weights of the score of `sorted(dice)[low:high]`. Any over `most` may be left out."""
    whole = sum(weight for _, weight in faces)
    base, top = min(faces)[0], max(faces)[0]
    kept = high - low
    bits = count * whole.bit_length()
    slots = min(kept * top, most) - kept * base + 1
    budget.hold(slots, bits)
    budget.spend(product_seconds(bits, bits))
    ways: int = whole**count
    if not kept or base == top:
        return {kept * base: ways}
    if kept == count:
        scores: Weights = {}
        for score, weight in faces:
            scores[score] = scores.get(score, 0) + weight
        return power(scores, count, budget)
    if low < count - high:
        faces, low, high = faces[::-1], count - high, count - low
    if kept == 1 and high == count:
        places = {place: weight for place, (_, weight) in enumerate(faces)}
        return best_one([(places, count)], list(places)[::-1], lambda at: faces[at][0], budget)
    (first, weight), step = faces[0], faces[1][0] - faces[0][0]
    if high == count and faces == [(first + step * n, weight) for n in range(len(faces))]:
        series, scale = _even(len(faces), count, low, budget), weight**count
        return {kept * first + step * n: ways * scale for n, ways in enumerate(series)}
    width = ways.bit_length() // 8 + 1
    shifts = [((score - base) * width * 8, weight) for score, weight in faces]
    return unpack(_any(shifts, count, low, high, slots * width * 8, budget), width, kept * base)


def _even(sides: int, count: int, dropped: int, budget: Budget) -> list[int]:
    """The ways to each sum when the lowest are dropped, for fair dice numbered from 0.

    Take each face as that of the lowest kept die. The `n` dice that beat it are a free sum of the
    `later` faces: (x - x^(later + 1))^n / (1 - x)^n. The top has few terms, and to divide by
    1 - x is to keep a running total.
    """
    kept = count - dropped
    size, bits = kept * (sides - 1) + 1, count * sides.bit_length()
    terms = (sides - 1) * kept * (kept + 1) // 2
    budget.spend(terms * (STEP + product_seconds(bits, kept)) + kept * size * STEP / 2)
    *ways, all_top = (_ways(1, face, count, dropped) for face in range(sides))
    series = [0] * (size + kept)
    for n in reversed(range(kept)):
        series = list(accumulate(series))
        row = [-comb(n, k) if k % 2 else comb(n, k) for k in range(n + 1)]
        for face, factor in enumerate(map(next, ways)):
            budget.spend()
            at, later = face * kept + n, sides - 1 - face
            for coefficient in row:
                series[at] += factor * coefficient
                at += later
    return [*series[: size - 1], list(all_top)[-1]]


def _any(faces: Faces, count: int, low: int, high: int, room: int, budget: Budget) -> int:
    """The first `room` bits of the packed weights for any faces, whose scores are given as shifts.

    Take each face as that of the first kept die. Some dice come after it, and are a free choice
    of the later faces; the other kept dice all show it.
    """
    kept, skipped = high - low, count - high
    below = sum(weight for _, weight in faces)
    bits = count * below.bit_length()
    # With many dice and few faces, multiplying beats updating each power of the later faces.
    by_powers = skipped or kept < 2 * len(faces)
    # For each number of dice on the later faces, the sums of those of them that are kept. They
    # are held relative to `floor`, the least score so far, which keeps them short.
    powers = [1] + [0] * (count - low - 1 if by_powers else 1)
    budget.hold(len(powers), room // 2)
    floor = faces[-1][0]
    result = 0
    for shift, weight in reversed(faces):
        below -= weight
        if shift < floor:
            lift = floor - shift
            powers[skipped:] = [
                _cut(packed << lift * n, room - shift * n)
                for n, packed in enumerate(powers[skipped:])
            ]
            floor = shift
        shift -= floor
        size = max(powers[-1].bit_length() // kept if by_powers else powers[1].bit_length(), shift)
        budget.spend(kept * product_seconds(kept * size // 2, bits if by_powers else size))
        packed = 0
        wanted = _ways(weight, below, count, low) if floor * kept < room else ()
        for showing, ways in enumerate(wanted, 1):
            budget.spend()
            if by_powers:
                ways *= _cut(powers[-showing], room - floor * kept)
            else:
                packed *= powers[1]
            packed += ways << shift * min(showing, kept) if shift else ways
        result += packed << floor * kept
        if below:
            _add_face(powers, skipped, shift, weight, budget)
    return _cut(result, room)


def _cut(packed: int, bits: int) -> int:
    return packed if packed.bit_length() <= bits else packed & (1 << max(0, bits)) - 1


def _add_face(powers: list[int], skipped: int, shift: int, weight: int, budget: Budget) -> None:
    """The binomial theorem, one row of Pascal's triangle at a time."""
    for row in range(1, len(powers)):
        budget.spend()
        more = powers[row - 1 : -1]
        if weight > 1:
            more = [packed * weight for packed in more]
        if shift:
            more = [packed << shift * (n > skipped) for n, packed in enumerate(more, row)]
        powers[row:] = map(add, powers[row:], more)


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

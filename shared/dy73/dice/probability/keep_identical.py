"""Keep and drop for a fixed number of identical dice, worked out face by face."""

from collections.abc import Iterator
from itertools import accumulate
from math import comb
from operator import add

from dy73.dice.probability.budget import STEP_SECONDS, Budget, product_seconds
from dy73.dice.probability.keep_mixed import keep_best_one
from dy73.dice.probability.weights import Weights, power, unpack
from dy73.dice.syntax import UNBOUNDED

# Each face's score and weight, from the lowest face to the highest.
Faces = list[tuple[int, int]]


def keep_identical(
    faces: Faces, count: int, low: int, high: int, budget: Budget, highest_sum: int = UNBOUNDED
) -> Weights:
    """Return the weights of the score of `sorted(dice)[low:high]`.

    Scores over `highest_sum` may be left out.
    """
    die_total = sum(weight for _, weight in faces)
    lowest, highest = min(faces)[0], max(faces)[0]
    kept = high - low
    bits = count * die_total.bit_length()
    slots = min(kept * highest, highest_sum) - kept * lowest + 1
    budget.check_memory(slots, bits)
    budget.check_time(product_seconds(bits, bits))
    ways: int = die_total**count
    if not kept or lowest == highest:
        return {kept * lowest: ways}
    if kept == count:
        scores: Weights = {}
        for score, weight in faces:
            scores[score] = scores.get(score, 0) + weight
        return power(scores, count, budget)
    if low < count - high:  # mirror the faces, so that fewer dice are dropped at the top
        faces, low, high = faces[::-1], count - high, count - low
    if kept == 1 and high == count:
        places = {place: weight for place, (_, weight) in enumerate(faces)}
        return keep_best_one([(places, count)], list(places)[::-1], lambda at: faces[at][0], budget)
    (first, weight), step = faces[0], faces[1][0] - faces[0][0]
    if high == count and faces == [(first + step * n, weight) for n in range(len(faces))]:
        series, scale = _keep_highest_uniform(len(faces), count, low, budget), weight**count
        return {kept * first + step * n: ways * scale for n, ways in enumerate(series)}
    width = ways.bit_length() // 8 + 1
    shifts = [((score - lowest) * width * 8, weight) for score, weight in faces]
    packed = _keep_general(shifts, count, low, high, slots * width * 8, budget)
    return unpack(packed, width, kept * lowest)


def _keep_highest_uniform(sides: int, count: int, dropped: int, budget: Budget) -> list[int]:
    """Return the ways to get each sum when the lowest are dropped, for fair dice numbered from 0.

    Take each face in turn as that of the lowest kept die. The `n` dice that beat it can show any of
    the `later` faces, so their sum has the polynomial (x - x^(later + 1))^n / (1 - x)^n. The
    numerator has few terms, and dividing by 1 - x is taking a running total.
    """
    kept = count - dropped
    size, bits = kept * (sides - 1) + 1, count * sides.bit_length()
    terms = (sides - 1) * kept * (kept + 1) // 2
    budget.check_time(
        terms * (STEP_SECONDS + product_seconds(bits, kept)) + kept * size * STEP_SECONDS / 2
    )
    *ways, all_top = (_ways_to_show(1, face, count, dropped) for face in range(sides))
    series = [0] * (size + kept)
    for n in reversed(range(kept)):
        budget.check_time()
        series = list(accumulate(series))
        row = [-comb(n, k) if k % 2 else comb(n, k) for k in range(n + 1)]
        for face, factor in enumerate(map(next, ways)):
            at, later = face * kept + n, sides - 1 - face
            for coefficient in row:
                series[at] += factor * coefficient
                at += later
    return [*series[: size - 1], list(all_top)[-1]]


def _keep_general(
    faces: Faces, count: int, low: int, high: int, max_bits: int, budget: Budget
) -> int:
    """Return the first `max_bits` of the packed weights, for faces whose scores are bit shifts.

    Take each face in turn as that of the first kept die. Some dice come after it, and can show any
    of the later faces. The other kept dice all show this face.
    """
    kept, skipped = high - low, count - high
    below = sum(weight for _, weight in faces)
    bits = count * below.bit_length()
    # With many dice and few faces, multiplying beats updating each power of the later faces.
    by_powers = skipped or kept < 2 * len(faces)
    # For each number of dice on the later faces, the sums of those of them that are kept. They
    # are held relative to `base_shift`, the least score so far, which keeps them short.
    powers = [1] + [0] * (count - low - 1 if by_powers else 1)
    budget.check_memory(len(powers), max_bits // 2)
    base_shift = faces[-1][0]
    result = 0
    for shift, weight in reversed(faces):
        below -= weight
        if shift < base_shift:
            lift = base_shift - shift
            for n, packed in enumerate(powers[skipped + 1 :], 1):
                powers[skipped + n] = _truncate(packed, max_bits - base_shift * n) << lift * n
            base_shift = shift
        shift -= base_shift
        size = max(powers[-1].bit_length() // kept if by_powers else powers[1].bit_length(), shift)
        budget.check_time(kept * product_seconds(kept * size // 2, bits if by_powers else size))
        packed = 0
        wanted = _ways_to_show(weight, below, count, low) if base_shift * kept < max_bits else ()
        for showing, ways in enumerate(wanted, 1):
            budget.check_time()
            if by_powers:
                ways *= _truncate(powers[-showing], max_bits - base_shift * kept)
            else:
                packed *= powers[1]
            packed += ways << shift * min(showing, kept) if shift else ways
        result += packed << base_shift * kept
        if below:
            _add_face(powers, skipped, shift, weight, budget)
    return _truncate(result, max_bits)


def _truncate(packed: int, bits: int) -> int:
    return packed if packed.bit_length() <= bits else packed & (1 << max(0, bits)) - 1


def _add_face(powers: list[int], skipped: int, shift: int, weight: int, budget: Budget) -> None:
    """Add a face to each power by the binomial theorem, one row of Pascal's triangle at a time."""
    for row in range(1, len(powers)):
        budget.check_time()
        more = powers[row - 1 : -1]
        if weight > 1:
            more = [packed * weight for packed in more]
        if shift:
            more = [
                packed << shift if n > skipped else packed for n, packed in enumerate(more, row)
            ]
        powers[row:] = map(add, powers[row:], more)


def _ways_to_show(weight: int, below: int, count: int, dropped: int) -> Iterator[int]:
    """For 1, 2, 3... kept dice that show a face, count the ways for them and those dropped."""
    ways, too_many_below = (below + weight) ** dropped, below ** (dropped + 1)
    choices = comb(count, dropped)
    for rest in range(dropped + 1, count + 1):
        # These `rest` dice are all at most the face, and no more than `dropped` are below it.
        ways = ways * (below + weight) - too_many_below
        too_many_below = too_many_below * weight * rest // (rest - dropped)
        choices = choices * (count - rest + 1) // rest
        yield choices * ways

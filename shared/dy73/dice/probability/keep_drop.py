"""Formulas for keep and drop: among identical dice, and among values of different kinds."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import comb, prod
from operator import add, sub

from dy73.dice.probability.budget import STEP_TIME, Budget, product_time
from dy73.dice.probability.weights import Weights, bits_of, power, unpack
from dy73.dice.syntax import UNBOUNDED

# Each face's score and weight, from the lowest face to the highest.
Faces = list[tuple[int, int]]
# For each kind of value, its weights and how many such values there are.
Kinds = list[tuple[Weights, int]]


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
    budget.check_time(product_time(bits, bits))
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
    budget.check_time(terms * (STEP_TIME + product_time(bits, kept)) + kept * size * STEP_TIME / 2)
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
        budget.check_time(kept * product_time(kept * size // 2, bits if by_powers else size))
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


def keep_best_one(
    kinds: Kinds, order: list[int], score: Callable[[int], int], budget: Budget
) -> Weights:
    """Return the weights of the score of the value that comes first in `order`."""
    bits = _bits(kinds)
    budget.check_memory(len(order), bits)
    budget.check_time(len(order) * len(kinds) * product_time(bits, bits))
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
    step_seconds = kept * kept * product_time(span * width, span * width) + product_time(bits, bits)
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

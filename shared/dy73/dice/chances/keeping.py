"""Keep and drop over a fixed number of dice, face by face.

Polynomials are packed into big integers here, so that a shift adds to every total at once.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import comb, prod
from operator import add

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
    if low < count - high:
        faces, low, high = faces[::-1], count - high, count - low
    if kept == 1 and high == count:
        return _best_one(faces, count, budget)
    (first, weight), step = faces[0], faces[1][0] - faces[0][0]
    if high == count and faces == [(first + step * n, weight) for n in range(len(faces))]:
        series, scale = _even(len(faces), count, low, budget), weight**count
        return {kept * first + step * n: ways * scale for n, ways in enumerate(series)}
    width = ways.bit_length() // 8 + 1
    shifts = [((score - base) * width * 8, weight) for score, weight in faces]
    return unpack(_any(shifts, count, low, high, budget), width, kept * base)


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


def _any(faces: Faces, count: int, low: int, high: int, budget: Budget) -> int:
    """The packed weights for any faces, whose scores are given as shifts.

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
    budget.hold(len(powers), kept * max(faces)[0] // 2 + bits)
    floor = faces[-1][0]
    result = 0
    for shift, weight in reversed(faces):
        below -= weight
        if shift < floor:
            lift = floor - shift
            powers[skipped:] = [packed << lift * n for n, packed in enumerate(powers[skipped:])]
            floor = shift
        shift -= floor
        size = max(powers[-1].bit_length() // kept if by_powers else powers[1].bit_length(), shift)
        budget.spend(kept * product_seconds(kept * size // 2, bits if by_powers else size))
        packed = 0
        for showing, ways in enumerate(_ways(weight, below, count, low), 1):
            budget.spend()
            if by_powers:
                ways *= powers[-showing]
            else:
                packed *= powers[1]
            packed += ways << shift * min(showing, kept) if shift else ways
        result += packed << floor * kept
        if below:
            _add_face(powers, skipped, shift, weight, budget)
    return result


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


def keep_unlike(
    kinds: list[tuple[Weights, int]],
    order: list[int],
    kept: int,
    score: Callable[[int], int],
    budget: Budget,
) -> Weights:
    """The score of the `kept` values that come first in `order`, from so many of each kind.

    Take each value as that of the last one kept. Then fewer than `kept` beat it, but it is not
    so that fewer than `kept` reach it; and it fills whatever places the better ones leave.
    """
    behind = [sum(weights.values()) for weights, _ in kinds]
    bits = sum(left.bit_length() * count for left, (_, count) in zip(behind, kinds, strict=True))
    scores = list(map(score, order))
    base = min(scores)
    # The best alone needs no sums, so its values need not even be whole.
    span = 0 if kept == 1 else kept * (max(scores) - base)
    budget.hold(max(len(order), span * kept), bits)
    budget.spend(product_seconds(bits, bits))
    width = bits // 8 + 1
    ahead = [0] * len(kinds)
    before = [prod(left**count for left, (_, count) in zip(behind, kinds, strict=True))]
    before += [0] * (kept - 1)
    best: Weights = {}
    packed = 0
    for value, scored in zip(order, scores, strict=True):
        shift = (scored - base) * width * 8 if span else 0
        # For each number of values that reach this one, the sums of their scores.
        after = [1]
        for index, (weights, count) in enumerate(kinds):
            weight = weights.get(value, 0)
            behind[index] -= weight
            if kept == 1:
                after[0] *= behind[index] ** count
                continue
            ahead[index] += weight << shift
            budget.spend(min(kept, count + 1) * kept * product_seconds(span * width, span * width))
            after = _with_kind(after, ahead[index], behind[index], count, kept)
        budget.spend()
        if kept > 1:
            for beating, (some, reaching) in enumerate(zip(before, after, strict=True)):
                packed += some - reaching << shift * (kept - beating)
        elif before != after:
            best[scored] = best.get(scored, 0) + before[0] - after[0]
        before = after
    return best if kept == 1 else unpack(packed, width, kept * base)


def _with_kind(sums: list[int], ahead: int, behind: int, count: int, kept: int) -> list[int]:
    result, raised = [0] * kept, 1
    for reaching in range(min(kept, count + 1)):
        raised *= ahead if reaching else 1
        ways = comb(count, reaching) * behind ** (count - reaching) * raised
        for others, packed in enumerate(sums[: kept - reaching]):
            result[others + reaching] += packed * ways
    return result

"""Keep and drop over a fixed number of dice, face by face.

Polynomials are packed into big integers here, so that a shift adds to every total at once.
"""

from collections.abc import Callable, Iterator
from math import comb, prod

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

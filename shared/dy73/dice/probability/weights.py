"""Sums of independent values, as products of polynomials with integer coefficients."""

from collections.abc import Mapping
from math import gcd

from dy73.dice.probability.budget import STEP, Budget, product_seconds

# How many ways there are to get each value. Never zero.
Weights = dict[int, int]


def bits_of(weights: Mapping[int, int]) -> int:
    return sum(weights.values()).bit_length()


def add_into(target: Weights, weights: Weights, factor: int) -> None:
    for value, weight in weights.items():
        target[value] = target.get(value, 0) + weight * factor


def unpack(packed: int, width: int, low: int, step: int = 1) -> Weights:
    """Weights from a big integer that holds one in every `width` bytes, starting with `low`'s."""
    data = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    read = int.from_bytes
    return {
        low + step * index: weight
        for index, start in enumerate(range(0, len(data), width))
        if (weight := read(data[start : start + width], "little"))
    }


def _pack(weights: Weights, width: int, step: int) -> int:
    values = range(min(weights), max(weights) + 1, step)
    slots = [weights.get(value, 0).to_bytes(width, "little") for value in values]
    return int.from_bytes(b"".join(slots), "little")


def convolve(left: Weights, right: Weights, budget: Budget) -> Weights:
    """The weights of the sum."""
    if len(left) < len(right):
        left, right = right, left
    if len(right) <= 1:
        return {v + shift: w * factor for shift, factor in right.items() for v, w in left.items()}
    left_bits, right_bits = bits_of(left), bits_of(right)
    bits = left_bits + right_bits
    left_low, right_low = min(left), min(right)
    step = gcd(*[v - left_low for v in left], *[v - right_low for v in right]) or 1
    left_slots = (max(left) - left_low) // step + 1
    right_slots = (max(right) - right_low) // step + 1
    slots, pairs = left_slots + right_slots - 1, len(left) * len(right)
    budget.hold(min(slots, pairs), bits)

    by_pairs = pairs * (STEP + 2 * product_seconds(left_bits, right_bits))
    if slots < pairs:
        # Packed side by side in two integers, all the pairs are multiplied at once.
        by_packing = 4 * slots * STEP + product_seconds(left_slots * bits, right_slots * bits)
        if by_packing < by_pairs:
            budget.spend(by_packing)
            width = bits // 8 + 1
            packed = _pack(left, width, step) * _pack(right, width, step)
            return unpack(packed, width, left_low + right_low, step)
    budget.spend(by_pairs)
    result: Weights = {}
    so_far = result.get
    for shift, factor in right.items():
        budget.spend()
        for value, weight in left.items():
            result[value + shift] = so_far(value + shift, 0) + weight * factor
    return result


def power(weights: Weights, count: int, budget: Budget) -> Weights:
    """The weights of the sum of `count` values like this one."""
    if count <= 1:
        return weights if count else {0: 1}
    low, high = min(weights), max(weights)
    bits = count * bits_of(weights)
    size = count * (high - low) + 1
    budget.hold(size, bits)
    if len(weights) == high - low + 1 and len(set(weights.values())) == 1:
        budget.spend(size * (3 * STEP + 4 * product_seconds(bits, 1)))
        series = _even_power(len(weights), count, weights[low] ** count)
    elif count == 2:
        return convolve(weights, weights, budget)
    else:
        budget.spend(size * len(weights) * (STEP + product_seconds(bits, bits // count)))
        series = _any_power(weights, count, size, budget)
    return {value: weight for value, weight in enumerate(series, count * low) if weight}


def _even_power(sides: int, count: int, first: int) -> list[int]:
    # Differentiating ((1 - x^sides) / (1 - x))^count gives each term from three earlier ones,
    # and the second half mirrors the first.
    top = count * (sides - 1)
    series = [first]
    for k in range(top // 2):
        term = (k + count) * series[k]
        if k + 1 >= sides:
            term += (k + 1 - sides * (count + 1)) * series[k + 1 - sides]
            if k >= sides:
                term += (top - k + sides) * series[k - sides]
        series.append(term // (k + 1))
    return series + series[: top + 1 - len(series)][::-1]


def _any_power(weights: Weights, count: int, size: int, budget: Budget) -> list[int]:
    # J. C. P. Miller's recurrence, from P * (P^n)' = n * P' * P^n.
    (low, first), *rest = sorted(weights.items())
    terms = [(value - low, (count + 1) * (value - low), weight) for value, weight in rest]
    series = [first**count]
    for k in range(1, size):
        if not k % 64:
            budget.spend()
        term = 0
        for offset, scaled, weight in terms:
            if offset > k:
                break
            term += (scaled - k) * weight * series[k - offset]
        series.append(term // (k * first))
    return series

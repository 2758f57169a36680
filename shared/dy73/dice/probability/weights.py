"""Weights of outcomes, and their sums.

Weights are the coefficients of a polynomial, so adding independent values multiplies polynomials.
Several functions here and in `keep_drop.py` *pack* a polynomial into one big integer, with a
fixed number of bytes for each coefficient. One multiplication then does the work of a double loop,
and a shift adds a constant to every outcome.
"""

from collections.abc import Callable, Mapping
from math import gcd
from typing import TypeVar

from dy73.dice.probability.budget import STEP_TIME, Budget, product_time

# The number of ways to get each value, which is never zero.
Weights = dict[int, int]
_Key = TypeVar("_Key")
_NewKey = TypeVar("_NewKey")


def bits_of(weights: Mapping[int, int]) -> int:
    return sum(weights.values()).bit_length()


def add_into(target: dict[_Key, int], weights: Mapping[_Key, int], factor: int = 1) -> None:
    for value, weight in weights.items():
        target[value] = target.get(value, 0) + weight * factor


def map_values(
    weights: Mapping[_Key, int], function: Callable[[_Key], _NewKey]
) -> dict[_NewKey, int]:
    """Apply a function to each value, adding up the weights of values that become equal."""
    result: dict[_NewKey, int] = {}
    for value, weight in weights.items():
        image = function(value)
        result[image] = result.get(image, 0) + weight
    return result


def unpack(packed: int, width: int, low: int, step: int = 1) -> Weights:
    """Unpack weights of `width` bytes each, for the values low, low + step and so on."""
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
    """Return the weights of the sum of two independent values."""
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
    budget.check_memory(min(slots, pairs), bits)

    by_pairs = pairs * (STEP_TIME + 2 * product_time(left_bits, right_bits))
    if slots < pairs:
        # Packed side by side in two integers, all the pairs are multiplied at once.
        by_packing = 4 * slots * STEP_TIME + product_time(left_slots * bits, right_slots * bits)
        if by_packing < by_pairs:
            budget.check_time(by_packing)
            width = bits // 8 + 1
            packed = _pack(left, width, step) * _pack(right, width, step)
            return unpack(packed, width, left_low + right_low, step)
    budget.check_time(by_pairs)
    if step == 1 and slots < pairs:
        # The sums lie close together, so a list can hold them, and is quicker than a dict.
        sums = [0] * slots
        row = [(value - left_low, weight) for value, weight in left.items()]
        for shift, factor in right.items():
            budget.check_time()
            shift -= right_low
            for offset, weight in row:
                sums[shift + offset] += weight * factor
        return _from_list(sums, left_low + right_low)
    result: Weights = {}
    weight_of = result.get
    for shift, factor in right.items():
        budget.check_time()
        for value, weight in left.items():
            result[value + shift] = weight_of(value + shift, 0) + weight * factor
    return result


def power(weights: Weights, count: int, budget: Budget) -> Weights:
    """Return the weights of the sum of `count` independent values with these weights."""
    if count <= 1:
        return weights if count else {0: 1}
    low, high = min(weights), max(weights)
    bits = count * bits_of(weights)
    size = count * (high - low) + 1
    budget.check_memory(size, bits)
    if len(weights) == high - low + 1 and len(set(weights.values())) == 1:
        budget.check_time(size * (3 * STEP_TIME + 4 * product_time(bits, 1)))
        series = _uniform_power(len(weights), count, weights[low] ** count)
    elif count == 2:
        return convolve(weights, weights, budget)
    else:
        budget.check_time(size * len(weights) * (STEP_TIME + product_time(bits, bits // count)))
        series = _general_power(weights, count, size, budget)
    return _from_list(series, count * low)


def _from_list(weights: list[int], low: int) -> Weights:
    if all(weights):
        return dict(enumerate(weights, low))
    return {value: weight for value, weight in enumerate(weights, low) if weight}


def _uniform_power(sides: int, count: int, first: int) -> list[int]:
    # Differentiating ((1 - x^sides) / (1 - x))^count gives each term from three earlier ones,
    # and the second half mirrors the first.
    top, term = count * (sides - 1), first
    near, far = 1 - sides * (count + 1), top + sides
    series = [0] * sides + [first]  # the zeros stand for the terms before the first
    for k in range(top // 2):
        term = ((k + count) * term + (k + near) * series[k + 1] + (far - k) * series[k]) // (k + 1)
        series.append(term)
    del series[:sides]
    return series + series[: top + 1 - len(series)][::-1]


def _general_power(weights: Weights, count: int, size: int, budget: Budget) -> list[int]:
    # J. C. P. Miller's recurrence, from P * (P^n)' = n * P' * P^n.
    (low, first), *rest = sorted(weights.items())
    terms = [(value - low, (count + 1) * (value - low), weight) for value, weight in rest]
    series = [first**count]
    for k in range(1, size):
        if not k % 64:
            budget.check_time()
        term = 0
        for offset, scaled, weight in terms:
            if offset > k:
                break
            term += (scaled - k) * weight * series[k - offset]
        series.append(term // (k * first))
    return series

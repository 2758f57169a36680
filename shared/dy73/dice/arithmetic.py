"""Exact numbers: ints, and Fractions only where a value is not whole."""

from __future__ import annotations

from math import ceil, floor

from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DIGITS, MAX_RESULT, MAX_WORKING_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction

    Number = int | Fraction


def ratio(above: Number, below: Number) -> Number:
    # Most rolls never need this module, and it is slow to load.
    import fractions

    value = fractions.Fraction(above, below)
    return value.numerator if value.denominator == 1 else value


def calculate(left: Number, operator: str, right: Number, position: int) -> Number:
    if operator == "+":
        value = left + right
    elif operator == "-":
        value = left - right
    elif operator == "*":
        value = left * right
    elif right:
        value = ratio(left, right)
    else:
        raise DiceError("This divides by zero.", position)
    if type(value) is int and (operator in "+-" or value.bit_length() <= MAX_WORKING_BITS):
        return value
    return simplest(value, position)


def simplest(value: Number, position: int) -> Number:
    """An int if `value` is whole. Refuses a value that has grown too long to work with."""
    above, below = value.as_integer_ratio()
    if above.bit_length() > MAX_WORKING_BITS or below.bit_length() > MAX_WORKING_BITS:
        raise DiceError("The numbers here grow too long; use smaller or rounder ones.", position)
    return above if below == 1 else value


def _round_half_up(value: Number) -> int:
    above, below = value.as_integer_ratio()
    return (2 * above + below) // (2 * below)


def dice_count(value: Number) -> int:
    """A computed number of dice is rounded, and less than none is none."""
    return max(0, _round_half_up(value))


# The function that an attack's damage goes through. It cannot be typed.
AT_LEAST_ZERO = "at least zero"
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "floor": floor,
    "ceil": ceil,
    "round": _round_half_up,
    "abs": lambda value: max(value, -value),
    "-": lambda value: -value,
    AT_LEAST_ZERO: lambda value: max(value, 0),
}


def checked_result(value: Number) -> Number:
    """`value`, if it is small enough to be a result."""
    if not -MAX_RESULT < value < MAX_RESULT:
        raise too_large()
    return value


def too_large() -> DiceError:
    return DiceError(f"The result is too large; the limit is {MAX_DIGITS} digits.")


def for_json(value: Number) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


def decimal_text(value: Number, places: int = 2) -> str:
    """Up to `places` decimals, with no trailing zeros."""
    if value.denominator == 1:
        return str(value)
    unit = 10**places
    whole, part = divmod(_round_half_up(abs(value) * unit), unit)
    sign = "-" if value < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")

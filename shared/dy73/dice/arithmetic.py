"""Exact arithmetic. A value is an int whenever it is whole, and otherwise a Fraction."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor

from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DIGITS, MAX_RESULT, MAX_WORKING_BITS

Number = int | Fraction


def ratio(numerator: Number, denominator: Number) -> Number:
    value = Fraction(numerator, denominator)
    return value.numerator if value.denominator == 1 else value


def calculate(left: Number, operator: str, right: Number, position: int) -> Number:
    """Apply + - * or /. `position` is where the operator was typed, for any error."""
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
    """Return `value` as an int if it is whole. Refuse one with too many digits to work with."""
    numerator, denominator = value.as_integer_ratio()
    if numerator.bit_length() > MAX_WORKING_BITS or denominator.bit_length() > MAX_WORKING_BITS:
        raise DiceError("The numbers here grow too long; use smaller or rounder ones.", position)
    return numerator if denominator == 1 else value


def _round_half_up(value: Number) -> int:
    numerator, denominator = value.as_integer_ratio()
    return (2 * numerator + denominator) // (2 * denominator)


def dice_count(value: Number) -> int:
    """Round a computed number of dice. A negative number means no dice."""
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
    """Return `value`, or raise DiceError if it is too large for a result."""
    if not -MAX_RESULT < value < MAX_RESULT:
        raise DiceError(f"The result is too large; the limit is {MAX_DIGITS} digits.")
    return value


def for_json(value: Number) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


def decimal_text(value: Number, places: int = 2) -> str:
    """Format with up to `places` decimals and no trailing zeros."""
    if value.denominator == 1:
        return str(value)
    unit = 10**places
    whole, part = divmod(_round_half_up(abs(value) * unit), unit)
    sign = "-" if value < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")

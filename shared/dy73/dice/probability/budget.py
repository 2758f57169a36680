"""The time and memory that exact odds may take."""

from time import perf_counter

MAX_OUTCOMES = 200_000
MAX_BITS = 200_000_000

# Rough costs in seconds, for refusing a slow step in advance, since it cannot be interrupted.
STEP_TIME = 1e-7
FRACTION_TIME = 4e-6
_DIGIT_PRODUCT_SECONDS = 1.2e-9
_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70


class OverBudget(Exception):
    """An exact answer would take too long, or too much memory."""


class Budget:
    def __init__(self, seconds: float) -> None:
        self._deadline = perf_counter() + seconds

    def check_time(self, seconds: float = 0.0) -> None:
        """Raise OverBudget unless this much time is left."""
        if perf_counter() + seconds > self._deadline:
            raise OverBudget

    def check_memory(self, outcomes: int, bits: int) -> None:
        """Raise OverBudget unless there is room for this many weights of this size."""
        if outcomes > MAX_OUTCOMES or outcomes * bits > MAX_BITS:
            raise OverBudget


def product_time(bits: int, other_bits: int) -> float:
    """Estimate how long CPython takes to multiply two integers of these sizes."""
    short, long = sorted((bits / _DIGIT_BITS + 1, other_bits / _DIGIT_BITS + 1))
    if short > _KARATSUBA_DIGITS:
        short = 1.5 * _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585
    return short * long * _DIGIT_PRODUCT_SECONDS

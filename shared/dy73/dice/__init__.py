"""Dice notation: roll it, or work out its odds.

>>> roll("2d6 + 3", faces=[4, 6]).total
13
>>> odds("4d6kh3").mean
Fraction(15869, 1296)
"""

from typing import TYPE_CHECKING

from dy73.dice.errors import DiceError
from dy73.dice.parsing.parser import parse
from dy73.dice.result import Roll
from dy73.dice.rolling import roll

# The odds load on first use, which saves the server and bots about 4 ms as they start.
if TYPE_CHECKING:
    from dy73.dice.probability.result import Odds

__all__ = ["DiceError", "Odds", "Roll", "odds", "roll"]


def odds(expr: str, *, any_dice: bool = False, seconds: float = 3.0) -> "Odds":
    """Return the chance of each result of `expr`, or an estimate if that takes over `seconds`.

    For a repeat, these are the odds of one of its rolls. For several rolls, they are of the sum.
    """
    from dy73.dice.probability.solve import solve

    return solve(parse(expr, any_dice), seconds)


def __getattr__(name: str) -> object:
    if name != "Odds":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dy73.dice.probability.result import Odds

    return Odds

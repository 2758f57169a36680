"""The odds of an expression, and the forms in which they are sent and shown."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import fsum, sqrt
from typing import Any, NamedTuple

from dy73.dice.arithmetic import Number, decimal_text
from dy73.dice.probability.bounds import open_ends
from dy73.dice.probability.distribution import Distribution
from dy73.dice.syntax import Statement
from dy73.dice.wording import reading_notes

SUMMARY_WIDTH = 60


class AttackOdds(NamedTuple):
    critical: Fraction
    mean_to_hit: Fraction
    mean_damage: Fraction


class ArmourOdds(NamedTuple):
    """`hit` includes the criticals, and `mean_damage` counts a miss as none."""

    critical: Fraction
    mean_to_hit: Fraction
    mean_damage: Fraction
    hit: Fraction


class CheckOdds(NamedTuple):
    target: Fraction
    success: Fraction


class OpposedOdds(NamedTuple):
    """The chances from the attacker's side."""

    win: Fraction
    tie: Fraction
    loss: Fraction


@dataclass(eq=False, repr=False)
class Odds:
    """The odds of one roll's `total`, or of the sum of several, with a repeat counting once."""

    statement: Statement
    distribution: Distribution
    mean: Fraction
    attack: AttackOdds | ArmourOdds | None = None
    samples: int | None = None  # how many rolls an estimate came from
    parts: tuple["Odds", ...] = ()  # the odds of the single rolls, if these are of their sum

    def __post_init__(self) -> None:
        self.expression, self.repeats = self.statement.text, self.statement.repeats
        self.exact = self.samples is None
        self._weights, self._total = self.distribution.ordered(), self.distribution.total

    def __repr__(self) -> str:
        return f"<Odds {self.expression!r}: {self.summary()}>"

    @cached_property
    def outcomes(self) -> dict[Number, Fraction]:
        """The chance of each value, from the lowest value to the highest."""
        # Reducing a fraction is the slow part, and in most distributions each weight comes twice.
        chances = {weight: Fraction(weight, self._total) for weight in set(self._weights.values())}
        return {value: chances[weight] for value, weight in self._weights.items()}

    @cached_property
    def tail(self) -> Fraction:
        """The chance of the endless explosions that `outcomes` leaves out."""
        return 1 - Fraction(self.distribution.weight_sum, self._total)

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        # Measured from the lowest value, so that a large constant costs no precision.
        lowest = next(iter(self._weights))
        mean = float(self.mean - lowest)
        return sqrt(fsum(p * (float(value - lowest) - mean) ** 2 for value, p in self.chances()))

    @cached_property
    def opposed(self) -> OpposedOdds | None:
        if self.statement.defender is None:
            return None
        ways = [0, 0, 0]
        for margin, weight in self._weights.items():
            ways[0 if margin > 0 else 2 if margin else 1] += weight
        return OpposedOdds(*(Fraction(count, self._total) for count in ways))

    @cached_property
    def check(self) -> CheckOdds | None:
        target = self.statement.target
        if target is None or self.attack:
            return None
        ways = sum(weight for value, weight in self._weights.items() if value >= target)
        success = Fraction(ways, self._total)
        if self.tail and self._open_ends() == (False, True):
            success += self.tail
        return CheckOdds(Fraction(target), success)

    @property
    def each(self) -> "tuple[Odds, ...]":
        """The odds of each of several rolls. For one roll, just these odds."""
        return self.parts or (self,)

    @property
    def notes(self) -> list[str]:
        """Notes on how the expression was read."""
        return reading_notes([odds.statement for odds in self.each])

    def chances(self) -> list[tuple[Number, float]]:
        """Return `outcomes` as floats, which is much quicker when there are thousands."""
        return [(value, weight / self._total) for value, weight in self._weights.items()]

    def summary(self) -> str:
        """Return one line of at most 60 characters, leaving out any figure that does not fit."""
        if self.parts:
            return _summary_of_several(self.parts)
        if self.opposed:
            win, tie, loss = map(percent, self.opposed)
            figures = [f"win {win}", f"tie {tie}", f"loss {loss}"]
        elif self.attack:
            figures = [
                f"critical {percent(self.attack.critical)}",
                f"mean damage {brief(self.mean)}",
            ]
            if isinstance(self.attack, ArmourOdds):
                figures.insert(0, f"hit {percent(self.attack.hit)}")
        elif self.check:
            figures = [f"success {percent(self.check.success)}", f"mean {brief(self.mean)}"]
        else:
            figures = [f"mean {brief(self.mean)}"]
            # A sample's lowest and highest values are not the limits of the roll.
            figures.append(self.span() if self.exact else f"spread {brief(self.deviation)}")
        if self.repeats > 1:
            figures[0] = f"each: {figures[0]}"
        if not self.exact:
            figures[0] = f"estimate: {figures[0]}"
        return _joined(figures, ", ")

    def span(self) -> str:
        """Describe the range of results, such as "2 to 12", or "at least 1" for exploding dice."""
        low, high = next(iter(self._weights)), next(reversed(self._weights))
        if self.tail:
            open_below, open_above = self._open_ends()
            if open_below and open_above:
                return "no limit either way"
            if open_above:
                return f"at least {brief(low)}"
            if open_below:
                return f"at most {brief(high)}"
        return f"always {brief(low)}" if low == high else f"{brief(low)} to {brief(high)}"

    def to_json(self) -> dict[str, Any]:
        """Numbers are fraction strings, such as "1/36"."""
        texts = {w: _fraction_text(Fraction(w, self._total)) for w in set(self._weights.values())}
        data: dict[str, Any] = {
            "expression": self.expression,
            "exact": self.exact,
            "mean": _fraction_text(self.mean),
            "outcomes": {str(value): texts[weight] for value, weight in self._weights.items()},
            "tail": _fraction_text(self.tail),
        }
        if self.samples is not None:
            data["samples"] = self.samples
        for name, part in ("attack", self.attack), ("check", self.check), ("opposed", self.opposed):
            if part:
                data[name] = {key: _fraction_text(value) for key, value in part._asdict().items()}
        return data

    def _open_ends(self) -> tuple[bool, bool]:
        below, above = zip(*(open_ends(odds.statement) for odds in self.each), strict=True)
        return any(below), any(above)


def _summary_of_several(each: tuple[Odds, ...]) -> str:
    # The first figure of each is the one that matters most.
    firsts = [odds.summary().partition(", ")[0] for odds in each]
    if len("; ".join(firsts)) > SUMMARY_WIDTH:
        # Figures of the same kind share their label, as in `mean 15.5; 7.5; 28`.
        split = [first.rpartition(" ") for first in firsts]
        firsts[1:] = [
            figure if label == before else f"{label} {figure}"
            for (before, _, _), (label, _, figure) in pairwise(split)
        ]
    return _joined(firsts, "; ")


def _joined(figures: list[str], separator: str) -> str:
    """Join as many whole figures as fit in a summary, with an ellipsis for the rest."""
    text, kept = separator.join(figures), len(figures)
    while len(text) > SUMMARY_WIDTH:
        kept -= 1
        text = separator.join([*figures[:kept], "…"])
    return text


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Format a chance. A possible event never rounds to 0%, nor an uncertain one to 100%."""
    least = 10.0**-places
    if 0 < chance * 100 < least:
        return f"<{least:.{places}f}%"
    if 100 - least < chance * 100 < 100:
        return f">{100 - least:.{places}f}%"
    return f"{decimal_text(Fraction(chance) * 100, places)}%"


def brief(value: Number | float) -> str:
    """Format a number in at most 11 characters."""
    if value and not 0.01 <= abs(float(value)) < 10**7:
        return f"{float(value):.4g}"
    return decimal_text(Fraction(value))


def _fraction_text(value: Fraction) -> str:
    # By way of Decimal, because str() refuses an integer of over 4,300 digits.
    numerator = str(Decimal(value.numerator))
    return numerator if value.denominator == 1 else f"{numerator}/{Decimal(value.denominator)}"

"""The acts of a leg's ceremony, and how long each of them lasts."""

from typing import Literal, NamedTuple

from dy73.party import DecidingRoll, PodiumStep

Act = Literal["lift-off", "place", "roll", "crown", "awards"]

LIFT_OFF_SECONDS = 0.8
PLACE_SECONDS, CLOSE_PLACE_SECONDS, FIRST_PLACE_SECONDS = 1.0, 1.7, 1.1
CLOSE_PLACES = 2  # this many before the first are drawn out
ALL_LOW_PLACES_SECONDS = 2.0  # the others share this time, if there are many
ROLL_SECONDS, ALL_ROLLS_SECONDS = 2.4, 4.8  # likewise for the rounds of High Die
CROWN_SECONDS = 3.6
AWARDS_SECONDS = 2.2


class Moment(NamedTuple):
    act: Act
    number: int  # which score, counting from the lowest, or which round of High Die. From 0
    progress: float  # through that, from 0 to 1


class _Part(NamedTuple):
    act: Act
    number: int
    seconds: float


class RunningOrder:
    def __init__(self, podium: list[PodiumStep], decider: list[list[DecidingRoll]]) -> None:
        below_first = len({step["points"] for step in podium}) - 1
        close = min(below_first, CLOSE_PLACES)
        places = _shared(below_first - close, PLACE_SECONDS, ALL_LOW_PLACES_SECONDS)
        places += [CLOSE_PLACE_SECONDS] * close + [FIRST_PLACE_SECONDS]
        rolls = _shared(len(decider), ROLL_SECONDS, ALL_ROLLS_SECONDS)
        self._parts = [
            _Part("lift-off", 0, LIFT_OFF_SECONDS),
            *(_Part("place", number, seconds) for number, seconds in enumerate(places)),
            *(_Part("roll", number, seconds) for number, seconds in enumerate(rolls)),
            _Part("crown", 0, CROWN_SECONDS),
            _Part("awards", 0, AWARDS_SECONDS),
        ]
        self.seconds = sum(part.seconds for part in self._parts)
        self.crown_begins = self.seconds - AWARDS_SECONDS - CROWN_SECONDS

    def at(self, seconds: float) -> Moment:
        """Return what is happening this long after the start."""
        if seconds < self.seconds:
            for part in self._parts:
                if seconds < part.seconds:
                    return Moment(part.act, part.number, seconds / part.seconds)
                seconds -= part.seconds
        return Moment("awards", 0, 1.0)


def _shared(count: int, each: float, at_most: float) -> list[float]:
    """Give this many things `each` seconds, or less if they would take over `at_most` in all."""
    return [min(each, at_most / count) for _ in range(count)]

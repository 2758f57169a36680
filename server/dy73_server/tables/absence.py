"""When a seat becomes a leaver's, which places it last whatever DY-73 goes on to win there."""

from dataclasses import dataclass
from math import inf

from dy73_server import limits

ON_PURPOSE = -inf  # as the time at which someone went, it leaves them no grace


@dataclass(slots=True)
class Absence:
    """A seat has one from when its player goes until they come back."""

    since: float
    played_for: bool = False  # DY-73 has moved for them since
    forfeits: bool = False  # it is a leaver's seat, if the game ends before they are back

    def review(self, now: float) -> None:
        if self.played_for and now - self.since >= limits.GRACE_SECONDS:
            self.forfeits = True

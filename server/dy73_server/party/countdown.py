"""When the vote carries."""

from math import inf

from dy73_server import limits
from dy73_server.tables.table import Table


class Countdown:
    def __init__(self) -> None:
        self._anyone: float | None = None  # since when anyone has voted
        self._half: float | None = None
        self._step = (0, 0)  # the table under way and its headway, as last seen
        self.still_since = 0.0  # since when that has not changed
        self.due = inf
        self.certain = False  # no move at a table can put it off

    def update(self, now: float, voted: int, present: int, table: Table | None) -> None:
        step = (table.id, _headway(table)) if table else (0, 0)
        if step[0] != self._step[0]:  # votes cast during a game leave time to see its result
            self._anyone = self._half = None
        if step != self._step:
            self._step, self.still_since = step, now
        self._anyone = _since(self._anyone, now, voted > 0)
        self._half = _since(self._half, now, voted > 0 and 2 * voted >= present)

        self.certain = True
        by_half = _after(self._half, 0 if voted == present else limits.VOTE_SECONDS)
        self.due = min(by_half, _after(self._anyone, limits.LONE_VOTE_SECONDS))
        if table is None:
            return
        # A game that has no end, or that nobody is playing, makes way for the next.
        stalled = self.still_since + table.turn_seconds + limits.STALLED_SECONDS
        if (deserted := table.clock.deserted_since) is not None:
            self.due = max(self.due, deserted + limits.VOTE_SECONDS)
        elif table.rules.outline.drop_in:
            self.due = min(by_half, max(self.due, stalled))
            self.certain = self.due == by_half
        else:
            self.due, self.certain = max(self.due, stalled), False


def _headway(table: Table) -> int:
    """Snakes that nobody steers crash together, round after round, so there ticks do not count."""
    if table.play is None:
        return 0
    real_time = table.rules.outline.tick_seconds(table.options) is not None
    return table.last_move if real_time else table.play.length


def _since(began: float | None, now: float, holds: bool) -> float | None:
    return (now if began is None else began) if holds else None


def _after(moment: float | None, seconds: float) -> float:
    return inf if moment is None else moment + seconds

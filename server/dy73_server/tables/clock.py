"""A table's clock: whether the game is running, when it next ticks, and when a turn runs out."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dy73_server import limits
from dy73_server.runtime.timers import Alarm, Timers

MISSED_TICKS = 5  # further behind than this, the clock skips instead of racing
HURRIED_TICK_SECONDS = 0.01


class Clock:
    def __init__(self, timers: Timers) -> None:
        self.timers = timers
        self.running = False  # while it is, the game ticks, turns run out and DY-73 moves
        self.started = 0.0  # when it last began to run
        self.deserted_since: float | None = timers.now()
        self.paused_by: int | None = None  # the run of the client that paused, until it goes
        self.waits_for_readers = False
        self.hurried = False  # whether it ticks fast, as only DY-73 is left in the round
        self._deadline: float | None = None
        self._shown_by = 0.0  # when the screens will have shown the latest simultaneous turns
        self._interval: float | None = None
        self._next_tick = 0.0
        self._alarm = Alarm()
        self._hold = Alarm()

    @property
    def held(self) -> bool:
        """Whether the table is waiting after a failed write."""
        return self._hold.is_set

    @property
    def ticking(self) -> bool:
        return self._interval is not None

    def update_running(self, runs: list[int | None]) -> bool:
        """Start or stop, given each seated player's run or None. Return whether that changed."""
        if runs != [self.paused_by] and not self.held:
            self.paused_by = None
        attended = any(run is not None for run in runs)
        if attended or self.deserted_since is None:
            self.deserted_since = None if attended else self.timers.now()
        stopped = self.paused_by is not None or self.held or self.waits_for_readers
        before, self.running = self.running, attended and not stopped
        if self.running and not before:
            self.started = self.timers.now()
        return self.running != before

    def hold(self, then: Callable[[], None]) -> None:
        """Stop for a moment after a failed write, and then call `then`."""
        self.timers.after(self._hold, limits.RETRY_SECONDS, then)

    def start_turn(self, seconds: float) -> float | None:
        """Start the turn timer, and return the seconds left. 0 means no timer."""
        if seconds and self.running:
            self._deadline = self.timers.now() + seconds
            return seconds
        self._deadline = None
        return None

    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - self.timers.now(), 0.0)

    def allow_for_showing(self, seconds: float) -> None:
        """Note that the screens have this much more to show, after any that they are showing."""
        self._shown_by = max(self._shown_by, self.timers.now()) + seconds

    def note_shown(self) -> None:
        """Call this when a person acts, as their screen must have caught up."""
        self._shown_by = 0.0

    def seconds_until_shown(self) -> float:
        return max(self._shown_by - self.timers.now(), 0.0)

    def schedule(
        self, interval: float | None, callback: Callable[[], object], at_latest: float = math.inf
    ) -> None:
        """Run the callback at the next tick, or in a game with no ticks when the turn runs out."""
        interval = interval if self.running else None
        if interval != self._interval:
            self._interval = interval
            self._next_tick = self.timers.now() + (interval or 0)
        due = self._next_tick if interval else min(self._deadline or math.inf, at_latest)
        if due == math.inf:
            self._alarm.cancel()
        else:
            self.timers.set(self._alarm, due, callback)

    def schedule_now(self, callback: Callable[[], object]) -> None:
        """Run the callback in the loop's next batch, in place of any that was scheduled."""
        self.timers.after(self._alarm, 0, callback)

    def tick(self, may_hurry: Callable[[], bool]) -> None:
        """Set the time of the next tick. It counts from when this one was due, to avoid drift."""
        interval, now = self._interval or 0, self.timers.now()
        self.hurried = self.hurried and may_hurry()
        self._next_tick += HURRIED_TICK_SECONDS if self.hurried else interval
        if self._next_tick < now - MISSED_TICKS * interval:
            self._next_tick = now + interval

    def stop(self) -> None:
        self.running = False
        self.paused_by = self._deadline = None
        self._alarm.cancel()
        self._hold.cancel()


@dataclass(slots=True)
class _Turn:
    action: str
    tick: int
    ticks_left: int  # by the table's clock, as the game's count stops between rounds


class EarlyTurns:
    """Turns that players sent ahead of the ticks that they are meant for."""

    def __init__(self) -> None:
        self._waiting: defaultdict[int, deque[_Turn]] = defaultdict(deque)  # by seat

    def hold(self, seat: int, action: str, named: int, tick: int, interval: float | None) -> bool:
        """Keep a turn for later, or return False if it is due now. A seat's turns stay in order."""
        reach = math.ceil(limits.HELD_SECONDS / interval) if interval else 0
        early, waiting = tick + 1 < named <= tick + 1 + reach, self._waiting[seat]
        if not (early or waiting):
            return False
        if len(waiting) < limits.HELD_TURNS:
            waiting.append(_Turn(action, named, reach if early else 0))
        return True

    def due(self, tick: int) -> Iterator[tuple[int, str]]:
        """Yield the seat and action of each turn to make before the tick that follows `tick`."""
        for seat, waiting in self._waiting.items():
            while waiting and (waiting[0].tick <= tick + 1 or waiting[0].ticks_left <= 0):
                yield seat, waiting.popleft().action
            for turn in waiting:
                turn.ticks_left -= 1

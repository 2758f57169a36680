"""A table's time: whether it runs, its next tick and what waits for one, and a turn's end."""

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
        self._timers = timers
        self.now = timers.now
        self.running = False  # ticks come, turns run out, and DY-73 moves
        self.deserted_since: float | None = timers.now()
        self.paused_by: int | None = None  # a client's run: the pause ends when that one goes
        self._hurried = False
        self._deadline: float | None = None
        self._interval: float | None = None
        self._next_tick = 0.0
        self._alarm = Alarm()
        self._hold = Alarm()

    @property
    def held(self) -> bool:
        return self._hold.callback is not None

    @property
    def ticking(self) -> bool:
        return self._interval is not None

    def update_running(self, runs: list[int | None]) -> bool:
        """Take the run of each player with a seat, or None if away. Says if `running` changed."""
        if runs != [self.paused_by] and not self.held:
            self.paused_by = None
        attended = any(run is not None for run in runs)
        if attended or self.deserted_since is None:
            self.deserted_since = None if attended else self._timers.now()
        before, self.running = self.running, attended and self.paused_by is None and not self.held
        return self.running != before

    def pause(self, run: int | None) -> None:
        """None ends a pause. `attend` puts either into effect."""
        self.paused_by = run

    def hold(self, then: Callable[[], None]) -> None:
        """Keep still for a moment, as the journal has just failed."""
        self._timers.after(self._hold, limits.RETRY_SECONDS, then)

    def hurry(self) -> None:
        self._hurried = True

    def start_turn(self, seconds: float) -> float | None:
        """0 is a turn without a limit. Returns what is left of it."""
        if seconds and self.running:
            self._deadline = self._timers.now() + seconds
            return seconds
        self._deadline = None
        return None

    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - self._timers.now(), 0.0)

    def schedule(self, interval: float | None, callback: Callable[[], object]) -> None:
        """Ring at the next tick, if the game wants ticks, or else when the turn runs out."""
        interval = interval if self.running else None
        if interval != self._interval:
            self._interval = interval
            self._next_tick = self._timers.now() + (interval or 0)
        due = self._next_tick if interval else self._deadline
        if due is None:
            self._alarm.cancel()
        else:
            self._timers.set(self._alarm, due, callback)

    def schedule_now(self, callback: Callable[[], object]) -> None:
        """In place of `wind`: ring as soon as the loop comes round."""
        self._timers.after(self._alarm, 0, callback)

    def tick(self, may_hurry: Callable[[], bool]) -> None:
        """Counting from when the tick was due, not from now, is what stops the clock drifting."""
        interval, now = self._interval or 0, self._timers.now()
        self._hurried = self._hurried and may_hurry()
        self._next_tick += HURRIED_TICK_SECONDS if self._hurried else interval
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
    ticks_left: int  # ticks of the clock, as the game's own stand still between rounds


class EarlyTurns:
    """Those that have come before the ticks that they name."""

    def __init__(self) -> None:
        self._waiting: defaultdict[int, deque[_Turn]] = defaultdict(deque)  # by seat

    def hold(self, seat: int, action: str, named: int, tick: int, interval: float | None) -> bool:
        """False if the turn is to be made now. A seat's turns never overtake each other."""
        reach = math.ceil(limits.HELD_SECONDS / interval) if interval else 0
        early, waiting = tick + 1 < named <= tick + 1 + reach, self._waiting[seat]
        if not (early or waiting):
            return False
        if len(waiting) < limits.HELD_TURNS:
            waiting.append(_Turn(action, named, reach * early))
        return True

    def due(self, tick: int) -> Iterator[tuple[int, str]]:
        """The seats and actions to take before the clock's next tick. `tick` is the game's last."""
        for seat, waiting in self._waiting.items():
            while waiting and (waiting[0].tick <= tick + 1 or waiting[0].ticks_left <= 0):
                yield seat, waiting.popleft().action
            for turn in waiting:
                turn.ticks_left -= 1

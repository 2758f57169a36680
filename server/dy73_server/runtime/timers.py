"""The server's clock, and alarms that the loop runs when they are due."""

import heapq
import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

from dy73_server import limits


@dataclass(slots=True, eq=False)
class Alarm:
    """A timer that can be reused. Postponing it is cheap, as a turn timer does on every move."""

    due: float = inf
    queued: float = inf  # the time of its entry in the heap
    callback: Callable[[], object] | None = None

    @property
    def is_set(self) -> bool:
        return self.callback is not None

    def cancel(self) -> None:
        self.due = inf
        self.callback = None


class Timers:
    def __init__(
        self, monotonic: Callable[[], float], calendar: Callable[[], float] = time.time
    ) -> None:
        self.date = calendar  # in seconds since 1970, for what must outlast a restart
        self._monotonic = monotonic
        self._last = monotonic()
        self._slept = 0.0
        self._heap: list[tuple[float, int, Alarm]] = []
        self._order = itertools.count()

    def now(self) -> float:
        """Return the time in seconds. It stands still while the machine sleeps."""
        reading = self._monotonic()
        if reading - self._last > limits.ASLEEP_SECONDS:
            self._slept += reading - self._last
        self._last = reading
        return reading - self._slept

    def seconds_to_wait(self) -> float:
        """Return the time until the next alarm, but never so long that a wait looks like sleep."""
        due = self._heap[0][0] if self._heap else inf
        return min(due - self.now(), limits.ASLEEP_SECONDS / 2)

    def after(self, alarm: Alarm, seconds: float, callback: Callable[[], object]) -> None:
        self.set(alarm, self.now() + seconds, callback)

    def set(self, alarm: Alarm, due: float, callback: Callable[[], object]) -> None:
        alarm.due = due
        alarm.callback = callback
        if due < alarm.queued:
            alarm.queued = due
            heapq.heappush(self._heap, (due, next(self._order), alarm))

    def due_callbacks(self) -> Iterator[Callable[[], object]]:
        now = self.now()
        while self._heap and self._heap[0][0] <= now:
            queued, _, alarm = heapq.heappop(self._heap)
            if queued != alarm.queued:
                continue
            alarm.queued = inf
            if (callback := alarm.callback) and alarm.due > now:
                self.set(alarm, alarm.due, callback)
            elif callback:
                alarm.cancel()
                yield callback

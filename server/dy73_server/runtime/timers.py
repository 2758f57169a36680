"""A heap of alarms, for a loop that must never sleep."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from math import inf


class Alarm:
    """Can be set again and again. Putting it off costs nothing, which turn timers do each move."""

    __slots__ = ("due", "queued", "ring")

    def __init__(self) -> None:
        self.due = inf
        self.queued = inf  # the time of its entry in the heap
        self.ring: Callable[[], object] | None = None

    def cancel(self) -> None:
        self.due = inf
        self.ring = None


class Timers:
    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Alarm]] = []
        self._order = itertools.count()

    def set(self, alarm: Alarm, due: float, ring: Callable[[], object]) -> None:
        alarm.due = due
        alarm.ring = ring
        if due < alarm.queued:
            alarm.queued = due
            heapq.heappush(self._heap, (due, next(self._order), alarm))

    def next_due(self) -> float:
        return self._heap[0][0] if self._heap else inf

    def ringing(self, now: float) -> Iterator[Callable[[], object]]:
        while self._heap and self._heap[0][0] <= now:
            queued, _, alarm = heapq.heappop(self._heap)
            if queued != alarm.queued:
                continue
            alarm.queued = inf
            if (ring := alarm.ring) and alarm.due > now:
                self.set(alarm, alarm.due, ring)
            elif ring:
                alarm.cancel()
                yield ring

"""Measures how long the server takes to answer a ping."""

import statistics
import time
from collections import deque

from dy73.requests import Ping

KEPT = 10
# The time that other players are shown changes only if it is out by more than both of these.
STEADY_MS, STEADY_SHARE = 3, 0.15


class RoundTrips:
    def __init__(self) -> None:
        self.seconds: tuple[float, ...] = ()  # the latest, oldest first
        self._ms: int | None = None
        self._mark = 0
        self._unanswered: deque[tuple[int, float]] = deque(maxlen=KEPT)

    def ping(self) -> Ping:
        self._mark += 1
        self._unanswered.append((self._mark, time.perf_counter()))
        return Ping(self._mark, self._ms)

    def answered(self, mark: int) -> None:
        if sent := dict(self._unanswered).get(mark):
            self.seconds = (*self.seconds, time.perf_counter() - sent)[-KEPT:]
            ms = round(1000 * statistics.median(self.seconds))
            if self._ms is None or abs(ms - self._ms) > max(STEADY_MS, STEADY_SHARE * ms):
                self._ms = ms

    def discard_pending(self) -> None:
        """Forget the unanswered pings, whose pongs are queued behind a long notice."""
        self._unanswered.clear()

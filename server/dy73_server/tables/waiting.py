"""A limit on how long a table waits for its people before its game gets going."""

from collections.abc import Callable

from dy73_server.runtime.timers import Alarm, Timers


class Wait:
    """It is kept in memory only, so no wait outlasts a restart."""

    def __init__(self, timers: Timers, on_expiry: Callable[[], None]) -> None:
        self.expired = False
        self._timers = timers
        self._on_expiry = on_expiry
        self._alarm = Alarm()

    def start(self, seconds: float) -> None:
        """Start counting. Asking again changes nothing, so nobody can lengthen the wait."""
        if not (self._alarm.is_set or self.expired):
            self._timers.after(self._alarm, seconds, self._expire)

    def reset(self) -> None:
        self._alarm.cancel()
        self.expired = False

    def seconds_left(self) -> float | None:
        """Return None unless it is counting."""
        return max(self._alarm.due - self._timers.now(), 0.0) if self._alarm.is_set else None

    def _expire(self) -> None:
        self.expired = True
        self._on_expiry()

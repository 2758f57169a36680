"""Timing for animations that never delay play. Reading the clock schedules the next frame."""

FRAME_SECONDS = 0.05


class AnimationClock:
    def __init__(self, now: float = 0.0, pace: float = 0.0) -> None:
        """`pace` multiplies every duration. At 0, every animation has already ended."""
        self.now = now
        self._pace = pace
        self.due: float | None = None

    def progress(self, began: float, seconds: float) -> float:
        """Return how far, from 0 to 1, an animation of `seconds` has got."""
        lasts = seconds * self._pace
        if not lasts or self.now - began >= lasts:
            return 1.0
        self.wake_at(self.now + FRAME_SECONDS)
        return max(self.now - began, 0) / lasts

    def pulse(self, every: float, seconds: float) -> bool:
        """Return True for the first `seconds` of each period of `every` seconds."""
        if not self._pace:
            return False
        phase = self.now % every
        self.wake_at(self.now - phase + (seconds if phase < seconds else every) + 0.001)
        return phase < seconds

    def wake_at(self, moment: float | None) -> None:
        self.due = soonest(self.due, moment)


def soonest(*times: float | None) -> float | None:
    return min((due for due in times if due is not None), default=None)


def eased(progress: float, start: float = 0.0, end: float = 1.0) -> float:
    """Map the part of `progress` from `start` to `end` onto 0 to 1, slowing at the end."""
    along = min(max((progress - start) / (end - start), 0.0), 1.0)
    return 1 - (1 - along) ** 2

"""Time for motion that holds nothing up. A drawing that asks for it is drawn again when due."""

FRAME_SECONDS = 0.05


class AnimationClock:
    def __init__(self, now: float = 0.0, pace: float = 0.0) -> None:
        """At a pace of 0 all motion has ended."""
        self.now = now
        self._pace = pace
        self.due: float | None = None

    def progress(self, began: float, seconds: float) -> float:
        """From 0 to 1, through a motion that lasts this long at the normal pace."""
        lasts = seconds * self._pace
        if not lasts or self.now - began >= lasts:
            return 1.0
        self.wake_at(self.now + FRAME_SECONDS)
        return max(self.now - began, 0) / lasts

    def pulse(self, every: float, seconds: float) -> bool:
        """True for a moment, again and again."""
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
    """From 0 to 1 over a part of a motion, slowing as it ends."""
    along = min(max((progress - start) / (end - start), 0.0), 1.0)
    return 1 - (1 - along) ** 2


from dy73_client.ui.kit.clock import AnimationClock as Clock  # MOVED  # noqa: E402, F401  # isort: skip

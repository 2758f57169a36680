"""A limit on how often something may happen, which allows a burst after a quiet spell."""

import time


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left = burst
        self._counted_at = time.perf_counter()

    @property
    def left(self) -> float:
        now = time.perf_counter()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left

    @property
    def is_whole(self) -> bool:
        return self.left == self._burst

    def spend(self) -> bool:
        """Count one more, unless that would be too many. Returns whether it is allowed."""
        if self.left < 1:
            return False
        self._left -= 1
        return True

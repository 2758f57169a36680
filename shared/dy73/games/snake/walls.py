"""Walls that close in, so that a round of Arena or Trails must end."""

from dy73.games.snake.arena import Arena
from dy73.games.snake.field import HEIGHT, WIDTH, cells_in
from dy73.games.snake.types import SnakeEvent
from dy73.wire.patch import Change

# Each move covers one row or two columns on every side, so ten moves leave no floor.
FIRST_SECONDS = 25  # before the first move
LATER_SECONDS = 6  # between moves
HASTY_SECONDS = 4  # the longest wait for a move once a player is out, and has nothing to do
WARNING_SECONDS = 2


class Walls:
    def __init__(self, tick_seconds: float) -> None:
        self._tick_seconds = tick_seconds
        self._moves = 0
        self._wait = self._ticks(FIRST_SECONDS)
        self.field = _field_after(0)
        self.closing: list[int] | None = None  # the next field, once it has been announced

    def advance(self, arena: Arena, changes: list[Change]) -> list[SnakeEvent]:
        """Count one tick, after the snakes have moved, and warn or close in if it is time."""
        if not all(snake.alive for snake in arena.snakes):
            self._wait = min(self._wait, self._ticks(HASTY_SECONDS))
        self._wait -= 1
        if self._wait == self._ticks(WARNING_SECONDS):
            self.closing = _field_after(self._moves + 1)
            arena.safe_floor = cells_in(*self.closing)
            changes.append(("set", ("closing",), self.closing))
            return [{"kind": "closing", "field": self.closing}]
        if self._wait:
            return []
        self._moves += 1
        self._wait = self._ticks(LATER_SECONDS)
        self.field, self.closing = _field_after(self._moves), None
        changes += [("set", ("field",), self.field), ("set", ("closing",), None)]
        return arena.close_in(changes)

    def _ticks(self, seconds: float) -> int:
        return round(seconds / self._tick_seconds)


def _field_after(moves: int) -> list[int]:
    """Return left, top, width and height. It stays centred, so clients can infer the full size."""
    left, top = min(2 * moves, WIDTH // 2), min(moves, HEIGHT // 2)
    return [left, top, WIDTH - 2 * left, HEIGHT - 2 * top]

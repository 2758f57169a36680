"""A match of Arena or Trails: its rounds, its scores, and the walls that close in."""

from dy73.games.rng import Rng
from dy73.games.snake.arena import Arena
from dy73.games.snake.field import HEIGHT, WHOLE, WIDTH, Start, cells_in, point_of
from dy73.games.snake.types import SnakeEvent, SnakeState
from dy73.wire.patch import Change

# Each move of the walls covers one row or two columns on every side, so ten leave no floor.
FIRST_SECONDS = 25  # before the first move
LATER_SECONDS = 6  # between moves
HASTY_SECONDS = 4  # the longest wait for a move once a player is out, and has nothing to do
WARNING_SECONDS = 2


class Walls:
    """Walls that close in, so that a round must end."""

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


class Match:
    def __init__(self, seats: int, trails: bool, wins_needed: int, dice: Rng) -> None:
        self.trails = trails
        self.wins_needed = wins_needed
        self.dice = dice
        self.scores = [0] * seats  # food eaten, or in Trails cells travelled
        self.wins = [0] * seats
        self.outlasted = [0] * seats  # how many rivals each snake has outlived, over all rounds
        self.round = 0

    def new_round(self, starts: list[Start], walls: Walls | None = None) -> None:
        self.arena = Arena(starts, self.trails, self.dice)
        self.walls = walls
        self.snakes = self.arena.snakes
        self.round += 1
        self.round_over = False

    def move(self, changes: list[Change]) -> list[SnakeEvent]:
        events = self.arena.move(changes)
        if self.walls:
            events += self.walls.advance(self.arena, changes)
        alive = [seat for seat, snake in enumerate(self.snakes) if snake.alive]
        eaters = [event["seat"] for event in events if event["kind"] == "eat"]
        crashes = sum(event["kind"] == "crash" for event in events)
        for seat in alive:
            self.outlasted[seat] += crashes
        for seat in alive if self.trails else eaters:
            self.scores[seat] += 1
            changes.append(("set", ("snakes", seat, "score"), self.scores[seat]))
        # Alone, a snake plays until it dies or fills the field.
        if not self.arena.free or len(alive) < min(2, len(self.snakes)):
            self.round_over = True
            best = alive if len(alive) == 1 else []
            for seat in best:
                self.wins[seat] += 1
                changes.append(("set", ("snakes", seat, "wins"), self.wins[seat]))
            events.append({"kind": "round", "round": self.round, "best": best})
        return events

    def winners(self) -> list[int] | None:
        """Return the match's winners at the end of a round, or None if another round follows."""
        if len(self.wins) == 1 or self.wins_needed == 1:
            return [seat for seat, wins in enumerate(self.wins) if wins]
        return [seat for seat, wins in enumerate(self.wins) if wins == self.wins_needed] or None

    def state(self, tick: int, countdown: int) -> SnakeState:
        state: SnakeState = {
            "tick": tick,
            "food": [point_of(piece) for piece in self.arena.food],
            "snakes": [
                {
                    "body": [point_of(cell) for cell in snake.body],
                    "heading": snake.heading,
                    "alive": snake.alive,
                    "score": self.scores[seat],
                    "wins": self.wins[seat],
                }
                for seat, snake in enumerate(self.snakes)
            ],
            "field": self.walls.field if self.walls else list(WHOLE),
            "round": self.round,
            "countdown": countdown,
            "trail": [],
        }
        if self.walls:
            state["closing"] = self.walls.closing
        return state

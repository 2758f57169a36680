"""One round of Arena or Trails: all the snakes move at once, and die if they hit anything."""

from collections import deque
from dataclasses import dataclass

from dy73.games.rng import Rng
from dy73.games.snake.field import CELLS, FLOOR, STEPS, Start, cell_at, point_of
from dy73.games.snake.types import Crash, Obstacle, SnakeEvent
from dy73.wire.patch import Change

START_LENGTH = 3
GROWTH = 2  # cells gained from one piece of food


@dataclass(slots=True)
class ArenaSnake:
    body: deque[int]  # head first
    heading: str
    alive: bool = True
    growing: int = 0


class Arena:
    def __init__(self, starts: list[Start], trails: bool, dice: Rng) -> None:
        self.trails = trails
        self.dice = dice
        self.snakes: list[ArenaSnake] = []
        self.owners: dict[int, int] = {}  # by cell: the seat whose body blocks it
        self.floor = FLOOR  # the cells inside the walls, as bits
        self.safe_floor = FLOOR  # the floor that the walls are not about to cover
        self.free = FLOOR  # the floor that no body blocks
        self.food: list[int] = []
        self.dead_cells = 0  # where dead snakes lie
        for seat, (x, y, heading) in enumerate(starts):
            body = deque(cell_at(x, y) - STEPS[heading] * back for back in range(START_LENGTH))
            self.snakes.append(ArenaSnake(body, heading))
            for cell in body:
                self.occupy(cell, seat)
        if not trails:
            for _ in range((len(starts) + 1) // 2):  # one piece of food for every two snakes
                self._serve_food()
        self.opponent_seed = dice.roll(2**32)  # varies DY-73's steering from round to round

    def occupy(self, cell: int, seat: int) -> None:
        self.owners[cell] = seat
        self.free ^= 1 << cell

    def vacate(self, cell: int) -> None:
        del self.owners[cell]
        self.free |= (1 << cell) & self.floor

    def move(self, changes: list[Change]) -> list[SnakeEvent]:
        """Move every living snake one cell, and add the changes of state to `changes`."""
        heads = {
            seat: snake.body[0] + STEPS[snake.heading]
            for seat, snake in enumerate(self.snakes)
            if snake.alive
        }
        sliding = [seat for seat in heads if not self._grows(self.snakes[seat], heads[seat])]
        leaving = {self.snakes[seat].body[-1] for seat in sliding}
        crashes = [crash for seat in heads if (crash := self._crash(seat, heads, leaving))]
        for crash in crashes:
            del heads[crash["seat"]]
            self._kill(crash["seat"], changes)
        for seat in sliding:
            if seat in heads:
                self.vacate(self.snakes[seat].body.pop())
        for seat, head in heads.items():
            self.snakes[seat].body.appendleft(head)
            self.occupy(head, seat)
            path = ("snakes", seat, "body")
            changes.append(("slide" if seat in sliding else "push", path, point_of(head)))
        events: list[SnakeEvent] = list(crashes)
        for seat, head in heads.items():
            if head in self.food:
                events.append(self._eat(seat, head, changes))
            self.snakes[seat].growing = max(self.snakes[seat].growing - 1, 0)
        return events

    def close_in(self, changes: list[Change]) -> list[SnakeEvent]:
        """Shrink the floor to `safe_floor`. A snake dies only if the wall reaches its head."""
        self.floor = self.safe_floor
        self.free &= self.floor
        crashes: list[SnakeEvent] = []
        for seat, snake in enumerate(self.snakes):
            if snake.alive and not (self.floor >> snake.body[0]) & 1:
                crashes.append(_crash_into("wall", seat, snake.body[0]))
                self._kill(seat, changes)
        for piece in [piece for piece in self.food if not (self.floor >> piece) & 1]:
            self.food.remove(piece)
            self._serve_food()
            self._show_food(changes)
        return crashes

    def _grows(self, snake: ArenaSnake, head: int) -> bool:
        return self.trails or snake.growing > 0 or head in self.food

    def _crash(self, seat: int, heads: dict[int, int], leaving: set[int]) -> Crash | None:
        """Return the seat's crash, if any. `leaving` are the tail cells freed on this tick."""
        head = heads[seat]
        if not (self.floor >> head) & 1:
            return _crash_into("wall", seat, head)
        for other, theirs in heads.items():
            swapped = theirs == self.snakes[seat].body[0] and head == self.snakes[other].body[0]
            if other != seat and (swapped or theirs == head):
                return _crash_into("head", seat, head, other)
        if (self.free >> head) & 1 or head in leaving:
            return None
        return _crash_into("body", seat, head, self.owners[head])

    def _kill(self, seat: int, changes: list[Change]) -> None:
        """Mark the snake as dead. Its body is still drawn, but blocks others only in Trails."""
        snake = self.snakes[seat]
        snake.alive = False
        changes.append(("set", ("snakes", seat, "alive"), False))
        if not self.trails:
            for cell in snake.body:
                self.dead_cells |= 1 << cell
                self.vacate(cell)

    def _eat(self, seat: int, cell: int, changes: list[Change]) -> SnakeEvent:
        self.snakes[seat].growing += GROWTH
        self.food.remove(cell)
        fresh = self._serve_food()
        self._show_food(changes)
        return {"kind": "eat", "seat": seat, "food": None if fresh is None else point_of(fresh)}

    def _show_food(self, changes: list[Change]) -> None:
        changes.append(("set", ("food",), [point_of(piece) for piece in self.food]))

    def _serve_food(self) -> int | None:
        """Put food on a random empty cell, if possible not under a dead snake, and return it."""
        empty = self.free & self.safe_floor & ~sum(1 << piece for piece in self.food)
        if not empty:
            return None
        best = (empty & ~self.dead_cells) or empty
        self.food.append(self.dice.pick([cell for cell in CELLS if (best >> cell) & 1]))
        return self.food[-1]


def _crash_into(obstacle: Obstacle, seat: int, cell: int, other: int | None = None) -> Crash:
    return Crash(kind="crash", seat=seat, at=point_of(cell), into=obstacle, other=other)

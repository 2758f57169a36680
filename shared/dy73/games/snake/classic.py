"""Classic Snake: one star on a field that wraps around, with no food and no way to lose."""

from dataclasses import dataclass

from dy73.games.snake.types import SnakeBody, SnakeEvent, SnakeState
from dy73.wire.patch import Change

LEFT, TOP, WIDTH, HEIGHT = 0, 2, 80, 23
START = (0, 15)
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass
class Star:
    at: tuple[int, int] = START
    heading: str = "right"
    alive: bool = True


class Classic:
    def __init__(self, leaves_trail: bool) -> None:
        self.snakes = [Star()]
        self.leaves_trail = leaves_trail
        # A dict serves as an ordered set, so the trail never outgrows the field.
        self.trail: dict[tuple[int, int], None] = {}

    def move(self, changes: list[Change]) -> list[SnakeEvent]:
        star = self.snakes[0]
        (x, y), (across, down) = star.at, MOVES[star.heading]
        star.at = (LEFT + (x + across - LEFT) % WIDTH, TOP + (y + down - TOP) % HEIGHT)
        if self.leaves_trail and (x, y) not in self.trail:
            self.trail[x, y] = None
            changes.append(("push", ("trail",), [x, y]))
        changes.append(("slide", ("snakes", 0, "body"), list(star.at)))
        return []

    def state(self, tick: int, countdown: int) -> SnakeState:
        star = self.snakes[0]
        snake = SnakeBody(body=[list(star.at)], heading=star.heading, alive=True, score=0, wins=0)
        return {
            "tick": tick,
            "food": [],
            "snakes": [snake],
            "field": [LEFT, TOP, WIDTH, HEIGHT],
            "round": 1,
            "countdown": countdown,
            "trail": [list(cell) for cell in reversed(self.trail)],
        }

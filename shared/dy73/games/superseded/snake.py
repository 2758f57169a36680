"""Snake, version 1: each seat always has the same start, with no closing walls or lockstep."""

from dataclasses import replace

from dy73.games.snake.match import Match
from dy73.games.snake.rules import Snake
from dy73.games.snake.types import SNAKE

STARTS = [
    (5, 7, "right"), (33, 12, "left"), (5, 16, "right"), (33, 3, "left"),
    (16, 2, "down"), (22, 17, "up"),
]  # fmt: skip
CHOICES = {name: SNAKE.choices[name] for name in ("mode", "trail", "level", "rounds")}


class Snake1(Snake):
    outline = replace(SNAKE, choices={**CHOICES, "speed": ("fast", "normal", "slow")})
    version = 1

    def lay_out(self, match: Match) -> None:
        match.new_round(STARTS[: self.seats])

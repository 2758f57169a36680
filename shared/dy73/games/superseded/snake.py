"""Snake, versions 1 and 2."""

from collections.abc import Sequence
from dataclasses import replace

from dy73.games.game import Event, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.snake.match import Match
from dy73.games.snake.rules import Snake
from dy73.games.snake.types import SNAKE, SnakeEvent
from dy73.notices import TICK

STARTS = [
    (5, 7, "right"), (33, 12, "left"), (5, 16, "right"), (33, 3, "left"),
    (16, 2, "down"), (22, 17, "up"),
]  # fmt: skip
CHOICES = {name: SNAKE.choices[name] for name in ("mode", "trail", "level", "rounds")}


class Snake1(Snake):
    """Each seat always has the same start, and there are no closing walls or lockstep."""

    outline = replace(SNAKE, choices={**CHOICES, "speed": ("fast", "normal", "slow")})
    version = 1

    def lay_out(self, match: Match) -> None:
        match.new_round(STARTS[: self.seats])


class Snake2(Snake):
    """In lockstep, everyone is shown a turn as soon as it is named."""

    version = 2

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.ready: set[int] = set()  # in lockstep: the seats that have named their next heading
        self.simultaneous = SNAKE.in_lockstep(options)
        if self.simultaneous:
            self.tick_seconds, self.countdown_ticks, self.break_ticks = None, 0, 1

    @classmethod
    def plays(cls, options: Options) -> bool:
        return True

    def actions(self, seat: int) -> Sequence[str]:
        if self.simultaneous and (seat in self.ready or self.break_left):
            return ()
        return super().actions(seat)

    def why_idle(self, seat: int) -> str:
        if seat in self.ready:
            return "You have named your heading. The tick waits for the others."
        return super().why_idle(seat)

    def check(self, seat: int, action: str) -> bool:
        return Game.check(self, seat, action) if self.simultaneous else super().check(seat, action)

    def apply(self, seat: int, action: str) -> list[SnakeEvent]:
        if self.simultaneous:
            self.ready.add(seat)
            if not self.can_turn(seat, action):
                self._changes = []
                return []  # it goes straight on
        return super().apply(seat, action)

    def expects(self, action: str) -> bool:
        if self.simultaneous:
            return action == TICK and not any(map(self.actions, range(self.seats)))
        return super().expects(action)

    def apply_server_action(self, action: str) -> Sequence[Event]:
        self.ready.clear()
        return super().apply_server_action(action)

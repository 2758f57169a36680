"""Snake, version 2: fair starts, walls that may close in, and lockstep."""

from collections.abc import Sequence

from dy73.games.game import Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.snake.match import Match
from dy73.games.snake.rules import Snake
from dy73.games.snake.starts import FAIR_STARTS
from dy73.games.snake.types import SNAKE, SnakeEvent
from dy73.games.snake.walls import Walls
from dy73.notices import TICK


class Snake2(Snake):
    """In lockstep, a tick is a step of its own that follows one from every living snake.

    So its number, and the dice that go by it, do not depend on who was quickest.
    """

    outline = SNAKE
    version = 2

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.starts = FAIR_STARTS[seats]
        self.lockstep = SNAKE.in_lockstep(options)
        self.named: set[int] = set()  # the seats that have given a heading for the next tick
        if self.lockstep:
            self.tick_seconds, self.countdown_ticks, self.break_ticks = None, 0, 1

    def lay_out(self, match: Match) -> None:
        """The dice deal the first round's starts, and then each is passed on."""
        starts = self.starts
        self.starts = [*starts[1:], starts[0]] if match.round else self.dice.shuffled(starts)
        closing = self.options["walls"] == "closing" and self.seats > 1
        match.new_round(self.starts, Walls(self.interval) if closing else None)

    def actions(self, seat: int) -> Sequence[str]:
        waiting = self.lockstep and (seat in self.named or self.break_left)
        return () if waiting else super().actions(seat)

    def check(self, seat: int, action: str) -> bool:
        return Game.check(self, seat, action) if self.lockstep else super().check(seat, action)

    def why_idle(self, seat: int) -> str:
        named = "You have named your heading. The tick waits for the others."
        return named if seat in self.named else super().why_idle(seat)

    def apply(self, seat: int, action: str) -> list[SnakeEvent]:
        if not self.lockstep:
            return super().apply(seat, action)
        turning, self.latest = super().check(seat, action), []
        self.named.add(seat)
        return super().apply(seat, action) if turning else []

    def expects(self, action: str) -> bool:
        if not self.lockstep:
            return super().expects(action)
        return action == TICK and not any(map(self.actions, range(self.seats)))

    def apply_server_action(self, action: str) -> list[SnakeEvent]:
        self.named.clear()
        return super().apply_server_action(action)

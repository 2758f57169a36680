"""Snake with no clock, for bots: the snakes move once every living one has named a heading."""

from collections.abc import Mapping, Sequence

from dy73.games.game import BEGIN, Event, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.simultaneous import SimultaneousGame
from dy73.games.snake.rules import Snake
from dy73.games.snake.types import SNAKE, SnakeState
from dy73.notices import TICK
from dy73.wire.patch import Change


class LockstepSnake(SimultaneousGame, Snake):
    version = 4  # both this and `Snake` are current, and the number only tells them apart

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.tick_seconds, self.countdown_ticks, self.break_ticks = None, 0, 1

    @classmethod
    def plays(cls, options: Options) -> bool:
        return SNAKE.in_lockstep(options)

    def offered(self, seat: int) -> Sequence[str]:
        return () if self.break_left else Snake.actions(self, seat)

    def check(self, seat: int, action: str) -> bool:
        """Any heading is a choice. The current one, or a reversal, means straight on."""
        return Game.check(self, seat, action)

    def begin(self) -> Sequence[Event]:
        return Snake.apply_server_action(self, BEGIN)

    def resolve(self, choices: Mapping[int, str]) -> Sequence[Event]:
        turns = [choice for choice in choices.items() if self.can_turn(*choice)]
        events = [event for turn in turns for event in Snake.apply(self, *turn)]
        return [*events, *Snake.apply_server_action(self, TICK)]

    def changes(self) -> SnakeState | list[Change]:
        return [] if self.choices else super().changes()

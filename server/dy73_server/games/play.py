"""A game being played: its rules, a seed and a list of actions.

Live play, crash recovery, replays and `verify` all go through here.
"""

from collections.abc import Iterable, Iterator, Sequence

from dy73.events import Event
from dy73.notices import CLOCK, TICK, Step
from dy73_server.games.game import Game, Options
from dy73_server.games.rng import Dice


class Play:
    def __init__(self, rules: type[Game], seats: int, options: Options, seed: bytes) -> None:
        self._dice = Dice(seed)
        self.game = rules(seats, options, self._dice)
        self.length = 0  # steps taken

    def take(self, seat: int, action: str) -> Sequence[Event]:
        self._dice.begin_step(self.length, action)
        events = self.game.clock(action) if seat == CLOCK else self.game.apply(seat, action)
        self.length += 1
        return events

    def replay(self, moves: Iterable[tuple[int, int, str]], length: int = 0) -> Iterator[Step]:
        """Take the moves again, with a tick for each missing step, then ticks up to `length`."""
        for step, seat, action in moves:
            yield from self._ticks_until(step)
            yield step, seat, action, list(self.take(seat, action))
        yield from self._ticks_until(length)

    def _ticks_until(self, length: int) -> Iterator[Step]:
        while self.length < length:
            if self.game.tick_seconds is None or self.game.winners is not None:
                raise ValueError(f"step {self.length} is missing")
            yield self.length, CLOCK, TICK, list(self.take(CLOCK, TICK))

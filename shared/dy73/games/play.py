"""A game being played: its rules, a seed and a list of actions.

Live play, crash recovery, replays and `verify` all go through here.
"""

import copy
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from dy73.games.game import Game, GameWithSecrets
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret, as_seen
from dy73.notices import CLOCK, TICK

Move = tuple[int, int, str]  # step, seat, action. Steps that are missing were uneventful ticks.
PlayedStep = tuple[
    int, int, str | Secret, Sequence[Any]
]  # the same and its events, secrets and all

BOOKMARK_STEPS = 1000
SPARE_STEPS = 20  # of history, to take the place of any that are undone
PACKED_BYTES = 3 * 1024 * 1024  # of a forgetful game's history: more than a snapshot holds

_NO_STEP: PlayedStep = (-1, CLOCK, "", ())
_encode = msgspec.msgpack.Encoder().encode


class Play:
    def __init__(self, rules: type[Game], seats: int, options: Options, seed: bytes) -> None:
        self._dice = Rng(seed)
        self.game = rules(seats, options, self._dice)
        self.has_secrets = issubclass(rules, GameWithSecrets)
        self.length = 0  # steps taken
        self.latest = _NO_STEP
        self._kept = rules.kept_steps
        self._history: deque[PlayedStep] = deque(maxlen=self._kept + SPARE_STEPS)
        self._sizes: deque[int] = deque(maxlen=self._history.maxlen)  # of steps that are packed
        # Copies of the game, by length. There are two, as the later may be in an undone batch.
        self._bookmarks: list[tuple[int, Game]] = []

    def take(self, seat: int, action: str) -> Sequence[Any]:
        """Returns the events. `latest` is then the whole step."""
        game, step = self.game, self.length
        shown: str | Secret = action
        if seat != CLOCK and isinstance(game, GameWithSecrets):
            shown = game.shown_action(seat, action)
        self._dice.begin_step(step, game.dice_key(action))
        events = game.apply_server_action(action) if seat == CLOCK else game.apply(seat, action)
        self.latest = step, seat, shown, events
        if game.forgetful:
            self._keep_packed(self.latest)
        elif events or action != TICK:
            self._history.append(self.latest)
        self.length = step + 1
        if not self.length % BOOKMARK_STEPS:
            self._bookmarks = [*self._bookmarks[-1:], (self.length, self._copy(game))]
        return events

    def replay(self, moves: Iterable[Move], length: int = 0) -> Iterator[PlayedStep]:
        """Take the moves again, with a tick for each missing step, then ticks up to `length`."""
        for step, seat, action in moves:
            yield from self._ticks_until(step)
            self.take(seat, action)
            yield self.latest
        yield from self._ticks_until(length)

    def seek(self, length: int) -> None:
        """Go back, or skip ahead, to a step from which `length` is a short replay away."""
        game = self.game
        if game.forgetful:
            self.length = min(length, max(self.length, length - self._kept))
        elif length < self.length:
            self._bookmarks = [mark for mark in self._bookmarks if mark[0] <= length]
            if self._bookmarks:
                self.length, self.game = self._bookmarks[-1][0], self._copy(self._bookmarks[-1][1])
            else:
                self.length, self.game = 0, type(game)(game.seats, game.options, self._dice)
        while self._history and self._history[-1][0] >= self.length:
            self._history.pop()
        while len(self._sizes) > len(self._history):
            self._sizes.pop()

    def forget(self, length: int) -> None:
        """Put a forgetful game at this step, with none of those before it in memory."""
        self.length, self.latest = length, _NO_STEP
        self._history.clear()
        self._sizes.clear()

    def skip_step(self) -> None:
        """Count a step of a forgetful game without taking it."""
        self.length += 1

    def history(self) -> list[PlayedStep]:
        """The latest steps, but for ticks in which nothing happened."""
        return list(self._history)[-self._kept :]

    def seen_by(self, seats: Collection[int], value: Any) -> Any:
        """Any part of the game, as whoever plays these seats may see it."""
        return as_seen(value, seats) if self.has_secrets else value

    def shown_actions(self, seats: int) -> list[Any]:
        game = self.game
        if isinstance(game, GameWithSecrets):
            return list(map(game.shown_actions, range(seats)))
        return list(map(game.actions, range(seats)))

    def _keep_packed(self, step: PlayedStep) -> None:
        """One roll can have hundreds of dice, which take far less room as bytes."""
        events, size = [], 0
        for event in step[3]:
            packed = msgspec.Raw(_encode(event.value if type(event) is Secret else event))
            size += len(packed)
            events.append(
                Secret(event.seats, packed, event.instead) if type(event) is Secret else packed
            )
        self._history.append((*step[:3], events))
        self._sizes.append(size)
        while sum(self._sizes) > PACKED_BYTES:
            self._history.popleft()
            self._sizes.popleft()

    def _ticks_until(self, length: int) -> Iterator[PlayedStep]:
        while self.length < length:
            if not self.game.expects(TICK) or self.game.winners is not None:
                raise ValueError(f"step {self.length} is missing")
            self.take(CLOCK, TICK)
            yield self.latest

    def _copy(self, game: Game) -> Game:
        return copy.deepcopy(game, {id(self._dice): self._dice})


from dy73.games.play import PlayedStep as Taken  # MOVED  # noqa: E402, F401

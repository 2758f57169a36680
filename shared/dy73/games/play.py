"""A game being played: its rules, a seed and a list of actions.

Live play, crash recovery, replays and `verify` all use `Play`.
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

# A step's number, seat and action, as stored. A gap in the numbers stands for uneventful ticks.
Move = tuple[int, int, str]
# A move and its events, with any secrets still wrapped.
PlayedStep = tuple[int, int, str | Secret, Sequence[Any]]

BOOKMARK_STEPS = 1000  # the game is copied this often, so that a rollback replays little
SPARE_STEPS = 20  # extra history, to replace any steps that a rollback removes
PACKED_BYTES = 3 * 1024 * 1024  # the limit on packed history, which is more than a snapshot holds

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
        self._sizes: deque[int] = deque(maxlen=self._history.maxlen)  # of the packed steps
        # Copies of the game, with their lengths. Two are kept, as the later may be rolled back.
        self._bookmarks: list[tuple[int, Game]] = []

    def take(self, seat: int, action: str) -> Sequence[Any]:
        """Apply an action and return its events. `latest` then holds the whole step."""
        game, step = self.game, self.length
        shown: str | Secret = action
        if isinstance(game, GameWithSecrets) and seat == CLOCK:
            shown = game.shown_server_action(action)
        elif isinstance(game, GameWithSecrets):
            shown = game.shown_action(seat, action)
        self._dice.begin_step(step, game.dice_key(action))
        events = game.apply_server_action(action) if seat == CLOCK else game.apply(seat, action)
        self.latest = step, seat, shown, events
        if game.independent_steps:
            self._keep_packed(self.latest)
        elif events or action != TICK:
            self._history.append(self.latest)
        self.length = step + 1
        if not self.length % BOOKMARK_STEPS:
            self._bookmarks = [*self._bookmarks[-1:], (self.length, self._copy(game))]
        return events

    def replay(self, moves: Iterable[Move], length: int = 0) -> Iterator[PlayedStep]:
        """Apply stored moves and yield each step. Ticks fill the gaps, and go on up to `length`."""
        for step, seat, action in moves:
            yield from self._ticks_until(step)
            self.take(seat, action)
            yield self.latest
        yield from self._ticks_until(length)

    def seek(self, length: int) -> None:
        """Go back, or skip ahead, to a step from which a short replay reaches `length`."""
        game = self.game
        if game.independent_steps:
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

    def jump_to(self, length: int) -> None:
        """Jump to this step and drop the history. The game's steps must be independent."""
        self.length, self.latest = length, _NO_STEP
        self._history.clear()
        self._sizes.clear()

    def history(self) -> list[PlayedStep]:
        """Return the latest steps, leaving out ticks in which nothing happened."""
        return list(self._history)[-self._kept :]

    def seen_by(self, seats: Collection[int], value: Any) -> Any:
        """Return any part of the game as the player of these seats may see it."""
        return as_seen(value, seats) if self.has_secrets else value

    def shown_actions(self, seats: int) -> list[Any]:
        """Return each seat's legal actions, with any secrets still wrapped."""
        game = self.game
        actions = game.shown_actions if isinstance(game, GameWithSecrets) else game.actions
        return list(map(actions, range(seats)))

    def _keep_packed(self, step: PlayedStep) -> None:
        """Add a step to the history as msgpack, in which hundreds of dice take little room."""
        events, size = [], 0
        for event in step[3]:
            packed = msgspec.Raw(_encode(event.value if type(event) is Secret else event))
            size += len(packed)
            kept = Secret(event.seats, packed, event.instead) if type(event) is Secret else packed
            events.append(kept)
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
        """Copy the game, but share its dice."""
        return copy.deepcopy(game, {id(self._dice): self._dice})

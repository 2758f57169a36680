"""Snake's steering, countdowns and ticks. The moving is done by a `Classic` or a `Match`."""

import math
from collections import deque
from collections.abc import Sequence

from dy73.games.game import BEGIN, RESUME, Event, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.snake.classic import Classic
from dy73.games.snake.field import FAIR_STARTS, OPPOSITE, STEPS
from dy73.games.snake.match import Match, Walls
from dy73.games.snake.types import COUNTDOWN_SECONDS, QUEUED_TURNS, SNAKE, SnakeEvent, SnakeState
from dy73.notices import TICK
from dy73.wire.patch import Change

HEADINGS = tuple(STEPS)
BREAK_SECONDS = 2  # a finished round stays on screen this long
CELLS_A_MILE = 10  # for the party's errands
HALF_ROUND_SECONDS = 20  # about half of a round that the closing walls end


class Snake(Game):
    """Players queue turns, and on each tick every snake takes its next turn and moves one cell."""

    outline = SNAKE
    version = 3
    kept_steps = 100

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.board: Classic | Match
        if options["mode"] == "classic":
            self.board = Classic(options["trail"])
        else:
            self.board = Match(seats, options["mode"] == "trails", options["rounds"], dice)
        self.tick_seconds = SNAKE.tick_seconds(options)
        self.countdown_ticks = round(COUNTDOWN_SECONDS / self.tick_seconds)
        self.break_ticks = round(BREAK_SECONDS / self.tick_seconds)
        self.starts = FAIR_STARTS[seats]
        self.tick: int = 0
        self.turns: list[deque[str]] = [deque() for _ in range(seats)]
        self.countdown = 0  # ticks until the snakes move
        self.break_left = 0  # ticks until the next round
        self._changes: list[Change] | None = None  # of the latest step; None if everything changed

    @classmethod
    def accepts(cls, options: Options) -> bool:
        return super().accepts(options) and cls.plays(options)

    @classmethod
    def plays(cls, options: Options) -> bool:
        """Whether these options are for this class, as lockstep has a class of its own."""
        return not SNAKE.in_lockstep(options)

    def actions(self, seat: int) -> Sequence[str]:
        return HEADINGS if self.board.snakes[seat].alive else ()

    def why_idle(self, seat: int) -> str:
        return "You are out of this round."

    def check(self, seat: int, action: str) -> bool:
        return super().check(seat, action) and self.can_turn(seat, action)

    def can_turn(self, seat: int, heading: str) -> bool:
        """Whether to queue this turn. A held key, a reversal or one turn too many is dropped."""
        turns = self.turns[seat]
        current = turns[-1] if turns else self.board.snakes[seat].heading
        return (
            len(turns) < QUEUED_TURNS
            and not self.break_left
            and heading != current
            and (heading != OPPOSITE[current] or isinstance(self.board, Classic))
        )

    def apply(self, seat: int, action: str) -> list[SnakeEvent]:
        self._changes = []
        self.turns[seat].append(action)
        return [{"kind": "turn", "seat": seat, "heading": action}]

    def expects(self, action: str) -> bool:
        return action in (TICK, RESUME)

    def apply_server_action(self, action: str) -> Sequence[Event]:
        changes: list[Change] = []
        self._changes = changes
        if action == BEGIN:
            self._new_round()
        elif action == RESUME or self.countdown:
            self.countdown = self.countdown_ticks if action == RESUME else self.countdown - 1
            changes.append(("set", ("countdown",), self._countdown_seconds()))
        elif self.break_left:
            self.break_left -= 1
            if not self.break_left:
                self._new_round()
        else:
            return self._move(changes)
        return []

    def _new_round(self) -> None:
        self._changes = None
        if isinstance(self.board, Match):
            self.lay_out(self.board)
            self.countdown = self.countdown_ticks
            self.turns = [deque() for _ in range(self.seats)]

    def lay_out(self, match: Match) -> None:
        """Start the match's next round. The starts are shuffled once, and then rotate."""
        starts = self.starts
        self.starts = [*starts[1:], starts[0]] if match.round else self.dice.shuffled(starts)
        closing = self.options["walls"] == "closing" and self.seats > 1
        match.new_round(self.starts, Walls(SNAKE.tick_seconds(self.options)) if closing else None)

    def _move(self, changes: list[Change]) -> list[SnakeEvent]:
        self.tick += 1
        changes.append(("set", ("tick",), self.tick))
        for seat, turns in enumerate(self.turns):
            snake = self.board.snakes[seat]
            if turns and snake.alive:
                snake.heading = turns.popleft()
                changes.append(("set", ("snakes", seat, "heading"), snake.heading))
        events = self.board.move(changes)
        self._count_feats(events)
        if isinstance(self.board, Match) and self.board.round_over:
            self.winners = self.board.winners()
            self.break_left = self.break_ticks
        return events

    def _count_feats(self, events: list[SnakeEvent]) -> None:
        for event in events:
            if event["kind"] == "eat":
                self.feats[event["seat"], "eaten"] += 1
            elif event["kind"] == "crash":
                self.feats[event["seat"], "crashes"] += 1
                if event["other"] is None:
                    self.feats[event["seat"], "walls"] += 1
                elif event["into"] == "body" and event["other"] != event["seat"]:
                    self.feats[event["other"], "traps"] += 1
            elif event["kind"] == "round":
                self.feats.update((seat, "rounds won") for seat in event["best"])
        if self.tick % CELLS_A_MILE == 0:
            self.feats.update((seat, "miles") for seat in self._alive())

    def _alive(self) -> list[int]:
        return [seat for seat in range(self.seats) if self.board.snakes[seat].alive]

    def is_out(self, seat: int) -> bool:
        """In a match of several rounds, a snake that dies comes back."""
        return self.options["rounds"] == 1 and not self.board.snakes[seat].alive

    def is_half_over(self) -> bool:
        match = self.board
        if isinstance(match, Match) and match.wins_needed > 1:
            return 2 * max(match.wins) >= match.wins_needed
        seconds = self.tick * SNAKE.tick_seconds(self.options)
        return seconds >= HALF_ROUND_SECONDS or 2 * len(self._alive()) <= self.seats

    def _countdown_seconds(self) -> int:
        if not self.countdown:
            return 0
        return math.ceil(self.countdown / self.countdown_ticks * COUNTDOWN_SECONDS)

    def state(self) -> SnakeState:
        return self.board.state(self.tick, self._countdown_seconds())

    def changes(self) -> SnakeState | list[Change]:
        return self.state() if self._changes is None else self._changes

    def result(self, seat: int) -> tuple[int, ...]:
        match = self.board
        return () if isinstance(match, Classic) else (match.wins[seat], match.outlasted[seat])

    def scores(self) -> list[int] | None:
        """Only solo Arena keeps a best score. With rivals, it would depend on them."""
        match = self.board
        if self.seats > 1 or isinstance(match, Classic) or match.trails:
            return None
        return match.scores[:]

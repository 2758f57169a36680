"""Snake, version 1: steering and the clock. What moves is Classic's lone star, or a match."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from dy73.games.game import BEGIN, RESUME, Game
from dy73.games.outline import Options
from dy73.games.rng import Rng
from dy73.games.snake.classic import Classic
from dy73.games.snake.field import OPPOSITE, STEPS
from dy73.games.snake.match import Match
from dy73.games.snake.starts import FIRST_STARTS
from dy73.games.snake.types import (
    COUNTDOWN_SECONDS,
    QUEUED_TURNS,
    SNAKE,
    SNAKE_SPEEDS,
    SnakeEvent,
    SnakeState,
)
from dy73.wire.patch import Change

HEADINGS = tuple(STEPS)
BREAK_SECONDS = 2  # a finished round stays in sight this long
FIRST_CHOICES = {
    **{name: SNAKE.choices[name] for name in ("mode", "trail", "level", "rounds")},
    "speed": tuple(SNAKE_SPEEDS),
}


class Snake(Game):
    outline = replace(SNAKE, choices=FIRST_CHOICES)
    kept_steps = 100

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.board: Classic | Match
        if options["mode"] == "classic":
            self.board = Classic(options["trail"])
        else:
            self.board = Match(seats, options["mode"] == "trails", options["rounds"], dice)
        self.tick_seconds = self.interval = SNAKE.tick_seconds(options)
        self.countdown_ticks = round(COUNTDOWN_SECONDS / self.interval)
        self.break_ticks = round(BREAK_SECONDS / self.interval)
        self.tick: int = 0
        self.turns: list[deque[str]] = [deque() for _ in range(seats)]
        self.countdown = 0  # in ticks
        self.break_left = 0
        self.latest: list[Change] | None = None  # None: everything changed

    def actions(self, seat: int) -> Sequence[str]:
        return HEADINGS if self.board.snakes[seat].alive else ()

    def check(self, seat: int, action: str) -> bool:
        """A held key, a reversal and a turn beyond the queue are dropped, never saved up."""
        turns = self.turns[seat]
        heading = turns[-1] if turns else self.board.snakes[seat].heading
        return (
            super().check(seat, action)
            and len(turns) < QUEUED_TURNS
            and not self.break_left
            and action != heading
            and (action != OPPOSITE[heading] or isinstance(self.board, Classic))
        )

    def why_idle(self, seat: int) -> str:
        return "You are out of this round."

    def apply(self, seat: int, action: str) -> list[SnakeEvent]:
        self.latest = []
        self.turns[seat].append(action)
        return [{"kind": "turn", "seat": seat, "heading": action}]

    def expects(self, action: str) -> bool:
        return action == RESUME or super().expects(action)

    def apply_server_action(self, action: str) -> list[SnakeEvent]:
        changes: list[Change] = []
        self.latest = changes
        if action == BEGIN:
            self._new_round()
        elif action == RESUME:
            self._count_down_from(self.countdown_ticks, changes)
        elif self.countdown:
            self._count_down_from(self.countdown - 1, changes)
        elif self.break_left:
            self.break_left -= 1
            if not self.break_left:
                self._new_round()
        else:
            return self._move(changes)
        return []

    def _count_down_from(self, ticks: int, changes: list[Change]) -> None:
        self.countdown = ticks
        changes.append(("set", ("countdown",), self._countdown_seconds()))

    def _new_round(self) -> None:
        self.latest = None
        if isinstance(self.board, Match):
            self.lay_out(self.board)
            self.countdown = self.countdown_ticks
            self.turns = [deque() for _ in range(self.seats)]

    def lay_out(self, match: Match) -> None:
        match.new_round(FIRST_STARTS[: self.seats])

    def _move(self, changes: list[Change]) -> list[SnakeEvent]:
        self.tick += 1
        changes.append(("set", ("tick",), self.tick))
        for seat, turns in enumerate(self.turns):
            snake = self.board.snakes[seat]
            if turns and snake.alive:
                snake.heading = turns.popleft()
                changes.append(("set", ("snakes", seat, "heading"), snake.heading))
        events = self.board.move(changes)
        self._note_feats(events)
        if isinstance(self.board, Match) and self.board.round_over:
            self.winners = self.board.winners()
            self.break_left = self.break_ticks
        return events

    def _note_feats(self, events: list[SnakeEvent]) -> None:
        for event in events:
            if event["kind"] == "eat":
                self.feats[event["seat"], "eaten"] += 1
            elif event["kind"] == "crash" and (other := event["other"]) is not None:
                self.feats[other, "traps"] += event["into"] == "body" and other != event["seat"]
            elif event["kind"] == "crash":
                self.feats[event["seat"], "walls"] += 1

    def _countdown_seconds(self) -> int:
        return self.countdown and math.ceil(
            self.countdown / self.countdown_ticks * COUNTDOWN_SECONDS
        )

    def state(self) -> SnakeState:
        return self.board.state(self.tick, self._countdown_seconds())

    def changes(self) -> SnakeState | list[Change]:
        return self.state() if self.latest is None else self.latest

    def result(self, seat: int) -> tuple[int, ...]:
        match = self.board
        return () if isinstance(match, Classic) else (match.wins[seat], match.outlasted[seat])

    def scores(self) -> list[int] | None:
        """The best score is for Arena alone: in company, rivals and rounds would decide it."""
        match = self.board
        if self.seats > 1 or isinstance(match, Classic) or match.trails:
            return None
        return match.scores[:]

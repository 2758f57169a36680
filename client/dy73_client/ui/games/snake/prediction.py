"""Client-side prediction: draws the player's own snakes ahead of the server by one round trip.

A turn names the tick at which the player saw it happen, and reaches the server in time for that
tick. Rivals, food and deaths are never predicted.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from dy73.games.outline import Options
from dy73.games.snake.field import OPPOSITE
from dy73.games.snake.types import COUNTDOWN_SECONDS, QUEUED_TURNS, SNAKE, SnakeState
from dy73_client.ui.games.snake.field import STEPS

NEAR_SECONDS = 0.005  # with a shorter round trip than this, nothing is predicted
MARGIN_SECONDS = 0.005  # added to the round trip
HICCUP_SECONDS = 0.05  # a ping that takes this much over twice the median is ignored
MAX_LEAD_SECONDS = 0.45
OVERRUN_TICKS = 2  # how much further a snake is drawn when the server's states are late
LOST_SECONDS = 0.3  # a turn that is not confirmed this long after its tick is given up
START_TIME_SAMPLES = 20
FRAMES_KEPT = 32


class PendingTurn(NamedTuple):
    """A turn that has been sent, but not yet confirmed by a state from the server."""

    tick: int
    heading: str


class Prediction(NamedTuple):
    body: list[list[int]]  # head first. In Classic it includes the stars left behind
    headings: list[str]  # the heading into each predicted cell, head first
    tick: int


class Predictor:
    def __init__(self, options: Options, state: SnakeState) -> None:
        self._interval = SNAKE.tick_seconds(options)
        self._timed = not SNAKE.in_lockstep(options)
        self._classic = options["mode"] == "classic"
        self._grows = options["trail"] if self._classic else options["mode"] == "trails"
        self._state = state
        self._lead = 0.0  # how many seconds ahead to draw
        self._between_rounds = False
        # When tick 0 would have arrived, as worked out from each recent tick's arrival.
        self._start_times: deque[float] = deque(maxlen=START_TIME_SAMPLES)
        self._tick = 0  # the tick being drawn, which never goes back while the snakes run
        self._turns: defaultdict[int, deque[PendingTurn]] = defaultdict(deque)  # by seat
        # The time and the predictions of each recent frame.
        self._drawn: deque[tuple[float, dict[int, Prediction]]] = deque(maxlen=FRAMES_KEPT)

    def measure(self, round_trips: Sequence[float]) -> None:
        """Set the lead from the second slowest of the recent round trips.

        A long lead is the safer mistake: the server holds an early turn until its tick, but a late
        turn happens one cell too far on.
        """
        self._lead = 0.0
        if self._timed and min(round_trips, default=0) >= NEAR_SECONDS:
            hiccup = 2 * median_low(round_trips) + HICCUP_SECONDS
            usual = sorted(seconds for seconds in round_trips if seconds < hiccup)
            self._lead = min(min(usual[-2:]) + MARGIN_SECONDS, MAX_LEAD_SECONDS)

    def confirm(self, state: SnakeState, stopped: bool, round_over: bool, now: float) -> None:
        """Take in a state from the server. `stopped` means that the game is paused or over."""
        old, self._state = self._state, state
        restarted = state["countdown"] > old["countdown"] or state["tick"] < old["tick"]
        moved = (state["tick"], state["countdown"]) != (old["tick"], old["countdown"])
        new_round = state["round"] != old["round"]
        self._between_rounds = round_over or (self._between_rounds and not new_round)
        if restarted or stopped or self._between_rounds:
            self._start_times.clear()
            self._tick = 0
        if moved and not (stopped or self._between_rounds):
            countdown = round(COUNTDOWN_SECONDS / self._interval) * state["countdown"]
            tick = state["tick"] - countdown // COUNTDOWN_SECONDS
            self._start_times.append(now - tick * self._interval)
        overdue = state["tick"] - LOST_SECONDS / self._interval
        for seat, turns in self._turns.items():
            snake = state["snakes"][seat]
            while turns and (turns[0].heading == snake["heading"] or turns[0].tick < overdue):
                turns.popleft()
            if self._between_rounds or not snake["alive"] or new_round:
                turns.clear()

    def predict(self, seats: list[int], now: float) -> tuple[dict[int, Prediction], float | None]:
        """Return where these seats' living snakes are, and when they will next move."""
        state, due, predictions = self._state, None, {}
        if self._lead and self._start_times:
            start = min(self._start_times) - self._lead
            furthest = state["tick"] + math.ceil(self._lead / self._interval) + OVERRUN_TICKS
            reached = min(math.floor((now - start) / self._interval), furthest)
            self._tick = max(self._tick, reached, state["tick"])
            living = [seat for seat in seats if state["snakes"][seat]["alive"]]
            predictions = {seat: self._predict_snake(seat) for seat in living}
            if predictions and self._tick < furthest:
                due = start + (self._tick + 1) * self._interval
        self._drawn.append((now, predictions))
        return predictions, due

    def turn(self, seat: int, heading: str, seen_at: float) -> tuple[bool, int | None]:
        """Note a key press. Return whether to send the turn, and the tick to name.

        `seen_at` is the time of the frame that the player saw as they pressed it.
        """
        if not self._lead or self._between_rounds:
            return True, None
        state, turns = self._state, self._turns[seat]
        drawn = next((each.get(seat) for at, each in reversed(self._drawn) if at <= seen_at), None)
        seen = drawn.tick if drawn else state["tick"]
        last = turns[-1] if turns else PendingTurn(seen, state["snakes"][seat]["heading"])
        tick = max(seen, last.tick) + 1
        if tick > seen + QUEUED_TURNS:
            return False, None
        if self._may_turn(last.heading, heading):
            turns.append(PendingTurn(tick, heading))
        return True, tick

    def _may_turn(self, heading: str, new: str) -> bool:
        return new != heading and (self._classic or new != OPPOSITE[heading])

    def _predict_snake(self, seat: int) -> Prediction:
        """Run the snake forward. It stops short of a crash, which only the server decides."""
        state, turns = self._state, self._turns[seat].copy()
        snake = state["snakes"][seat]
        body, heading, headings = snake["body"], snake["heading"], list[str]()
        for tick in range(state["tick"] + 1, self._tick + 1):
            if turns and turns[0].tick <= tick:
                new = turns.popleft().heading
                heading = new if self._may_turn(heading, new) else heading
            kept = body if self._grows else body[:-1]
            if not (cell := self._next_cell(seat, body[0], heading, kept, tick - state["tick"])):
                break
            body, headings = [cell, *kept], [heading, *headings]
        return Prediction(body, headings, state["tick"] + len(headings))

    def _next_cell(
        self, seat: int, head: list[int], heading: str, own: list[list[int]], ticks: int
    ) -> list[int] | None:
        """Return the next cell, or None if it is sure to be blocked `ticks` from now."""
        left, top, columns, rows = self._state["field"]
        x, y = head[0] + STEPS[heading][0] - left, head[1] + STEPS[heading][1] - top
        if self._classic:
            return [left + x % max(columns, 1), top + y % max(rows, 1)]
        cell = [left + x, top + y]
        rivals = (
            snake["body"] if self._grows else snake["body"][:-ticks]
            for other, snake in enumerate(self._state["snakes"])
            if other != seat and (snake["alive"] or self._grows)
        )
        inside = 0 <= x < columns and 0 <= y < rows
        return cell if inside and not any(cell in body for body in (own, *rivals)) else None

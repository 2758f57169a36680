"""The player's own snakes, drawn as far ahead of the server's news as a key takes to get there.

A turn then names the tick at which it was seen, and arrives in time for it. Nothing else is
predicted: not a rival, nor food, nor a death.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from dy73.games.outline import Options
from dy73.games.snake.types import COUNTDOWN_SECONDS, QUEUED_TURNS, SNAKE, SnakeState
from dy73_client.ui.games.snake.field import STEPS

NEAR_SECONDS = 0.005  # with a round trip shorter than this, the news is drawn as it comes
MARGIN_SECONDS = 0.005
HICCUP_SECONDS = 0.05  # a ping that takes this much over twice the median is not counted
FURTHEST_SECONDS = 0.45
OVERRUN_TICKS = 2  # that a snake runs on when the news is late
LOST_SECONDS = 0.3  # after its tick, by which a turn must have been seen to land
START_TIME_SAMPLES = 20


class PendingTurn(NamedTuple):
    tick: int
    heading: str


class Prediction(NamedTuple):
    body: list[list[int]]  # from the head. Classic's has the stars that it leaves
    headings: list[str]  # by which it came to each cell that is a prediction, from the head
    tick: int


class Predictor:
    def __init__(self, options: Options, state: SnakeState) -> None:
        self._interval = SNAKE.tick_seconds(options)
        self._timed = not SNAKE.in_lockstep(options)
        self._classic = options["mode"] == "classic"
        self._grows = options["trail"] if self._classic else options["mode"] == "trails"
        self._state = state
        self._lead = 0.0
        self._between_rounds = False  # between rounds
        self._start_times: deque[float] = deque(
            maxlen=START_TIME_SAMPLES
        )  # when tick 0 came, by each later one
        self._tick = 0  # that has been reached: it never goes back while the snakes run
        self._turns: defaultdict[int, deque[PendingTurn]] = defaultdict(
            deque
        )  # sent, and yet to land
        self._drawn: deque[dict[int, Prediction]] = deque([{}, {}], maxlen=2)

    def measure(self, round_trips: Sequence[float]) -> None:
        """By the slowest but one, as an early turn is held and a late one is a cell out."""
        self._lead = 0.0
        if self._timed and min(round_trips, default=0) >= NEAR_SECONDS:
            hiccup = 2 * median_low(round_trips) + HICCUP_SECONDS
            usual = sorted(seconds for seconds in round_trips if seconds < hiccup)
            self._lead = min(usual[-2:][0] + MARGIN_SECONDS, FURTHEST_SECONDS)

    def confirm(self, state: SnakeState, stopped: bool, round_over: bool, now: float) -> None:
        """With each view, as it comes. `stopped`: by a pause, or for good."""
        old, self._state = self._state, state
        fresh = state["countdown"] > old["countdown"] or state["tick"] < old["tick"]
        moved = (state["tick"], state["countdown"]) != (old["tick"], old["countdown"])
        self._between_rounds = round_over or (
            self._between_rounds and state["round"] == old["round"]
        )
        if fresh or stopped or self._between_rounds:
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
            if self._between_rounds or not snake["alive"] or state["round"] != old["round"]:
                turns.clear()

    def predict(self, seats: list[int], now: float) -> tuple[dict[int, Prediction], float | None]:
        """For a drawing: where these snakes are if they live, and when they will next move."""
        state, due, predictions = self._state, None, {}
        if self._lead and self._start_times:
            zero = min(self._start_times) - self._lead
            furthest = state["tick"] + math.ceil(self._lead / self._interval) + OVERRUN_TICKS
            reached = min(math.floor((now - zero) / self._interval), furthest)
            self._tick = max(self._tick, reached, state["tick"])
            predictions = {
                seat: self._predict_snake(seat) for seat in seats if state["snakes"][seat]["alive"]
            }
            if predictions and self._tick < furthest:
                due = zero + (self._tick + 1) * self._interval
        self._drawn.append(predictions)
        return predictions, due

    def turn(self, seat: int, heading: str, crossed: bool) -> tuple[bool, int | None]:
        """Whether to send it, and the tick to name. `crossed`: the last drawing came too late."""
        if not self._lead or self._between_rounds:
            return True, None
        state, turns = self._state, self._turns[seat]
        drawn = self._drawn[0 if crossed else 1].get(seat)
        seen = drawn.tick if drawn else state["tick"]
        last = turns[-1] if turns else PendingTurn(seen, state["snakes"][seat]["heading"])
        tick = max(seen, last.tick) + 1
        if tick > seen + QUEUED_TURNS:
            return False, None
        if self._may_turn(last.heading, heading):
            turns.append(PendingTurn(tick, heading))
        return True, tick

    def _may_turn(self, heading: str, new: str) -> bool:
        back = STEPS[new] == (-STEPS[heading][0], -STEPS[heading][1])
        return new != heading and (self._classic or not back)

    def _predict_snake(self, seat: int) -> Prediction:
        """It stops short of anything that would kill it, and waits to be told."""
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
        """The next cell, unless something is sure to be there so many ticks from now."""
        left, top, columns, rows = self._state["field"]
        x, y = head[0] + STEPS[heading][0] - left, head[1] + STEPS[heading][1] - top
        if self._classic:
            return [left + x % max(columns, 1), top + y % max(rows, 1)]
        cell = [left + x, top + y]
        rivals = (
            snake["body"] if self._grows else snake["body"][:-ticks] * snake["alive"]
            for other, snake in enumerate(self._state["snakes"])
            if other != seat
        )
        inside = 0 <= x < columns and 0 <= y < rows
        return cell if inside and not any(cell in body for body in (own, *rivals)) else None

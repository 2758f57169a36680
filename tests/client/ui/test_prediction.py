"""Predicting one's own snake, against the real rules over a simulated network."""

import copy
import heapq
import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dy73.games.catalogue import rules_for
from dy73.games.game import BEGIN
from dy73.games.play import Play
from dy73.games.snake.types import SNAKE
from dy73.notices import CLOCK, TICK
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.snake.prediction import OVERRUN_TICKS, Predictor
from dy73_client.ui.table.playback import Playback
from dy73_server.tables.clock import EarlyTurns
from dy73_server.tables.options import checked_options
from tests.client.ui.test_boards import finished_game

CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}


class Line:
    """A game, and a client whose every message takes between these many seconds."""

    def __init__(self, least, most, seats=1, **given):
        rules = rules_for("snake", {"mode": "arena", "speed": "normal"} | given)
        options = checked_options(rules, {"mode": "arena"} | given)
        self.play = Play(rules, seats, options, b"seed")
        self.play.take(CLOCK, BEGIN)
        self.interval, self.now, self.chance = SNAKE.tick_seconds(options), 0.0, random.Random(1)
        self.predictor = Predictor(options, self.play.game.state())
        self.predictor.measure([least + most] * 8 + [2 * most] * 2)
        self.state, self.corners, self.disconnected = self.play.game.state(), [], False
        self._delay, self._early = (least, most), EarlyTurns()
        self._agenda, self._order, self._last = [], itertools.count(), {}
        self._at(self.interval, self._tick)

    def run(self, seconds):
        """Returns what is then drawn of the first snake, if it is a guess."""
        self.now += seconds
        while self._agenda and self._agenda[0][0] <= self.now:
            at, _, work = heapq.heappop(self._agenda)
            work(at)
        return self.predictor.predict([0], self.now)[0].get(0)

    def press(self, heading, crossed=False, lost=False):
        send, tick = self.predictor.turn(0, heading, self.now - 1e-6 * crossed)
        if send and not lost:
            self.steer(heading, 0, tick)

    def steer(self, heading, seat, tick):
        def arrive(_):
            game = self.play.game
            if tick is None or not self._early.hold(seat, heading, tick, game.tick, self.interval):
                self._take(heading)

        self._send("up", self.now, arrive)

    def _at(self, moment, work):
        heapq.heappush(self._agenda, (moment, next(self._order), work))

    def _send(self, way, now, work):
        self._last[way] = max(now + self.chance.uniform(*self._delay), self._last.get(way, 0))
        self._at(self._last[way], work)

    def _take(self, heading):
        if self.play.game.actions(0) and self.play.game.check(0, heading):
            self.play.take(0, heading)

    def _tick(self, now):
        game = self.play.game
        for _, heading in self._early.due(game.tick):
            self._take(heading)
        before = game.state()["snakes"][0]
        over = any(event["kind"] == "round" for event in self.play.take(CLOCK, TICK))
        state = copy.deepcopy(game.state())
        if state["snakes"][0]["heading"] != before["heading"]:
            self.corners.append(before["body"][0])

        def arrive(at):
            if not self.disconnected:
                self.state = state
                self.predictor.confirm(state, False, over, at)

        self._send("down", now, arrive)
        if game.winners is None:
            self._at(now + self.interval, self._tick)


def under_way(*delay, **options):
    line = Line(*delay, **options)
    while not ((guess := line.run(0.001)) and guess.headings):
        pass
    return line, guess


NEAR, MIDDLING, FAR = (0.01, 0.015), (0.065, 0.085), (0.17, 0.2)


@pytest.mark.parametrize(
    ("delay", "mode", "speed"),
    [
        *itertools.product((NEAR, MIDDLING, FAR), ["arena"], ("fast", "normal", "slow")),
        *itertools.product(
            (NEAR, MIDDLING, FAR), ["classic"], ["fast"]
        ),  # Classic has only one speed
    ],
)
def test_every_turn_lands_where_it_was_seen_and_the_snake_never_jumps(delay, mode, speed):
    line, guess = under_way(*delay, mode=mode, speed=speed)
    seen, last = [], guess
    for _ in range(30):
        goal = guess.tick + 2
        while guess.tick < goal or not guess.headings:
            last, guess = guess, line.run(0.001)
            assert guess.tick - last.tick in (0, 1)
            assert guess.body[0] == last.body[0] or guess.tick > last.tick
        heading = guess.headings[0]
        guess = line.run(line.chance.uniform(0, 0.98 * line.interval))
        seen.append(guess.body[0])
        line.press(CLOCKWISE[heading])
        while not guess.headings or guess.headings[0] == heading:
            guess = line.run(0.001)
        if line.state["snakes"][0]["score"]:  # it would outgrow this circle
            break
    line.run(0.5)
    assert line.corners == seen and len(seen) > 3


def turns_on_a_far_screen(speed, round_trip, reported):
    """Steer a board whose server is near. Returns where the player saw each turn, and where it was.

    A key reaches the board `round_trip` after the frame that it answers was drawn.
    """
    line, seen = Line(0.0002, 0.001, mode="arena", speed=speed), []
    board = Playback(GAMES["snake"], replace(finished_game("snake", 0)[1], mine=[0])).board
    board._predictor = line.predictor
    app = SimpleNamespace(device=SimpleNamespace(round_trip=reported))
    player = SimpleNamespace(round_trips=[0.001] * 10, pings={}, steer=line.steer)
    controls = SimpleNamespace(session=SimpleNamespace(app=app, player=player))
    board.update(controls)
    line.run(3.1)
    for heading in ("down", "right", "up", "right") * 2:
        guess = line.run(line.chance.uniform(0, line.interval))
        seen.append(guess.body[0] if guess else line.state["snakes"][0]["body"][0])
        app.seen_frame_time = line.now
        for _ in range(5):  # the frames that were on their way meanwhile
            line.run(round_trip / 5)
        board.press(heading, controls)
        line.run(1.1 * line.interval)
    line.run(0.2)
    return seen, line.corners


@pytest.mark.parametrize("speed", ["fast", "normal", "slow"])
@pytest.mark.parametrize("round_trip", [0.06, 0.1, 0.15])
def test_with_a_near_server_and_a_far_screen_a_turn_lands_where_it_was_seen(speed, round_trip):
    seen, corners = turns_on_a_far_screen(speed, round_trip, reported=round_trip)
    assert corners == seen


def test_a_far_screen_that_is_not_counted_turns_late():
    seen, corners = turns_on_a_far_screen("fast", 0.1, reported=0)
    assert corners[0] == [seen[0][0] + 2, seen[0][1]]


def test_the_first_move_of_a_round_is_drawn_ahead_too():
    line, guess = under_way(0.075, 0.075)
    assert (guess.tick, line.state["tick"], line.state["countdown"]) == (1, 0, 1)


def test_on_loopback_and_in_lockstep_nothing_is_guessed_or_named():
    near = Line(0.0002, 0.002)
    assert near.run(3.3) is None and near.predictor.turn(0, "up", near.now) == (True, None)
    lockstep = Predictor({"mode": "arena", "speed": "lockstep"}, near.state)
    lockstep.measure([0.15])
    assert lockstep.turn(0, "up", 0.0) == (True, None)


def test_a_hiccup_does_not_put_the_snake_further_ahead():
    line, _ = under_way(0.01, 0.01, mode="classic")
    line.predictor.measure([0.02] * 7 + [2.2, 1.2, 0.2])
    assert line.run(0.3).tick - line.state["tick"] <= 1


def test_a_pause_between_rounds_does_not_set_the_survivor_running():
    line, _ = under_way(0.075, 0.075, seats=2, rounds=3)
    predictor, state = line.predictor, line.state
    predictor.confirm(state, False, True, line.now)
    predictor.confirm(state, True, False, line.now)
    for seconds in (3, 2, 1, 0):
        predictor.confirm(state | {"countdown": seconds}, False, False, line.now + 3 - seconds)
    assert predictor.predict([0], line.now + 3.5) == ({}, None)


def test_the_second_round_is_drawn_ahead_from_its_start():
    line, _ = under_way(0.075, 0.075, seats=2, rounds=3)
    while line.state["round"] == 1:
        line.run(0.05)
    while not ((guess := line.run(0.001)) and guess.headings):
        pass
    assert (line.state["round"], line.state["countdown"]) == (2, 1)


def test_a_key_that_crossed_a_drawing_turns_at_the_cell_before():
    line, first = under_way(0.075, 0.075, mode="classic")
    assert line.run(line.interval).tick == first.tick + 1
    line.press("up", crossed=True)
    assert line.run(0).body[0] == [first.body[0][0], first.body[0][1] - 1]


def test_two_quick_keys_are_two_turns_and_a_third_is_dropped():
    line, guess = under_way(0.075, 0.075, mode="classic")
    for heading in ("up", "up", "left", "down"):
        line.press(heading)
    line.run(1)
    assert line.corners == [guess.body[0], [guess.body[0][0], guess.body[0][1] - 1]]


def test_a_turn_that_is_lost_is_given_up():
    line, guess = under_way(0.075, 0.075, mode="classic")
    line.press("up", lost=True)
    assert line.run(0.1).headings[0] == "up"
    assert line.run(0.5).body[0][1] == guess.body[0][1]


def test_without_news_it_runs_on_only_a_little():
    line, _ = under_way(0.075, 0.075, mode="classic")
    line.disconnected = True
    assert line.run(5).tick == line.state["tick"] + 4 + OVERRUN_TICKS
    assert line.predictor.predict([0], line.now)[1] is None


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_it_stops_at_what_would_kill_it_and_waits_to_be_told(mode):
    line, guess = under_way(0.1, 0.1, seats=2, mode=mode, rounds=2)
    while line.state["snakes"][0]["alive"] and guess:
        last, guess = guess, line.run(0.005)
        x, y = last.body[0]
        assert 0 <= x < line.state["field"][2] and 0 <= y < line.state["field"][3]
        assert len(last.body) > 3 or mode == "arena"
    assert line.run(0.5) is None

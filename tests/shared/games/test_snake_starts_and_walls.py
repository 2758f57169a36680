"""Snake's fair starts and closing walls."""

from collections import Counter

import pytest

from dy73.games.snake.field import FAIR_STARTS
from dy73.games.snake.types import SNAKE_SPEEDS
from tests.server.games.playing import begun
from tests.shared.games.snakes import across, arranged, moving, press, snake, tick

each_company = pytest.mark.parametrize("seats", range(2, 7))
CIRCLE = ["up", "left", "down", "right"]


def heads(play):
    return [tuple(each["body"][0]) for each in play.game.state()["snakes"]]


@each_company
@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_with_no_key_pressed_all_meet_a_wall_on_the_same_tick(mode, seats):
    play = moving(seats, mode)
    while not (crashes := [event for event in tick(play) if event["kind"] == "crash"]):
        pass
    assert [crash["into"] for crash in crashes] == ["wall"] * seats
    assert play.game.tick > 20


@each_company
def test_every_seat_has_every_start_in_turn(seats):
    play, seen = begun("snake", seats, mode="trails", rounds=2), {}
    while len(seen) < seats:
        seen.setdefault(play.game.board.round, heads(play))
        tick(play)
    starts = {start[:2] for start in FAIR_STARTS[seats]}
    assert all(set(own) == starts for own in zip(*seen.values(), strict=True))


@each_company
def test_the_first_round_is_dealt_evenly(seats):
    dealt = Counter(
        pair
        for seed in range(60 * seats)
        for pair in enumerate(heads(begun("snake", seats, seed, mode="trails")))
    )
    assert len(dealt) == seats**2 and 35 < min(dealt.values()) <= max(dealt.values()) < 85


def circling(*centres, **options):
    """Snakes that go round and round, and so only a wall can kill. Yields after each tick."""
    bodies = [[(x, y), (x - 1, y), (x - 1, y - 1)] for x, y in centres]
    play = arranged(*bodies, walls="closing", **options)
    while not play.game.board.round_over:
        for seat in range(len(centres)):
            if play.game.actions(seat):
                press(play, CIRCLE[play.game.tick % 4], seat=seat)
        play.game.board.arena.food.clear()
        yield play, tick(play)


@pytest.mark.parametrize("speed", SNAKE_SPEEDS)
def test_no_round_lasts_over_ninety_seconds_and_each_move_has_two_seconds_of_warning(speed):
    seconds, field, warned = SNAKE_SPEEDS[speed], [0, 0, 39, 20], {}
    for play, events in circling((19, 10), (21, 10), speed=speed):
        state = play.game.state()
        warned |= {str(e["field"]): state["tick"] for e in events if e["kind"] == "closing"}
        if state["field"] != field:
            field = state["field"]
            assert (state["tick"] - warned[str(field)]) * seconds == pytest.approx(2, abs=0.1)
            assert (2 * field[0] + field[2], 2 * field[1] + field[3]) == (39, 20)
    assert len(warned) >= 9 and 3 + play.game.tick * seconds + 2 < 90


def test_the_last_move_leaves_no_room_even_for_snakes_that_could_circle_for_ever():
    play = arranged(across(19, 17, 9), across(19, 21, 10), walls="closing")
    walls, arena = play.game.board.walls, play.game.board.arena
    ticks = next(n for n in range(1, 9999) if walls.advance(arena, []) and not arena.floor)
    assert ticks * 0.05 + 3 + 2 < 90 and not any(each.alive for each in arena.snakes)


def test_the_walls_hurry_once_somebody_is_out():
    *_, (play, _) = circling((19, 10), (21, 10), (39, 5))
    assert play.game.tick * 0.05 <= 40


def test_a_wall_kills_a_head_covers_a_tail_and_moves_the_food():
    play = arranged(
        across(4, 0, 5), across(10, 8, 0), across(30, 32, 9), food=[(0, 19)], walls="closing"
    )
    play.game.board.walls._wait = 41
    tick(play)
    assert play.game.state()["closing"] == [2, 1, 35, 18]
    play.game.board.walls._wait = 1
    assert tick(play) == [
        {"kind": "crash", "seat": 1, "at": [12, 0], "into": "wall", "other": None}
    ]
    ((x, y),) = play.game.state()["food"]
    assert 2 <= x < 37 and 1 <= y < 19 and snake(play)["alive"]
    press(play, "up")
    assert [(e["into"], e["at"]) for e in tick(play, 5) if e["kind"] == "crash"] == [
        ("wall", [6, 0])
    ]


@pytest.mark.parametrize(("seats", "options"), [(1, {"walls": "closing"}), (2, {})])
def test_the_walls_stay_for_one_alone_and_by_default(seats, options):
    assert "closing" not in moving(seats, **options).game.state()

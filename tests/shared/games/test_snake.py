"""Snake's rules."""

from collections import deque

import msgpack
import pytest

from dy73.games.game import RESUME
from dy73.games.snake.field import CELLS, HEIGHT, WIDTH, cell_at
from dy73.notices import CLOCK
from dy73.refusal import Refused
from dy73_server.games.catalogue import choose
from tests.server.games.playing import begun
from tests.shared.games.snakes import across, arranged, moving, press, snake, tick, winding

# Classic


def test_classic_starts_at_0_15_heading_right_every_50_ms():
    play = begun("snake", 1, speed="slow")
    assert (snake(play)["body"], snake(play)["heading"]) == ([[0, 15]], "right")
    assert (play.game.state()["tick"], play.game.tick_seconds) == (0, 0.05)
    tick(play)
    assert (snake(play)["body"], play.game.state()["tick"]) == ([[1, 15]], 1)


@pytest.mark.parametrize(
    ("key", "ticks", "edge", "beyond"),
    [
        ("right", 79, [79, 15], [0, 15]),
        ("left", 0, [0, 15], [79, 15]),
        ("up", 13, [0, 2], [0, 24]),
        ("down", 9, [0, 24], [0, 2]),
    ],
)
def test_classic_wraps_at_every_edge_and_may_reverse(key, ticks, edge, beyond):
    play = begun("snake", 1)
    press(play, key)
    tick(play, ticks)
    assert snake(play)["body"] == [edge]
    tick(play)
    assert snake(play)["body"] == [beyond]


@pytest.mark.parametrize(("trail", "stars"), [(False, 0), (True, 80)])
def test_classic_has_no_food_growth_or_death_even_on_its_trail(trail, stars):
    play = begun("snake", 1, trail=trail)
    assert tick(play, 200) == []
    state = play.game.state()
    assert (state["food"], len(state["trail"]), play.game.winners) == ([], stars, None)
    assert (snake(play)["body"], snake(play)["alive"]) == ([[40, 15]], True)


# Steering


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_two_quick_turns_take_two_ticks(mode):
    play = arranged(across(10, 8, 5), mode=mode)
    press(play, "down", "left", "up")
    tick(play)
    assert snake(play)["body"][0] == [10, 6]
    tick(play, 2)
    assert (snake(play)["body"][0], snake(play)["alive"]) == ([8, 6], True)


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_the_opposite_key_is_ignored(mode):
    play = arranged(across(10, 8, 5), mode=mode)
    press(play, "left", "down", "up")
    tick(play, 2)
    assert (snake(play)["body"][0], snake(play)["alive"]) == ([10, 7], True)


def test_a_held_key_gives_no_speed_and_no_backlog():
    play = arranged(across(10, 8, 5))
    press(play, *["down"] * 100)
    tick(play)
    press(play, *["down"] * 100, "right")
    tick(play)
    assert snake(play)["body"][:2] == [[11, 6], [10, 6]]


def test_a_word_that_is_no_direction_is_refused():
    with pytest.raises(Refused, match="up, down, left, right"):
        press(moving(1), "north")


@pytest.mark.parametrize(("speed", "ticks"), [("fast", 60), ("normal", 30), ("slow", 20)])
def test_a_round_starts_and_resumes_with_three_seconds_of_countdown(speed, ticks):
    play = begun("snake", 2, mode="arena", speed=speed)
    for moves in (0, 1):
        shown = []
        for _ in range(ticks):
            shown.append(play.game.state()["countdown"])
            tick(play)
        assert list(dict.fromkeys(shown)) == [3, 2, 1]
        assert (play.game.state()["tick"], play.game.state()["countdown"]) == (moves, 0)
        tick(play)
        play.take(CLOCK, RESUME)


# Crashes


@pytest.mark.parametrize("mode", ["arena", "trails"])
@pytest.mark.parametrize("gap", [0, 1], ids=["swap", "meet"])
def test_heads_that_swap_or_meet_both_die(mode, gap):
    play = arranged(across(10, 8, 5), across(11 + gap, 14, 5), mode=mode)
    crashes = [(e["seat"], e["into"], e["other"]) for e in tick(play) if e["kind"] == "crash"]
    assert (crashes, play.game.winners) == ([(0, "head", 1), (1, "head", 0)], [])


def test_the_wall_kills_and_the_last_alive_wins():
    play = arranged(across(WIDTH - 1, WIDTH - 3, 5), across(10, 8, 9))
    crash = {"kind": "crash", "seat": 0, "at": [WIDTH, 5], "into": "wall", "other": None}
    assert tick(play) == [crash, {"kind": "round", "round": 1, "best": [1]}]
    assert (play.game.winners, play.game.actions(0)) == ([1], ())


@pytest.mark.parametrize(
    ("mode", "food", "alive"),
    [("arena", [], True), ("arena", [(11, 8)], False), ("trails", [], False)],
)
def test_a_cell_is_free_only_if_the_tail_leaves_it_this_tick(mode, food, alive):
    play = arranged(across(10, 8, 5), [(11, 7), (11, 6), (11, 5)], food=food, mode=mode)
    tick(play)
    assert snake(play)["alive"] == alive


def test_a_snake_may_chase_its_own_tail():
    play = arranged([(5, 6), (6, 6), (6, 5), (5, 5)])
    for key in ["up", "right", "down", "left"] * 3:
        press(play, key)
        assert tick(play) == []


@pytest.mark.parametrize(("mode", "alive"), [("arena", True), ("trails", False)])
def test_only_in_trails_do_the_dead_go_on_killing(mode, alive):
    play = arranged(across(3, 1, 1), [(5, 0), (5, 1), (5, 2)], across(10, 8, 9), mode=mode)
    tick(play, 2)
    assert [snake(play, seat)["alive"] for seat in range(3)] == [alive, False, True]


# Food


def test_food_scores_one_grows_two_and_is_replaced():
    play = arranged(across(10, 8, 5), food=[(11, 5)])
    (eaten,) = tick(play)
    assert play.game.state()["food"] == [eaten["food"]]
    play.game.board.arena.food.clear()
    tick(play, 4)
    assert (len(snake(play)["body"]), snake(play)["score"], play.game.scores()) == (5, 1, [1])


def test_filling_the_field_is_a_win_and_food_is_never_on_the_snake():
    path = winding(len(CELLS))
    play = arranged(path[-21::-1], food=[path[-20]])
    play.game.board.arena.snakes[0].growing = 20
    for _ in range(20):
        assert play.game.winners is None
        (food,) = play.game.state()["food"]
        assert food not in snake(play)["body"]
        tick(play)
    assert (play.game.winners, len(snake(play)["body"])) == ([0], len(CELLS))


def test_food_is_not_served_on_a_dead_snake():
    giant = winding(WIDTH * (HEIGHT - 2))[::-1]
    play = arranged(giant, across(4, 2, HEIGHT - 1), across(30, 28, HEIGHT - 1))
    tick(play)
    assert not snake(play)["alive"]
    for x in range(6, 12):
        play.game.board.arena.food[:] = [cell_at(x, HEIGHT - 1)]
        assert tick(play)[0]["food"][1] >= HEIGHT - 2


# Matches


def test_a_match_goes_on_until_someone_has_won_enough_rounds():
    play, rounds = moving(2, "trails", rounds=2), []
    while play.game.winners is None:
        if play.game.actions(0):
            press(play, "up")
        rounds += [(e["round"], e["best"]) for e in tick(play) if e["kind"] == "round"]
    assert (rounds, play.game.winners, snake(play, 1)["wins"]) == ([(1, [1]), (2, [1])], [1], 2)


@pytest.mark.parametrize("seats", range(1, 7))
def test_nobody_dies_in_the_first_ten_moves_for_doing_nothing(seats):
    assert tick(moving(seats, "trails"), 10) == []


class CountedBody(deque):
    walks = 0

    def __iter__(self):
        self.walks += 1
        return super().__iter__()


@pytest.mark.parametrize("mode", ["arena", "trails"])
def test_a_tick_neither_sends_nor_walks_a_longer_body(mode):
    sizes = []
    for length in (5, 16 * WIDTH + 5):
        play = arranged(winding(length)[::-1], mode=mode)
        arena_snake = play.game.board.arena.snakes[0]
        arena_snake.body = CountedBody(arena_snake.body)
        tick(play)
        sizes.append(len(msgpack.packb(play.game.changes())))
        choose(play.game, 0)
        assert (arena_snake.alive, arena_snake.body.walks) == (True, 0)
    assert sizes[0] == sizes[1] < 100

"""How DY-73 plays Snake. The duels are short runs of scripts/measure_opponent.py."""

import pytest

from dy73_server.games.catalogue import choose
from opponents.snake import shares, snake_duels, snake_round
from tests.shared.games.snakes import across, arranged, press, snake, tick


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_dy73_seeks_food(level):
    play = arranged(across(10, 8, 5), food=[(4, 15)], level=level)
    while not snake(play)["score"]:
        assert play.game.state()["tick"] < 40
        press(play, *filter(None, [choose(play.game, 0)]))
        tick(play)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_dy73_leaves_food_that_lies_in_a_dead_end(level):
    wall = across(4, 0, 1) + across(0, 4, 2) + across(4, 0, 3)
    play = arranged([(4, 0), *wall], food=[(1, 0)], level=level)
    assert choose(play.game, 0) == "right"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_dy73_cuts_off_a_rival_who_runs_along_the_wall(level):
    play = arranged(across(12, 0, 1), across(8, 0, 0), mode="trails", level=level)
    while play.game.winners is None:
        press(play, *filter(None, [choose(play.game, 0)]))
        tick(play)
    assert play.game.winners == [0]
    assert play.game.state()["tick"] < 8


def test_dy73_playing_itself_wins_from_every_seat_and_start_alike():
    by_seat, by_start = shares([snake_round("trails", ["normal"] * 3, n) for n in range(60)])
    assert max(*by_seat, *by_start) < 1.3


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_dy73_gets_out_of_the_walls_way(level):
    play = arranged(
        across(10, 8, 0), across(1, 3, 12), food=[(38, 0)], walls="closing", level=level
    )
    play.game.board.walls._wait = 41
    for _ in range(45):
        for seat in (0, 1):
            press(play, *filter(None, [choose(play.game, seat)]), seat=seat)
        assert not [event for event in tick(play) if event["kind"] == "crash"]
    assert play.game.state()["field"] == [2, 1, 35, 18]


def wins(mode, driver, rival, games):
    return sum(each.winners == [0] for each in snake_duels(mode, driver, rival, games))


def test_the_default_level_beats_a_random_safe_snake_nine_times_in_ten():
    assert wins("arena", "normal", "random-safe", 15) >= 14


@pytest.mark.parametrize(
    ("mode", "better", "worse", "least", "games"),
    [
        ("arena", "normal", "easy", 8, 10),
        ("arena", "hard", "normal", 4, 4),
        ("trails", "normal", "easy", 8, 10),
        ("trails", "hard", "normal", 14, 20),
    ],
)
def test_each_level_beats_the_one_below(mode, better, worse, least, games):
    """An evenly matched snake would reach each of these scores about one time in sixteen."""
    assert wins(mode, better, worse, games) >= least


@pytest.mark.parametrize("mode", ["arena", "trails"])
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_six_computers_finish_within_three_minutes_at_full_speed(mode, level):
    assert snake_round(mode, [level] * 6, 0).ticks < 3 * 60 * 20


def test_no_two_rounds_of_trails_are_the_same():
    assert len({str(snake_round("trails", ["normal"] * 3, n).scores) for n in range(5)}) == 5

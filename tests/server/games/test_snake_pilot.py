"""Short seeded runs of scripts/measure_opponent.py."""

import pytest

from opponents.snake import snake_duels, snake_round


def wins(mode, driver, rival, games):
    return sum(each.winners == [0] for each in snake_duels(mode, driver, rival, games))


def test_the_default_level_beats_a_random_safe_snake_nine_times_in_ten():
    assert wins("arena", "normal", "random-safe", 30) >= 27


@pytest.mark.parametrize(("mode", "games"), [("arena", 10), ("trails", 20)])
@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(mode, games, better, worse):
    assert wins(mode, better, worse, games) >= 0.7 * games


@pytest.mark.parametrize("mode", ["arena", "trails"])
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_six_computers_finish_within_three_minutes_at_full_speed(mode, level):
    assert snake_round(mode, [level] * 6, 0).ticks < 3 * 60 * 20


def test_no_two_rounds_of_trails_are_the_same():
    assert len({str(snake_round("trails", ["normal"] * 3, n).scores) for n in range(5)}) == 5

"""What holds for every game, for all pairs of its options and seat counts."""

from itertools import cycle, islice

import pytest

from dy73.games import play
from dy73.games.catalogue import RULES, SUPERSEDED
from dy73.games.chance import Doubles, HighDie
from dy73.games.outline import Outline
from dy73.games.snake.rules import Snake
from tests.server.games.conformance import check_game, set_ups
from tests.server.games.made_up import Fists, Hoard, Hoard2

FEWEST_GAMES = 10


@pytest.mark.parametrize("rules", [*RULES, Hoard, Hoard2, Fists])
def test_random_games_refuse_nonsense_end_have_awards_and_replay_the_same(rules, monkeypatch):
    monkeypatch.setattr(play, "BOOKMARK_STEPS", 37)
    games = set_ups(rules)
    for number, (seats, options) in enumerate(islice(cycle(games), max(len(games), FEWEST_GAMES))):
        check_game(rules, seats, options, b"%d" % number)


def test_the_set_ups_pair_every_value_of_one_option_with_every_value_of_another():
    chosen = set_ups(Snake)
    assert len({(options["speed"], options["rounds"]) for _, options in chosen}) == 3 * 5
    assert len({(seats, options["walls"]) for seats, options in chosen}) == 6 * 2
    assert len(chosen) < 50


def test_even_the_shortest_game_is_caught_taking_an_illegal_move():
    class Lax(HighDie):
        def check(self, seat, action):
            return True

    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        check_game(Lax, 2, {}, b"seed")


def test_a_game_is_caught_counting_a_feat_that_has_no_award():
    class Unrewarding(Doubles):
        outline = Outline("doubles", "Doubles", (2, 6))

    with pytest.raises(AssertionError, match="a feat has no award"):
        check_game(Unrewarding, 2, {}, b"seed")


def test_each_games_versions_are_listed_once_with_the_newest_last():
    for name in {rules.outline.name for rules in RULES}:
        versions = [rules.version for rules in (*SUPERSEDED, *RULES) if rules.outline.name == name]
        assert sorted(versions) == list(range(1, len(versions) + 1))
        assert versions[-1] == len(versions)

"""What holds for every version of every game, for all of its options and seat counts."""

import pytest

from dy73.games import play
from dy73.games.catalogue import RULES
from tests.server.games.conformance import check_game, options_for, seat_counts_of
from tests.server.games.made_up import Fists, Hoard, Hoard2

SET_UPS = [
    pytest.param(rules, seats, id=f"{rules.outline.name}-v{rules.version}-{seats}")
    for rules in (*RULES, Hoard, Hoard2, Fists)
    for seats in seat_counts_of(rules)
]


@pytest.mark.parametrize(("rules", "seats"), SET_UPS)
def test_random_games_refuse_nonsense_end_and_replay_the_same(rules, seats, monkeypatch):
    monkeypatch.setattr(play, "BOOKMARK_STEPS", 37)
    for number, options in enumerate(options_for(rules, seats)):
        check_game(rules, seats, options, f"{seats} {number}".encode())


def test_even_the_shortest_game_is_caught_taking_an_illegal_move():
    class Lax(RULES[0]):
        def check(self, seat, action):
            return True

    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        check_game(Lax, 2, {}, b"seed")


def test_each_games_versions_are_listed_once_and_in_order():
    for name in {rules.outline.name for rules in RULES}:
        versions = [rules.version for rules in RULES if rules.outline.name == name]
        assert versions == list(range(1, len(versions) + 1))

"""The rules of Cheese Mine, with given dice."""

from itertools import product

import pytest

from dy73.games.cheese_mine import DIVES, OUTCOMES, risk_of
from dy73.notices import TICK
from dy73.refusal import Refused
from tests.server.games.playing import with_faces


def turn(game, **choices):
    for action, seats in choices.items():
        for seat in seats:
            assert game.check(seat, action) and game.apply(seat, action) == []
    return game.apply_server_action(TICK)


def test_the_fewer_who_stay_the_more_each_gets():
    game = with_faces("cheese-mine", 4, [3, 4, 4, 5])
    assert game.carried == [7, 7, 7, 7]
    assert turn(game, climb=[0, 2], dig=[1, 3]) == [
        {"kind": "climbed", "seats": [0, 2], "late": []},
        {"kind": "haul", "faces": [4, 5], "dive": 1, "share": 18},
    ]
    assert (game.carried, game.banked, game.inside) == ([0, 25, 0, 25], [7, 0, 7, 0], [1, 3])
    assert (game.totals, risk_of(game.totals)) == ([7, 9], 10)
    assert [list(game.actions(seat)) for seat in (0, 1)] == [[], ["dig", "climb"]]


def test_a_share_is_rounded_down():
    game = with_faces("cheese-mine", 4, [1, 1, 2, 3])
    turn(game, climb=[0], dig=[1, 2, 3])
    assert game.carried == [0, 2 + 6, 2 + 6, 2 + 6]


def test_a_total_that_comes_again_buries_what_is_carried_and_starts_the_next_dive():
    game = with_faces("cheese-mine", 3, [2, 6, 4, 4, 4, 4])
    events = turn(game, climb=[0], dig=[1, 2])
    assert [event["kind"] for event in events] == ["climbed", "cave-in", "haul"]
    assert events[1] == {"kind": "cave-in", "faces": [4, 4], "seats": [1, 2]}
    assert (game.dive, game.totals, game.inside) == (2, [8], [0, 1, 2])
    assert (game.banked, game.carried) == ([8, 0, 0], [8, 8, 8])
    assert +game.feats == {
        **{(seat, "buried"): 8 for seat in (1, 2)},
        **{(seat, "cave-ins"): 1 for seat in (1, 2)},
        **{(0, feat): 1 for feat in ("first out", "loads")},
        **{(seat, "sixes dug"): 1 for seat in range(3)},
        (0, "banked"): 8,
    }


def test_whoever_makes_no_choice_climbs_out():
    game = with_faces("cheese-mine", 3, [1, 2, 6, 6])
    assert turn(game, climb=[0], dig=[1])[0] == {"kind": "climbed", "seats": [0, 2], "late": [2]}
    assert game.history == [{"dive": 1, "risk": 2, "dug": [1], "climbed": [0, 2]}]


def test_the_most_cheese_after_five_dives_wins_and_equal_cheese_is_a_draw():
    game = with_faces("cheese-mine", 2, [1, 1] * DIVES + [6, 6])
    for _ in range(DIVES - 1):
        turn(game, climb=[0, 1])
    turn(game, climb=[0], dig=[1])
    assert game.winners is None
    assert [event["kind"] for event in turn(game, climb=[1])] == ["climbed"]
    assert (game.dive, game.banked, game.winners) == (DIVES, [10, 34], [1])

    game = with_faces("cheese-mine", 2, [1, 1] * DIVES)
    for _ in range(DIVES):
        turn(game)
    assert game.winners == []


def test_a_choice_is_final():
    game = with_faces("cheese-mine", 2, [1, 1])
    game.apply(0, "dig")
    with pytest.raises(Refused):
        game.check(0, "climb")


@pytest.mark.parametrize("totals", [[2], [7], [6, 8, 12], list(range(2, 13))])
def test_the_risk_is_the_share_of_all_rolls_that_would_cave_it_in(totals):
    rolls = list(product(range(1, 7), repeat=2))
    assert (risk_of(totals), OUTCOMES) == (sum(sum(roll) in totals for roll in rolls), len(rolls))

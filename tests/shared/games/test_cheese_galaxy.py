"""Cheese Galaxy's rules and odds."""

import pytest

import solve_galaxy
from dy73.games.cheese_galaxy.duel_table import MOVER_WINS
from dy73.refusal import Refused
from tests.server.games.playing import with_faces


def landed(positions, *faces):
    """Seat 0 has just been set down by the fairies, and these faces come next."""
    game = with_faces("cheese-galaxy", len(positions), [1, *faces])
    game.positions = list(positions)
    return game


def test_the_fairies_move_each_rocket_as_its_turn_opens():
    game = with_faces("cheese-galaxy", 2, [4, 3])
    assert game.state()["positions"] == [4, 0]
    assert game.apply(0, "pass")[-1] == {"kind": "roll", "seat": 1, "faces": [3], "square": 3}
    assert (game.actions(0), game.actions(1)) == ((), ("tactics", "pass"))


def test_only_cheese_forces_the_tactics_die():
    forced = [square for square in range(1, 64) if landed([square, 0]).actions(0) == ("tactics",)]
    assert forced == [8, 15, 19, 28, 33, 45, 55, 59]
    with pytest.raises(Refused, match="You can: tactics"):
        landed([8, 0]).check(0, "pass")


@pytest.mark.parametrize(
    ("before", "face", "after"),
    [
        ([20, 30, 20, 20], 1, [0, 30, 20, 20]),
        ([20, 30, 20, 20], 2, [0, 30, 0, 0]),
        ([20, 30], 2, [0, 30]),
        ([20, 30, 20, 20], 3, [20, 30, 0, 0]),
        ([20, 30], 3, [20, 30]),
        ([20, 30, 20], 4, [26, 30, 20]),
    ],
)
def test_faces_1_to_4_act_at_once(before, face, after):
    game = landed(before, face, 1)
    tactics, _ = game.apply(0, "tactics")
    assert tactics == {"kind": "tactics", "seat": 0, "face": face, "positions": after}
    assert game.state()["positions"] == [after[0], after[1] + 1, *after[2:]]


@pytest.mark.parametrize(
    ("face", "target", "after"),
    [(5, 1, [30, 30, 5]), (5, 2, [5, 30, 5]), (6, 1, [30, 20, 5]), (6, 2, [5, 30, 20])],
)
def test_faces_5_and_6_must_be_aimed_at_another_player(face, target, after):
    game = landed([20, 30, 5], face, 1)
    game.apply(0, "tactics")
    assert (game.actions(0), game.actions(1)) == (["choose 1", "choose 2"], ())
    chosen, _ = game.apply(0, f"choose {target}")
    assert chosen == {"kind": "choose", "seat": 0, "target": target, "positions": after}


def test_landing_on_cheese_by_tactics_gives_no_second_roll():
    game = landed([9, 0], 4, 1)
    game.apply(0, "tactics")
    assert (game.state()["positions"][0], game.actions(0)) == (15, ())


@pytest.mark.parametrize(("square", "winners"), [(57, None), (58, [0]), (63, [0])])
def test_a_boost_to_64_or_beyond_wins(square, winners):
    game = landed([square, 0], 4, 1)
    game.apply(0, "tactics")
    assert game.winners == winners
    assert game.state()["positions"][1] == (0 if winners else 1)


def test_reaching_64_by_the_fairies_ends_the_game_at_once():
    game = landed([1, 60], 4)
    game.apply(0, "pass")
    assert (game.winners, game.state()["positions"]) == ([1], [1, 64])


def test_the_table_of_odds_is_what_the_solver_gives():
    solved = solve_galaxy.solve(tolerance=1e-8)
    odds = [solved[mine, theirs] * 1e6 for mine in range(64) for theirs in range(64)]
    assert list(map(int, MOVER_WINS.split())) == pytest.approx(odds, abs=1)

"""Every game places every seat, and someone who left comes last."""

import pytest

from dy73.games.chance import HighDie
from dy73.notices import CLOCK, TICK
from dy73_server.runtime import slices
from dy73_server.tables.seating import Seat, placings
from tests.harness import play_out, seat_together
from tests.server.games.playing import begun, with_faces
from tests.server.games.test_snake import across, arranged


def places(game):
    assert game.winners is not None
    return placings([Seat("someone", 1)] * game.seats, game)


@pytest.mark.parametrize(
    ("name", "seats", "faces", "expected"),
    [
        ("high-die", 4, [2, 6, 6, 3], [4, 1, 1, 3]),
        ("doubles", 3, [1, 2, 3, 3, 5, 5, 1, 2, 4, 4], [2, 1, 2]),
        ("best-of-five", 3, [6, 6, 1, 1, 1, 2] * 4 + [3, 3, 3, 3, 1, 1], [1, 3, 2]),
    ],
)
def test_games_of_chance_go_by_the_roll_the_attempts_and_the_points(name, seats, faces, expected):
    game = with_faces(name, seats, faces)
    while game.winners is None:
        game.apply(game.turn, "roll")
    assert places(game) == expected


def test_cheese_galaxy_goes_by_the_square():
    game = with_faces("cheese-galaxy", 4, [1, 6])
    game.positions = [10, 60, 10, 30]
    game.apply(0, "pass")
    assert places(game) == [3, 1, 3, 2]


def test_bingo_goes_by_the_full_house_then_other_prizes_then_numbers_needed():
    game = begun("bingo", 4).game
    rows = [[[n for n in row if n] for row in card] for card in game.cards]
    balls = [*rows[3][0], *(row[n] for row in rows[1] for n in (1, 2, 3))]
    game.bag = [*balls, *(ball for row in rows[2] for ball in row)][::-1]
    while game.winners is None:
        game.apply(0, "draw")
    # The fourth card took the line, though the second is nearer to a full house.
    assert places(game) == [4, 3, 1, 2]


def test_snake_goes_by_rounds_won_then_rivals_outlasted():
    play = arranged(across(5, 3, 7), across(33, 35, 12), across(5, 3, 16), mode="trails")
    for seat in (0, 2):  # the wall is 8 cells from the first, and 4 from the third
        play.take(seat, "down" if seat else "up")
    while play.game.winners is None:
        play.take(CLOCK, TICK)
    assert places(play.game) == [2, 1, 3]


@pytest.fixture
def rolls(monkeypatch):
    def fix(*faces):
        def throw(game, count):
            return {"kind": "roll", "seat": game.turn, "faces": [faces[game.turn]]}

        monkeypatch.setattr(HighDie, "throw", throw)

    return fix


def test_placings_come_with_the_result_and_last(
    server, ada, bo, connect, restart, rolls, monkeypatch
):
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    rolls(2, 5, 2)
    table = seat_together("high-die", ada, bo, computers=1)
    assert ada.view.placings == []
    assert play_out(ada, bo).placings == [2, 1, 2]
    bo.leave()  # too late to count as leaving
    ada.close()
    ada = connect(restart(server), "Ada", ada.token)
    assert ada.view.placings == [2, 1, 2]
    assert [view.placings for view in ada.replay(table)][-2:] == [[], [2, 1, 2]]


@pytest.mark.parametrize(
    ("faces", "expected", "standings"),
    [
        ((6, 3, 2), [3, 1, 2], {"Ada": (0, 0), "Bo": (1, 0), "Cy": (0, 0)}),
        ((6, 6, 2), [3, 1, 2], {"Ada": (0, 0), "Bo": (1, 0), "Cy": (0, 0)}),
        ((6, 3, 3), [3, 1, 1], {"Ada": (0, 0), "Bo": (0, 1), "Cy": (0, 1)}),
    ],
)
def test_one_who_left_comes_last_and_gains_nothing_from_dy73s_play(
    ada, bo, cy, rolls, faces, expected, standings
):
    rolls(*faces)
    seat_together("high-die", ada, bo, cy)
    ada.leave()
    assert play_out(bo, cy).placings == expected
    assert {row["name"]: (row["wins"], row["draws"]) for row in bo.leaderboard()} == standings
    assert {(row["wins"], row["losses"], row["draws"]) for row in ada.head_to_head()} == {(0, 1, 0)}


def test_a_closed_table_places_all_who_stayed_first(ada, bo, cy):
    table = seat_together("dice", ada, bo, cy)
    bo.leave()
    ada.close_table(table)
    assert ada.view.placings == [1, 3, 1]


def test_a_finished_game_shows_the_figures_that_placed_its_seats(ada, bo):
    seat_together("high-die", ada, bo)
    assert ada.view.results == []
    end = play_out(ada, bo)
    assert end.results == [[face] for face in end.state["rolls"]]
    first, *_, last = ada.replay(end.table)
    assert (first.results, last.results) == ([], end.results)

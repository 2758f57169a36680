"""The leaderboard, head-to-head records and replays."""

from collections import Counter

import pytest

from dy73_server.handlers import replays
from tests.harness import play_out, seat_together


def test_results_are_counted_once_through_restarts_and_replays(server, ada, bo, restart):
    results = Counter()
    for _ in range(8):
        table = seat_together("high-die", ada, bo)
        results[tuple(play_out(ada, bo).winners)] += 1
    restart(server)
    ada.replay(table)
    wins, losses, draws = results[0,], results[1,], results[()]
    board = ada.leaderboard()
    assert {row["name"]: (row["played"], row["wins"], row["draws"]) for row in board} == {
        "Ada": (8, wins, draws),
        "Bo": (8, losses, draws),
    }
    assert board[0]["wins"] == max(wins, losses)
    assert ada.head_to_head() == [
        {"game": "high-die", "rival": "Bo", "wins": wins, "losses": losses, "draws": draws}
    ]
    assert ada.head_to_head("BO")[0]["wins"] == losses


@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five", "cheese-galaxy", "bingo"])
def test_a_replay_passes_through_the_views_that_were_shown(server, connect, bo, game):
    shown = {}
    ada = connect(server, "Ada", on_news=lambda view: view and shown.update({view.step: view}))
    table = seat_together(game, ada, computers=1)
    end = play_out(ada)
    views = bo.replay(table)
    assert [view.step for view in views] == [*range(1, end.step + 1), end.step]
    for view in views:
        assert (view.state, view.events) == (shown[view.step].state, shown[view.step].events)
    assert [view.over for view in views] == [False] * end.step + [True]
    assert views[-1].winners == end.winners


def test_a_running_game_has_no_replay(ada, bo, refused):
    table = seat_together("doubles", ada, computers=1)
    for number in (table, 99, -1, 2**64 - 1):
        refused("missing", "no finished game", bo.replay, number)


def test_finished_games_are_listed_in_pages_latest_first(ada, monkeypatch):
    monkeypatch.setattr(replays, "LISTED", 2)
    for _ in range(3):
        seat_together("high-die", ada, computers=1)
        play_out(ada)
    assert [game["table"] for game in ada.finished()] == [3, 2]
    assert [(game["table"], game["seats"]) for game in ada.finished(2)] == [(1, ["Ada", "DY-73"])]

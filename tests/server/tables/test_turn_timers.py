"""DY-73 stands in for the slow and the absent, and a table with no human stops."""

import time

import pytest

from tests.harness import seat_together


def test_the_timer_is_on_by_default_only_where_several_terminals_play(ada, bo, cy):
    cy.open("doubles")
    cy.add_guest("Di")
    cy.start()
    assert cy.view.deadline is None
    seat_together("doubles", ada, bo)
    assert bo.view.deadline is not None
    bo.leave()
    assert ada.wait(lambda view: "left" in view.presence).deadline is None


def test_zero_turns_the_timer_off(ada, bo):
    seat_together("doubles", ada, bo, turn_seconds=0)
    assert ada.view.deadline is None


def test_the_computer_stands_in_and_hands_the_seat_back(still, connect, limit):
    server, pass_time = still
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    limit(COVERED_TURN_SECONDS=0.5)
    seat_together("best-of-five", ada, bo, turn_seconds=1.5)
    pass_time(1.6)
    view = bo.wait(lambda view: view.actions)
    assert (view.presence, view.events[0]["seat"]) == (["covered", "here"], 0)
    bo.act("roll")
    assert ada.wait(lambda view: view.step == bo.view.step).deadline <= time.monotonic() + 0.5
    ada.act("roll")
    assert ada.view.presence == ["here", "here"]


def test_time_that_the_server_spent_asleep_is_nobodys(still, connect):
    server, pass_time = still
    ada, bo = connect(server, "Ada"), connect(server, "Bo")
    seat_together("best-of-five", ada, bo, turn_seconds=1.5)
    seq = ada.view.seq
    pass_time(1)
    pass_time(60)
    ada.players()
    assert (ada.view.seq, ada.view.presence) == (seq, ["here", "here"])
    pass_time(0.6)
    assert bo.wait(lambda view: view.actions).presence == ["covered", "here"]


@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five", "cheese-galaxy"])
def test_a_game_ends_though_nobody_moves(ada, bo, game):
    seat_together(game, ada, bo, turn_seconds=0.001)
    end = ada.wait(lambda view: view.over, timeout=30)
    assert end.closed is None
    assert ada.fairness().sound


def test_a_table_with_no_human_stops_until_one_returns(server, ada, cy, connect):
    table = seat_together("cheese-galaxy", ada, computers=1, turn_seconds=60)
    cy.watch(table)
    assert cy.view.deadline is not None
    ada.close()
    assert cy.wait(lambda view: view.presence[0] == "away").deadline is None
    assert connect(server, "Ada", ada.token).view.deadline is not None


def test_a_table_closes_when_its_last_human_leaves(ada, cy):
    cy.watch(seat_together("doubles", ada, computers=1))
    ada.leave()
    assert cy.wait(lambda view: view.over).closed == "Everyone left the table."
    assert cy.tables() == cy.leaderboard() == []

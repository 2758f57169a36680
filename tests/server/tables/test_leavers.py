"""A seat is a leaver's if its player is gone at the end, and DY-73 has moved for them since."""

import pytest

from dy73.games.chance import HighDie
from proxy import Proxy
from tests.harness import eventually, play_out, seat_together

TRAILS = {"mode": "trails", "speed": "fast"}


@pytest.fixture
def first_seat_wins(monkeypatch):
    def throw(game, count):
        return {"kind": "roll", "seat": game.turn, "faces": [6 - game.turn]}

    monkeypatch.setattr(HighDie, "throw", throw)


def wins(player):
    return {row["name"]: row["wins"] for row in player.leaderboard()}


def test_quitting_party_snake_at_the_start_is_last_place_and_no_point(ada, bo):
    for member in (ada, bo):
        member.join_party()
    for member in (ada, bo):
        member.vote("snake", **TRAILS)
    seat = ada.wait(lambda view: view.started).mine[0]
    ada.close()
    end = bo.wait(lambda view: view.over, 30)
    assert end.winners == [seat]  # DY-73 steers better than nobody does
    assert (end.outcomes[seat], end.outcomes[1 - seat]) == ("left", "won")
    assert (end.placings[seat], end.placings[1 - seat]) == (2, 1)
    assert {m["name"]: m["points"] for m in bo.party()["members"]} == {"Ada": 0, "Bo": 1}
    assert wins(bo) == {"Ada": 0, "Bo": 1}

    (listed,) = bo.finished()
    assert (listed["winners"], listed["credited"]) == ([seat], [1 - seat])
    assert bo.replay(end.table)[-1].outcomes == end.outcomes


@pytest.mark.parametrize(("gone_for", "outcome"), [(9, "won"), (10, "left")])
def test_a_dropped_line_has_ten_seconds_of_grace(
    still, connect, closing, limit, first_seat_wins, gone_for, outcome
):
    limit(ASLEEP_SECONDS=100, SILENCE_SECONDS=100)
    server, pass_time = still
    proxy, bo = closing(Proxy(server.invite)), connect(server, "Bo")
    seat_together("high-die", connect(proxy, "Ada"), bo, turn_seconds=8)
    proxy.close()
    eventually(lambda: bo.say("Hello?") or bo.view.presence[0] == "away")
    pass_time(8)
    bo.wait(lambda view: view.actions)
    pass_time(gone_for - 8)
    bo.act("roll")
    assert bo.wait(lambda view: view.over).outcomes[0] == outcome


@pytest.mark.parametrize("going", ["close", "leave"])
def test_going_after_ones_last_move_costs_nothing(ada, bo, first_seat_wins, going):
    seat_together("high-die", ada, bo)
    ada.act("roll")
    getattr(ada, going)()
    assert play_out(bo).outcomes == ["won", "lost"]
    assert wins(bo) == {"Ada": 1, "Bo": 0}


@pytest.mark.parametrize(("returns", "outcomes"), [(0, ["left", "won"]), (1, ["won", "lost"])])
def test_a_leaver_stays_one_through_a_restart_unless_they_come_back(
    server, ada, bo, restart, first_seat_wins, returns, outcomes
):
    table = seat_together("high-die", ada, bo)
    ada.leave()
    bo.wait(lambda view: view.actions)
    restart(server)
    if returns:
        ada.join(table)
    bo.act("roll")
    assert bo.wait(lambda view: view.over).outcomes == outcomes


@pytest.mark.parametrize("going", ["close", "leave"])
def test_a_bingo_card_that_marks_itself_is_being_played_for_whoever_has_gone(ada, bo, going):
    seat_together("bingo", ada, bo)
    getattr(bo, going)()
    assert play_out(ada).outcomes == ["won", "left"]


def test_a_card_played_for_an_absent_owner_counts_for_nobody(server, ada, bo, cy, restart):
    seat_together("bingo", ada, bo)
    ada.act("save")
    for each in (ada, bo):
        each.leave()
        each.close()
    cy.open("bingo", load=cy.saves()[0])
    cy.start()
    restart(server)
    end = play_out(cy)
    assert (end.seats, end.outcomes[1]) == (["Cy", "Bo"], "unowned")
    assert 1 not in cy.finished()[0]["credited"]
    cy.rematch()
    cy.wait(lambda view: view.started and not view.over)
    assert play_out(cy).outcomes[1] == "unowned"
    assert cy.leaderboard() == cy.head_to_head() == cy.head_to_head("Bo") == []


def test_its_owner_may_come_and_take_it_and_then_it_counts(server, ada, bo, cy, connect):
    seat_together("bingo", ada, bo)
    ada.act("save")
    for each in (ada, bo):
        each.leave()
        each.close()
    table = cy.open("bingo", load=cy.saves()[0])
    cy.start()
    bo = connect(server, "Bo", bo.token)
    bo.join(table)
    cy.give_seat("Bo")
    assert cy.view.mine == [0]
    assert "unowned" not in play_out(cy, bo).outcomes
    assert sorted(wins(cy)) == ["Bo", "Cy"]

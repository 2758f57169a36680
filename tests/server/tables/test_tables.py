"""Sitting down, getting up, watching and playing again."""

import gc

import pytest

from dy73.games.verify import verify
from dy73.notices import Goodbye
from dy73_server.tables.table import Table
from tests.harness import eventually, play_out, seat_together


def test_a_player_reconnects_to_the_same_seat_at_a_full_table(
    server, ada, bo, cy, connect, refused
):
    table = ada.open("cheese-galaxy")
    bo.join(table)
    ada.add_computer()
    ada.add_guest("Di")
    bo.close()
    ada.wait(lambda view: view.presence == ["here", "away", "computer", "here"])
    refused("limit", "full: it seats 4", cy.join, table)
    back = connect(server, "Bo", bo.token)
    back.join(table)
    assert (back.view.mine, back.view.seats) == ([1], ["Ada", "Bo", "DY-73", "Di"])
    assert ada.wait(lambda view: view.presence[1] == "here").mine == [0, 3]


def test_enter_pressed_twice_is_one_move(ada, refused):
    ada.open("best-of-five")
    ada.add_guest("Di")
    ada.start()
    seen = ada.view
    ada.act("roll", seen=seen)
    refused("stale", "moved on", ada.act, "roll", seen=seen)
    assert len(ada.view.events) == 1


def test_draws_that_cross_on_the_wire_both_count(ada, bo):
    seat_together("bingo", ada, bo)
    seen = bo.view
    ada.act("draw")
    bo.act("draw", seen=seen)
    assert len(bo.view.state["drawn"]) == 2


def test_play_goes_on_when_the_opener_leaves_on_their_turn(ada, bo):
    seat_together("best-of-five", ada, bo)
    ada.leave()
    assert ada.view is None
    view = bo.wait(lambda view: view.actions)
    assert (view.presence, view.opener) == (["left", "here"], "Bo")
    assert play_out(bo).closed is None


def test_one_who_left_can_take_the_seat_back(ada, bo):
    table = seat_together("best-of-five", ada, bo)
    ada.leave()
    assert ada.tables()[0]["open"]
    ada.join(table)
    bo.wait(lambda view: view.actions)
    bo.act("roll")
    assert ada.wait(lambda view: view.actions).presence == ["here", "here"]


def test_the_next_to_sit_may_start_once_the_opener_has_left_or_is_away(ada, bo, cy):
    table = ada.open("doubles")
    bo.join(table)
    cy.join(table)
    ada.leave()
    bo.add_computer()
    bo.close()
    cy.start()
    assert cy.view.seats == ["Bo", "Cy", "DY-73"]


def test_namesakes_are_told_apart_and_keep_their_own_seats(server, ada, connect):
    other = connect(server, "ada")
    seat_together("doubles", ada, other)
    assert ada.view.seats == ["Ada", "ada (2)"]
    ada.close()
    other.close()
    assert connect(server, "Ada").view is None
    assert connect(server, "Ada", other.token).view.mine == [1]


def test_namesakes_keep_their_numbers_and_their_bingo_cards_whoever_returns_first(
    server, connect, restart
):
    first, second = connect(server, "Sam"), connect(server, "Sam")
    seat_together("bingo", first, second)
    first.act("save")
    for each in (first, second):
        each.leave()
        each.close()
    server = restart(server)
    second, first = connect(server, "Sam", second.token), connect(server, "Sam", first.token)
    assert (first.name, second.name) == ("Sam", "Sam (2)")
    first.join(second.open("bingo", load=second.saves()[0]))
    assert (first.view.mine, second.view.mine) == ([0], [1])
    assert connect(server, "Sue", second.token).name == "Sue"


def test_a_person_keeps_the_first_seat_when_its_player_goes(ada, bo, cy):
    table = ada.open("high-die")
    ada.add_computer()
    bo.join(table)
    cy.join(table)
    ada.leave()
    bo.start()
    assert play_out(bo, cy).seats == ["Bo", "DY-73", "Cy"]
    bo.leave()
    cy.rematch()
    assert cy.wait(lambda view: view.table != table).seats == ["Cy", "DY-73"]


def test_the_computer_plays_when_nobody_else_is_online(ada):
    seat_together("high-die", ada, computers=1)
    ada.act("roll")
    assert ada.view.over
    assert [event["seat"] for event in ada.view.events] == [0, 1]


def test_the_square_shown_is_the_square_after_the_tactics_move(ada):
    seat_together("cheese-galaxy", ada, computers=1)
    checked = 0
    for view in ada.replay(play_out(ada).table):
        last = view.events[-1]
        if last["kind"] == "roll" and len(view.events) > 1 and "positions" in view.events[-2]:
            squares = list(view.events[-2]["positions"])
            squares[last["seat"]] += last["faces"][0]
            assert view.state["positions"] == squares
            checked += 1
    assert checked


def test_a_late_watcher_sees_everything_and_can_do_nothing(ada, bo, cy, refused):
    table = seat_together("best-of-five", ada, bo)
    ada.act("roll")
    cy.watch(table)
    assert (cy.view.events, cy.view.mine, cy.view.actions) == (ada.view.events, [], [])
    refused("forbidden", "watching", cy.act, "roll")
    refused("forbidden", "watching", cy.act, "roll", seat=1)
    for call in (cy.pause, cy.start, cy.add_computer, lambda: cy.add_guest("Di")):
        refused("forbidden", "watching", call)
    refused("illegal", "not over", cy.rematch)
    refused("illegal", "Leave it first", bo.watch, table)
    end = play_out(ada, bo)
    assert cy.wait(lambda view: view.over).events == end.events
    assert end.watchers == ["Cy"]


def test_the_lobby_shows_who_is_where_and_says_when_it_changes(ada, bo, cy):
    table = ada.open("doubles")
    assert [(t["table"], t["stage"], t["open"]) for t in cy.tables()] == [(table, "waiting", True)]
    changes = cy.lobby_changes
    bo.join(table)
    eventually(lambda: cy.lobby_changes > changes)
    ada.start()
    assert [(t["seats"], t["stage"], t["open"]) for t in cy.tables()] == [
        (["Ada", "Bo"], "playing", False)
    ]
    assert {p["name"]: p["table"] for p in cy.players()} == {"Ada": table, "Bo": table, "Cy": None}


def test_a_silent_client_is_shown_as_away(server, ada, wire, limit):
    silent = wire(server)
    silent.hello("Bo")
    silent.ask("join", ada.open("doubles"))
    limit(SILENCE_SECONDS=1.5)
    assert not silent.expect(Goodbye).final
    assert ada.wait(lambda view: view.presence == ["here", "away"])


def test_a_rematch_keeps_seats_guests_watchers_and_options(ada, bo, cy):
    table = ada.open("high-die", turn_seconds=99)
    ada.add_guest("Di")
    bo.join(table)
    ada.add_computer()
    cy.watch(table)
    ada.start()
    play_out(ada, bo)
    bo.rematch()
    assert ada.wait(lambda view: view.rematch == ["Bo"]).table == table
    ada.rematch()
    views = [each.wait(lambda view: view.started and not view.over) for each in (ada, bo, cy)]
    assert [view.mine for view in views] == [[0, 1], [2], []]
    assert (views[2].seats, views[2].options["turn_seconds"]) == (["Ada", "Di", "Bo", "DY-73"], 99)
    assert play_out(ada, bo).table != table


def test_a_rematch_that_was_refused_starts_as_soon_as_it_is_asked_for_again(
    ada, limit, journal_fails, refused
):
    limit(RETRY_SECONDS=3600)
    table = seat_together("high-die", ada, computers=1)
    play_out(ada)
    with journal_fails():
        refused("storage", "could not record", ada.rematch)
    ada.rematch()
    assert ada.view.table != table


def test_a_rematch_brings_the_undecided_along_after_a_wait(ada, bo, limit):
    limit(REMATCH_SECONDS=0.05)
    seat_together("high-die", ada, bo)
    play_out(ada, bo)
    ada.rematch()
    assert bo.wait(lambda view: view.started and not view.over).mine == [1]


def test_a_rematch_waits_for_one_whose_connection_drops_but_not_for_one_who_leaves(
    server, ada, bo, cy, connect, limit
):
    limit(REMATCH_SECONDS=3600)
    seat_together("high-die", ada, bo, cy, computers=1)
    play_out(ada, bo, cy)
    bo.leave()
    cy.close()
    ada.rematch()
    assert ada.view.over
    connect(server, "Cy", cy.token).rematch()
    assert ada.wait(lambda view: view.started and not view.over).seats == ["Ada", "Cy", "DY-73"]


def test_a_rematch_goes_without_one_who_stays_away(ada, bo, limit):
    limit(REMATCH_SECONDS=0.05)
    seat_together("high-die", ada, bo, computers=1)
    play_out(ada, bo)
    bo.close()
    ada.rematch()
    view = ada.wait(lambda view: view.started and not view.over)
    assert (view.seats, view.presence) == (["Ada", "DY-73"], ["here", "computer"])


def test_friends_drop_in_at_the_dice_table_and_its_history_survives_a_restart(
    server, ada, bo, connect, restart
):
    table = seat_together("dice", ada)
    ada.act("roll 2d6+3")
    bo.join(table)
    bo.act("roll d20 # \x1b[2Jfor\nluck")
    rolls = ada.wait(lambda view: len(view.events) == 2).events
    assert [roll["seat"] for roll in rolls] == [0, 1]
    assert bo.view.events == rolls
    late = connect(restart(server), "Cy")
    late.join(table)
    assert late.view.events == rolls
    late.act("roll d4")
    assert bo.wait(lambda view: len(view.events) == 3).events[-1]["seat"] == 2
    ada.close_table(table)
    assert bo.wait(lambda view: view.over).closed == "Ada closed the table."
    assert bo.record()["steps"][2]["action"] == "roll d20 # for luck"


def test_leaving_a_full_dice_table_makes_room_and_each_roll_keeps_its_name(
    server, ada, bo, connect, refused
):
    table = seat_together("dice", ada, bo)
    bo.act("roll d4")
    for name in "CDEFHI":
        ada.add_guest(name)
    late = connect(server, "Gus")
    refused("limit", "full", late.join, table)
    bo.leave()
    (listing,) = late.tables()
    assert listing["open"] and "Bo" not in listing["seats"]
    late.join(table)
    late.act("roll d6")
    assert [late.view.seats[roll["seat"]] for roll in late.view.events] == ["Bo", "Gus"]

    assert not bo.tables()[0]["open"]
    refused("limit", "full", bo.join, table)
    late.leave()
    bo.join(table)
    assert bo.view.mine == [1]
    ada.close_table(table)
    assert len(ada.view.seats) == 9 and ada.fairness().sound
    verify(ada.record())


def test_a_player_with_guests_rejoins_a_dice_table_only_if_all_of_them_fit(ada, bo, refused):
    table = seat_together("dice", ada, bo)
    for name in "CDEHI":
        bo.add_guest(name)
    bo.leave()
    assert bo.tables()[0]["open"]
    for name in "FG":
        ada.add_guest(name)
    assert not bo.tables()[0]["open"]
    refused("limit", "full: it seats 8", bo.join, table)


@pytest.mark.parametrize("name", ["Ada\U000e0100", "\u0410da", "Ada\u2060"])
def test_a_name_that_passes_for_anothers_is_numbered(server, ada, connect, name):
    assert connect(server, name).name.endswith(" (2)")
    ada.open("doubles")
    ada.add_guest(name)
    assert ada.view.seats[1].endswith(" (3)")


def test_finished_tables_leave_memory(ada, bo):
    def tables():
        gc.collect()
        return [each for each in gc.get_objects() if type(each) is Table]

    before = tables()
    for _ in range(3):
        seat_together("high-die", ada, bo)
        play_out(ada, bo)
    assert len([table for table in tables() if table not in before]) == 1
    ada.leave()
    bo.close()
    assert [table for table in tables() if table not in before] == []

"""A table waits for its opener and for those who read how to play, but never for long."""

import pytest

from dy73.requests import Reading
from dy73_server import limits
from tests.harness import begin, seat_together


def as_reader(player):
    player.needs_to_read = lambda view: True
    return player


def let_pass(pass_time, seconds):
    """A longer jump of the clock would be taken for the machine's sleep."""
    for _ in range(round(seconds)):
        pass_time(1)


@pytest.fixture
def timed(still, connect, limit):
    """Ada, Bo and Cy at a server whose time stands still, and a function that moves it."""
    limit(SILENCE_SECONDS=3600)
    server, pass_time = still
    players = [connect(server, name) for name in ("Ada", "Bo", "Cy")]
    return *players, lambda seconds: let_pass(pass_time, seconds)


def latest(player):
    player.players()  # its answer follows every notice that was sent before it
    return player.view


def test_a_game_does_not_wait_for_those_who_do_not_ask(ada, bo):
    seat_together("high-die", ada, bo)
    assert (ada.view.readers, ada.view.actions) == ([], ["roll"])


def test_the_first_turn_has_its_full_time_once_the_last_reader_is_ready(timed):
    ada, bo, cy, pass_time = timed
    seat_together("high-die", ada, as_reader(bo), as_reader(cy), turn_seconds=5)
    pass_time(8)
    bo.ready()
    assert (latest(ada).readers, ada.view.actions, ada.view.step) == ([2], [], 1)
    cy.ready()
    pass_time(4)
    assert (latest(ada).readers, ada.view.actions, ada.view.step) == ([], ["roll"], 1)
    pass_time(1)
    assert latest(ada).step == 2


@pytest.mark.parametrize(
    ("game", "options"),
    [("snake", {"mode": "arena"}), ("bingo", {"marking": "daub"}), ("cheese-mine", {})],
)
def test_nothing_runs_for_fifteen_seconds_and_then_the_game_goes_on_unasked(timed, game, options):
    ada, bo, cy, pass_time = timed
    seat_together(game, ada, as_reader(bo), as_reader(cy), computers=1, **options)
    pass_time(14)
    bo._connection.request(Reading(bo.view.table, True))  # asking again buys no time
    assert (latest(ada).readers, ada.view.step) == ([1, 2], 1)
    pass_time(1)
    assert latest(ada).readers == []
    pass_time(20)
    assert latest(ada).step > 1


def test_nobody_moves_during_the_wait(ada, bo, refused):
    seat_together("bingo", ada, as_reader(bo))
    ada._connection._patience = 0.2  # for which it would send the move again
    refused("too-fast", "read how to play", ada.act, "draw")


def test_only_a_seated_player_can_ask_and_only_as_the_game_starts(ada, bo, cy, refused):
    table = ada.open("high-die")
    bo.join(table)
    cy.watch(table)
    refused("illegal", "only as a game starts", bo._connection.request, Reading(table, True))
    ada.start()
    refused("illegal", "only as a game starts", bo._connection.request, Reading(table, True))
    refused("forbidden", "only watching", cy._connection.request, Reading(table, True))
    refused("stale", "not at that table", bo._connection.request, Reading(table + 1, False))


@pytest.mark.parametrize("going", ["leave", "close"])
def test_a_reader_who_goes_is_not_waited_for(timed, going):
    ada, bo, _, _ = timed
    seat_together("high-die", ada, as_reader(bo))
    getattr(bo, going)()
    assert ada.wait(lambda view: view.actions).readers == []


def test_a_restart_ends_the_wait(server, restart, ada, bo):
    seat_together("high-die", ada, as_reader(bo))
    assert ada.view.readers == [1]
    restart(server)
    assert ada.wait(lambda view: view.actions).readers == []


def test_the_party_waits_for_a_reader_too(ada, bo):
    for member in (ada, as_reader(bo)):
        member.join_party()
    view = begin([ada, bo], "cheese-mine")
    assert [view.seats[seat] for seat in view.readers] == ["Bo"]
    bo.ready()
    ada.wait(lambda view: view.actions)


def test_anyone_seated_may_start_once_the_opener_has_kept_them_waiting(timed, refused):
    ada, bo, cy, pass_time = timed
    table = ada.open("high-die")
    pass_time(10)  # alone, she keeps nobody waiting
    bo.join(table)
    cy.watch(table)
    pass_time(limits.OPENER_SECONDS - 1)
    refused("forbidden", "Only Ada", bo.start)
    pass_time(1)
    assert bo.wait(lambda view: view.may_start).deadline is None
    refused("forbidden", "only watching", cy.start)
    bo.add_computer()
    bo.start()
    assert bo.view.started


def test_the_opener_is_given_time_again_after_being_left_alone(timed):
    ada, bo, cy, pass_time = timed
    table = ada.open("high-die")
    bo.join(table)
    pass_time(limits.OPENER_SECONDS)
    bo.leave()
    cy.join(table)
    assert cy.view.deadline and not cy.view.may_start

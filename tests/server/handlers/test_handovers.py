"""A seat goes to its owner's other device only when someone agrees, and everyone is told."""

import pytest

from tests.harness import eventually, play_out, seat_together


@pytest.fixture
def moved(server, ada, bo, connect):
    """Bo, on another device, watching his game of Liar's Dice. Also the state that he last saw."""
    table = seat_together("liars-dice", ada, bo, turn_seconds=0)
    state = bo.view.state
    bo.close()
    again = connect(server, "Bo")
    assert [each["open"] for each in again.tables()] == [True]
    again.join(table)
    assert again.view.mine == [] and again.view.state != state
    return again, state


def told(player):
    player.players()
    return [line.text for line in player.chat if line.name == "DY-73"]


def test_a_seated_player_agrees_when_no_host_is_connected(moved, ada, cy, refused):
    bo, state = moved
    cy.watch(bo.view.table)
    request = {"table": bo.view.table, "game": "liars-dice", "name": "Bo", "deciders": ["Ada"]}
    assert eventually(lambda: ada.seat_requests) == bo.seat_requests == [request]
    for outsider in (bo, cy):
        refused("forbidden", "for the host to agree", outsider.give_seat, "Bo")
    assert cy.seat_requests == []

    ada.give_seat("bo")
    assert bo.wait(lambda view: view.mine == [1]).state == state
    for player in (ada, bo, cy):
        assert told(player) == ["Bo has taken their seat on another device. Ada agreed."]
        assert player.seat_requests == []
    refused("missing", "Nobody called 'Bo' is waiting", ada.give_seat, "Bo")
    assert play_out(ada, bo).outcomes in (["won", "lost"], ["lost", "won"])
    assert bo.fairness().sound and ada.fairness().sound


def test_only_the_host_decides_while_one_is_connected(moved, ada, host, refused):
    bo, _ = moved
    assert eventually(lambda: host.seat_requests)[0]["deciders"] == ["Hal"]
    refused("forbidden", "for the host to agree", ada.give_seat, "Bo")
    assert ada.seat_requests == []
    host.give_seat("Bo")
    bo.wait(lambda view: view.mine == [1])


def test_a_refusal_is_told_and_shows_no_secret_and_joining_asks_again(moved, ada):
    bo, state = moved
    ada.give_seat("Bo", agreed=False)
    assert told(bo) == ["Ada did not give Bo's seat to the other device."]
    assert (bo.view.mine, bo.seat_requests) == ([], []) and bo.view.state != state
    bo.join(bo.view.table)
    assert eventually(lambda: ada.seat_requests)


def test_a_request_ends_when_its_asker_leaves(moved, ada):
    eventually(lambda: ada.seat_requests)
    moved[0].leave()
    eventually(lambda: not ada.seat_requests)


def test_a_request_and_a_seat_that_was_given_both_outlast_a_restart(server, moved, ada, restart):
    bo, state = moved
    server = restart(server)
    ada.players(), bo.players()
    eventually(lambda: ada.connected and ada.seat_requests)
    ada.give_seat("Bo")
    restart(server)
    bo.players()
    assert (bo.view.mine, bo.view.state) == ([1], state)


def test_the_first_device_gets_the_seat_back_unasked_and_the_other_stops_seeing_it(
    server, moved, ada, bo, connect
):
    other, state = moved
    ada.give_seat("Bo")
    first = connect(server, "Bo", bo.token)
    assert first.wait(lambda view: view.mine == [1]).state == state
    assert other.wait(lambda view: not view.mine and view.state != state).seats == ["Ada", "Bo"]
    assert other.name == "Bo (2)"
    assert told(ada)[-1] == "Bo has their seat back on their earlier device."


@pytest.mark.parametrize("game", ["doubles", "dice"])
def test_a_seat_that_can_hold_no_secret_yet_needs_nobodys_word(server, ada, bo, connect, game):
    table = ada.open(game)
    bo.join(table)
    if game == "dice":
        ada.start()
    bo.close()
    again = connect(server, "Bo")
    again.join(table)
    assert again.wait(lambda view: view.mine == [1]).seats == ["Ada", "Bo"]


def test_the_game_masters_seat_is_asked_for(server, ada, bo, connect):
    table = seat_together("dice", ada, bo)
    bo.act("gmroll d20 # the butler")
    ada.close()
    again = connect(server, "Ada")
    again.join(table)
    assert [event["kind"] for event in again.view.events] == ["hidden-roll"]
    bo.give_seat("Ada")
    assert again.wait(lambda view: view.mine).opener == "Ada"


def test_the_host_needs_nobodys_word_for_their_own_seat(server, host, ada, connect):
    table = seat_together("best-of-five", host, ada)
    host.close()
    again = connect(server, "Hal", host_key=server.host_key)
    again.join(table)
    again.wait(lambda view: view.mine == [0])
    assert told(ada) == ["Hal has taken their seat on another device."]


def test_a_device_that_has_lost_a_seat_to_the_first_has_no_right_to_its_secrets(
    server, ada, bo, connect
):
    table = seat_together("dice", ada, bo)
    bo.close()
    other = connect(server, "Bo")
    other.join(table)
    other.act("gmroll d6 # my own")
    bo = connect(server, "Bo", bo.token)
    bo.act("gmroll d20 # the butler")
    bo.close()
    other.leave()
    other.close()
    again = connect(server, "Bo", other.token, claim="yes")
    again.join(table)
    assert (again.view.mine, again.seat_requests[0]["deciders"]) == ([], ["Ada"])
    ada.close_table(table)
    assert "butler" not in repr((again.view.events, again.replay(table)[-1].events))


def test_nor_does_it_accuse_the_server_for_holding_back_words_that_it_once_saw(
    server, ada, bo, connect
):
    table = seat_together("dice", ada, bo)
    bo.close()
    other = connect(server, "Bo")
    other.join(table)
    other.act("gmroll d6 # my own")
    connect(server, "Bo", bo.token)
    ada.act("gmroll d4")
    ada.close_table(table)
    other.wait(lambda view: view.over)
    assert other.fairness().sound


def test_a_seat_that_is_taken_back_under_a_new_name_has_that_name(server, ada, bo, connect):
    table = seat_together("liars-dice", ada, bo, turn_seconds=0)
    bo.leave()
    bo.close()
    robert = connect(server, "Robert", bo.token)
    robert.join(table)
    assert play_out(ada, robert).seats == ["Ada", "Robert"]
    assert ada.fairness().sound


def test_a_seated_device_keeps_its_name_so_that_no_two_seats_share_one(server, ada, bo, connect):
    table, second = ada.open("doubles"), connect(server, "Bo")
    second.join_party()
    for each in (bo, second):
        each.join(table)
        each.close()
    second = connect(server, "Bo", second.token, claim="yes")
    assert (second.name, second.view.seats) == ("Bo (2)", ["Ada", "Bo", "Bo (2)"])

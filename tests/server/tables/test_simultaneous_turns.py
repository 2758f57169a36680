"""A turn that everyone takes at once: its one timer, and whom it waits for."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dy73.games.cheese_mine import CHOICE_SECONDS, SHOWING_SECONDS
from dy73.games.earthling import VOTING_SECONDS, WRITING_SECONDS
from dy73.games.rng import Rng
from dy73_server import limits
from dy73_server.games.catalogue import GAMES
from dy73_server.games.server_game import Opponent
from proxy import Proxy
from tests.harness import eventually, play_out, seat_together


def seconds_left(view):
    """Rounded up, as a little real time has passed since the server said."""
    return pytest.approx(view.deadline - time.monotonic() + 0.25, abs=0.25)


def kinds(view):
    return [event["kind"] for event in view.events]


@pytest.fixture
def three(still, connect, limit):
    limit(SILENCE_SECONDS=3600, ASLEEP_SECONDS=3600)
    return [connect(still[0], name) for name in ("Ada", "Bo", "Cy")]


def test_the_turn_ends_with_the_last_choice_whatever_the_order(three):
    ada, bo, cy = three
    seat_together("cheese-mine", *three, computers=1)
    first = ada.view
    cy.act("climb", seen=first)
    ada.act("dig", seen=first)
    assert (ada.view.state["chosen"], kinds(ada.view)) == ([0, 2], ["haul"])
    assert ada.view.state["choices"] == ["dig", None, None, None]
    bo.act("climb", seen=first)
    assert {1, 2} <= set(bo.view.events[1]["seats"]) and bo.view.state["chosen"] == []


def test_there_is_one_timer_and_a_choice_that_misses_it_is_not_kept_for_the_next_turn(
    still, three, refused
):
    (ada, bo, cy), pass_time = three, still[1]
    seat_together("cheese-mine", *three)
    first = cy.view
    assert seconds_left(first) == CHOICE_SECONDS
    pass_time(6)
    ada.act("climb")
    bo.act("climb")
    assert seconds_left(bo.view) == CHOICE_SECONDS - 6
    pass_time(4.1)
    after = cy.wait(lambda view: view.state["dive"] == 2)
    assert (after.events[1]["late"], after.presence) == ([2], ["here"] * 3)
    assert (
        seconds_left(after) == CHOICE_SECONDS + SHOWING_SECONDS["climbed"] + SHOWING_SECONDS["haul"]
    )
    refused("stale", "moved on", cy.act, "dig", seen=first)


def test_each_half_of_a_round_has_its_own_time_for_each_person_at_a_device(three):
    ada, bo, _ = three
    table = ada.open("earthling")
    ada.add_guest("Di")
    bo.join(table)
    ada.start()
    assert seconds_left(ada.view) == 2 * WRITING_SECONDS
    for player in (bo, ada, ada):
        player.act("pass")
    assert seconds_left(ada.view) == 2 * VOTING_SECONDS


def test_a_timer_that_was_asked_for_is_exact_and_one_device_alone_has_none(three):
    ada, bo, cy = three
    seat_together("cheese-mine", ada, bo, turn_seconds=3)
    ada.act("climb")
    bo.act("climb")
    assert seconds_left(bo.view) == 3
    seat_together("cheese-mine", cy, computers=1)
    assert cy.view.deadline is None


@pytest.mark.parametrize("game", ["cheese-mine", "earthling"])
def test_nobody_waits_for_one_who_has_gone_and_they_come_last(three, game):
    ada, bo, cy = three
    seat_together(game, *three, turn_seconds=0)
    cy.close()
    end = play_out(ada, bo)
    assert (end.closed, end.outcomes[2], end.placings[2]) == (None, "left", 3)


def test_a_dropped_connection_is_waited_for_only_for_a_moment(still, three, connect, closing):
    (server, pass_time), ada = still, three[0]
    proxy = closing(Proxy(server.invite))
    seat_together("earthling", ada, di := connect(proxy, "Di"))
    pass_time(limits.GRACE_SECONDS)
    di.players()
    proxy.close()
    eventually(lambda: ada.say("Hello?") or ada.view.presence[1] == "away")
    ada.act("answer soup")
    assert ada.view.state["answers"] == []
    pass_time(limits.RETURN_SECONDS)
    assert "soup" in ada.wait(lambda view: view.actions).state["answers"]


def test_after_a_restart_the_first_one_back_does_not_end_the_turn(
    server, ada, bo, connect, restart
):
    seat_together("earthling", ada, bo)
    ada.act("answer soup")
    server = restart(server, lambda: (ada.close(), bo.close()))
    ada = connect(server, "Ada", ada.token)
    assert (ada.view.state["choices"], ada.view.state["answers"]) == (["answer soup", None], [])
    bo = connect(server, "Bo", bo.token)
    bo.act("answer mud")
    assert {"soup", "mud"} < set(bo.view.state["answers"])


def test_the_timer_allows_for_every_turn_that_dy73_played_with_nobody_else(three, monkeypatch):
    ada, bo, _ = three
    faces = iter([1, 1, 1, 2, 1, 3, 1, 1, 6, 6])
    monkeypatch.setattr(Rng, "roll", lambda _, sides: next(faces) if sides == 6 else 1)
    digs = GAMES["cheese-mine"]._replace(opponent=Opponent(lambda game, seat: "dig"))
    monkeypatch.setitem(GAMES, "cheese-mine", digs)
    seat_together("cheese-mine", ada, bo, computers=1)
    ada.act("climb")
    bo.act("climb")
    view = bo.wait(lambda view: view.state["dive"] == 2)
    assert kinds(view).count("climbed") == 3
    assert seconds_left(view) == CHOICE_SECONDS + sum(map(SHOWING_SECONDS.get, kinds(view)[1:]))


def test_dy73_takes_no_seat_in_a_game_for_people_only(ada, refused):
    ada.open("earthling")
    refused("illegal", "takes no seat in Ask an Earthling", ada.add_computer)
    refused("illegal", "needs 2 players. Add a guest, or wait", ada.start)


@pytest.mark.parametrize("game", ["cheese-mine", "earthling"])
def test_bots_that_send_their_first_action_get_through_the_partys_game(server, connect, game):
    def bot(player):
        player.vote(game)
        player.wait(lambda view: view.started)
        while not (view := player.wait(lambda v: v.actions or v.over)).over:
            player.act(view.actions[0])
        return view.closed, player.fairness().sound, player.party()["played"]

    bots = [connect(server, f"Bot {number}") for number in range(4)]
    for each in bots:
        each.join_party()
    with ThreadPoolExecutor(len(bots)) as pool:
        assert list(pool.map(bot, bots)) == [(None, True, 1)] * len(bots)


def test_one_who_quit_and_came_back_is_waited_for_after_a_restart(
    server, ada, bo, connect, restart
):
    seat_together("earthling", ada, bo)
    bo.close()
    ada.wait(lambda view: view.presence[1] == "away")
    ada.act("pass")
    ada.act("vote 0")
    bo = connect(server, "Bo", bo.token)
    server = restart(server, lambda: (ada.close(), bo.close()))
    ada = connect(server, "Ada", ada.token)
    ada.act("answer soup")
    assert ada.view.state["answers"] == []

"""Going from table to table, and what happens at a table that this client cannot show."""

import time
from dataclasses import replace

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.screens.party.party_room import PartyRoom, run_party
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.play import follow
from dy73_client.ui.screens.replays import browse_replays
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.waiting_room import WaitingRoom
from tests.client.ui.gallery import drawn, session_with
from tests.harness import play_out, seat_together

LACKS_DOUBLES = "Your DY-73 does not have the game 'doubles'. Please upgrade DY-73."


@pytest.fixture
def session(server, closing):
    session = session_with(server, "Ada")
    closing(session.player)
    return session


def with_facts(view, **facts):
    return replace(view, _facts=view._facts | facts)


def press_keys(session, *keys):
    """Answer each screen with the next key. Return the list that gathers the screens' text."""
    texts, keys = [], list(keys)

    def show(screen):
        screen.update(time.perf_counter())
        texts.append(drawn(screen).text())
        screen.press(keys.pop(0))
        return screen.result

    session.app.show = show
    return texts


def waiting_room(session, view):
    return drawn(WaitingRoom(Room(session), GAMES[view.game], view)).text()


def test_the_waiting_room_offers_the_start_to_whomever_the_server_names(session):
    session.player.open("high-die")
    view = session.player.view
    assert "▸ Start the game" in waiting_room(session, view)
    assert "▸ Start the game" in waiting_room(session, with_facts(view, stage="starting"))
    assert "▸ Wait for the start" in waiting_room(session, with_facts(view, leaders=[]))


@pytest.mark.parametrize(
    ("facts", "lacking"),
    [
        ({"game": "chess"}, "the game 'chess'"),
        ({"rules": 99}, "version 99"),
        ({"options": {"wager": 5}}, "wager=5"),
    ],
)
def test_a_table_that_needs_a_newer_client_says_what_is_lacking(session, facts, lacking):
    session.player.open("high-die")
    session.views.clear()
    session.views.append(with_facts(session.player.view, **facts))
    texts = press_keys(session, "enter")
    follow(Room(session))
    assert lacking in texts[0] and "upgrade" in texts[0]
    assert session.player.view is None  # the answer was "Leave the table"


def test_a_replay_of_an_unknown_game_says_to_upgrade(session, monkeypatch):
    seat_together("doubles", session.player, computers=1)
    play_out(session.player)
    monkeypatch.delitem(GAMES, "doubles")
    notices = []
    session.app.notify = notices.append
    press_keys(session, "enter", "esc")
    browse_replays(session)
    assert notices == [LACKS_DOUBLES]


def test_the_party_says_once_to_upgrade_when_an_unknown_game_leads_the_vote(
    server, session, connect, monkeypatch
):
    monkeypatch.delitem(GAMES, "doubles")
    ada, bo = session.player, connect(server, "Bo")
    for member in (ada, bo):
        member.join_party()
    screen = PartyScreen(session, ada.party(), PartyRoom(session).votes, has_menu=False)
    bo.vote("doubles")
    ada.party()
    for _ in range(2):
        screen.update(time.perf_counter())
    assert drawn(screen, (120, 40)).text().count(LACKS_DOUBLES) == 1


def test_a_member_who_lacks_the_partys_game_is_told_and_can_wait_for_the_next(
    server, session, connect, monkeypatch
):
    monkeypatch.delitem(GAMES, "doubles")
    bo = connect(server, "Bo")
    bo.join_party()
    bo.vote("doubles")
    bo.wait(lambda view: view.started)
    session.player.join_party()
    texts = press_keys(session, "enter", "esc")
    assert run_party(session, has_menu=True) is None
    assert "'doubles'" in texts[0] and "upgrade" in texts[0]
    assert "doubles is under way" in texts[1]

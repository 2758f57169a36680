import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dy73.notices import Goodbye, Welcome
from dy73_server.handlers import host_controls
from tests.harness import eventually, play_out, seat_together


def test_only_the_host_has_the_controls(server, ada, bo, connect, refused):
    table = seat_together("doubles", ada, bo)
    refused("forbidden", "Only the host", ada.replace_invite)
    refused("forbidden", "Only the host", ada.remove_player, "Bo")
    refused("forbidden", "Only the host", ada.close_table, table)
    for key in ("", "guess", "ключ"):
        refused("forbidden", "host key", connect, server, "Cy", host_key=key)


def test_a_new_invite_keeps_those_here_and_shuts_out_the_old(server, host, ada, connect, restart):
    old = server.invite
    seat_together("best-of-five", ada, host)
    new = host.replace_invite()
    assert old != new == server.invite
    eventually(lambda: ada.invite == new)
    with pytest.raises(ConnectionError):
        connect(old, "Cy", patience=0.5)
    assert play_out(ada, host).closed is None
    assert restart(server).invite == new
    assert connect(new, "Cy").name == "Cy"


def test_a_removed_player_stays_out_until_the_host_replaces_the_invite_again(
    server, host, ada, bo, connect, refused, restart
):
    seat_together("best-of-five", ada, bo)
    host.remove_player("ada")
    with pytest.raises(ConnectionError, match="removed"):
        ada.wait(lambda view: False)
    assert play_out(bo).presence == ["left", "here"]
    refused("missing", "Nobody called", host.remove_player, "Ada")
    refused("illegal", "host cannot", host.remove_player, "Hal")
    server = restart(server)
    refused("forbidden", "removed", connect, server, "Eve", ada.token)
    assert connect(host.replace_invite(), "Ada", ada.token).view is None


def test_the_host_closes_any_table_and_nobody_wins(host, ada, bo, cy):
    host.close_table(seat_together("doubles", ada, bo))
    end = bo.wait(lambda view: view.over)
    assert (end.closed, end.winners, end.actions) == ("Hal closed the table.", [], [])
    host.close_table(cy.open("bingo"))
    eventually(lambda: cy.view is None)
    assert host.tables() == host.leaderboard() == []


def test_someone_who_is_away_can_be_removed(server, host, ada, bo, connect, refused):
    seat_together("best-of-five", ada, bo)
    ada.close()
    assert (host.lobby()["away"], "away" in bo.lobby()) == (["Ada"], False)
    host.remove_player("ada")
    assert play_out(bo).presence == ["left", "here"]
    refused("forbidden", "removed", connect, server, "Ada", ada.token)


def test_removing_someone_who_is_here_replaces_the_invite_and_interrupts_nobody(
    server, host, ada, cy, connect, wire
):
    presences = []
    bo = connect(server, "Bo", on_news=lambda view: view and presences.append(view.presence))
    seat_together("best-of-five", bo, cy)
    old, eve = server.invite, wire(server, reconnect_ivl=10**9)  # which keeps its last frames
    eve.hello("Eve")
    host.remove_player("Eve")
    assert old != host.invite == server.invite
    for _ in range(200):
        assert bo.connected
        bo.players()
    assert eve.expect(Goodbye).final and host.invite[-14:].encode() not in eve.heard
    with pytest.raises(ConnectionError, match="not to this invite's code"):
        connect(old, "Eve", patience=1)
    assert play_out(bo, cy).closed is None
    assert {each for presence in presences for each in presence} == {"here"}
    assert eventually(lambda: ada.invite == host.invite)


def test_nobody_new_gets_in_while_the_new_invite_is_being_made(
    server, host, ada, wire, monkeypatch
):
    asked, may_finish = threading.Event(), threading.Event()

    def slow_nonce():
        asked.set()
        may_finish.wait(15)
        return b"n" * 16

    monkeypatch.setattr(host_controls, "new_nonce", slow_nonce)
    with ThreadPoolExecutor(1) as pool:
        removing = pool.submit(host.remove_player, "Ada")
        assert asked.wait(15)
        eve = wire(server)
        eve.send("hello", 0, 1, "a new token", "Ada", None, 0)
        assert eve.expect(Goodbye, Welcome) == Goodbye("The invite is being replaced.", False)
        may_finish.set()
        removing.result()


def test_removing_someone_who_is_away_leaves_the_invite_for_the_host_to_replace(server, host, ada):
    ada.open("dice")
    ada.close()
    invite = server.invite
    host.remove_player("Ada")
    assert host.invite == server.invite == invite


def test_every_name_in_the_hosts_list_is_different_and_removes_that_person(server, host, connect):
    for _ in range(3):  # one person, on three devices
        with connect(server, "Ada") as ada:
            ada.open("dice")
    with connect(server, "Bo") as first:
        first.join_party()
        second = connect(server, "Bo")
        second.join_party()
    lobby = host.lobby()
    assert (lobby["away"], lobby["players"][1]["name"]) == (["Bo", "Ada"], "Bo (2)")
    host.remove_player("Bo")
    host.remove_player("Ada")
    assert (host.lobby()["away"], host.tables()) == ([], [])
    assert [member["name"] for member in second.party()["members"]] == ["Bo (2)"]


def test_removing_someone_who_took_a_name_spares_the_device_that_had_it(server, host, ada, connect):
    ada.open("dice")
    ada.close()
    connect(server, "Ada")
    assert host.lobby()["away"] == []
    host.remove_player("Ada")
    assert connect(host.invite, "Ada", ada.token).view.mine == [0]

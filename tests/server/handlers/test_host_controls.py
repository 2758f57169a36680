import pytest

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


def test_a_removed_player_stays_out_until_the_invite_is_replaced(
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


def test_namesakes_who_are_away_are_removed_one_at_a_time(server, host, connect):
    for _ in range(3):
        with connect(server, "Ada") as ada:
            ada.open("dice")
    assert host.lobby()["away"] == ["Ada", "Ada at table 2", "Ada at table 3"]
    host.remove_player("Ada at table 2")
    assert [table["table"] for table in host.tables()] == [1, 3]

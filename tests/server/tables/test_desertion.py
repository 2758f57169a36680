"""Tables that nobody comes back to never keep friends from playing."""

from dy73_server import Server
from tests.harness import eventually, play_out, seat_together


def test_deserted_tables_make_way_and_a_real_game_is_the_last_to_go(server, ada, connect, limit):
    limit(TABLES=3)
    real = seat_together("cheese-galaxy", ada, computers=1)
    ada.act(ada.view.actions[0])
    ada.close()
    for number in range(10):
        with connect(server, "Bot") as bot:
            seat_together("dice", bot) if number % 2 else bot.open("dice")
    bo = connect(server, "Bo")
    seat_together("high-die", bo, computers=1)
    assert len(bo.tables()) == 3
    assert play_out(bo).closed is None
    back = connect(server, "Ada", ada.token).view
    assert (back.table, back.over) == (real, False)


def test_the_host_can_open_a_table_though_every_other_is_in_use(ada, bo, host, limit, refused):
    limit(TABLES=1)
    ada.open("dice")
    refused("limit", "limit of 1 tables", bo.open, "dice")
    seat_together("high-die", host, computers=1)
    play_out(host)
    host.rematch()
    assert host.wait(lambda view: view.started and not view.over)


def test_deserted_tables_are_cleared_away_in_time(tmp_path, connect, limit):
    limit(SWEEP_SECONDS=0.02, DESERTED_WAITING_SECONDS=0.05)
    with Server(tmp_path / "data") as server:
        ada, bo, cy = (connect(server, name) for name in ("Ada", "Bo", "Cy"))
        kept = cy.open("dice")
        playing = seat_together("doubles", ada, computers=1)
        bo.open("doubles")
        ada.close()
        bo.close()
        eventually(lambda: [table["table"] for table in cy.tables()] == [kept, playing])
        limit(DESERTED_PLAYING_SECONDS=0.05)
        eventually(lambda: [table["table"] for table in cy.tables()] == [kept])
        assert connect(server, "Ada", ada.token).view.closed == "Nobody came back to the table."
        assert connect(server, "Bo", bo.token).view is None

"""Making a table's seed, and keeping secrets."""

import logging
from concurrent.futures import ThreadPoolExecutor

from dy73.notices import AskCommit, AskReveal, Changed, Done
from dy73.seal import commitment_to, new_secret
from dy73_server import Server
from tests.harness import play_out, seat_together


def seated(server, wire, ada):
    """A hand-driven opener, with Ada in the second seat, who has just asked to start."""
    client = wire(server)
    client.hello("Bo")
    client.ask("open", "high-die", {})
    ada.join(1)
    client.send("start", 0)
    return client, client.expect(AskCommit).server_commitment


def test_the_seed_mixes_a_secret_from_everyone(ada, bo, limit):
    limit(SEALING_SECONDS=60)
    seat_together("high-die", ada, bo)
    assert [pledge["secret"] for pledge in ada.view._facts["pledges"]] == [None] * 3
    play_out(ada, bo)
    assert ada.fairness() == bo.fairness()
    assert ada.fairness().sound
    assert "all 3 secrets" in ada.fairness().text


def test_a_silent_client_is_left_out(server, wire, ada, limit):
    limit(SEALING_SECONDS=0.5)
    seated(server, wire, ada)
    view = ada.wait(lambda view: view.started)
    assert "Bo" not in [pledge["by"] for pledge in view._facts["pledges"]]


def test_an_absent_client_is_not_waited_for(ada, bo, limit):
    limit(SEALING_SECONDS=3600)
    bo.join(ada.open("high-die"))
    bo.close()
    ada.start()
    assert [pledge["by"] for pledge in ada.view._facts["pledges"]] == ["the server", "Ada"]


def test_nobody_reveals_before_all_have_committed_or_can_change_their_secret(
    server, wire, ada, limit
):
    limit(SEALING_SECONDS=60)
    client, commitment = seated(server, wire, ada)
    secret = new_secret()
    assert client.ask("reveal", secret).code == "stale"
    assert client.ask("commit", "another game", commitment_to(secret)).code == "stale"
    assert client.ask("commit", commitment, "not hex").code == "malformed"
    assert isinstance(client.ask("commit", commitment, commitment_to(secret)), Done)
    assert [pledge["secret"] for pledge in client.expect(AskReveal).pledges] == [None] * 3
    assert client.ask("commit", commitment, commitment_to(new_secret())).code == "stale"
    assert client.ask("reveal", new_secret()).code == "malformed"
    assert not ada.view.started
    client.ask("reveal", secret)
    assert len(ada.wait(lambda view: view.started)._facts["pledges"]) == 3


def test_a_restart_while_secrets_come_in_keeps_the_commitments(
    server, wire, connect, restart, limit
):
    limit(SEALING_SECONDS=60)
    ada, slow, secret = connect(server, "Ada", patience=30), wire(server), new_secret()
    slow.hello("Bo")
    slow.ask("join", ada.open("high-die"))
    with ThreadPoolExecutor(1) as pool:
        starting = pool.submit(ada.start)
        slow.ask("commit", slow.expect(AskCommit).server_commitment, commitment_to(secret))
        pledges = slow.expect(AskReveal).pledges
        slow = wire(restart(server))
        assert slow.hello("Bo").facts["stage"] == "starting"
        assert slow.expect(AskReveal).pledges == pledges
        slow.ask("reveal", secret)
        starting.result()
    assert ada.view._facts["pledges"] == pledges
    slow.ask("leave")
    play_out(ada)
    assert ada.fairness() == (True, "Dice checked: all 3 secrets match, yours among them.")


def test_closing_a_table_as_it_is_sealed_answers_the_starter(server, wire, host, limit):
    limit(SEALING_SECONDS=60)
    client = wire(server)
    client.hello("Bo")
    client.ask("open", "dice", {})
    client.send("start", 2)
    client.expect(AskCommit)
    host.close_table(1)
    assert client.answer() == (2, "illegal", "The table was closed.")


def test_no_secret_reaches_another_player_the_log_or_the_journal(
    server, ada, host, wire, caplog, tmp_path, limit
):
    limit(SEALING_SECONDS=60)
    caplog.set_level(logging.DEBUG)
    table = ada.open("high-die")
    spy = wire(server)
    spy.hello("Spy")
    spy.ask("watch", table)
    host.join(table)
    ada.start()
    ada.act("roll")
    for question in (["lobby"], ["finished", None], ["replay", table, False], ["leaderboard"]):
        spy.ask(*question)
    spy.ask("leave")
    spy.ask("watch", table)
    while_running = spy.heard + caplog.text.encode()
    seed = [pledge["secret"] for pledge in play_out(ada, host)._facts["pledges"]]
    while spy.expect(Changed).facts["stage"] != "over":
        pass
    for secret in seed:
        assert secret.encode() not in while_running
        assert secret.encode() in spy.heard
    journal = b"".join(path.read_bytes() for path in (tmp_path / "data").glob("journal*3"))
    journal += (tmp_path / "data" / "journal.sqlite3-wal").read_bytes()
    for secret in (ada.token, ada._login, host.token, server.host_key):
        assert secret.encode() not in spy.heard + caplog.text.encode() + journal


def test_a_seed_makes_the_dice_repeatable_and_players_are_told(tmp_path, connect):
    def events(folder, seed):
        with Server(tmp_path / folder, seed) as server, connect(server, "Ada") as ada:
            seat_together("best-of-five", ada, computers=1)
            assert ada.view._facts["repeatable"] == (seed is not None)
            return play_out(ada).events

    assert events("a", 0) == events("b", 0) != events("c", None)

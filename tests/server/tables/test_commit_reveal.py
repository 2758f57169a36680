"""Making a table's seed, and keeping secrets."""

import logging
from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest

from dy73.commit_reveal import commitment_to, new_secret
from dy73.games.verify import verify
from dy73.notices import AskCommit, AskReveal, Changed, Done, Refusal
from dy73.requests import Start
from dy73_server import Server
from dy73_server.handlers.dispatch import Dispatch
from dy73_server.store.transaction import JournalError, Transaction
from dy73_server.tables.commit_reveal import CommitReveal
from dy73_server.tables.table import Table
from tests.harness import login_of, play_out, seat_together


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
    assert [pledge["secret"] for pledge in ada.view.pledges] == [None] * 3
    play_out(ada, bo)
    assert ada.fairness() == bo.fairness()
    assert ada.fairness().sound
    assert "all 3 secrets" in ada.fairness().text


def test_a_silent_client_is_left_out(server, wire, ada, limit):
    limit(SEALING_SECONDS=0.5)
    seated(server, wire, ada)
    view = ada.wait(lambda view: view.started)
    assert "Bo" not in [pledge["by"] for pledge in view.pledges]


def test_an_absent_client_is_not_waited_for(ada, bo, limit):
    limit(SEALING_SECONDS=3600)
    bo.join(ada.open("high-die"))
    bo.close()
    ada.start()
    assert [pledge["by"] for pledge in ada.view.pledges] == ["the server", "Ada"]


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
    assert len(ada.wait(lambda view: view.started).pledges) == 3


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
    assert ada.view.pledges == pledges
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
    assert client.answer() == Refusal(2, "illegal", "The table was closed.")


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
    seed = [pledge["secret"] for pledge in play_out(ada, host).pledges]
    while spy.expect(Changed).facts["stage"] != "over":
        pass
    for secret in seed:
        assert secret.encode() not in while_running
        assert secret.encode() in spy.heard
    journal = b"".join(path.read_bytes() for path in (tmp_path / "data").glob("journal*3"))
    journal += (tmp_path / "data" / "journal.sqlite3-wal").read_bytes()
    for secret in (ada.token, login_of(ada), host.token, server.host_key):
        assert secret.encode() not in spy.heard + caplog.text.encode() + journal


def test_a_seed_makes_the_dice_repeatable_and_players_are_told(tmp_path, connect):
    def events(folder, seed):
        with Server(tmp_path / folder, seed) as server, connect(server, "Ada") as ada:
            seat_together("best-of-five", ada, computers=1)
            assert ada.view.repeatable == (seed is not None)
            return play_out(ada).events

    assert events("a", 0) == events("b", 0) != events("c", None)


@pytest.fixture
def failing_once(monkeypatch):
    """Makes the journal fail in the batch that next calls this method."""

    def arrange(kind, name):
        method, commit, doomed = getattr(kind, name), Transaction.commit, []

        def doom(*arguments):
            monkeypatch.setattr(kind, name, method)
            doomed.append(JournalError("no room"))
            return method(*arguments)

        def commit_unless_doomed(transaction):
            if doomed:
                raise doomed.pop()
            commit(transaction)

        monkeypatch.setattr(kind, name, doom)
        monkeypatch.setattr(Transaction, "commit", commit_unless_doomed)

    return arrange


MOMENTS = [(CommitReveal, "next_question"), (Table, "begin")]


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_start_that_the_journal_failed_is_sound_when_tried_again(
    ada, bo, failing_once, refused, limit, moment
):
    limit(SEALING_SECONDS=60, RETRY_SECONDS=0)
    bo.join(ada.open("high-die"))
    failing_once(*moment)
    refused("storage", "no room", ada.start)
    assert ada.tables()[0]["stage"] == "starting"
    ada.start()
    play_out(ada, bo)
    for player in (ada, bo):
        assert player.fairness() == (True, "Dice checked: all 3 secrets match, yours among them.")
        verify(player.record())


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_rematch_that_the_journal_failed_goes_on_by_itself(ada, bo, failing_once, limit, moment):
    limit(SEALING_SECONDS=60, RETRY_SECONDS=0.01)
    first = seat_together("high-die", ada, bo)
    play_out(ada, bo)
    failing_once(*moment)
    ada.rematch()
    bo.rematch()
    for player in (ada, bo):
        player.wait(lambda view: view.table != first and view.started)
    play_out(ada, bo)
    assert ada.fairness().sound and bo.fairness().sound


def test_a_rematch_starts_after_a_restart_at_any_point(server, ada, wire, restart, limit):
    limit(SEALING_SECONDS=0, REMATCH_SECONDS=3600)
    slow, secret = wire(server), new_secret()
    slow.hello("Bo")
    slow.ask("join", ada.open("high-die"))
    ada.start()
    ada.act("roll")
    slow.ask("act", 1, 2, "roll", None)
    limit(SEALING_SECONDS=60)
    slow.ask("rematch")
    server = restart(server)  # with one of the two having asked
    slow = wire(server)
    assert slow.hello("Bo").facts["rematch"] == ["Bo"]
    ada.rematch()
    slow.expect(AskCommit)
    slow = wire(restart(server))  # and with both
    assert slow.hello("Bo").facts["stage"] == "starting"
    slow.ask("commit", slow.expect(AskCommit).server_commitment, commitment_to(secret))
    slow.expect(AskReveal)
    slow.ask("reveal", secret)
    assert len(ada.wait(lambda view: view.table == 2 and view.started).pledges) == 3


def test_a_starter_who_was_away_when_the_journal_failed_is_still_answered(
    server, wire, failing_once, limit
):
    limit(SEALING_SECONDS=60, RETRY_SECONDS=0)
    ada, bo = wire(server), wire(server)
    ada.hello("Ada")
    bo.hello("Bo")
    ada.ask("open", "high-die", {})
    bo.ask("join", 1)
    ada.send("start", 2)
    ada.send("commit", 0, ada.expect(AskCommit).server_commitment, commitment_to(new_secret()))
    ada.send("bye", 0)
    while bo.expect(Changed).facts["presence"][0] != "away":
        pass
    failing_once(CommitReveal, "next_question")
    assert (
        bo.ask("commit", bo.expect(AskCommit).server_commitment, commitment_to(new_secret())).code
        == "storage"
    )
    limit(SEALING_SECONDS=0)
    ada = wire(server)
    ada.hello("Ada")
    ada.send("start", 2)
    assert ada.answer() == Done(2, None)


def test_a_game_whose_end_was_undone_does_not_give_its_seed_to_a_replay(
    server, ada, wire, failing_once, refused, monkeypatch
):
    table, spy = seat_together("dice", ada), wire(server)
    spy.hello("Spy")
    receive, peers = Dispatch.receive, {}

    def with_the_spy_in_the_same_batch(dispatch, peer, body, now):
        receive(dispatch, peer, body, now)
        peers.setdefault(b"finished" in body, peer)
        if b"close-table" in body:
            receive(dispatch, peers[True], msgpack.packb(["replay", 9, table, False]), now)

    monkeypatch.setattr(Dispatch, "receive", with_the_spy_in_the_same_batch)
    spy.ask("finished", None)
    failing_once(Table, "finish")
    refused("storage", "no room", ada.close_table, table)
    refusal = spy.answer()
    assert (refusal.request, refusal.code) == (9, "too-fast")


def test_an_old_request_for_a_rematch_starts_no_game(server, ada, bo, connect, limit):
    limit(REMATCH_KEPT_SECONDS=0)
    table = seat_together("high-die", ada, bo, computers=1)
    play_out(ada, bo)
    ada.rematch()
    ada.close()
    bo.leave()
    back = connect(server, "Ada", ada.token)
    back.players()
    assert (back.view.table, back.view.rematch) == (table, [])


@pytest.fixture
def asked_to_reveal(server, wire, ada, cy, limit):
    """Bo and Di, driven by hand, have been asked for secrets. Ada and Cy have given theirs."""
    limit(SEALING_SECONDS=60, RETRY_SECONDS=0.05)
    table, hands = ada.open("high-die"), {name: wire(server) for name in ("Bo", "Di")}
    cy.join(table)
    for name, hand in hands.items():
        hand.hello(name)
        hand.ask("join", table)
    ada._connection.tell(Start())
    secrets = {hand: new_secret() for hand in hands.values()}
    for hand, secret in secrets.items():
        hand.ask("commit", hand.expect(AskCommit).server_commitment, commitment_to(secret))
    for hand in secrets:
        hand.expect(AskReveal)
    for player in (ada, cy, ada, cy):
        player.players()
    return secrets.items()


def assert_every_secret_went_in(ada, count):
    ada.wait(lambda view: view.started)
    while not ada.view.over:
        ada.act("roll")
        ada.wait(lambda view: view.over or view.actions)
    assert ada.fairness() == (True, f"Dice checked: all {count} secrets match, yours among them.")


def test_a_secret_counts_though_its_player_left_while_it_was_on_its_way(asked_to_reveal, ada, cy):
    cy.leave()
    for hand, secret in asked_to_reveal:
        hand.ask("leave")
        assert isinstance(hand.ask("reveal", secret), Done)
    assert_every_secret_went_in(ada, 5)


@pytest.mark.parametrize("mishap", ["full disk", "restart"])
def test_a_secret_outlasts_a_mishap_though_its_player_has_gone(
    asked_to_reveal, server, wire, ada, cy, journal_fails, restart, mishap
):
    (bo, first), (di, last) = asked_to_reveal
    cy.leave()
    bo.ask("reveal", first)
    bo.ask("leave")
    if mishap == "restart":
        (di := wire(restart(server))).hello("Di")
        di.ask("reveal", last)
        di.ask("leave")
    else:
        di.ask("leave")
        with journal_fails():
            di.send("reveal", 0, last)
            di.ask("lobby")
        ada.start()
    assert_every_secret_went_in(ada, 5)


@pytest.mark.parametrize("going", ["leave", "bye"])
def test_someone_who_goes_after_committing_is_left_off_the_list(server, wire, ada, limit, going):
    limit(SEALING_SECONDS=60)
    table, bo, di = ada.open("high-die"), wire(server), wire(server)
    for name, hand in (("Bo", bo), ("Di", di)):
        hand.hello(name)
        hand.ask("join", table)
    ada._connection.tell(Start())
    bo.ask("commit", bo.expect(AskCommit).server_commitment, commitment_to(new_secret()))
    bo.ask(going)
    di.ask("commit", di.expect(AskCommit).server_commitment, commitment_to(new_secret()))
    assert {pledge["by"] for pledge in di.expect(AskReveal).pledges} == {"the server", "Ada", "Di"}

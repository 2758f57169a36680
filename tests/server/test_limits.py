"""Past a stated limit comes a refusal, while everyone else plays on."""

import re

import psutil

from dy73 import requests, text
from dy73.games import earthling, outline
from dy73.notices import Done
from dy73_server import limits
from tests.harness import ROOT, ServerProcess, eventually, play_out, seat_together


def test_a_full_server_still_admits_the_host_and_those_already_in(
    server, ada, bo, connect, limit, refused
):
    limit(PLAYERS=2)
    refused("limit", "limit of 2 players", connect, server, "Cy")
    assert connect(server, "Bo", bo.token).name == "Bo"
    assert len(connect(server, "Hal", host_key=server.host_key).players()) == 3


def test_tables_are_limited(ada, bo, limit, refused):
    limit(TABLES=1)
    seat_together("high-die", ada, computers=1)
    refused("limit", "limit of 1 tables", bo.open, "dice")
    play_out(ada)
    bo.open("dice")
    refused("limit", "limit of 1 tables", ada.rematch)


def test_watchers_are_limited(ada, bo, cy, limit, refused):
    limit(WATCHERS=1)
    table = ada.open("doubles")
    bo.watch(table)
    refused("limit", "at most 1 watchers", cy.watch, table)
    bo.join(table)
    cy.watch(table)
    assert cy.view.watchers == ["Cy"]


def test_a_dice_table_gives_out_only_so_many_seats(ada, bo, cy, monkeypatch, refused):
    monkeypatch.setattr("dy73_server.tables.lobby.SEATS_EVER", 2)
    table = seat_together("dice", ada, bo)
    bo.leave()
    refused("limit", "has had 2 players", cy.join, table)
    bo.join(table)
    assert bo.view.mine == [1]


def test_a_flood_of_requests_is_refused_and_others_play_on(server, ada, wire, limit):
    limit(REQUESTS_A_SECOND=50)
    client = wire(server)
    client.hello("Bo")
    for number in range(1, 801):
        client.send("lobby", number)
    seat_together("high-die", ada, computers=1)
    assert play_out(ada).over
    answers = [client.answer() for _ in range(800)]
    assert all(isinstance(answer, Done) for answer in answers[:50])
    assert {answer.code for answer in answers if not isinstance(answer, Done)} == {"too-fast"}


def test_a_bot_that_is_too_fast_is_slowed_rather_than_refused(ada, limit):
    seat_together("dice", ada)
    limit(REQUESTS_A_SECOND=10)
    for _ in range(12):
        ada.act("roll d6")
    assert len(ada.view.events) == 12


def test_a_snapshot_of_huge_rolls_keeps_the_latest_that_fit(ada, bo, limit):
    limit(SNAPSHOT_BYTES=100_000)
    table = seat_together("dice", ada)
    for _ in range(20):
        ada.act("roll 500d6")
    bo.watch(table)
    kept = len(bo.view.events)
    assert 1 < kept < 20
    assert bo.view.events == ada.view.events[-kept:]


def test_a_client_that_never_reads_costs_bounded_memory(tmp_path, connect, wire):
    with ServerProcess(tmp_path / "data") as server:
        ada = connect(server, "Ada")
        table = seat_together("dice", ada)
        for _ in range(20):
            ada.act("roll 500d6")
        deaf = wire(server, rcvhwm=1, rcvbuf=4096, sndhwm=0)
        deaf.hello("Deaf")
        memory = psutil.Process(server.process.pid).memory_info
        before = memory().rss
        for _ in range(1000):  # each asks for a snapshot: over 200 MB in all
            deaf.send("watch", 0, table)
            deaf.send("leave", 0)
        eventually(lambda: len(ada.players()) == 1, timeout=5)
        ada.act("roll d6")
        assert memory().rss - before < 4 * limits.FRAME_BYTES * limits.QUEUED_FRAMES


def test_the_manual_states_the_limits_in_force():
    manual = (ROOT / "docs" / "reliability.md").read_text(encoding="utf-8")
    stated = re.findall(r"\| ([\d,.]+)[^|]*\| `([A-Z_]+)` \|", manual)
    actual = {**vars(outline), **vars(earthling), **vars(requests), **vars(text), **vars(limits)}
    assert len(stated) > 10
    assert {name: float(value.replace(",", "")) for value, name in stated} == {
        name: actual[name] for _, name in stated
    }

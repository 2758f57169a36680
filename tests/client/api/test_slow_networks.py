"""A `Player` with high latency, with low bandwidth, and with too few open files."""

import os
import subprocess
import sys

import pytest

from dy73.notices import Done, Snapshot
from dy73_client.api import connection
from dy73_server import limits
from proxy import FAR, Network, Proxy
from tests.harness import eventually, login_of, seat_together
from tests.server.wire import Wire

CROWD = """
import resource, sys
from dy73_client import Player
resource.setrlimit(resource.RLIMIT_NOFILE, (int(sys.argv[2]),) * 2)
players = []
try:
    while True:
        players.append(Player(sys.argv[1], "Bot"))
except ConnectionError as error:
    print(len(players), all(player.players() for player in players), error)
"""


def test_everyone_at_a_table_and_in_the_party_is_told_each_others_ping(server, connect, closing):
    ada, cy = connect(server, "Ada"), connect(server, "Cy")
    bo = connect(closing(Proxy(server.invite, FAR)), "Bo")
    ada.open("high-die")
    bo.join(ada.view.table)
    bo.add_guest("Di")
    eventually(lambda: ada.pings.keys() == {"Ada", "Bo", "Di"})
    assert ada.pings["Di"] == ada.pings["Bo"] >= 130 and min(bo.round_trips) >= 0.13
    assert cy.pings == {}
    bo.leave()
    for member in (bo, cy):
        member.join_party()
    eventually(lambda: cy.pings.keys() == {"Bo", "Cy"})


def test_a_handshake_may_take_longer_than_a_silence(server, connect, closing, monkeypatch):
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 1.0)
    monkeypatch.setattr(connection, "LONGEST_SILENCE", 1.0)
    monkeypatch.setattr(connection, "PING_SECONDS", 0.1)
    proxy = closing(Proxy(server.invite, Network(round_trip=(0.32, 0.32))))
    assert connect(proxy, "Ada", patience=10).name == "Ada"


@pytest.fixture
def slow_line(server, connect, closing, monkeypatch):
    """A slow proxy, and a player whose snapshot takes longer than either side's timeout."""
    ada = connect(server, "Ada")
    seat_together("dice", ada)
    for _ in range(12):
        ada.act("roll 500d100")
    ada.close()
    monkeypatch.setattr(limits, "FRAME_BYTES", 2048)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1.5)
    monkeypatch.setattr(connection, "PING_SECONDS", 0.1)
    return closing(Proxy(server.invite, Network(bytes_a_second=40_000))), ada


def test_a_snapshot_that_is_slow_to_arrive_is_waited_for(slow_line, connect, monkeypatch, caplog):
    proxy, ada = slow_line
    monkeypatch.setattr(limits, "SLOWEST_LINE", 10**9)  # so that only its pings keep it there
    with caplog.at_level("INFO", "dy73"):
        back = connect(proxy, "Ada", ada.token, patience=2.5)
        back.act("roll d6")
    assert len(back.view.events) == 13 and caplog.messages == ["Ada connected"]
    assert max(back.round_trips, default=0) < 2


def test_a_client_is_not_dropped_for_silence_while_it_downloads_a_snapshot(slow_line, closing):
    proxy, ada = slow_line
    quiet = closing(Wire(proxy.invite))
    assert isinstance(quiet.hello("Ada", login_of(ada)), Snapshot)
    assert len(quiet.heard) > 3 * 40_000 and isinstance(quiet.ask("lobby"), Done)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on open files")
@pytest.mark.parametrize("limit", [8, 37, 40])
def test_too_many_players_for_the_open_files_is_an_error_that_names_the_limit(server, limit):
    command = [sys.executable, "-c", CROWD, server.invite, str(limit)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    count, working, error = done.stdout.split(" ", 2)
    assert (done.stderr, working) == ("", "True") and int(count) >= (limit - 24) // 6
    assert f"limit of {limit} open files" in error and "ulimit -n" in error

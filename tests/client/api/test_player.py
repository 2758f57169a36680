"""`Player` against real servers and bad networks."""

import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dy73 import requests
from dy73.invite import parse_invite
from dy73_client import Player, View
from dy73_client.api import connection
from dy73_server import Server
from dy73_server.handlers.replays import Replays
from dy73_server.runtime import slices
from proxy import Proxy
from tests.harness import ROOT, eventually, play_out, seat_together

MANUAL = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manuals_examples_run_and_print_what_it_says(example, tmp_path, capsys):
    exec(example, {"data_dir": tmp_path / "data"})
    printed = capsys.readouterr().out.splitlines()
    promised = re.findall(r"print\(.*?(?:  # (.*))?$", example, re.MULTILINE)
    assert len(printed) == len(promised) > 0
    for line, promise in zip(printed, promised, strict=True):
        assert line == (promise or line)


def test_the_manual_names_the_whole_public_surface(server, connect):
    names = {*dir(connect(server, "Ada")), *dir(View)}
    assert [n for n in names if n[0] != "_" and not re.search(rf"`{n}[`(]", MANUAL)] == []


def test_a_wrong_invite_or_an_absent_server_is_an_error_within_five_seconds(server):
    invite = parse_invite(server.invite)
    with socket.socket() as nobody, socket.create_server(("127.0.0.1", 0)) as mute:
        nobody.bind(("127.0.0.1", 0))
        cases = {
            "not an invite": "hello",
            "not to this invite's code": invite._replace(code="2345-6789-abcd"),
            "No DY-73 server answered": invite._replace(port=nobody.getsockname()[1]),
            "Something answered .* but then said nothing": invite._replace(
                port=mute.getsockname()[1]
            ),
        }

        def seconds_to_fail(words):
            began = time.monotonic()
            with pytest.raises(ConnectionError, match=words):
                Player(str(cases[words]), "Ada")
            return time.monotonic() - began

        with ThreadPoolExecutor(len(cases)) as pool:
            assert max(pool.map(seconds_to_fail, cases)) < 5


def test_another_protocol_is_a_connection_error(server, monkeypatch):
    monkeypatch.setattr(requests, "PROTOCOL", 0)
    with pytest.raises(ConnectionError, match="upgrade DY-73 on this client"):
        Player(server.invite, "Ada")


def test_a_player_stays_connected_while_its_owner_thinks(server, connect, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.05)
    monkeypatch.setattr("dy73_server.limits.SILENCE_SECONDS", 0.9)
    ada = connect(server, "Ada")
    ada.open("dice")
    seq = ada.view.seq
    with pytest.raises(TimeoutError):
        ada.wait(lambda view: view.seq > seq, timeout=1.3)


@pytest.mark.parametrize("lost", ["upstream", "downstream"])
def test_a_move_cut_off_in_either_direction_is_made_once(server, connect, lost):
    with Proxy(server.invite) as proxy, ThreadPoolExecutor(1) as pool:
        ada, bo = connect(proxy.invite, "Ada", patience=30), connect(server, "Bo")
        seat_together("bingo", ada, bo)
        gate = getattr(proxy, lost)
        gate.clear()
        drawing = pool.submit(ada.act, "draw")
        eventually(lambda: ada._connection._unanswered and not ada._connection._outgoing)
        if lost == "downstream":
            bo.wait(lambda view: view.state["drawn"])
        proxy.cut()
        gate.set()
        drawing.result()
        bo.players()
        assert len(ada.view.state["drawn"]) == len(bo.view.state["drawn"]) == 1


def test_a_turn_taken_just_before_the_view_shows_it_is_accepted(server, connect):
    with Proxy(server.invite) as proxy, ThreadPoolExecutor(1) as pool:
        ada, bo = connect(server, "Ada"), connect(proxy.invite, "Bo", patience=30)
        seat_together("high-die", ada, bo)
        proxy.downstream.clear()
        ada.act("roll")
        rolling = pool.submit(bo.act, "roll")
        eventually(lambda: bo._connection._unanswered)
        proxy.downstream.set()
        rolling.result()
        assert bo.view.over


def test_a_stalled_line_is_given_up_for_a_new_one(server, connect, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.05)
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.5)
    with Proxy(server.invite) as proxy:
        ada = connect(proxy.invite, "Ada", patience=30)
        seat_together("doubles", ada, computers=1)
        proxy.upstream.clear()
        eventually(lambda: not ada.connected)
        proxy.upstream.set()
        assert play_out(ada).closed is None


def test_a_sleeper_who_wakes_after_their_token_was_used_elsewhere_is_heard(server, connect):
    with Proxy(server.invite) as proxy:
        laptop = connect(proxy.invite, "Ada", patience=30)
        seat_together("dice", laptop)
        proxy.upstream.clear()
        proxy.cut()
        eventually(lambda: not laptop.connected)
        with connect(server, "Ada", laptop.token) as phone:
            for _ in range(3):
                phone.act("roll d4")
        proxy.upstream.set()
        laptop.wait(lambda view: len(view.events) == 3, timeout=30)
        laptop.act("roll d6")
        assert len(laptop.view.events) == 4


def test_a_client_that_was_cut_off_does_not_take_the_seat_back_from_a_newer_one(server, connect):
    with Proxy(server.invite) as proxy:
        old = connect(proxy.invite, "Ada")
        old.open("dice")
        proxy.upstream.clear()
        proxy.cut()
        eventually(lambda: not old.connected)
        new = connect(server, "Ada", old.token)
        proxy.upstream.set()
        with pytest.raises(ConnectionError, match="elsewhere"):
            old.wait(lambda view: False, timeout=30)
        new.start()
        assert new.view.mine == [0]


def test_a_token_used_elsewhere_ends_the_first_player(server, connect):
    first = connect(server, "Ada")
    first.open("dice")
    second = connect(server, "Ada", first.token)
    with pytest.raises(ConnectionError, match="elsewhere"):
        first.wait(lambda view: False)
    assert (second.name, second.view.mine) == ("Ada", [0])


def test_a_player_says_how_its_connection_fares(server, connect):
    with Proxy(server.invite) as proxy:
        ada = connect(proxy.invite, "Ada", patience=30)
        assert (ada.trouble, ada.ended, ada.joined_with) == ("", None, proxy.invite)
        changes = ada.lobby_changes
        proxy.upstream.clear()
        proxy.cut()
        assert eventually(lambda: ada.trouble) and not ada.ended
        proxy.upstream.set()
        eventually(lambda: ada.connected)
        assert ada.lobby_changes > changes
        connect(server, "Ada", ada.token)
        assert str(eventually(lambda: ada.ended)) == ada.trouble


def test_a_replay_that_is_cut_off_starts_again(server, connect, monkeypatch):
    with Proxy(server.invite) as proxy:
        ada = connect(proxy.invite, "Ada", patience=30)
        seat_together("best-of-five", ada, computers=1)
        end, pages, replay_page = play_out(ada), [], Replays.page

        def cut_the_third(*arguments):
            pages.append(arguments)
            if len(pages) == 3:
                proxy.cut()
            return replay_page(*arguments)

        monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
        monkeypatch.setattr(Replays, "page", cut_the_third)
        assert [view.step for view in ada.replay(end.table)] == [*range(1, 12), 11]


def test_a_closed_player_says_so_and_leaves_no_thread(server):
    before = set(threading.enumerate())
    with Player(server.invite, "Ada") as ada:
        ada.open("dice")
        assert ada.wait(bool, timeout=float("inf")).game == "dice"
    ada.close()
    with pytest.raises(ConnectionError, match="closed"):
        ada.start()
    eventually(lambda: set(threading.enumerate()) <= before)


def test_a_request_to_a_server_that_has_gone_is_a_connection_error(server, connect):
    with Proxy(server.invite) as proxy:
        ada = connect(proxy, "Ada")
    ada._connection._patience = 0.3
    with pytest.raises(ConnectionError, match=f":{parse_invite(proxy.invite).port}"):
        ada.tables()
    assert not ada.stopped_by_host


def test_a_stop_on_purpose_is_told_and_players_get_back_in_afterwards(server, connect, tmp_path):
    ada = connect(server, "Ada")
    table = ada.open("doubles")
    server.close()
    eventually(lambda: not ada.connected)
    assert (ada.stopped_by_host, ada.ended) == (True, None)
    assert ada.trouble == "The host has stopped the server."
    with Server(tmp_path / "data", port=server.port):
        eventually(lambda: ada.connected)
        assert (ada.stopped_by_host, ada.trouble, ada.view.table) == (False, "", table)

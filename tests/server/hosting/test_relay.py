"""Being reachable through a relay, on loopback."""

import contextlib
import json
import os
import shutil
import socket
import sys
import uuid

import psutil
import pytest

from dy73.invite import parse_invite
from dy73_server import cli
from dy73_server.hosting.doors import limits
from dy73_server.hosting.relay.client import RelayPorts
from dy73_server.hosting.relay.forwarder import MAX_CONNECTING
from dy73_server.hosting.ssh import admission
from tests.harness import ROOT, eventually, play_out, seat_together
from tests.server.hosting.command import ON_LOOPBACK, QUICK_SERVER, Hosted, is_gone
from tests.server.hosting.small_relay import SmallRelay, hear, in_the_background, say


@pytest.fixture
def relay(closing, monkeypatch, shorten):
    shorten({"relay.tunnel.STABLE_SECONDS": 20})
    monkeypatch.delenv("BORE_SECRET", raising=False)
    return closing(SmallRelay())


@pytest.fixture
def impostor(closing):
    """A listener that treats every caller as the function does, and then keeps the line open."""

    def listen(treat):
        listener = closing(socket.create_server(("127.0.0.1", 0), backlog=512))

        def serve():
            with contextlib.ExitStack() as lines:
                while True:
                    in_the_background(treat, lines.enter_context(listener.accept()[0]))

        in_the_background(serve)
        return f"127.0.0.1:{listener.getsockname()[1]}"

    return listen


def relayed(host, relay):
    host.use_relay(relay.address)
    return eventually(lambda: host.ways_in["relayed"])["invite"]


def trouble(host):
    return eventually(lambda: host.ways_in["trouble"])


def test_the_invite_names_the_relay_and_outlasts_a_kill(relay, tmp_path, connect, closing):
    flags = (*ON_LOOPBACK, "--via", relay.address)
    first = closing(Hosted(tmp_path / "data", *flags, program=QUICK_SERVER))
    ada, bo = connect(first, "Ada"), connect(first, "Bo")
    assert bo.invite == first.invite
    seat_together("best-of-five", ada, bo)
    ada.act("roll")
    children = first.children()  # under Wine the child is not the only one
    first.process.kill()
    assert children and eventually(lambda: all(map(is_gone, children)))
    again = closing(Hosted(tmp_path / "data", *flags, program=QUICK_SERVER))
    assert again.invite == first.invite
    eventually(lambda: "Ada connected" in (log := again.log.read_text()) and "Bo connected" in log)
    assert play_out(ada, bo).closed is None


@pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")
def test_a_server_that_is_stopped_says_so_through_the_relay(relay, tmp_path, connect, closing):
    server = closing(Hosted(tmp_path / "data", *ON_LOOPBACK, "--via", relay.address))
    bo = connect(server, "Bo")
    server.process.terminate()
    assert eventually(lambda: bo.stopped_by_host)


def test_a_relay_that_returns_gives_the_same_port(relay, host, ada, connect):
    invite = relayed(host, relay)
    assert eventually(lambda: ada.invite == invite) and ada.ways_in is None
    bo = connect(invite, "Bo", patience=15)
    seat_together("best-of-five", ada, bo)
    relay.kill()
    assert trouble(host).startswith(f"The relay {relay.address} ")
    assert host.invite == invite
    relay.start()
    eventually(lambda: bo.connected and not host.ways_in["trouble"])
    assert play_out(ada, bo).closed is None
    assert (host.invite, host.ways_in["moves"]) == (invite, 0)


def test_a_port_that_has_been_taken_changes_the_invite_and_the_host_is_told(
    relay, tmp_path, closing, connect, shorten
):
    shorten({"relay.tunnel.STABLE_SECONDS": 20, "relay.tunnel.SHORT_WAIT": 20})
    flags = (*ON_LOOPBACK, "--via", relay.address)
    server = closing(Hosted(tmp_path / "data", *flags, program=QUICK_SERVER))
    old = parse_invite(server.invite)
    relay.kill()
    with socket.create_server((old.host, old.port)):
        relay.start()
        server.read_announcement()
    assert parse_invite(server.invite).port != old.port and server.code == old.code
    assert f"could not give port {old.port} again" in server.log.read_text()
    key = json.loads((server.data / "keys.json").read_text())["host_key"]
    assert connect(server, "Hal", host_key=key).ways_in["moves"] == 1


def test_a_port_that_was_never_given_back_is_waited_for_after_a_restart(
    relay, host, tmp_path, shorten
):
    shorten({"relay.tunnel.SHORT_WAIT": 20, "relay.tunnel.LONG_WAIT": 10})
    with socket.create_server((relay.host, 0)) as kept_for_the_last_run:
        port = kept_for_the_last_run.getsockname()[1]
        RelayPorts(str(tmp_path / "data"), relay.address).set("game", port)
        host.use_relay(relay.address)
        assert "has yet to free our port" in eventually(lambda: host.ways_in["warning"])
        assert host.ways_in["trouble"] is None
    assert parse_invite(eventually(lambda: host.ways_in["relayed"])["invite"]).port == port
    assert (host.ways_in["moves"], host.ways_in["warning"]) == (0, None)


@pytest.mark.parametrize("in_reach", [True, False])
def test_a_port_is_given_back_only_if_the_relay_is_in_reach(relay, host, tmp_path, in_reach):
    relayed(host, relay)
    if not in_reach:
        relay.kill()
        trouble(host)
    host.use_relay(None)
    assert RelayPorts(str(tmp_path / "data"), relay.address).unreleased("game") != in_reach


def test_the_host_is_told_when_the_relay_turns_a_guest_away(closing, host, connect, caplog):
    relay = closing(SmallRelay(most_lines=2))  # one for the port, and one for Bo
    invite = parse_invite(relayed(host, relay))
    bo = connect(str(invite), "Bo")
    assert host.ways_in["warning"] is None
    closing(socket.create_connection((invite.host, invite.port))).sendall(b"Cy is here")
    assert eventually(lambda: host.ways_in["warning"]) == (
        f"The relay {relay.address} turned a guest away. It may limit the connections from one"
        " address, or this network may be blocking it."
    )
    assert host.ways_in["warning"] in caplog.text
    assert host.ways_in["trouble"] is None and bo.lobby()


def test_a_replaced_invite_and_a_killed_child_leave_the_port_alone(relay, server, host, connect):
    others = psutil.Process().children()
    old = parse_invite(relayed(host, relay))
    new = parse_invite(host.replace_invite())
    assert (new.address, new.code != old.code) == (old.address, True)
    (child,) = set(psutil.Process().children()) - set(others)
    child.kill()
    # A process shows as a zombie before its last thread has ended and its parent can tell.
    eventually(lambda: server.endpoints.restart_dead_children() or not child.is_running())
    assert connect(str(new), "Bo", patience=15).invite == str(new)


def test_only_the_host_opens_a_way_in_and_can_shut_the_relay_again(
    relay, server, host, ada, connect, refused
):
    for request in (ada.open_network, ada.open_door, lambda: ada.use_relay(relay.address)):
        refused("forbidden", "Only the host", request)
    refused("malformed", "A relay's address looks like", host.use_relay, "http://den/")
    assert relay.kill() == 0
    relay.start()
    bo = connect(relayed(host, relay), "Bo")
    host.use_relay(None)
    assert (host.invite, host.ways_in["relay"]) == (server.local_invite, None)
    eventually(lambda: not bo.connected)


@pytest.mark.parametrize(
    ("theirs", "ours", "complaint"),
    [
        ("sésame", "sésame", None),
        ("", "sésame", None),
        ("sésame", "", "wants a secret, which goes in BORE_SECRET"),
        ("sésame", "barley", "does not take the secret in BORE_SECRET"),
    ],
)
def test_a_relay_may_have_a_secret(
    host, closing, connect, monkeypatch, shorten, theirs, ours, complaint
):
    if not theirs:  # we wait for a challenge that never comes
        shorten({"relay.bore.CHALLENGE_SECONDS": 10})
    relay = closing(SmallRelay(secret=theirs))
    monkeypatch.setenv("BORE_SECRET", ours)
    if complaint:
        host.use_relay(relay.address)
        assert trouble(host) == f"The relay {relay.address} {complaint}."
    else:
        assert connect(relayed(host, relay), "Bo").name == "Bo"


NONSENSE = "does not speak bore's protocol"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (b"", "does not answer"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", NONSENSE),
        (b'{"Hello":1}\0{"Connection":"../x"}\0', NONSENSE),
        (b'{"Error":"\\u001b[2Jall\\nfull"}\0', "says “all full”"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_relay_that_hangs_or_talks_nonsense_gets_one_message(
    impostor, host, ada, caplog, shorten, words, complaint
):
    if not words:
        shorten({"relay.bore.ANSWER_SECONDS": 10})
    calls = []
    address = impostor(lambda line: (calls.append(1), line.sendall(words)))
    host.use_relay(address)
    assert trouble(host) == f"The relay {address} {complaint}."
    seat_together("high-die", ada, host)
    assert play_out(ada, host).closed is None
    eventually(lambda: len(calls) >= (3 if words else 2))
    (said,) = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert said.startswith(host.ways_in["trouble"])


def test_a_server_whose_relay_is_absent_serves_and_announces_it_when_it_comes(
    relay, tmp_path, closing, connect
):
    with socket.socket() as keeps_the_port:
        relay.kill()
        keeps_the_port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        keeps_the_port.bind((relay.host, relay.port))
        flags = (*ON_LOOPBACK, "--via", relay.address)
        server = closing(Hosted(tmp_path / "data", *flags, program=QUICK_SERVER))
        (line,) = server.log.read_text().splitlines()
        assert f"The relay {relay.address} cannot be reached. Local play goes on" in line
        ada = connect(server, "Ada")
    relay.start()
    server.read_announcement()
    assert eventually(lambda: ada.invite == server.invite != ada.joined_with)


@pytest.mark.parametrize(
    "flags", [("--via", "a b"), ("--via", "a:0"), ("--via=127.0.0.1:9", "--address=b")]
)
def test_a_relay_that_cannot_be_one_is_bad_usage(tmp_path, flags, monkeypatch, capsys):
    words = ["dy73-server", *ON_LOOPBACK, "--data", str(tmp_path / "data"), *flags]
    monkeypatch.setattr(sys, "argv", words)
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    assert stopped.value.code == 2 and "--via" in capsys.readouterr().err
    assert not (tmp_path / "data").exists()


def test_a_relay_that_announces_a_crowd_is_dialled_only_so_often_at_once(impostor, host):
    callers = []

    def treat(line):
        callers.append(line)
        if line is callers[0]:
            say(line, {"Challenge": str(uuid.uuid4())})
            hear(line), hear(line)
            say(line, {"Hello": 1})
            for _ in range(10 * MAX_CONNECTING):
                say(line, {"Connection": str(uuid.uuid4())})

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BORE_SECRET", "s")  # so that each waits for a challenge, which never comes
        host.use_relay(impostor(treat))
    eventually(lambda: len(callers) > MAX_CONNECTING)
    host.use_relay(None)
    assert len(callers) <= MAX_CONNECTING + 2


def test_a_guest_steers_a_snake_through_it(relay, host, connect):
    bo = connect(relayed(host, relay), "Bo")
    seat_together("snake", bo, mode="classic")
    bo.act("down")
    assert bo.wait(lambda view: view.state["snakes"][0]["heading"] == "down")


def test_strangers_at_the_relayed_ssh_door_lock_no_friend_out(
    relay, own_door, ssh, closing, connect
):
    door = own_door
    door.endpoints.use_relay(relay.address)
    door.endpoints.wait_for_relay()
    held = [each.laddr.port for each in psutil.Process(relay.process.pid).net_connections()]
    assert door.ssh_port in held
    loiterers = []
    for _ in range(admission.PENDING_FROM_RELAY + 1):
        loiterers.append(closing(socket.create_connection(("127.0.0.1", door.ssh_port), 15)))
        assert loiterers[-1].recv(4) == b"SSH-"
    eventually(lambda: not loiterers[0].recv(65536))
    wrong = door.ssh_line.replace(door.code, "k7qm-2xwd-94fh")
    for _ in range(limits.WRONG_CODES + 1):
        assert admission.WRONG_CODE in ssh.run(wrong).stderr
    assert "needs a terminal" in ssh.run(door.ssh_line, "-T").stderr
    assert connect(door.ssh_line, "Bo").joined_with == door.invite


def test_the_ports_that_this_version_stores_are_read(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/relays-1.json", tmp_path / "relays.json")
    ports = RelayPorts(str(tmp_path), "relay.example.org:7835")
    assert (ports.get("game"), ports.get("ssh")) == (41234, 41235)
    assert not ports.unreleased("game")
    assert RelayPorts(str(tmp_path), "other.example.org:7835").get("game") == 0


@pytest.mark.parametrize(
    "text",
    [
        *("", "[]", '{"version": 9}', '{"version": 1, "ports": {"a": "b"}}'),
        '{"version": 1, "ports": {}, "unreleased": 7}',
    ],
)
def test_a_damaged_list_of_ports_is_reported_and_kept(tmp_path, caplog, text):
    (tmp_path / "relays.json").write_text(text)
    RelayPorts(str(tmp_path), "den:7835").set("game", 41234)
    assert "relays.json" in caplog.text and (tmp_path / "relays.json.old").read_text() == text
    assert RelayPorts(str(tmp_path), "den:7835").get("game") == 41234

"""Opening the browser door: its flags, its port, its link, and the networks that it answers."""

import json
import re
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from dy73_server import Server
from dy73_server.hosting.web import door as web_door
from dy73_server.hosting.web import guards
from dy73_server.hosting.web.link import link_secret, parse_proxy_url
from tests.harness import eventually
from tests.server.hosting.command import (
    ON_LOOPBACK,
    SERVER,
    Hosted,
    counts_processes,
    is_gone,
    refusal,
)
from tests.server.hosting.lan import connect_machines
from tests.server.hosting.small_relay import SmallRelay
from tests.server.hosting.web_page import Page, Polling

FETCH = """
import http.client, sys
try:
    connection = http.client.HTTPConnection(sys.argv[1], timeout=15)
    connection.request("GET", "/")
except ConnectionRefusedError:
    print("shut", end="")
else:
    answer = connection.getresponse()
    print("page" if answer.status == 200 else answer.read().decode(), end="")
"""
OPEN_FROM_THE_GAME = """
import sys
from dy73.local.running import read_running
from dy73_client import Player
server = read_running(sys.argv[1])
with Player(server.invite, "Ada", "ada's token", host_key=server.host_key) as host:
    getattr(host, sys.argv[2])()
    print(host.browser_link, end="")
"""


def fetch(machine, address):
    return machine.run(sys.executable, "-S", "-c", FETCH, address)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


# The link


def test_the_secret_is_short_and_depends_on_the_code_and_the_hosts_key():
    secret = link_secret("key", "k7qm-2xwd-94fh")
    assert re.fullmatch("[a-z2-7]{16}", secret)
    assert secret not in (link_secret("key", "k7qm-2xwd-94fj"), link_secret("k", "k7qm-2xwd-94fh"))


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("https://games.example.org", "https://games.example.org/"),
        ("HTTPS://Games.Example.org:443/DY73", "https://games.example.org/DY73/"),
        ("https://bücher.example:8443/a/b/", "https://xn--bcher-kva.example:8443/a/b/"),
        ("https://[2001:db8::1]", "https://[2001:db8::1]/"),
    ],
)
def test_a_web_url_is_written_as_a_browser_would(given, written):
    assert str(parse_proxy_url(given)) == written


@pytest.mark.parametrize(
    "rest", ["", "a.org:x", "a.org/#x", "a.org/?x", "me@a.org", "a org", "a;b", "[", "a.org/../b"]
)
def test_a_web_url_is_only_an_address(rest):
    with pytest.raises(ValueError, match="plain address"):
        parse_proxy_url(f"https://{rest}")


# The command


@counts_processes
def test_the_link_is_printed_and_again_when_it_changes(data, connect):
    with Hosted(data, *ON_LOOPBACK, "--web", 0, "--address", "games.example.org") as server:
        first = server.link
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#\w{16}", first)
        running = json.loads((data / "running.json").read_text())
        connect(running["invite"], "Ada", host_key=running["host_key"]).replace_invite()
        server.read_announcement()
        assert server.link != first and server.link.startswith(first.partition("#")[0])
        (child,) = server.children()
        server.process.kill()
        eventually(lambda: is_gone(child))


def test_the_server_itself_loads_nothing_for_the_door(data):
    program = (SERVER[0], "-X", "importtime", *SERVER[1:])
    with Hosted(data, *ON_LOOPBACK, "--web", 0, program=program) as server:
        loaded = {line.rpartition("|")[2].strip() for line in server.log.read_text().splitlines()}
    assert "zmq" in loaded and not loaded & {"aiohttp", "asyncio"}


def test_a_web_url_must_be_https(data):
    line = refusal(data, "--web-url", "http://games.example.org", status=2)
    assert line.startswith("Cannot use that --web-url. It must be the https address")
    assert not data.exists()


def test_a_web_port_in_use_is_named(data):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        line = refusal(data, "--web", port, "--attached")
    assert f"Port {port} is already in use" in line and "--web" in line


# The port


def test_the_door_is_shut_until_the_host_opens_it(data, connect, monkeypatch):
    monkeypatch.setattr(web_door, "WEB_PORT", free_port())
    others = psutil.Process().children()
    with Server(data) as server:
        host = connect(server, "Ada", host_key=server.host_key)
        assert host.browser_link is None and psutil.Process().children() == others
        for _ in range(2):
            host.open_browser_door()
            assert urlsplit(host.browser_link).port == web_door.WEB_PORT
            assert len(psutil.Process().children()) == len(others) + 1


def test_another_port_is_found_if_the_usual_one_is_taken_and_then_kept(data, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as squatter, Server(data) as server:
        monkeypatch.setattr(web_door, "WEB_PORT", squatter.getsockname()[1])
        server.endpoints.open_web()
        link = server.endpoints.ways["browser"]
    assert urlsplit(link).port != web_door.WEB_PORT
    with Server(data) as server:
        server.endpoints.open_web()
        assert server.endpoints.ways["browser"] == link


@pytest.mark.parametrize("text", ["{", '{"version": 1, "port": 70000}'])
def test_a_damaged_port_file_is_replaced(data, open_web, text):
    port_file = data / "web" / "port.json"
    port_file.parent.mkdir(parents=True)
    port_file.write_text(text)
    door = open_web()
    assert json.loads(port_file.read_text()) == {"version": 1, "port": door.web_port}


@counts_processes
def test_a_dead_door_is_opened_again_with_the_same_link(open_web):
    door = open_web()
    link, page = door.link, Page(door).enter()
    folder = Polling(page).ask(describe=True)["folder"]
    child, client = door.children()
    child.kill()
    eventually(lambda: door.endpoints.restart_dead_children() or not child.is_running())
    eventually(lambda: is_gone(client))
    assert door.link == link
    assert Polling(page.enter()).ask(describe=True)["folder"] == folder


# Networks


@pytest.mark.skipif(sys.platform == "win32", reason="Wine does not list a process's ports")
def test_the_door_never_goes_through_the_relay(open_web, closing):
    relay, door = closing(SmallRelay()), open_web()
    link = door.link
    door.endpoints.use_relay(relay.address)
    door.endpoints.wait_for_relay()
    held = psutil.Process(relay.process.pid).net_connections()
    listening = {each.laddr.port for each in held if each.status == psutil.CONN_LISTEN}
    assert listening == {relay.port, urlsplit(f"//{door.invite}").port}
    assert door.link == link


def test_the_door_answers_the_home_network_and_not_the_internet(machine, data):
    host, friend, outsider = machine(), machine(), machine()
    host.plug("eth1", "198.51.100.1/24", into=outsider, as_device="eth0")
    outsider.configure("eth0", "198.51.100.2/24")
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    with Hosted(data, "--web", 7000, "--no-advertise", within=host.within) as server:
        assert server.link.startswith("http://10.73.0.1:7000/#")
        assert fetch(friend, "10.73.0.1:7000") == "page"
        assert fetch(outsider, "198.51.100.1:7000") == guards.NOT_NEARBY


def test_a_door_for_a_proxy_stays_on_loopback_at_the_usual_port(machine, data):
    host, friend = machine(), machine()
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    flags = ("--web-url", "https://games.example.org", "--no-advertise")
    with Hosted(data, *flags, within=host.within) as server:
        assert server.link.startswith("https://games.example.org/#")
        assert (fetch(host, "127.0.0.1:7380"), fetch(friend, "10.73.0.1:7380")) == ("page", "shut")


def test_the_door_follows_the_game_onto_the_network(machine, data):
    host, friend = machine(), machine()
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    in_the_game = (sys.executable, "-c", OPEN_FROM_THE_GAME, str(data))
    with Hosted(data, *ON_LOOPBACK, "--no-advertise", within=host.within):
        link = host.run(*in_the_game, "open_browser_door")
        assert link.startswith("http://127.0.0.1:7380/#")
        assert fetch(friend, "10.73.0.1:7380") == "shut"
        assert host.run(*in_the_game, "open_network") == link.replace("127.0.0.1", "10.73.0.1")
        assert fetch(friend, "10.73.0.1:7380") == "page"

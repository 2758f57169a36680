"""Finding a server with zeroconf. Every process here runs in a namespace of the test's own."""

import json
import socket
import subprocess
import sys

import pytest

from tests.harness import eventually
from tests.server.hosting.command import ON_LOOPBACK, QUICK_SERVER, Hosted, is_gone
from tests.server.hosting.lan import connect_machines

SEARCH = """
import json, sys, time
from dy73_client.local.nearby import find_servers
began = time.monotonic()
try:
    found = find_servers(float(sys.argv[1]))
except OSError:
    found = []
print(json.dumps([found, time.monotonic() - began]))
"""

# Prints every multicast DNS packet that reaches 10.73.0.2, in hexadecimal.
OVERHEAR = """
import socket
ear = socket.socket(type=socket.SOCK_DGRAM)
ear.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
ear.bind(("", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton("10.73.0.2")
ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
print("listening", flush=True)
while True:
    print(ear.recv(9000).hex(), flush=True)
"""

# An advert with a rude name whose first address leads nowhere, and one for a closed port.
ODD_ADVERTS = r"""
import socket, sys
from zeroconf import ServiceInfo, Zeroconf
from dy73.wire.advert import SERVICE_TYPE
listener = socket.create_server(("10.73.0.1", 7000))
responder = Zeroconf(["10.73.0.1"])
for port, name in [(7000, "\x1b[2J\u202eden\n" + "x" * 150), (7001, "gone")]:
    service = ServiceInfo(
        SERVICE_TYPE, f"odd{port}.{SERVICE_TYPE}", port, properties={"name": name},
        server=f"odd{port}.local.", parsed_addresses=["10.73.0.1", "10.99.0.1"],
    )
    responder.register_service(service, cooperating_responders=True)
print("advertising", flush=True)
sys.stdin.read()
"""


def search(machine, for_seconds=1.5):
    found, seconds = json.loads(machine.run(sys.executable, "-c", SEARCH, str(for_seconds)))
    assert seconds < 10
    return {address: name for name, address in found}


@pytest.fixture
def lan(machine):
    host, friend = machine(), machine()
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    return host, friend


@pytest.fixture
def background():
    """Runs a script on a machine until the test ends, from its first line of output on."""
    processes = []

    def start(machine, script):
        process = subprocess.Popen(
            [*machine.within, sys.executable, "-c", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        processes.append(process)
        assert process.stdout.readline()
        return process

    yield start
    for process in processes:
        with process:
            process.kill()


def test_only_a_server_that_wants_to_is_found_and_its_code_is_never_sent(
    lan, background, closing, tmp_path
):
    host, friend = lan
    ear = background(friend, OVERHEAR)
    shy = closing(Hosted(tmp_path / "shy", "--port", 7000, "--no-advertise", within=host.within))
    private = closing(Hosted(tmp_path / "private", *ON_LOOPBACK, within=host.within))
    server = closing(Hosted(tmp_path / "data", within=host.within))
    name = socket.gethostname().partition(".")[0][:32]
    assert eventually(lambda: search(friend), 60) == {"10.73.0.1:7373": name}
    assert shy.children() == private.children() == []

    (child,) = server.children()
    server.process.kill()
    eventually(lambda: is_gone(child))
    ear.kill()
    heard = bytes.fromhex(ear.stdout.read())
    assert b"_dy73" in heard and f"name={name}".encode() in heard
    assert server.code.encode() not in heard
    assert server.code.replace("-", "").encode() not in heard


def test_a_server_is_found_on_a_network_with_only_ipv6(machine, closing, tmp_path):
    host, friend = machine(), machine()
    connect_machines(host, "fd73::1/64", friend, "fd73::2/64")
    server = closing(Hosted(tmp_path / "data", within=host.within, program=QUICK_SERVER))
    assert server.invite == f"[fd73::1]:7373/{server.code}"
    assert list(eventually(lambda: search(friend), 60)) == ["[fd73::1]:7373"]


def test_only_harmless_names_and_addresses_that_answer_are_listed(lan, background):
    host, friend = lan
    background(host, ODD_ADVERTS)
    assert eventually(lambda: search(friend), 60) == {"10.73.0.1:7000": "den " + "x" * 36}


def test_a_machine_with_no_network_finds_nothing_in_time(machine):
    alone = machine()
    alone.ip("link set lo down")
    assert search(alone, 0.2) == {}

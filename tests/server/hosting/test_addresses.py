"""The invite names an address that a friend can reach."""

import sys
from collections import namedtuple

import psutil
import pytest

from dy73_server import Server
from dy73_server.hosting.addresses import ranked
from tests.server.hosting.command import QUICK_SERVER, Hosted, refusal
from tests.server.hosting.lan import connect_machines

Interface = namedtuple("Interface", "device address")
WIFI = Interface("wlan0", "192.168.1.20")
GREET = "import sys, dy73_client as c; p = c.Player(sys.argv[1], 'Bo'); print(p.name); p.close()"


@pytest.mark.parametrize(
    "other",
    [
        Interface("lo", "127.0.0.1"),
        Interface("wlan0", "fe80::1"),
        Interface("docker0", "172.17.0.1"),
        Interface("br-0123456789ab", "172.18.0.1"),
        Interface("virbr0", "192.168.122.1"),
        Interface("bridge100", "192.168.64.1"),
        Interface("Hyper-V Virtual Ethernet Adapter", "172.22.0.1"),
        Interface("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ],
    ids=str,
)
def test_an_address_that_exists_only_in_this_machine_is_never_offered(other):
    assert ranked([other, WIFI], routed=()) == [WIFI.address]


def test_a_bridge_counts_when_it_is_the_way_out():
    bridge = Interface("Hyper-V Virtual Ethernet Adapter", "192.168.1.30")
    assert ranked([WIFI, bridge], routed={bridge.address})[0] == bridge.address


def test_the_home_network_comes_before_ipv6_a_vpn_and_an_unconfigured_cable():
    others = [
        Interface("eth0", "169.254.3.4"),
        Interface("tun0", "10.8.0.2"),
        Interface("wlan0", "2001:db8::20"),
    ]
    assert ranked([*others, WIFI], routed={"10.8.0.2", "2001:db8::20"}) == [
        *(WIFI.address, "2001:db8::20", "10.8.0.2", "169.254.3.4")
    ]


def test_a_server_in_this_process_stays_on_loopback(server):
    assert server.invite.startswith("127.0.0.1:")
    if sys.platform != "win32":  # Wine does not say which process has a socket
        ends = [each.laddr for each in psutil.Process().net_connections()]
        assert {end.ip for end in ends if end.port == server.port} == {"127.0.0.1"}


def test_host_names_work_for_listening_and_for_joining(tmp_path, connect):
    with Server(tmp_path / "data", bind="localhost", address="localhost") as server:
        assert server.invite.startswith(f"localhost:{server.port}/")
        assert connect(server, "Ada").tables() == []


def test_the_invite_passes_over_bridges_and_dead_cables(machine, closing, tmp_path):
    host, friend, container = machine(), machine(), machine()
    host.plug("docker0", "172.17.0.1/16", into=container, as_device="eth0")
    host.plug("eth1", "10.1.0.1/24", into=container, as_device="eth1")
    host.ip("link set eth1 down")
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    server = closing(Hosted(tmp_path / "data", "--no-advertise", within=host.within))
    assert server.invite == f"10.73.0.1:7373/{server.code}"
    assert friend.run(sys.executable, "-c", GREET, server.invite) == "Bo\n"


def test_the_ssh_line_works_from_another_machine(machine, closing, ssh, tmp_path):
    host, friend = machine(), machine()
    connect_machines(host, "10.73.0.1/24", friend, "10.73.0.2/24")
    flags = ("--no-advertise", "--ssh", 0)
    server = closing(Hosted(tmp_path / "data", *flags, within=host.within, program=QUICK_SERVER))
    assert server.ssh_line.endswith("@10.73.0.1")
    assert "needs a terminal" in ssh.run(server.ssh_line, "-T", within=friend.within).stderr


def test_of_two_networks_the_invite_takes_the_default_routes(machine, closing, tmp_path):
    host, router = machine(), machine()
    host.plug("eth0", "10.1.0.1/24", into=router, as_device="eth0")
    host.plug("eth1", "10.2.0.1/24", into=router, as_device="eth1")
    host.ip("route add default via 10.2.0.254")
    server = closing(Hosted(tmp_path / "data", "--no-advertise", within=host.within))
    assert server.invite.startswith("10.2.0.1:")


def test_a_machine_on_no_network_says_so(machine, tmp_path):
    host = machine()
    assert "Cannot listen on 10.73.0.1" in refusal(
        tmp_path / "data", "--bind", "10.73.0.1", within=host.within
    )
    with Hosted(tmp_path / "data", "--no-advertise", within=host.within) as server:
        assert server.invite.startswith("127.0.0.1:")
    assert "on no network" in server.log.read_text()

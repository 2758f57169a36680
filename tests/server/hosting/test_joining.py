"""`dy73 host` on one machine and `dy73 join`, with no invite, on another."""

import re

from tests.newcomer import ROOM, give_name, go_to_the_lobby, pass_the_intro
from tests.server.hosting.command import QUICK_SERVER, Hosted
from tests.server.hosting.lan import connect_machines
from tests.terminal import ENTER


def test_a_friend_finds_the_host_types_the_code_and_plays(machine, dy73):
    here, there = machine(), machine()
    connect_machines(here, "10.73.0.1/24", there, "10.73.0.2/24")
    host = dy73(here, "host", "--name", "Ada", "--ssh", "2222")
    pass_the_intro(host)
    host.see(ROOM)
    code = host.until(lambda: re.search(r"10\.73\.0\.1:7373/([\w-]{14})", host.text))[1]
    host.see(f"ssh -p 2222 {code}@10.73.0.1")
    host.see("Wait here for your friends")

    friend = dy73(there, "join")
    friend.see("10.73.0.1:7373")
    friend.press(ENTER, "What is the code?")
    friend.send(code.upper() + ENTER)
    give_name(friend, "Bo")
    friend.choose("High Die")
    host.see("Waiting for you")
    host.choose("High Die")
    for terminal in (host, friend):
        terminal.see("Enter roll")
        terminal.send(ENTER)
    for terminal in (host, friend):
        terminal.see("Next: ")
    assert "Bo" in host.text and "Ada" in friend.text


def test_where_multicast_does_not_pass_join_says_so_and_takes_an_invite(
    machine, dy73, closing, tmp_path
):
    here, router, there = machine(), machine(), machine()
    for number, end in enumerate([here, there]):
        router.plug(f"lan{number}", f"10.73.{number}.1/24", into=end, as_device="eth0")
        end.configure("eth0", f"10.73.{number}.2/24")
        end.ip(f"route add default via 10.73.{number}.1")
    router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
    server = closing(Hosted(tmp_path / "data", within=here.within, program=QUICK_SERVER))

    friend = dy73(there, "join")
    friend.see("I found no server nearby", timeout=15)
    friend.send(server.invite + ENTER)
    give_name(friend, "Bo")
    go_to_the_lobby(friend)
    friend.see("1 player here")

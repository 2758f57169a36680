"""Inviting friends from inside the game, between machines that are network namespaces."""

import base64
import json
import re
import sys

import psutil
import pytest

from dy73_server.hosting.web.door import WEB_PORT
from tests.camera import scan_terminal
from tests.newcomer import ROOM, give_name, pass_the_intro
from tests.server.hosting.lan import connect_machines
from tests.server.hosting.small_relay import SmallRelay
from tests.terminal import CTRL_C, ENTER, ESC

RELAY = "198.51.100.7"
KNOCK = """
import socket, sys
try:
    socket.create_connection((sys.argv[1], int(sys.argv[2])), 0.3)
    print("open")
except ConnectionRefusedError:
    print("refused")
except OSError:
    pass
"""


@pytest.fixture
def homes(machine):
    """Two, and a machine between them that both can reach and that passes nothing on."""
    here, between, there = machine(), machine(), machine()
    between.run("sh", "-c", "echo 0 > /proc/sys/net/ipv4/ip_forward")
    between.configure("lo", f"{RELAY}/32")
    for number, end in enumerate([here, there]):
        between.plug(f"lan{number}", f"10.73.{number}.1/24", into=end, as_device="eth0")
        end.configure("eth0", f"10.73.{number}.2/24")
        end.ip(f"route add default via 10.73.{number}.1")
    return here, between, there


def reaches(machine, address, port=7373):
    return machine.run(sys.executable, "-S", "-c", KNOCK, address, str(port)).strip()


def at_the_menu(dy73, machine):
    host = dy73(machine, "--name", "Ada")
    pass_the_intro(host)
    host.see("Press C to invite friends")
    host.press("c", "Where are your friends?")
    return host


def copied(host):
    host.see("Send your friends the line below")
    return base64.b64decode(re.findall(rb"\x1b\]52;\w*;([\w+/=]+)", host.output)[-1]).decode()


def roll(*terminals):
    def ready():
        return next((t for t in terminals if t.catch_up() or "Enter roll" in t.lines[-1]), None)

    roller = terminals[0].until(ready)
    roller.send(ENTER)
    roller.until(lambda: "Enter roll" not in roller.lines[-1])


def test_two_homes_finish_a_game_through_a_relay_that_is_killed_half_way(homes, dy73, closing):
    here, between, there = homes
    relay = closing(SmallRelay(RELAY, 7835, within=between.within))
    host = at_the_menu(dy73, here)
    host.choose("The internet")
    host.see("bore.pub, a public relay")
    assert "It can see your address" in host.text
    host.choose("Name another relay")
    host.press(RELAY + ENTER, f"Yes, use {RELAY}")
    assert relay.kill() == 0
    relay.start()
    host.send(ENTER)
    line = copied(host)
    assert line.startswith(f"dy73 join {RELAY}:") and "scripts/play.py join" in line
    host.press(ENTER, "Wait here for your friends")
    assert not reaches(there, "10.73.0.2") and not reaches(here, "10.73.1.2")

    friend = dy73(there, *line.split()[1:])
    pass_the_intro(friend)
    give_name(friend, "Bo")
    friend.choose("Best of Five")
    host.see("Waiting for you")
    host.choose("Best of Five")
    for _ in range(5):
        roll(host, friend)
    relay.kill()
    host.see(f"The relay {RELAY} ")
    friend.see("Reconnecting")
    relay.start()
    friend.until(lambda: "Reconnecting" not in friend.text)
    host.see("The relay is answering")
    for _ in range(5):
        roll(host, friend)
    for terminal in (host, friend):
        terminal.see("Next: ")
    assert "Bo" in host.text and "Ada" in friend.text


def test_a_relay_that_cannot_be_reached_is_said_once_and_play_goes_on(machine, dy73, tmp_path):
    host = at_the_menu(dy73, alone := machine())
    host.choose("This network")
    host.see("This machine is on no network")
    host.choose("The internet")
    host.choose("Name another relay")
    host.press("no such" + ENTER, "A relay's address looks like")
    host.press("\x15127.0.0.1:9" + ENTER, "Yes, use 127.0.0.1:9")
    host.press(ENTER, "We can play on")
    assert host.text.count("cannot be reached") == 1
    host.press(ESC, "Press C to invite friends")
    host.choose("High Die")
    host.see("Enter roll")
    assert (
        json.loads((tmp_path / alone.name / "settings.json").read_text())["relay"] == "127.0.0.1:9"
    )


def test_this_network_is_opened_in_play_and_again_after_a_crash(machine, dy73, ssh):
    here, there = machine(), machine()
    connect_machines(here, "10.73.0.1/24", there, "10.73.0.2/24")
    host = at_the_menu(dy73, here)
    assert reaches(there, "10.73.0.1") == "refused"
    host.choose("This network")
    assert copied(host).startswith("dy73 join 10.73.0.1:7373/")
    host.choose("Let them in by ssh")
    host.press("y", "with nothing installed:")
    line = copied(host)
    assert "needs a terminal" in ssh.run(line.partition(": ")[2], "-T", within=there.within).stderr
    host.press(ENTER, ROOM)

    friend = dy73(there, "join")
    friend.see("10.73.0.1:7373")
    friend.press(ENTER, "What is the code?")
    friend.paste(line)
    friend.send(ENTER)
    give_name(friend, "Bo")
    (server,) = psutil.Process(host.process.pid).children()
    server.kill()
    friend.see("Reconnecting")
    friend.until(lambda: host.catch_up() or "Reconnecting" not in friend.text)
    host.see("With nothing installed: ssh -p 2222")
    friend.send(CTRL_C)
    assert friend.exit_status() == 0


def test_phones_are_let_in_during_play_and_again_after_a_crash(machine, dy73):
    here, there = machine(), machine()
    connect_machines(here, "10.73.0.1/24", there, "10.73.0.2/24")
    host = at_the_menu(dy73, here)
    host.see("only on Wi-Fi that you trust")
    assert "not encrypted" in " ".join(host.text.split())
    assert reaches(there, "10.73.0.1", WEB_PORT) == "refused"
    host.press(ENTER, "Join our Wi-Fi")
    link = scan_terminal(host)
    assert link.startswith(f"http://10.73.0.1:{WEB_PORT}/#") and link in host.text
    assert reaches(there, "10.73.0.1", WEB_PORT) == "open"

    host.press("m", "Send your friends the line below")
    friend = dy73(there, *copied(host).split()[1:3])
    host.press(ESC, ROOM)
    host.see("press C for the QR code")
    pass_the_intro(friend)
    give_name(friend, "Bo")
    friend.press("c", link)
    assert scan_terminal(friend) == link
    friend.see("2 here")

    (server,) = psutil.Process(host.process.pid).children()
    server.kill()
    friend.see("Reconnecting")
    friend.until(lambda: host.catch_up() or "Reconnecting" not in friend.text)
    friend.until(lambda: host.catch_up() or reaches(there, "10.73.0.1", WEB_PORT) == "open")
    friend.see(link)


def test_a_host_started_with_web_is_shown_the_qr_code_on_arriving(machine, dy73):
    here, there = machine(), machine()
    connect_machines(here, "10.73.0.1/24", there, "10.73.0.2/24")
    host = dy73(here, "host", "--web", "8073", "--name", "Ada")
    pass_the_intro(host)
    host.see("Join our Wi-Fi")
    assert scan_terminal(host).startswith("http://10.73.0.1:8073/#")
    host.press(ENTER, ROOM)


def test_a_host_behind_a_proxy_is_shown_its_address(machine, dy73):
    host = dy73(machine(), "host", "--web-url", "https://games.example.org/dy73", "--name", "Ada")
    pass_the_intro(host)
    host.see("Point your phone")
    assert scan_terminal(host).startswith("https://games.example.org/dy73/#")


def test_a_proxy_without_https_is_refused_with_the_reason(machine, dy73):
    host = dy73(machine(), "host", "--web-url", "http://games.example.org", "--name", "Ada")
    assert host.exit_status() == 1
    assert b"--web-url. It must be the https address" in host.output


def test_a_relay_that_was_asked_for_is_waited_for_and_opens_nothing_on_the_network(
    machine, dy73, ssh, closing
):
    here, there = machine(), machine()
    connect_machines(here, "10.73.0.1/24", there, "10.73.0.2/24")
    closing(SmallRelay("10.73.0.2", 7835, within=there.within))
    host = at_the_menu(dy73, here)
    host.choose("The internet")
    host.choose("Name another relay")
    host.press("10.73.0.2" + ENTER, "Yes, use 10.73.0.2")
    host.send(ENTER)
    copied(host)
    host.choose("Let them in by ssh")
    host.press("y", "with nothing installed:")
    line = copied(host).partition(": ")[2]
    assert "needs a terminal" in ssh.run(line, "-T", within=there.within).stderr
    assert reaches(there, "10.73.0.1") == reaches(there, "10.73.0.1", 2222) == "refused"

    host.choose("This network")
    host.see("ssh -p 2222 ")
    line = copied(host).partition(": ")[2]
    assert "needs a terminal" in ssh.run(line, "-T", within=there.within).stderr


def test_looking_at_a_relay_that_is_down_does_not_give_it_up(machine, dy73, closing):
    here = machine()
    host = dy73(here, "host", "--via", "127.0.0.1", "--name", "Ada")
    pass_the_intro(host)
    host.see("The relay 127.0.0.1 cannot be reached")
    host.press("c", "The internet")
    host.choose("The internet")
    host.until(lambda: "Done" not in host.text and "keep" in host.text)
    host.press(ESC, ROOM)
    closing(SmallRelay("127.0.0.1", 7835, within=here.within))
    host.see("The relay is answering")

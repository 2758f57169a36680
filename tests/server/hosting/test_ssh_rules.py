"""The door's decisions, without a socket."""

import hashlib
import os
from functools import partial
from pathlib import Path

import pytest

from dy73_server.hosting.doors import guest_environment, limits
from dy73_server.hosting.doors.limits import LOCKED_OUT, RELAY, origin_of
from dy73_server.hosting.ssh import admission, user_environment
from dy73_server.hosting.ssh.admission import FULL, WRONG_CODE, Admission
from dy73_server.hosting.ssh.user_environment import client_environment

CODE = "k7qm-2xwd-94fh"
INVITE = f"127.0.0.1:7373/{CODE}"


def test_the_code_is_forgiven_as_in_an_invite():
    door = Admission(INVITE)
    assert door.refusal_reason("here", "K7QM2XWD94FH") is None
    for wrong in ("", "root", "k7qm-2xwd-94fj", "ключ"):
        assert door.refusal_reason("here", wrong) == WRONG_CODE


def test_wrong_codes_lock_out_one_origin_for_a_while():
    now = 0.0
    door = Admission(INVITE, lambda: now)
    for _ in range(limits.WRONG_CODES):
        assert door.refusal_reason("here", "guess") == WRONG_CODE
    now = limits.WRONG_CODE_SECONDS - 1
    assert door.refusal_reason("here", CODE) == LOCKED_OUT
    assert door.refusal_reason("there", CODE) is None
    now = limits.WRONG_CODE_SECONDS
    assert door.refusal_reason("here", CODE) is None


def test_only_the_holder_of_the_code_learns_that_the_door_is_full():
    door = Admission(INVITE)
    door.ssh_users = limits.MAX_GUESTS
    assert (door.refusal_reason("here", CODE), door.refusal_reason("here", "guess")) == (
        FULL,
        WRONG_CODE,
    )


def knock(door, origins):
    """Returns the numbers of the connections that were aborted, and what stands for each."""
    aborted = []
    connections = [partial(aborted.append, number) for number in range(len(origins))]
    for origin, connection in zip(origins, connections, strict=True):
        door.pending.add(origin, connection)
    return aborted, connections


def test_pending_logins_are_limited_by_origin_and_in_all():
    door = Admission(INVITE)
    aborted, connections = knock(door, ["here"] * 100)
    assert aborted == list(range(admission.PENDING_FROM_ONE_ORIGIN, 100))
    aborted, _ = knock(door, [f"origin {number}" for number in range(100)])
    assert 100 - len(aborted) + admission.PENDING_FROM_ONE_ORIGIN == admission.PENDING_LOGINS
    door.pending.drop(connections[0])
    assert knock(door, ["here", "here", RELAY])[0] == [1]


def test_of_pending_logins_from_the_relay_the_oldest_make_way():
    door = Admission(INVITE)
    assert knock(door, [RELAY] * (admission.PENDING_FROM_RELAY + 3))[0] == [0, 1, 2]
    assert knock(door, ["here"])[0] == []


def test_wrong_codes_through_the_relay_lock_nobody_out_and_fill_no_log(caplog):
    door = Admission(INVITE)
    with caplog.at_level("INFO", "dy73"):
        assert {door.refusal_reason(RELAY, "guess") for _ in range(1000)} == {WRONG_CODE}
    assert door.refusal_reason(RELAY, CODE) is None
    assert caplog.text.count("a wrong code came from the relay") == limits.WRONG_CODES


def test_an_origin_is_an_ipv4_address_or_an_ipv6_network():
    assert (
        origin_of("::ffff:198.51.100.7") == origin_of("198.51.100.7") != origin_of("198.51.100.8")
    )
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2") != origin_of("2001:db8:0:1::1")
    assert origin_of("fe80::1%eth0") == "fe80::/64"


def test_the_longest_unused_home_is_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(guest_environment, "MAX_KEPT_HOMES", 2)
    store = user_environment.Homes(str(tmp_path))
    lent = {}
    for moment, key in enumerate([b"ada", b"bo", b"ada", b"cy"]):
        with store.home_for(key) as home:
            os.utime(home, (1e9 + moment, 1e9 + moment))
            lent[key] = Path(home)
    assert [key for key, home in lent.items() if home.exists()] == [b"ada", b"cy"]


def test_a_key_finds_the_home_that_the_release_made_for_it(tmp_path):
    stored = tmp_path / "guests" / hashlib.sha256(b"ada").hexdigest()
    stored.mkdir(parents=True)
    with user_environment.Homes(str(tmp_path)).home_for(b"ada") as home:
        assert Path(home) == stored


@pytest.mark.parametrize("terminal", ["", "../../etc/passwd", "/tmp/x", "a\0b", "x" * 200])
def test_a_terminal_name_cannot_be_a_path(terminal):
    assert client_environment(INVITE, "home", terminal, {})["TERM"] == "unknown"


@pytest.mark.parametrize(
    ("offered", "ascii_only"),
    [
        ({}, False),
        ({b"LANG": b"de_DE.UTF-8"}, False),
        ({b"LANG": b"de_DE.ISO-8859-1"}, True),
        ({b"LANG": b"en_GB.utf8", b"LC_ALL": b"C"}, True),
    ],
)
def test_an_ssh_users_locale_chooses_between_utf8_and_ascii(offered, ascii_only):
    chosen = client_environment(INVITE, "home", "xterm", offered)["LC_ALL"]
    assert (chosen == "C") == ascii_only
    assert chosen.encode() not in set(offered.values()) - {b"C"}


def test_only_the_language_codes_of_an_ssh_users_locale_are_passed_on():
    offered = {b"LANG": b"uk_UA.UTF-8", b"LANGUAGE": b"be:../x:russian:\xff", b"USER": b"bo"}
    assert client_environment(INVITE, "home", "xterm", offered)["LANGUAGE"] == "be:uk"

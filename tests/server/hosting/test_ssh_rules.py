"""The door's decisions, without a socket."""

import os
from pathlib import Path

import pytest

from dy73_server.hosting.ssh import admission, homes
from dy73_server.hosting.ssh.admission import FULL, LOCKED_OUT, WRONG_CODE, Admission, place_of
from dy73_server.hosting.ssh.environment import guest_environment

CODE = "k7qm-2xwd-94fh"
INVITE = f"127.0.0.1:7373/{CODE}"


def test_the_code_is_forgiven_as_in_an_invite():
    door = Admission(INVITE)
    assert door.objection("here", "K7QM2XWD94FH") is None
    for wrong in ("", "root", "k7qm-2xwd-94fj", "ключ"):
        assert door.objection("here", wrong) == WRONG_CODE


def test_wrong_codes_lock_out_one_place_for_a_while():
    now = 0.0
    door = Admission(INVITE, lambda: now)
    for _ in range(admission.WRONG_CODES):
        assert door.objection("here", "guess") == WRONG_CODE
    now = admission.WRONG_CODE_SECONDS - 1
    assert door.objection("here", CODE) == LOCKED_OUT
    assert door.objection("there", CODE) is None
    now = admission.WRONG_CODE_SECONDS
    assert door.objection("here", CODE) is None


def test_only_the_holder_of_the_code_learns_that_the_door_is_full():
    door = Admission(INVITE)
    door.guests = admission.GUESTS
    assert (door.objection("here", CODE), door.objection("here", "guess")) == (FULL, WRONG_CODE)


def test_callers_are_limited_by_place_and_in_all():
    door = Admission(INVITE)
    assert sum(door.add_caller("here") for _ in range(100)) == admission.CALLERS_FROM_ONE_PLACE
    others = sum(door.add_caller(f"place {number}") for number in range(100))
    assert others + admission.CALLERS_FROM_ONE_PLACE == admission.CALLERS
    door.drop_caller("here")
    assert door.add_caller("here")


def test_a_place_is_an_ipv4_address_or_an_ipv6_network():
    assert place_of("::ffff:198.51.100.7") == place_of("198.51.100.7") != place_of("198.51.100.8")
    assert place_of("2001:db8::1") == place_of("2001:db8::2") != place_of("2001:db8:0:1::1")
    assert place_of("fe80::1%eth0") == "fe80::/64"


def test_the_longest_unused_home_is_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(homes, "LASTING_HOMES", 2)
    lender = homes.Homes(str(tmp_path))
    lent = {}
    for moment, key in enumerate([b"ada", b"bo", b"ada", b"cy"]):
        with lender.lend(key) as home:
            os.utime(home, (1e9 + moment, 1e9 + moment))
            lent[key] = Path(home)
    assert [key for key, home in lent.items() if home.exists()] == [b"ada", b"cy"]


@pytest.mark.parametrize("terminal", ["", "../../etc/passwd", "/tmp/x", "a\0b", "x" * 200])
def test_a_terminal_name_cannot_be_a_path(terminal):
    assert guest_environment(INVITE, "home", terminal, {})["TERM"] == "unknown"


@pytest.mark.parametrize(
    ("offered", "ascii_only"),
    [
        ({}, False),
        ({b"LANG": b"de_DE.UTF-8"}, False),
        ({b"LANG": b"de_DE.ISO-8859-1"}, True),
        ({b"LANG": b"en_GB.utf8", b"LC_ALL": b"C"}, True),
    ],
)
def test_a_guests_locale_only_chooses_between_utf8_and_ascii(offered, ascii_only):
    chosen = guest_environment(INVITE, "home", "xterm", offered)["LC_ALL"]
    assert (chosen == "C") == ascii_only
    assert chosen.encode() not in set(offered.values()) - {b"C"}

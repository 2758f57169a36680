"""The servers that an account has joined."""

import os
import stat

import pytest

from dy73.invite import Invite
from dy73.local.files import UnreadableFile
from dy73_client.local.known import KEPT, KnownServer, forget_all, known_servers, remember
from tests.harness import ROOT

STORED = (ROOT / "tests/fixtures/servers-1.json").read_text()
DEN = Invite("den", 7373, "k7qm-2xwd-94fh")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_it_was_saved(home, encoding):
    home.mkdir()
    (home / "servers.json").write_text(STORED, encoding, newline="\r\n")
    assert known_servers() == [
        KnownServer(Invite("relay.example.org", 41234, DEN.code), "Ada", None, 1798272000),
        KnownServer(Invite("2001:db8::20", 7373, "94fh-k7qm-2xwd"), None, "李雷", 1798185600),
    ]


def test_a_server_that_moves_or_changes_its_code_is_listed_once(home):
    remember(DEN, "Ada", None)
    remember(moved := DEN._replace(port=9000), None, "Bo")
    assert [each[:3] for each in known_servers()] == [(moved, "Ada", "Bo")]
    remember(recoded := moved._replace(code="2345-6789-abcd"), "Ada", None)
    assert [each.invite for each in known_servers()] == [recoded]
    assert os.name != "posix" or stat.S_IMODE((home / "servers.json").stat().st_mode) == 0o600


def test_only_the_latest_are_kept_and_all_can_be_forgotten(home):
    for port in range(1, KEPT + 3):
        remember(Invite("den", port, f"2345-6789-{port:04}"), None, None)
    assert [each.invite.port for each in known_servers()] == list(range(KEPT + 2, 2, -1))
    forget_all()
    assert known_servers() == [] and "den" not in (home / "servers.json").read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 1', '"version": 2'),
        ("[\n", ""),
        ('"servers"', '"other"'),
        ("k7qm-2xwd-94fh", "k7"),
        ('"Ada"', "7"),
        ('"Ada"', '""'),
        ("1798272000", "1e999"),
        ("1798272000", '"noon"'),
        ('"relay.example.org:41234/k7qm-2xwd-94fh"', "[]"),
    ],
)
def test_a_damaged_file_is_reported_and_kept(home, old, new):
    home.mkdir()
    (home / "servers.json").write_text(text := STORED.replace(old, new))
    with pytest.raises(UnreadableFile):
        known_servers()
    remember(DEN, None, None)
    assert (home / "servers.json.old").read_text() == text and len(known_servers()) == 1

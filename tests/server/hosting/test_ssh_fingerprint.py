"""The door's fingerprint goes with the ssh line, which is still a command and an invite."""

import base64
import json
import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.invite import Invite, find_invite
from dy73.notices import Route
from dy73_client.ui.session.invitation.routes import line_to_copy
from tests.server.hosting.command import ON_LOOPBACK, QUICK_SERVER, Hosted
from tests.server.hosting.small_relay import SmallRelay


def copied(invite, ssh, fingerprint):
    return " ".join(line_to_copy(Route(invite=invite, ssh=ssh, fingerprint=fingerprint)))


def fingerprint_that_ssh_saw(ssh, line):
    ssh.known_hosts.unlink(missing_ok=True)
    assert "needs a terminal" in ssh.run(line, "-T").stderr
    command = ["ssh-keygen", "-l", "-f", ssh.known_hosts]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[1]


def test_every_route_gives_the_fingerprint_that_ssh_shows(ssh, tmp_path, closing, connect):
    relay = closing(SmallRelay())
    flags = (*ON_LOOPBACK, "--ssh", 0, "--via", relay.address)
    door = closing(Hosted(tmp_path / "data", *flags, program=QUICK_SERVER))
    fingerprint = fingerprint_that_ssh_saw(ssh, door.ssh_line)
    assert door.fingerprint == fingerprint
    key = json.loads((door.data / "keys.json").read_text())["host_key"]
    ways = connect(door, "Hal", host_key=key).ways_in
    assert ways["direct"]["fingerprint"] == ways["relayed"]["fingerprint"] == fingerprint


def test_without_a_door_there_is_no_fingerprint(host):
    assert host.ways_in["direct"]["fingerprint"] is None


def test_a_killed_door_opens_again_and_is_announced_if_its_key_is_new(tmp_path, ssh, closing):
    door = closing(Hosted(tmp_path / "data", *ON_LOOPBACK, "--ssh", 0, program=QUICK_SERVER))
    old = door.fingerprint
    (door.data / "ssh" / "host_key").unlink()
    (child,) = door.children()
    child.kill()
    seen = fingerprint_that_ssh_saw(ssh, door.ssh_line)  # it connects while the door is down
    door.read_announcement()
    assert old != door.fingerprint == seen


@pytest.mark.parametrize("comments", [True, False], ids=["as sh does", "as zsh and cmd.exe do"])
def test_the_whole_line_starts_the_game_however_a_shell_reads_it(
    shared_door, ssh, closing, comments
):
    from tests.terminal import Pty

    line = copied(shared_door.invite, shared_door.ssh_line, shared_door.fingerprint).partition(
        ": "
    )[2]
    _, *words = shlex.split(line, comments=comments)
    terminal = closing(Pty(command=[*ssh.command("ssh"), *words]))
    terminal.see("Any key")


@given(st.binary(min_size=32, max_size=32), st.sampled_from(["den", "10.0.0.7", "2001:db8::20"]))
def test_no_fingerprint_is_mistaken_for_an_invite(digest, host):
    fingerprint = "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
    for shown in (fingerprint, "SHA256:7373/abcdefghjkmn+" + fingerprint[25:]):
        whole = copied("den:7000/k7qm-2xwd-94fh", f"ssh -p 2222 k7qm-2xwd-94fh@{host}", shown)
        assert whole.endswith(shown)
        invite, door = find_invite(whole.partition(": ")[2])
        assert (invite.host, invite.code, door) == (host, "k7qm-2xwd-94fh", 2222)
        assert find_invite(whole) == (Invite("den", 7000, "k7qm-2xwd-94fh"), None)

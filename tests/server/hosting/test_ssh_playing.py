"""Stock OpenSSH in a terminal, through the door, to the real client."""

import base64
import hashlib
import json
import signal
import warnings
from pathlib import Path

import pytest

from tests.harness import eventually
from tests.newcomer import ROOM, give_name, pass_the_intro, roll_to_the_end
from tests.server.hosting.command import is_gone
from tests.server.hosting.door_server import DoorServer
from tests.terminal import CTRL_C, ESC, Pty

with warnings.catch_warnings(action="ignore"):  # asyncssh's own use of DSA is deprecated
    from dy73_server.hosting.ssh.remote_terminal import ELSEWHERE, STOPPING


@pytest.fixture
def ssh_user(ssh, closing):
    def come_in(line, *options, key=None, **terminal):
        return closing(Pty(command=ssh.command(line, *options, key=key), **terminal))

    return come_in


def clients(door):
    return [child for child in door.children() if "--ssh-user" in child.cmdline()]


def turn_animation_off(door, key):
    public = base64.b64decode(key.with_suffix(".pub").read_text().split()[1])
    home = door.data / "ssh" / "guests" / hashlib.sha256(public).hexdigest()
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, "animation": "none"}))


def sit_down(terminal, name, opener, game):
    opener.open(game, turn_seconds=0)
    pass_the_intro(terminal)
    give_name(terminal, name)
    terminal.see("F joins")
    terminal.send("f")
    opener.wait(lambda view: name in view.seats, 30)
    opener.start()


def test_a_friend_with_no_key_plays_a_game_to_its_end(own_door, ssh_user, connect):
    door = own_door
    ada = connect(door, "Ada")
    terminal = ssh_user(door.ssh_line)
    sit_down(terminal, "Bo", ada, "high-die")
    ada.wait(lambda view: view.actions)
    ada.act("roll")
    roll_to_the_end(terminal)
    assert len(ada.wait(lambda view: view.over).state["rolls"]) == 2
    assert "▄" in terminal.text

    terminal.resize(60, 20)
    terminal.see("60x20")
    terminal.resize(100, 30)
    terminal.until(lambda: "Enter select" in terminal.lines[29])

    terminal.press("v", "The dice check")
    terminal.press(ESC, "Play again")
    terminal.press(ESC, ROOM)
    terminal.press("m", "Leaderboard")
    assert "Host controls" not in terminal.text
    assert str(door.data).encode() not in terminal.output

    terminal.send(CTRL_C)
    assert terminal.exit_status() == 0
    assert clients(door) == []
    assert list((door.data / "ssh" / "passing").iterdir()) == []


def test_the_same_key_gets_its_name_and_seat_back_and_only_with_its_signature(
    own_door, ssh_user, ssh, connect, tmp_path
):
    door = own_door
    ada, key = connect(door, "Ada"), ssh.new_key("bo")
    turn_animation_off(door, key)
    first = ssh_user(door.ssh_line, key=key)
    sit_down(first, "Bo", ada, "high-die")
    ada.wait(lambda view: view.actions)
    ada.act("roll")
    first.see("Enter roll")

    # ssh offers a public key whose secret half it lacks, and then comes in without a key.
    public_half = tmp_path / "borrowed.pub"
    public_half.write_bytes(key.with_suffix(".pub").read_bytes())
    public_half.chmod(0o600)
    borrower = ssh_user(door.ssh_line, "-v", "-E", tmp_path / "ssh.log", key=public_half)
    pass_the_intro(borrower)
    borrower.see("What shall I call you?")
    assert "Server accepts key" in (tmp_path / "ssh.log").read_text()
    assert first.process.poll() is None

    # As after a cut that the door has not noticed: the first connection is still open.
    second = ssh_user(door.ssh_line, key=key)
    first.see(ELSEWHERE)
    roll_to_the_end(second)
    view = ada.wait(lambda view: view.over)
    assert (view.seats, view.presence) == (["Ada", "Bo"], ["here", "here"])


def test_an_ssh_user_gets_nothing_of_either_environment_and_cannot_stop_the_client(
    tmp_path, ssh_user, closing, monkeypatch
):
    monkeypatch.setenv("SECRET", "host's")
    door = closing(DoorServer(tmp_path / "data"))
    terminal = ssh_user(
        door.ssh_line,
        "-oSetEnv=PYTHONINSPECT=1 DY73_HOME=/ DY73_DEBUG=1 LANG=en_US.ISO-8859-1",
        *("-Y", "-oXAuthLocation=none"),
        TERM="a-terminal-of-the-future",
        DISPLAY=str(tmp_path / "display:0"),
    )
    pass_the_intro(terminal)
    give_name(terminal, "Bo")
    assert b"X11 forwarding request failed" in terminal.output
    assert terminal.text.isascii()

    (client,) = clients(door)
    environment = client.environ()
    assert not {"SECRET", "PYTHONINSPECT", "DY73_DEBUG", "DISPLAY", "LANG"} & set(environment)
    assert Path(environment["DY73_HOME"]).parent == door.data / "ssh" / "passing"
    assert door.code not in " ".join(client.cmdline())

    terminal.send("\x1a\x1c\x13")  # Ctrl-Z, Ctrl-\ and Ctrl-S
    terminal.press("m", "Leaderboard")


def test_an_ssh_user_stays_when_the_invite_is_replaced_and_is_told_if_the_client_dies(
    own_door, ssh_user, connect
):
    door = own_door
    host = connect(door, "Ada", host_key=door.host_key)
    terminal = ssh_user(door.ssh_line)
    pass_the_intro(terminal)
    give_name(terminal, "Bo")
    host.replace_invite()
    connect(door, "Cy").open("doubles")
    terminal.see("A seat is free: Doubles")

    (client,) = clients(door)
    client.kill()
    terminal.see("stopped after a fault")
    assert terminal.exit_status() == 1
    assert not (terminal.screen.cursor.hidden or terminal.marks_pastes or terminal.reports_mouse)
    assert terminal.screen.title == ""


def test_a_closed_connection_leaves_no_process_even_if_the_client_is_stuck(
    tmp_path, ssh_user, closing, shorten
):
    shorten({"ssh.client_process.EXIT_SECONDS": 4})
    door = closing(DoorServer(tmp_path / "data"))
    for stuck in (False, True):
        terminal = ssh_user(door.ssh_line)
        terminal.see("Any key")
        (client,) = clients(door)
        if stuck:
            client.suspend()
        terminal.process.kill()
        eventually(lambda client=client: not client.is_running())
        eventually(lambda: not any((door.data / "ssh" / "passing").iterdir()))


def test_a_guest_whose_line_freezes_is_soon_gone_and_one_who_only_thinks_stays(
    tmp_path, ssh_user, connect, closing, shorten
):
    shorten({"ssh.service.KEEPALIVE_SECONDS": 5})
    door = closing(DoorServer(tmp_path / "data"))
    ada, thinking, frozen = connect(door, "Ada"), ssh_user(door.ssh_line), ssh_user(door.ssh_line)
    for terminal, name in [(thinking, "Cy"), (frozen, "Bo")]:
        pass_the_intro(terminal)
        give_name(terminal, name)

    def connected():
        thinking.catch_up()  # a terminal that nobody reads would freeze its ssh too
        return {player["name"] for player in ada.players()}

    assert connected() == {"Ada", "Bo", "Cy"}
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: connected() == {"Ada", "Cy"}, timeout=45 / 5)
    finally:
        frozen.process.kill()
    thinking.press("m", "Leaderboard")


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_ssh_users_are_told_when_the_server_ends_and_nothing_outlives_it(door, ssh_user, ending):
    terminal = ssh_user(door.ssh_line)
    terminal.see("Any key")
    processes = door.children()
    getattr(door.process, ending)()
    terminal.see(STOPPING)
    terminal.exit_status()
    eventually(lambda: all(map(is_gone, processes)))

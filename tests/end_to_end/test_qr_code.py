"""The QR code as real terminals are told to draw it."""

import pytest

from tests.camera import scan_terminal
from tests.newcomer import ROOM, pass_the_intro
from tests.server.hosting.door_server import WebServer


@pytest.mark.parametrize(
    "terminal",
    [{"TERM": "xterm"}, {"NO_COLOR": "1"}, {"LANG": "C", "LC_ALL": "C", "size": (120, 40)}],
    ids=["8 colours", "no colour", "ASCII"],
)
def test_a_friend_can_pass_the_code_on_from_a_plain_terminal(dy73, tmp_path, terminal):
    with WebServer(tmp_path / "data") as server:
        friend = dy73("join", server.invite, "--name", "Bo", **terminal)
        pass_the_intro(friend)
        friend.see(ROOM)
        friend.press("c", server.link)
        assert friend.until(lambda: scan_terminal(friend)) == server.link

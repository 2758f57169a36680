"""The night's recap, in a real client."""

from dy73_server import Server
from tests.harness import play_in_party
from tests.newcomer import pass_the_intro
from tests.terminal import CTRL_C, ENTER


def test_an_arrival_sees_the_night_and_it_is_printed_after_the_server_stops(
    tmp_path, dy73, connect
):
    with Server(tmp_path / "party") as server:
        bo = connect(server, "Bo")
        bo.join_party()
        play_in_party([bo], "high-die")
        ada = dy73("join", server.invite, "--name", "Ada")
        pass_the_intro(ada)
        ada.see("The story so far")
        ada.press(ENTER, "What next?")
        ada.press("9", "<Ada> Nooo!")  # by which time the night has been fetched as well
    ada.see("The host has stopped the server.")
    ada.send(CTRL_C)
    assert ada.exit_status() == 0
    assert b"Tonight: 1 game." in ada.output and b"This leg, after 1 of 5 games" in ada.output

from unittest.mock import Mock

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.host_controls import HostControlsScreen


def test_the_host_can_remove_someone_who_is_away_and_is_asked_about_the_invite():
    here = [{"name": name, "table": None, "host": name == "Ada"} for name in ("Ada", "Bo")]
    session = Mock(lobby={"tables": [], "players": here, "away": ["Cy"]}, attempt=lambda do: do())
    canvases = []

    def choose_the_last(choice):
        canvases.append(Canvas(80, 24))
        choice.draw(canvases[-1])
        choice.press("end")
        choice.press("enter")
        return choice.result

    session.app.show = choose_the_last
    HostControlsScreen(session).press("enter")
    listed, asked = (canvas.text() for canvas in canvases)
    assert "Cy   away" in listed and listed.count("away") == 1
    session.player.remove_player.assert_called_once_with("Cy")
    assert "still has the invite" in asked
    session.player.replace_invite.assert_called_once_with()

from unittest.mock import Mock

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.host_controls import HostControls


def test_the_host_can_remove_someone_who_is_away():
    here = [{"name": name, "table": None, "host": name == "Ada"} for name in ("Ada", "Bo")]
    visit = Mock(lobby={"tables": [], "players": here, "away": ["Cy"]}, attempt=lambda do: do())
    canvas = Canvas(80, 24)

    def choose_the_last(choice):
        choice.draw(canvas)
        choice.press("end")
        choice.press("enter")
        return choice.result

    visit.app.show = choose_the_last
    HostControls(visit).press("enter")
    assert "Cy   away" in canvas.text() and canvas.text().count("away") == 1
    visit.player.remove_player.assert_called_once_with("Cy")

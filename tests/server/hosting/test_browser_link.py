"""Who may open the browser door, and who is told its link."""

import pytest

from dy73.refusal import Refused
from tests.harness import eventually


def test_only_the_host_opens_the_door_and_every_player_learns_its_link(server, connect):
    host, bo = connect(server, "Ada", host_key=server.host_key), connect(server, "Bo")
    with pytest.raises(Refused, match="Only the host"):
        bo.open_browser_door()
    assert host.browser_link is bo.browser_link is host.ways_in["browser"] is None

    host.open_browser_door()
    link = host.browser_link
    assert link.startswith("http://127.0.0.1:") and link == host.ways_in["browser"]
    eventually(lambda: bo.browser_link == link)
    assert connect(server, "Cy").browser_link == link
    host.open_browser_door()
    assert host.browser_link == link


def test_the_link_changes_with_the_invite_for_all_but_a_player_who_is_removed(server, connect):
    host = connect(server, "Ada", host_key=server.host_key)
    host.open_browser_door()
    bo, cy, old = connect(server, "Bo"), connect(server, "Cy"), host.browser_link
    host.remove_player("Cy")
    assert host.browser_link not in (old, None)
    eventually(lambda: bo.browser_link == host.browser_link and cy.ended)
    assert cy.browser_link == old

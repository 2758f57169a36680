"""`dy73 join` with no invite, for someone who has joined before. It never looks nearby here."""

import pytest

from dy73.invite import parse_invite
from dy73_client.local.known import known_servers, remember
from tests.newcomer import ROOM, pass_the_intro
from tests.terminal import CTRL_C, ENTER, ESC


@pytest.fixture
def hal(server, connect):
    return connect(server, "Hal", host_key=server.host_key)


def test_after_ctrl_c_it_offers_the_host_by_name_and_gives_the_seat_back(server, hal, dy73, home):
    (home / "settings.json").write_text('{"version": 1, "animation": "none", "name": "Ada"}')
    hal.join_party()
    bo = dy73("join", "Come", "--", "now!", "-", server.invite + "!", "--name", "Bo")
    pass_the_intro(bo)
    bo.see(ROOM)
    bo.until(lambda: [each.host for each in known_servers()] == ["Hal"])
    code = parse_invite(hal.replace_invite()).code
    bo.until(lambda: known_servers()[0].invite.code == code)
    hal.vote("best-of-five")
    bo.insist("", "Waiting for you")
    bo.choose("Best of Five")
    hal.wait(lambda view: view.started)
    bo.send(CTRL_C)
    assert bo.exit_status() == 0

    bo = dy73("join")
    bo.see("▸ Rejoin Hal")
    assert code not in bo.text
    bo.press(ENTER, "Best of Five")
    assert hal.wait(lambda view: view.presence == ["here", "here"]).seats.count("Bo") == 1


def test_a_server_that_has_gone_leads_back_to_the_list_and_a_pasted_line_joins(server, dy73):
    gone = parse_invite(server.invite)._replace(host="::1", code="k7qm-2xwd-94fh")
    remember(gone, None, None)
    bo = dy73("join", "--name", "Bo")
    bo.see(f"▸ Rejoin {gone.address}")
    bo.press(ENTER, "No DY-73 server answered", "Cannot connect")
    bo.choose("Type an invite")
    bo.press(ESC, "Forget these")
    bo.choose("Type an invite")
    bo.paste(f"dy73 join {server.invite}")
    bo.press(ENTER, ROOM)
    bo.until(lambda: len(known_servers()) == 2)


def test_a_name_goes_with_its_server_through_a_rename_and_a_new_code(server, hal, dy73, home):
    settings = home / "settings.json"
    settings.write_text('{"version": 1, "animation": "none", "name": "Dee"}')
    dee = dy73("join", server.invite)
    pass_the_intro(dee)
    dee.until(lambda: [each.host for each in known_servers()] == ["Hal"])
    dee.send(CTRL_C)
    assert dee.exit_status() == 0
    settings.write_text(settings.read_text().replace("Dee", "Dot"))
    code = parse_invite(hal.replace_invite()).code
    dot = dy73("join")
    dot.see("▸ Rejoin Hal")
    dot.press(ENTER, "Type its new code")
    dot.choose("Type its new code")
    dot.press(code + ENTER, ROOM)
    assert [each["name"] for each in hal.players()] == ["Hal", "Dee"]


def test_but_not_to_another_server(server, hal, dy73, home):
    (home / "settings.json").write_text('{"version": 1, "animation": "none", "name": "Gil"}')
    remember(parse_invite(server.invite)._replace(code="k7qm-2xwd-94fh"), "Ann", "Zed")
    gil = dy73("join")
    gil.see("▸ Rejoin Ann")
    gil.press(ENTER, "Type its new code")
    gil.choose("Type an invite")
    gil.press(server.invite + ENTER, ROOM)
    assert [each["name"] for each in hal.players()] == ["Hal", "Gil"]

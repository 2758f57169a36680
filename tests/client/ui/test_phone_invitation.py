"""The QR code that phones scan, and what a browser guest is never shown."""

import time
from contextlib import closing

import pytest

from dy73.invite import parse_invite
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.theme import INK, WHITE, Look
from dy73_client.ui.screens.lobby import LobbyScreen
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.session.client_session import NO_ANSWER
from dy73_client.ui.session.invitation import greet_host_with_qr_code, invite_friends
from dy73_client.ui.session.invitation.choices import InviteScreen
from dy73_client.ui.session.invitation.phones import PhonesScreen
from dy73_client.ui.session.monitor import EXPLAIN_AFTER_SECONDS, ConnectionMonitor
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.waiting_room import WaitingRoom
from tests.camera import scan_canvas
from tests.client.ui.gallery import LINK, LONG_LINK, PROXIED_LINK, drawn, pixels, session_with

SIZES = [(80, 24), (44, 30), (44, 44), (63, 34), (79, 60), (120, 30), (160, 45), (200, 50)]
TOUCH = Look(touch=True)


@pytest.fixture
def host(server):
    session = session_with(server, "Ada")
    session.player.browser_link = LINK
    with closing(session.player):
        yield session


@pytest.fixture
def guest(server):
    session = session_with(server, "Bo", door="browser", host=False)
    session.player.browser_link = LINK
    with closing(session.player):
        yield session


def prints(canvas, link):
    """Whether the link is there in full, on one row or on several in turn."""
    return link in "".join(line.strip() for line in canvas.text().splitlines())


def record_screens(session):
    """Return a list that gains each screen that the app is asked to show, which closes at once."""
    shown = []
    session.app.show = shown.append
    return shown


@pytest.mark.parametrize("look", [Look(), Look(16), Look(8), Look(0), TOUCH], ids=str)
def test_the_code_on_the_screen_is_the_link(host, look):
    for link in (LINK, PROXIED_LINK):
        host.player.browser_link = link
        for size in SIZES:
            canvas = drawn(PhonesScreen(host), size, look)
            assert scan_canvas(canvas) == link, size
            assert prints(canvas, link), size


def test_the_code_has_its_whole_quiet_zone_and_grows_with_the_window(host):
    for size, zoom in [((80, 24), 1), ((44, 30), 1), ((200, 50), 2), ((200, 64), 3)]:
        rows, side, margin = pixels(drawn(PhonesScreen(host), size)), 37 * zoom, 4 * zoom
        top = next(y for y, row in enumerate(rows) if row.count(WHITE) >= side)
        left = rows[top].index(WHITE)
        square = [row[left : left + side] for row in rows[top : top + side]]
        for lines in (square, list(zip(*square, strict=True))):
            assert all(set(line) == {WHITE} for line in [*lines[:margin], *lines[-margin:]])
        assert square[margin][margin] == INK


def test_with_no_colour_a_light_terminal_can_invert_the_code(host):
    screen = PhonesScreen(host)
    assert scan_canvas(drawn(screen, look=Look(0)), light_terminal=True) is None
    assert "I invert" in drawn(screen, look=Look(0)).text()
    screen.press("i")
    assert scan_canvas(drawn(screen, look=Look(0)), light_terminal=True) == LINK


@pytest.mark.parametrize("colours", [256, 8, 0])
def test_ascii_has_the_code_where_it_fits_and_the_link_everywhere(host, colours):
    for size, expected in [((80, 24), None), ((44, 44), None), ((80, 44), LINK), ((120, 40), LINK)]:
        canvas = drawn(PhonesScreen(host), size, Look(colours, ascii_only=True))
        assert scan_canvas(canvas) == expected, size
        assert canvas.text().isascii() and prints(canvas, LINK)


def test_a_link_too_long_for_a_code_is_printed_alone(host):
    host.player.browser_link = LONG_LINK
    for size in [(80, 24), (44, 30)]:
        canvas = drawn(PhonesScreen(host), size)
        assert scan_canvas(canvas) is None and prints(canvas, LONG_LINK)
    assert scan_canvas(drawn(PhonesScreen(host), (120, 40))) == LONG_LINK


def test_a_link_that_no_phone_can_reach_is_said_to_be_so(host):
    assert "works only on" not in drawn(PhonesScreen(host)).text()
    host.player.browser_link = "http://127.0.0.1:7380/#k7qm2xwd94fhb3ra"
    assert "works only on" in drawn(PhonesScreen(host)).text()


def test_everyone_who_has_arrived_is_named(host, server, connect):
    names = ["Ada"]
    for name in ["Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy"]:
        names.append(connect(server, name).name)
        host.lobby = host.player.lobby()
        for size in SIZES:
            text = drawn(PhonesScreen(host), size).text()
            assert all(each in text for each in names), text


def test_the_qr_code_comes_first_only_while_the_door_is_open(host):
    shown = record_screens(host)
    invite_friends(host)
    host.player.browser_link = None
    invite_friends(host)
    assert list(map(type, shown)) == [PhonesScreen, InviteScreen]


def test_only_a_host_who_is_alone_is_greeted_with_the_code_and_only_once(host, guest):
    shown_to_host, shown_to_guest = record_screens(host), record_screens(guest)
    guest.player.join_party()
    greet_host_with_qr_code(guest)
    host.player.join_party()
    greet_host_with_qr_code(host)
    assert not shown_to_host and not shown_to_guest
    guest.player.leave_party()
    host.player.party()  # so that it has heard
    greet_host_with_qr_code(host)
    greet_host_with_qr_code(host)
    assert list(map(type, shown_to_host)) == [PhonesScreen]


def everything_about_inviting(session):
    """The text of each screen that invites friends, and of what its keys open and copy."""
    player, texts = session.player, []
    session.app.device.copy = texts.append
    opened = record_screens(session)
    player.join_party()
    screens = [MainMenu(session), LobbyScreen(session)]
    screens.append(PartyScreen(session, player.party_news, PartyRoom(session).votes, False))
    player.leave_party()
    player.open("doubles")
    screens.append(WaitingRoom(Room(session), GAMES["doubles"], player.view))
    for screen in screens:
        screen.update(time.perf_counter())
        screen.press("c")
    assert len(opened) == len(screens)
    for screen in opened:
        screen.update(time.perf_counter())
        screen.press("c")
        screen.press("m")
        assert not (screen.finished and screen.result), "it leads on to another screen"
    for look in (Look(), TOUCH):
        for size in [(80, 24), (44, 30), (200, 50)]:
            texts += [drawn(screen, size, look).text() for screen in (*screens, *opened)]
    return "\n".join(texts)


@pytest.mark.parametrize("link", [LINK, None])
def test_no_screen_gives_a_browser_guest_the_invite(guest, server, link):
    guest.player.browser_link = link
    text, invite = everything_about_inviting(guest), parse_invite(server.invite)
    assert invite.code not in text and invite.address not in text
    assert (LINK in text) == (link is not None)


def test_those_same_screens_give_it_to_a_friend_at_a_terminal(guest, server):
    guest.plan.door, guest.player.browser_link = "ssh", None
    assert server.invite in everything_about_inviting(guest)


@pytest.mark.parametrize("stopped_by_host", [False, True])
def test_an_outage_tells_a_browser_guest_of_no_key_and_no_address(guest, server, stopped_by_host):
    guest.player.__class__ = type(
        "CutOff",
        (type(guest.player),),
        {"connected": False, "stopped_by_host": stopped_by_host, "trouble": server.invite},
    )
    monitor = ConnectionMonitor(guest)
    monitor.update(1.0)
    for seconds in (1, EXPLAIN_AFTER_SECONDS + 1):
        monitor.update(1.0 + seconds)
        assert guest.app.banner
        assert "Ctrl" not in guest.app.banner and server.invite not in guest.app.banner


def test_a_request_that_fails_does_not_tell_a_browser_guest_of_the_invite(guest, server):
    def request():
        raise ConnectionError(f"No DY-73 server answered at {server.invite}.")

    notices = []
    guest.app.notify = notices.append
    assert not guest.attempt(request)
    assert notices == [NO_ANSWER]


def test_a_seat_request_has_buttons_until_it_is_answered(guest):
    app, monitor = guest.app, ConnectionMonitor(guest)
    app.device.look = TOUCH
    guest.player.seat_requests = [{"table": 1, "game": "doubles", "name": "Cy", "deciders": ["Bo"]}]
    monitor.update(1.0)
    assert app.banner == "Cy asks for their seat from another device."
    assert [hint.pressed for hint in app.hotkey_hints] == list(app.hotkeys) == ["ctrl-y", "ctrl-n"]
    guest.player.seat_requests = []
    monitor.update(2.0)
    assert not (app.banner or app.hotkey_hints or app.hotkeys)

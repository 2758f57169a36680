"""What the host sees of the ssh door's fingerprint, and of a relay's warning."""

import re
import time

import pytest

from dy73.notices import Route
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.host_controls import HostControlsScreen
from dy73_client.ui.session.invitation import draw_invitation, invitation_rows
from dy73_client.ui.session.invitation.choices import COPIED, InviteScreen
from dy73_client.ui.session.invitation.phones import PhonesScreen
from dy73_client.ui.session.invitation.relay import relay_news
from dy73_server.hosting.relay.client import TURNED_AWAY
from tests.client.ui.gallery import LINK, drawn, session_with

SSH = "ssh -p 38502 k7qm-2xwd-94fh@relay.example.org"
FINGERPRINT = "SHA256:3r0Yq1mXo8Vt+u5cJb7nWk2/hLd9EaZs4PgTfR6iNyQ"
WARNING = f"The relay relay.example.org {TURNED_AWAY}."


@pytest.fixture
def session(server):
    """The host's, with the ssh door open through a relay."""
    session = session_with(server, "Ada")
    route = Route(invite="relay.example.org:41873/k7qm-2xwd-94fh", ssh=SSH, fingerprint=FINGERPRINT)
    session.player.ways_in = session.player.ways_in | {
        "relay": "relay.example.org",
        "relayed": route,
    }
    yield session
    session.player.close()


def invitation(session):
    screen = InviteScreen(session)
    screen.update(time.perf_counter())
    return drawn(screen).text()


def foot_of_a_screen(session, columns, rows):
    canvas = Canvas(columns + 2, rows)
    draw_invitation(canvas.inset(1), session)
    return canvas.text()


def test_the_fingerprint_is_shown_and_copied_with_the_ssh_line(session):
    clipboard = []
    session.app.device.copy = clipboard.append
    for text in (invitation(session), drawn(HostControlsScreen(session)).text(), *clipboard):
        assert SSH in text and FINGERPRINT in text
    assert len(clipboard) == 1


@pytest.mark.parametrize("rows", [2, 3])
def test_no_size_of_screen_shows_the_ssh_line_without_its_whole_fingerprint(session, rows):
    for columns in range(78, 160):
        text = foot_of_a_screen(session, columns, rows)
        if rows == 2 and columns < 113:
            assert "ssh -p" not in text and "press C for the ssh line" in text
        else:
            assert SSH in text and FINGERPRINT in text


def test_a_warning_is_announced_once(session):
    quiet = session.player.ways_in
    warned = quiet | {"warning": WARNING}
    assert relay_news(quiet, warned) == relay_news(None, warned) == WARNING
    assert relay_news(warned, warned | {"named": True}) is relay_news(warned, quiet) is None


def test_a_warning_stays_on_the_screen_and_the_invitation_gives_its_causes(session):
    session.player.ways_in |= {"warning": WARNING}
    assert "turned a guest away. Press C to see why." in foot_of_a_screen(session, 78, 2)
    text = invitation(session)
    assert all(word in text for word in f"{WARNING} {COPIED}".split())
    assert "Done" in text and FINGERPRINT in text


def test_the_foot_mentions_the_qr_code_and_keeps_the_way_to_the_ssh_line(session):
    assert "QR code" not in foot_of_a_screen(session, 78, 3)
    session.player.browser_link = LINK
    text = foot_of_a_screen(session, 78, 3)
    assert "dy73 join" in text and "QR code" in text and "C, then M, for the ssh line" in text


@pytest.mark.parametrize(
    "news", [{}, {"moves": 1}, {"warning": WARNING}, {"trouble": "It does not answer."}]
)
def test_a_narrow_foot_is_one_whole_row_and_a_touch_screen_has_none(session, news):
    session.player.ways_in |= news
    assert invitation_rows(session, narrow=True) == 1
    assert re.fullmatch(r" \w.*\.", foot_of_a_screen(session, 42, 1))
    session.app.device.look = Look(touch=True)
    assert invitation_rows(session) == invitation_rows(session, narrow=True) == 0


@pytest.mark.parametrize(
    ("link", "warned"),
    [
        ("http://203.0.113.9:7380/", True),
        ("http://10.0.0.9:7380/", False),
        ("https://a.org/", False),
    ],
)
def test_the_qr_code_says_if_the_door_will_turn_its_phones_away(session, link, warned):
    session.player.browser_link = f"{link}#m4kq7zt2xw5bnc3d"
    for size in ((80, 24), (44, 30)):
        assert ("--web-url" in drawn(PhonesScreen(session), size).text()) == warned


def test_enter_straight_after_inviting_opens_no_door(session):
    screen = InviteScreen(session)
    screen.update(time.perf_counter())
    screen.press("enter")
    assert screen.finished and session.player.browser_link is None

"""The menus and the shared parts in a narrow window, at moments that the gallery does not hold."""

import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Choice, Page
from dy73_client.ui.kit.reflow import reflow
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.kit.widgets import Item
from dy73_client.ui.screens.extras import HELP, extra_items, help_page
from dy73_client.ui.screens.intro import Intro
from dy73_client.ui.screens.leaderboard import LeaderboardScreen
from dy73_client.ui.screens.lobby import LobbyScreen
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.settings import settings_form
from dy73_client.ui.session import voice
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.session.names import Welcome
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_every_screen import (
    KEY_NAMES,
    NAMES,
    NARROW,
    SMALL,
    TALL,
    Finished,
    watch_for_overflow,
)

TOUCH = Look(touch=True)
WINDOWS = [(NARROW, TOUCH), (TALL, TOUCH), (SMALL, TOUCH), (NARROW, Look(0, True))]


@pytest.fixture
def session(server, closing):
    session = session_with(server, NAMES[0], door="browser")
    closing(session.player)
    return session


@pytest.fixture
def shown(monkeypatch):
    """Returns a screen's text. The test fails if any screen lost words."""
    faults = []
    watch_for_overflow(monkeypatch, faults)
    yield lambda screen, size=NARROW, look=TOUCH: drawn(screen, size, look, Finished()).text()
    assert not faults


def reflowed(text, columns):
    return ["".join(words for words, _ in row) for row in reflow(text, columns)]


@pytest.mark.parametrize(
    ("title", "status"),
    [("The party", "leg 1 of 12   game 4 of 5"), ("Bingo: Eyes down, again", "game 4 of 5")],
)
def test_a_narrow_header_leaves_out_whole_parts_of_its_status(title, status):
    draw_header(canvas := Canvas(44, 3), title, "leg 1 of 12   game 4 of 5")
    assert canvas.text().split() == f"{title} {status}".split()


def test_a_table_that_is_too_wide_keeps_each_term_with_its_meaning():
    table = "  A    draw a ball from the drum   N  next\n  + -  speed                       S  save"
    assert reflowed(table, 50) == table.split("\n")
    assert reflowed(table, 24) == [
        "A    draw a ball from", "     the drum", "+ -  speed", "N    next", "S    save",
    ]  # fmt: skip
    assert reflowed("  Arrows, WASD or hjkl   steer", 24) == ["Arrows, WASD or hjkl", "  steer"]


@pytest.mark.parametrize("text", [HELP, *(game.rules for game in GAMES.values())])
def test_reflowing_loses_no_word(text):
    rows = reflowed(text, 40)
    assert sorted(" ".join(rows).split()) == sorted(text.split())
    assert max(map(len, rows)) <= 40


def test_a_long_page_scrolls_to_its_end_and_a_short_one_closes_at_any_key(shown):
    page = Page("Long", "\n".join(f"line {number}." for number in range(50)))
    assert "↓ more" in shown(page)
    assert page.hints()[0].arrows == ("up", "down")
    for _ in range(20):
        page.press("down")
    assert "line 49." in shown(page) and "↓ more" not in shown(page)
    assert not page.finished
    shown(page, (44, 60))
    page.press("down")
    assert page.finished


@pytest.mark.parametrize("title", ["A title", None])
def test_every_answer_in_a_long_list_can_be_read_with_its_note(title, session, shown):
    items = [Item(f"Join {NAMES[1]} and {NAMES[2]} at #{n}.", n, f"note {n}.") for n in range(20)]
    choice = Choice(session.app, title, "Which?", items)
    for number in range(20):
        text = shown(choice, look=Look())
        assert f"▸ Join {NAMES[1]}" in text and f"#{number}." in text and f"note {number}." in text
        choice.press("down")


def test_the_face_steps_aside_for_news_that_needs_its_room():
    def text(feed):
        feed.draw(canvas := Canvas(42, 4, Look(0, True)))
        return canvas.text()

    feed = Feed()
    feed.chat("Ada", "Is anyone for a game, or shall I admire the view?")
    assert ".---*---." in text(feed)
    feed.say("I have swept the landing pads. Twice.", "calm", at_once=True)
    assert ".---*---." in text(feed)
    feed.say("I have swept the landing pads, the moon, and most of the dark side.", "calm", True)
    assert ".---*---." not in text(feed)
    assert "the view?" in text(feed) and "dark side." in text(feed)
    feed.chat("Ada", "That was said long ago, and it would not fit as well.", said_at=-3600.0)
    assert ".---*---." in text(feed) and "dark side." in text(feed)


@pytest.mark.parametrize("size", [NARROW, TALL])
def test_the_welcome_keeps_its_input_and_any_problem_above_a_phones_keyboard(size, session, shown):
    welcome = Welcome(session.app)
    _, top, _, rows = drawn(welcome, size, TOUCH).metadata.text_field.area
    assert top + rows <= size[1] // 2 + 1
    welcome.press("enter")
    assert welcome.problem and welcome.problem.split()[-1] in shown(welcome, size)


def test_the_intro_shows_the_whole_invite(shown):
    host = SimpleNamespace(hosting=True, invite="192.168.100.100:41234/td1y-kcbr-dgvn")
    for size, look in WINDOWS:
        assert host.invite in shown(Intro(voice.INTRO, 0, False, host), size, look)


def test_a_browser_guest_is_told_nothing_of_relays_or_the_command_line(session, shown):
    form, _ = settings_form(session.app, NAMES[0], in_browser=True)
    words = [item.note for item in extra_items(session)]
    words += [shown(screen, SMALL, Look()) for screen in (form, help_page(session))]
    for unwanted in ("relay", "ascii", "dy73 roll", "ctrl-c"):
        assert unwanted not in " ".join(words).lower()


def test_the_help_for_a_touch_screen_fits_a_phone_whole_and_names_no_key(session, shown):
    text = shown(help_page(session))
    assert "The buttons show" in text and "↓ more" not in text and not KEY_NAMES.search(text)


def test_no_setting_names_a_key_on_a_touch_screen(session, shown):
    shown(Page("", ""))  # which gives the app its look
    form, _ = settings_form(session.app, NAMES[0], in_browser=True)
    for field in form.fields:
        for _ in field.values:
            assert not KEY_NAMES.search(shown(form))
            form.press("right")
        form.press("down")


@pytest.mark.parametrize("sure", [False, True])
def test_the_menus_exit_button_asks_first(sure, session, shown):
    shown(menu := MainMenu(session))
    with patch.object(App, "show", return_value=sure):
        menu.press("esc")
    assert menu.finished == sure


def test_a_crowded_lobby_fits(session, connect, server, shown):
    friends = [connect(server, name) for name in NAMES[1:]]
    for host, guest in (friends[:2], friends[2:4]):
        host.open("cheese-galaxy")
        guest.join(host.view.table)
    friends[4].open("best-of-five")
    session.lobby = session.player.lobby()
    lobby = LobbyScreen(session, "The party is full. Here are the ordinary tables.")
    lobby.update(time.perf_counter())
    lobby.press("end")
    for size, look in WINDOWS:
        text = shown(lobby, size, look)
        assert "Open a table of your own" in text and "tables." in text


def test_the_leaderboard_scrolls_to_its_last_player_and_last_rival(shown):
    common = {"game": "snake", "wins": 100, "draws": 100}
    standings = [common | {"name": f"P{n}.", "played": 300 + n, "best": 999} for n in range(30)]
    rivalries = [common | {"rival": f"R{n}.", "losses": 99 - n} for n in range(12)]
    for size, look in WINDOWS:
        board = LeaderboardScreen("P0.", standings, rivalries)
        assert " more" in shown(board, size, look)
        board.scroll(40)
        text = shown(board, size, look)
        assert "P29." in text and "R11." in text and " more" not in text

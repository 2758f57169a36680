"""The Guide to Earth's screen: leafing through it, and striking entries out."""

import re
import time

import pytest

from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.extras import OPEN_EXTRA, extra_items
from dy73_client.ui.screens.guide.reading import GuideScreen
from dy73_server import limits
from dy73_server.store.guide import PAGE_ENTRIES
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.gallery_guide import LONGEST, ORDINARY, page_of
from tests.server.test_guide import fill

WIDE, NARROW, LARGE = (80, 24), (44, 30), (200, 50)


@pytest.fixture
def session(server, closing):
    session = session_with(server, "Hal")
    closing(session.player)
    return session


def opened(session):
    """The screen that the menus' entry shows."""
    shown = []
    session.app.show = shown.append
    OPEN_EXTRA["guide"](session)
    return shown[0]


def settle(screen):
    """Let any fetch that the screen wants come to its end."""
    screen.update(time.perf_counter())
    if screen._fetching:
        assert screen._fetching.ended.wait(15)
        screen.update(time.perf_counter())


def numbers(screen, size=WIDE, look=None):
    """The numbers of the answers in sight, the newest first."""
    found = re.findall(r"answer (\d+)", drawn(screen, size, look).text())
    return sorted(map(int, found), reverse=True)


def answer_with(session, key):
    """Have this key pressed in the next dialog. Returns a list that will hold the dialog's text."""
    seen = []

    def show(dialog):
        seen.append(drawn(dialog).text())
        dialog.press(key)
        return dialog.result

    session.app.show = show
    return seen


def test_an_empty_guide_says_how_it_is_filled(session):
    assert "guide" in [item.value for item in extra_items(session)]
    screen = opened(session)
    for size in (WIDE, NARROW):
        text = drawn(screen, size).text()
        assert "Ask an Earthling" in text and "0 entries" in text
    for key in ("x", "right", "left", "down", "home"):
        screen.press(key)
    assert not screen.finished
    screen.press("enter")
    assert screen.finished


@pytest.mark.parametrize("size", [WIDE, NARROW, LARGE])
def test_turning_the_pages_shows_each_entry_once_and_fetches_as_it_goes(session, tmp_path, size):
    fill(tmp_path / "data", total := PAGE_ENTRIES + 30)
    screen = opened(session)
    settle(screen)
    assert len(screen._entries) == PAGE_ENTRIES
    spreads = [numbers(screen, size)]
    while 1 not in spreads[-1]:
        screen.press("right")
        settle(screen)
        spreads.append(numbers(screen, size))
        assert spreads[-1] != spreads[-2]
    assert [number for spread in spreads for number in spread] == list(range(total, 0, -1))
    for key in ("right", "left", "left"):  # with no frame between them
        screen.press(key)
    assert numbers(screen, size) == spreads[-3]
    screen.press("home")
    assert numbers(screen, size) == spreads[0]


def test_the_reader_keeps_their_place_when_the_window_changes(session, tmp_path):
    fill(tmp_path / "data", 50)
    screen = opened(session)
    screen.scroll(30)
    assert all(20 in numbers(screen, size) for size in (WIDE, LARGE, NARROW))


def test_a_fetch_that_fails_is_reported_and_tried_again_at_the_next_move(session, tmp_path):
    fill(tmp_path / "data", PAGE_ENTRIES + 1)
    screen, notices, working = opened(session), [], session.player.guide_page

    def fail(before):
        raise ConnectionError("No answer.")

    session.app.notify, session.player.guide_page = notices.append, fail
    screen.scroll(PAGE_ENTRIES - 1)
    for _ in range(3):
        settle(screen)
    assert notices == ["No answer."]
    session.player.guide_page = working
    for _ in range(2):
        screen.press("down")
        settle(screen)
    assert 1 in numbers(screen)


def test_the_host_strikes_out_the_chosen_entry_after_confirming(session, tmp_path):
    fill(tmp_path / "data", 3)
    screen = opened(session)
    screen.press("down")
    asked = answer_with(session, "enter")
    screen.press("x")
    assert "answer 2" in asked[0] and numbers(screen) == [3, 2, 1]
    answer_with(session, "y")
    screen.press("x")
    assert numbers(screen) == [entry["id"] for entry in session.player.guide()] == [3, 1]
    assert "2 entries" in drawn(screen).text()
    for _ in range(3):
        screen.press("x")
    assert "Chapter One" in drawn(screen).text() and session.player.guide() == []


def test_a_tap_chooses_the_entry_to_strike(session, tmp_path):
    fill(tmp_path / "data", 3)
    screen = opened(session)
    canvas = drawn(screen, NARROW, Look(touch=True))
    row = next(y for y, line in enumerate(canvas.text().split("\n")) if "answer 1" in line)
    assert canvas.metadata.key_at(10, row, by_finger=True) is None
    [button] = [hint for hint in screen.hints() if hint.words == "strike out"]
    answer_with(session, "y")
    screen.press(button.pressed)
    assert numbers(screen) == [3, 2]


def test_others_are_not_offered_that(server, closing, tmp_path):
    fill(tmp_path / "data", 1)
    session = session_with(server, "Ada", host=False)
    closing(session.player)
    screen = opened(session)
    asked = answer_with(session, "y")
    screen.press("x")
    assert not asked and "strike" not in drawn(screen).text()


def test_it_says_when_it_is_full(session):
    most = limits.GUIDE_ENTRIES
    for size in (WIDE, NARROW):
        assert "is full" in drawn(GuideScreen(session, page_of(ORDINARY, most)), size).text()
        nearly_full = GuideScreen(session, page_of(ORDINARY, most - 1))
        assert "is full" not in drawn(nearly_full, size).text()


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_the_longest_entry_is_whole_on_every_page(session, size):
    screen = GuideScreen(session, page_of(LONGEST[:1] * 4))
    for _ in range(4):
        text = drawn(screen, size).text()
        assert text.count("靴") == 30 * text.count("2027") > 0
        screen.press("down")


def test_whatever_a_faulty_server_sends_stays_text(session):
    nasty = "\x1b[2J\x1b]0;title\x07<b>bold</b>\r\n\x00\x9b\u202e{0}"
    page = page_of([(nasty, nasty, nasty), ("Q" * 10**6, " a" * 10**6, ", " * 10**6), ("", "", "")])
    for entry, made in zip(page["entries"], (float("nan"), float("inf"), -1e300), strict=True):
        entry["time"] = made
    page |= {"more": True, "total": -5}
    fetches = []
    session.player.guide_page = lambda before: fetches.append(before) or page  # the same again
    screen = GuideScreen(session, page)
    assert drawn(screen).text().count("<b>bold</b> {0}") == 3
    for _ in range(3):
        settle(screen)
        for size in (WIDE, NARROW):
            assert drawn(screen, size).text().replace("\n", "").isprintable()
        screen.press("down")
    assert len(fetches) == 1

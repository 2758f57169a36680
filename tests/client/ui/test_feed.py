"""The lines beside DY-73's face, and what it says at the party's tables."""

import importlib
import pkgutil
import random
import time
from dataclasses import replace

import pytest

import dy73_client.ui
import dy73_server.party
from dy73.speech import Lines
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.session.chat import ChatBox, ChatHistory
from dy73_client.ui.session.feed import CHAT_SECONDS, LOG_SECONDS, Feed
from dy73_client.ui.session.feed_lines import READING_SECONDS
from dy73_client.ui.session.voice import PartyVoice, Voice
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.playback import Playback
from dy73_server import Server
from dy73_server.runtime import chat_lines
from tests.client.ui.gallery import drawn, mostly_careful, session_with
from tests.harness import eventually, play_in_party


@pytest.fixture
def seeded(tmp_path):
    with Server(tmp_path / "seeded", seed=2) as server:
        yield server


def shown(feed, rows=4, columns=80):
    feed.update(time.perf_counter(), 0)
    feed.draw(canvas := Canvas(columns, rows))
    return canvas.text()


@pytest.mark.parametrize("rows", [3, 4, 9])
def test_the_log_never_pushes_away_what_a_person_said(rows):
    feed = Feed()
    feed.chat("Bo", "first")
    feed.chat("Cy", "second")
    before = ["<Cy> second", "<Bo> first"][: rows // 2]
    for number in range(100):
        feed.tell(f"Ball {number}.")
        feed.say("A remark that runs to two rows, " * 3, "calm")
        assert all(line in shown(feed, rows) for line in before)
    assert "A remark" in shown(feed, rows)
    assert feed.latest(60).text == "<Cy> second"


@pytest.mark.parametrize("columns", [42, 80])
def test_a_flood_of_chat_leaves_room_for_the_game(columns):
    feed = Feed()
    feed.tell("Ada rolls 6.")
    for _ in range(9):
        feed.chat("Bo", "word " * 40)
    text = shown(feed, columns=columns)
    assert "Ada rolls 6." in text and "<Bo> word" in text


def test_the_chat_scrolls_back_to_its_first_line(server, connect, closing):
    session = session_with(server, "Ada")
    closing(session.player)
    for number in range(4):
        friend = connect(server, f"Friend {number}")
        for line in range(9):
            friend.say(f"line {number}.{line}")
    session.player.players()
    page = ChatHistory(ChatBox(session, Feed()))
    assert "line 3.8" in drawn(page).text() and "line 0.0" not in drawn(page).text()
    for _ in range(5):
        page.press("pageup")
    assert "line 0.0" in drawn(page).text() and "line 3.8" not in drawn(page).text()
    page.press("down")
    assert "line 0.0" not in drawn(page).text()


def remarks(views, party_voice):
    playback, lines = Playback(GAMES[views[0].game], views[0], party_voice), []
    playback.feed.say = lambda line, mood: lines.append((playback.view.step, line))
    for view in views[1:]:
        playback.add(view)
        playback.skip()
    return lines


def test_at_the_partys_table_every_client_makes_the_same_remarks_and_none_twice(seeded, connect):
    with connect(seeded, "Ada") as ada:
        ada.join_party()
        luck, games = random.Random(1), []
        for game in ("cheese-galaxy", "best-of-five", "best-of-five", "cheese-galaxy"):
            end = play_in_party([ada], game, choose=lambda view: mostly_careful(view, luck))
            games.append(ada.replay(end.table))
    playing, watching, heard = PartyVoice(), PartyVoice(), []
    for views in games:
        lines = remarks([replace(view, mine=[0]) for view in views], playing)
        assert lines == remarks(views, watching)
        heard += [line for _, line in lines]
    assert len(set(heard)) == len(heard) > 10
    assert not [line for line in heard if "DY-73" in line]


def test_a_latecomer_hears_the_same_line_as_the_others_unless_they_have_heard_it_already():
    lines, agreed = Lines("calm", *(f"Line {number}." for number in range(12))), []
    for table in range(50):
        early, late, heard = PartyVoice(), PartyVoice(), []
        for step in range(5):
            early.moment = late.moment = f"{table} {step}"
            line = early.pick(lines)
            if step >= 2:
                latecomers = late.pick(lines)
                assert latecomers == line or latecomers in heard
                agreed.append(latecomers == line)
            heard.append(line)
    assert 0.7 < sum(agreed) / len(agreed) < 1


def lines_in(package):
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    values = [value for m in modules for value in vars(importlib.import_module(m.name)).values()]
    return [value for value in values if isinstance(value, Lines)]


def test_outside_the_party_dy73_says_every_line_once_and_then_starts_again():
    occasions = lines_in(dy73_client.ui)
    assert occasions
    for lines in occasions:
        usual = Voice()
        every = {template.format(name="Ada", n=3) for template in lines.templates}
        for _ in range(2):
            assert {usual.pick(lines, name="Ada", n=3) for _ in lines.templates} == every


def test_the_screens_and_the_server_have_no_line_in_common():
    screens = {line for lines in lines_in(dy73_client.ui) for line in lines.templates}
    server = {line for lines in lines_in(dy73_server.party) for line in lines.templates}
    assert len(screens) > 100 and len(server) > 100 and not screens & server


def test_dy73_and_the_points_do_not_give_away_a_result_before_the_board_shows_it(seeded, closing):
    session = session_with(seeded, "Ada")
    player = closing(session.player)
    session.app.settings.animation = "slow"
    player.join_party()
    player.vote("high-die")
    first = player.wait(lambda view: view.started and view.party)
    room = PartyRoom(session)
    table, before = LiveTable(room, GAMES["high-die"], first), room.scoreboard(first)
    session.views.clear()
    table.update(time.perf_counter())
    player.act("roll")
    player.party()
    verdict = player.chat[-1].text

    def told():
        table.update(time.perf_counter())
        lines = [entry.text for entry in table._playback.feed.entries]
        return f"DY-73: {verdict}" in lines, table._playback.scoreboard

    assert told() == (False, before)
    table._playback.skip()
    assert told() == (True, room.scoreboard(first)) and room.scoreboard(first) != before


def test_earlier_chat_gives_way_to_the_end_of_dy73s_latest_line():
    feed, canvas = Feed(), Canvas(80, 3)
    feed.chat("Bo", "hello")
    feed.say("As Bo taught me, " + "socks are " * 12 + "foot prisons.", "glad", at_once=True)
    feed.draw(canvas)
    assert "prisons." in canvas.text()


@pytest.fixture
def wait(monkeypatch):
    """Moves the screens' clock on by this many seconds."""

    def move_on(seconds):
        before = time.perf_counter
        monkeypatch.setattr(time, "perf_counter", lambda: before() + seconds)

    return move_on


def test_old_lines_leave_the_screen_but_for_dy73s_own_last_remark(wait):
    feed = Feed()
    feed.chat("Bo", "hello")
    feed.tell("Ada rolls 6.")
    feed.say("What shall we play?", "calm")
    feed.draw(canvas := Canvas(80, 4))
    assert canvas.clock.due == pytest.approx(time.perf_counter() + CHAT_SECONDS, abs=5)
    wait(CHAT_SECONDS)
    assert "hello" not in shown(feed) and "Ada rolls 6." in shown(feed)
    wait(LOG_SECONDS)
    assert "Ada rolls 6." not in shown(feed) and "What shall we play?" in shown(feed)


@pytest.fixture
def ada(server, closing):
    session = session_with(server, "Ada")
    closing(session.player).join_party()
    return session


def opened(session):
    """The feed of a screen that opens now."""
    session.player.party()
    ChatBox(session, feed := Feed()).update()
    return feed


def test_a_screen_that_opens_later_shows_no_old_chat_but_the_history_does(ada, wait):
    ada.player.say("From the first minute")
    assert "first minute" in shown(opened(ada)) and "DY-73:" in shown(opened(ada))
    wait(LOG_SECONDS)
    assert "first minute" not in shown(opened(ada)) and "DY-73:" not in shown(opened(ada))
    assert "first minute" in drawn(ChatHistory(ChatBox(ada, Feed()))).text()


def test_someone_who_arrives_is_shown_only_recent_chat(server, ada, closing, monkeypatch):
    ada.player.say("From the first minute")
    now = chat_lines._now
    monkeypatch.setattr(chat_lines, "_last_number", chat_lines._last_number)  # to restore it
    monkeypatch.setattr(chat_lines, "_now", lambda: now() + 900 * chat_lines.MICROSECONDS)
    ada.player.say("Just now")
    closing((bo := session_with(server, "Bo")).player).join_party()
    assert "Just now" in shown(opened(bo), 9) and "first minute" not in shown(opened(bo), 9)


@pytest.mark.parametrize(("columns", "rows"), [(42, 4), (80, 3), (80, 4), (80, 9)])
def test_a_question_is_never_shown_without_its_answer(ada, server, connect, wait, columns, rows):
    ada.player.say("dy, thank you")
    eventually(lambda: ada.player.chat[-1].name == "DY-73")
    ending = ada.player.chat[-1].text.split()[-1]
    connect(server, "Bo").join_party()  # so that the answer is not DY-73's last line
    feed, seen = opened(ada), []
    for _ in range(2 + round(CHAT_SECONDS / READING_SECONDS)):
        for number in range(rows):
            feed.tell(f"Ball {number}.")
        text = shown(feed, rows, columns)
        seen.append("<Ada>" in text)
        assert seen[-1] == ("DY-73:" in text and ending in text)
        wait(READING_SECONDS)
    assert seen[0] and not seen[-1]


def test_of_what_dy73_said_earlier_only_the_last_is_shown_even_if_held_back(ada, server, connect):
    connect(server, "Bo").join_party()
    ada.player.party()
    chat = ChatBox(ada, feed := Feed())
    chat.update(hold_back_dy73=True)
    chat.update()
    assert len(ada.player.chat) > 1
    assert [line.text for line in feed.entries] == [f"DY-73: {ada.player.chat[-1].text}"]

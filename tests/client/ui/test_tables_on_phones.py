"""The frame around a game, and the games of chance, in narrow windows and by touch."""

import time
from dataclasses import replace

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.chance.board import HighDieBoard
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.table.game_entry import Setup
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.opening import open_table
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result import DiceCheck
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.waiting_room import WaitingRoom
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_boards import finished_game
from tests.client.ui.test_checking import with_facts
from tests.client.ui.test_every_screen import NAMES, NARROW, TALL, Finished, watch_for_overflow
from tests.harness import play_out, seat_together

TOUCH = Look(touch=True)
FIXED_BUTTONS = {"talk", "react", "rules"}


@pytest.fixture
def session(server, closing):
    session = session_with(server, NAMES[0])
    closing(session.player)
    return session


@pytest.fixture
def friends(session, server, connect):
    """Five others at a game of High Die, in which it is the session's turn."""
    others = [connect(server, name) for name in NAMES[1:]]
    seat_together("high-die", session.player, *others)
    session.player.wait(lambda view: view.actions)
    return others


@pytest.fixture
def nothing_is_cut(monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    yield
    assert not faults


def table_at(session, view):
    table = LiveTable(Room(session), GAMES[view.game], view)
    session.views.clear()
    table.update(time.perf_counter())
    return table


def result_of(session, friends):
    play_out(session.player, *friends)
    return session.player.wait(lambda view: view.over)


def buttons(screen):
    drawn(screen, NARROW, TOUCH)
    return {hint.words for hint in screen.hints()}


def main_button(screen):
    drawn(screen, NARROW, TOUCH)
    return [hint.words for hint in screen.hints() if hint.main]


def tapped_keys(screen):
    canvas = drawn(screen, NARROW, TOUCH)
    cells = [(x, y) for x in range(canvas.width) for y in range(canvas.height)]
    return [key for x, y in cells if (key := canvas.metadata.key_at(x, y, by_finger=True))]


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five"])
def test_every_throw_fits_a_narrow_window(game, seats, nothing_is_cut):
    first, *later = (
        with_facts(view, seats=NAMES[:seats]) for view in finished_game(game, seats - 1)
    )
    playback, now = Playback(GAMES[game], first), time.perf_counter()
    for view in later:
        playback.add(view)
        while playback.busy:
            playback.update(now := now + 10, pace=0.01)
            if not playback.board.in_air or playback.board.in_air[2][-1] == 0:
                playback.board.draw(Canvas(44, 21))
    for size, look in ((NARROW, Look(0, True)), (NARROW, TOUCH), (TALL, TOUCH)):
        playback.draw(canvas := Canvas(*size, look, Finished()))
        assert "1st" in canvas.text()


def test_the_prompt_holds_the_turn_its_countdown_and_the_chat(session, friends, nothing_is_cut):
    table = table_at(session, replace(session.player.view, deadline=time.monotonic() + 10))
    assert "Press Enter to roll." in drawn(table, NARROW).text()
    table.press("t")
    text = drawn(table, NARROW).text()
    assert "Your turn" in text and "s left" in text and "Say:" in text


@pytest.mark.parametrize("look", [Look(), TOUCH])
def test_the_prompt_offers_an_absent_friends_turn_to_dy73(session, friends, look, nothing_is_cut):
    view = replace(session.player.view, mine=[1], deadline=time.monotonic() + 10)
    party = {"leg": 1, "game": 1, "colours": {}}
    table = table_at(session, with_facts(view, presence=["away", *["here"] * 5], party=party))
    text = drawn(table, NARROW, look).text()
    assert "(away)" in text and "s left" in text and "the turn" in text
    assert ("Enter" in text) != look.touch


@pytest.mark.parametrize("asking", [1, 3])
def test_the_longest_result_leaves_room_for_the_rest(session, friends, asking, nothing_is_cut):
    draw = {"winners": [], "placings": [1, 1, 1, 1, 1, 6], "outcomes": ["drawn"] * 6}
    view = with_facts(result_of(session, friends), rematch=NAMES[1 : 1 + asking], **draw)
    table = table_at(session, view)
    table._check._status = lambda: ("not checked", "")
    text = drawn(table, NARROW, clock=Finished()).text()
    assert all(words in text for words in ("6th", "a rematch", "not checked", "Play again", "Exit"))


def test_a_failed_dice_check_is_told_in_full(session, friends, nothing_is_cut):
    table = table_at(session, result_of(session, friends))
    warning = "The dice were not those that the secrets give, so the server may have chosen them."
    table._check._status = lambda: ("!", warning)
    assert warning in " ".join(drawn(table, NARROW).text().split())


def test_a_browser_guest_is_told_that_the_host_ran_the_dice_check(session, friends):
    session.plan.door = "browser"
    check = DiceCheck(session, result_of(session, friends).table)
    check._fairness.ended.wait()
    check.update(time.perf_counter())
    text = " ".join(drawn(check, NARROW, TOUCH).text().split())
    assert "trust in the host" in text and "nobody could choose" not in text


def test_a_board_keeps_its_promised_size_under_the_result(session, friends, monkeypatch):
    sizes = []
    monkeypatch.setattr(HighDieBoard, "draw", lambda _, area: sizes.append(area.height))
    closed = with_facts(result_of(session, friends), closed="The host closed it. " * 4)
    drawn(table_at(session, closed), NARROW)
    assert sizes == [21]


def test_the_menu_after_a_game_is_a_row_and_the_big_button_names_its_choice(session, friends):
    table = table_at(session, result_of(session, friends))
    assert main_button(table) == ["play again"]
    assert buttons(table) >= {*FIXED_BUTTONS, "board", "dice check", "back"}
    table.press("right")
    assert main_button(table) == ["back to the games"]
    table.press("enter")
    assert table.result == "left"


def test_the_buttons_stay_while_dice_fly_and_only_resting_dice_take_a_tap(session, friends):
    table = table_at(session, session.player.view)
    session.app.settings.animation, session.app.drop_keys = "normal", lambda: None
    assert main_button(table) == ["roll"]
    assert set(tapped_keys(table)) == {"enter"} and len(tapped_keys(table)) > 100
    session.player.act("roll")
    session.views.append(session.player.view)
    table.update(time.perf_counter())
    assert main_button(table) == ["skip"] and buttons(table) >= {*FIXED_BUTTONS, "leave"}
    assert not tapped_keys(table)
    table.press(" ")
    assert not main_button(table) and not tapped_keys(table)


def test_a_tap_on_the_dice_does_not_send_a_half_typed_line(session, friends):
    table = table_at(session, session.player.view)
    table.press("t")
    assert not tapped_keys(table)


@pytest.mark.parametrize(("game", "offered"), [("high-die", True), ("snake", False)])
def test_a_phone_is_shared_only_where_a_guest_needs_no_keys(session, game, offered):
    options = {"mode": "arena"} if game == "snake" else {}
    session.player.open(game, **options)
    room = WaitingRoom(Room(session), GAMES[game], session.player.view)
    assert "Add a guest at this keyboard" in drawn(room, NARROW).text()
    assert ("Add a guest on this device" in drawn(room, NARROW, TOUCH).text()) == offered
    session.player.leave()
    questions = []
    session.app.show = lambda screen: questions.append(drawn(screen, NARROW, TOUCH).text())
    open_table(session, GAMES[game], Setup(options, players=2))
    assert any("A guest on this device" in text for text in questions) == offered


def test_a_crowded_waiting_room_fits(session, nothing_is_cut):
    session.player.open("bingo")
    for name in NAMES[1:]:
        session.player.add_guest(name)
    presence = ["here", "away", *["free"] * 4]
    view = with_facts(replace(session.player.view, mine=[0]), presence=presence)
    text = drawn(WaitingRoom(Room(session), GAMES["bingo"], view), NARROW, clock=Finished()).text()
    assert text.count("unclaimed") == 5 and "Add a guest" in text and "DY-73:" in text

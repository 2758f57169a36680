"""The screens that all games share, for twelve seats, for people only, and for a secret turn."""

import time
from dataclasses import replace

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.text import ordinal
from dy73_client.ui.kit.theme import ROBOT, Look
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.party.party_room import PartyRoom
from dy73_client.ui.screens.play import play
from dy73_client.ui.screens.replays import CHOOSING_SECONDS, STEP_SECONDS, ReplayScreen
from dy73_client.ui.table.board import LeavePrompt
from dy73_client.ui.table.game_entry import Setup
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.opening import open_table
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.room import Room
from dy73_client.ui.table.scoreboard import Gain, Scoreboard
from dy73_client.ui.table.seats import Seats
from dy73_client.ui.table.waiting_room import WaitingRoom
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_checking import with_facts
from tests.client.ui.test_every_screen import NARROW, SMALL, Finished
from tests.client.ui.test_party_layout import add_games, party_of, room
from tests.client.ui.test_room import press_keys
from tests.harness import play_out, seat_together

MINE, EARTHLING = GAMES["cheese-mine"], GAMES["earthling"]
GUESTS = ["Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
ROOMY = (160, 45)


@pytest.fixture
def session(server, closing):
    session = session_with(server, "Ada")
    closing(session.player)
    return session


def filled(session, game=MINE):
    """The view of a table that has yet to start, with a guest in each other seat."""
    session.player.open(game.outline.name)
    for name in GUESTS:
        session.player.add_guest(name)
    return session.player.view


def begun(session, game=MINE):
    filled(session, game)
    session.player.start()
    return session.player.wait(lambda view: view.actions)


def table_at(session, view):
    table = LiveTable(Room(session), GAMES[view.game], view)
    session.views.clear()
    table.update(time.perf_counter())
    return table


@pytest.mark.parametrize("size", [SMALL, NARROW, ROOMY])
def test_the_waiting_room_names_all_twelve(session, size):
    words = drawn(WaitingRoom(Room(session), MINE, filled(session)), size).text().split()
    assert set(GUESTS) <= set(words)


def test_the_result_has_everyones_place_score_and_points(session):
    begun(session)
    over = play_out(session.player, choose=lambda view: "climb")
    table = table_at(session, with_facts(over, placings=list(range(1, 13))))
    table._playback.scoreboard = Scoreboard(gains=dict.fromkeys(over.seats, Gain(22)))
    for size in (SMALL, NARROW, (120, 30), ROOMY):
        text = " ".join(drawn(table, size, clock=Finished()).text().split())
        for seat, name in enumerate(over.seats):
            assert f"{ordinal(seat + 1)} {name} {table._board.score(seat)} +22" in text


@pytest.mark.parametrize(("asking", "who"), [(2, "Bo and Cy"), (9, "9 players")])
def test_those_who_want_a_rematch_are_named_or_else_counted(session, asking, who):
    begun(session)
    over = play_out(session.player, choose=lambda view: "climb")
    view = replace(with_facts(over, rematch=GUESTS[:asking]), mine=[0])
    assert f"{who} want a rematch" in drawn(table_at(session, view), clock=Finished()).text()


def test_a_long_verdict_is_wrapped_in_a_wide_window_too(session):
    reason = "The host closed the table, " + "and was very sorry, " * 4 + "and went to bed."
    closed = with_facts(begun(session), stage="over", closed=reason)
    for size in (SMALL, ROOMY):
        assert "went to bed." in drawn(table_at(session, closed), size).text()


def test_a_draw_among_many_counts_those_that_it_cannot_name(session):
    view = with_facts(filled(session), placings=[1] * 11 + [12])
    assert Seats(view).result_sentence().endswith("Gus, Hal and 3 more.")


def test_the_side_panel_lists_all_twelve_and_marks_those_yet_to_choose(session):
    begun(session)
    session.player.act("dig", seat=1)
    text = drawn(table_at(session, session.player.view), ROOMY).text()
    rows = text.split("\n")
    x = next(row.index("At the table") for row in rows if "At the table" in row)
    panel = [row[x:].split() for row in rows[3:15]]
    assert panel[1][0] == "Bo"
    assert [row[:2] for row in panel[2:]] == [["▸", name] for name in GUESTS[1:]]


def test_no_two_seats_share_a_colour(session):
    seat_together("cheese-mine", session.player, computers=11)
    view = session.player.view
    late_comers = {name: 12 * seat for seat, name in enumerate(view.seats)}
    for each in (view, with_facts(view, party={"leg": 1, "game": 1, "colours": late_comers})):
        assert len({Seats(each).colour(seat) for seat in range(12)}) == 12
    assert Seats(view).colour(1) == ROBOT


def test_a_numbered_name_keeps_its_number_and_some_of_its_letters(session):
    seats = Seats(with_facts(filled(session), seats=["DY-73 (10)"] * 12))
    assert [seats.name(0, limit) for limit in (10, 9, 5)] == ["DY-73 (10)", "DY-… (10)", "DY…10"]


def test_one_answer_gives_dy73_every_free_seat(session):
    questions = press_keys(session, "enter")
    assert open_table(session, MINE, Setup({}, players=12))
    assert len(questions) == 1
    assert session.player.view.presence.count("computer") == 11


@pytest.mark.parametrize(
    ("game", "setting", "passed_on"),
    [("high-die", 15, 15), ("cheese-mine", 90, None), ("cheese-mine", 0, 0)],
)
def test_the_timer_setting_can_only_turn_off_a_games_own_timer(session, game, setting, passed_on):
    session.app.settings.turn_seconds = setting
    open_table(session, GAMES[game], Setup({}, to_waiting_room=True))
    assert session.player.view.options["turn_seconds"] == passed_on


@pytest.mark.parametrize(("seconds", "bell_at"), [(10, 3), (45, 10)])
def test_the_second_bell_rings_only_when_little_of_the_turn_is_left(
    session, monkeypatch, seconds, bell_at
):
    view = begun(session)
    now = time.perf_counter()
    for clock in ("perf_counter", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: now)
    table, rung = table_at(session, replace(view, deadline=now + seconds)), session.app.device.rung
    now += seconds - bell_at - 0.1
    table.update(now)
    assert not rung
    now += 0.2
    table.update(now)
    assert len(rung) == 1 and f"{bell_at}s left" in drawn(table).text()


def test_a_rivals_choice_does_not_hurry_the_animation_before_it(session):
    first, ends = begun(session), []
    for seat in range(12):
        session.player.act("climb", seat=seat)
    outcome = session.player.wait(lambda view: view.state["dive"] == 2)
    session.player.act("climb", seat=1)
    for views in ([outcome], [outcome, session.player.view]):
        playback = Playback(MINE, first)
        playback.skip()
        for view in views:
            playback.add(view)
            playback.update(0, pace=1)
        while playback.busy:
            playback.update(ended := playback._resume_at, pace=1)
        ends.append(ended)
    assert ends[0] == ends[1]


def test_a_replay_passes_quickly_over_the_choices_of_a_turn(session):
    begun(session)
    views = session.player.replay(play_out(session.player, choose=lambda view: "climb").table)
    replay, began = ReplayScreen(session.app, views), time.perf_counter()
    now = began
    while replay._playback.view.state["dive"] == 1:
        due, now = now, replay.update(now)
    assert due - began == pytest.approx(CHOOSING_SECONDS)
    assert now - due == pytest.approx(STEP_SECONDS)


def test_someone_alone_is_told_how_to_find_people_and_is_never_offered_dy73(session):
    texts = press_keys(session, "esc")
    play(session, EARTHLING)
    assert (
        "▸ Invite friends" in texts[0] and "Add a guest" in texts[0] and "take no seat" in texts[0]
    )
    session.player.open("earthling")
    session.player.add_guest("Bo")
    texts.append(drawn(WaitingRoom(Room(session), EARTHLING, session.player.view)).text())
    assert "▸ Start the game" in texts[1]
    assert not any("Add DY-73" in text for text in texts)


def test_a_party_of_one_is_invited_to_find_a_friend_in_place_of_a_vote(session):
    session.player.join_party()
    screen = room(session)
    screen._votes.index = list(GAMES).index("earthling")
    assert "needs 2 people" in drawn(screen).text()
    shown = []
    session.app.show = shown.append
    screen.press("enter")
    assert len(shown) == 1 and session.player.party()["members"][0]["vote"] is None
    session.player.add_guest("Bo")
    assert "needs 2 people" not in drawn(room(session)).text()


@pytest.mark.parametrize("game", [MINE, EARTHLING], ids=lambda game: game.title)
def test_dy73_is_said_to_stand_in_only_where_it_does(session, game):
    view, stands_in = begun(session, game), not game.outline.people_only
    for each in (Room(session), PartyRoom(session)):
        assert ("DY-73" in each.leave_prompt(game, False, LeavePrompt()).warning) == stands_in
    playback = Playback(game, view)
    playback.skip()
    playback.add(with_facts(view, presence=["left", *view.presence[1:]]))
    playback.skip()
    assert playback.feed.entries[-1].text.startswith("DY-73") == stands_in
    deserted = with_facts(view, winners=[0], outcomes=["left"] * 12)
    assert ("DY-73" in Seats(deserted).result_sentence()) == stands_in


def test_the_smallest_wide_room_shows_every_game_beside_twelve_members(session):
    session.player.join_party()
    text = drawn(room(session, party_of(session, 12))).text()
    assert all(game.title in text for game in GAMES.values())


@pytest.mark.parametrize("size", [SMALL, NARROW])
def test_the_main_menu_shows_every_entry_or_else_scrolls(session, monkeypatch, size):
    menu = MainMenu(session)
    assert all(item.label in drawn(menu, size).text() for item in menu._picker.items)
    add_games(monkeypatch, 24)
    menu = MainMenu(session)
    assert "↓" in drawn(menu, size, Look(touch=True)).text()
    for item in menu._picker.items:
        assert f"▸ {item.label}" in drawn(menu, size).text()
        menu.press("down")

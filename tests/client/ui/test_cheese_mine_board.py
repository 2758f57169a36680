"""Cheese Mine's board: what it shows and when, and which keys choose."""

import time
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from dy73.games.cheese_mine import CLIMB, DIG, DIVES, SHOWING_SECONDS
from dy73.wire.shapes import Malformed
from dy73_client import Player
from dy73_client.ui.games.cheese_mine import board as mine_board
from dy73_client.ui.games.cheese_mine.highlight import takings
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.table.playback import Playback
from dy73_server import Server
from tests.client.ui.gallery_cheese_mine import ENTRY, played
from tests.harness import Time

GUESTS = ["Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
SMALL, NARROW, LARGE = (80, 17), (44, 21), (159, 47)


@cache
def game(seats):
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data"), seed=3) as server,
        closing(Player(server.invite, "Ada")) as player,
    ):
        return played(player, GUESTS[: seats - 1])


def view_of(seats=4, mine=(0,), **state):
    """A view in the second dive, in which everyone is inside and has yet to choose."""
    first = game(seats)[0]
    state = first.state | {"dive": 2, "totals": [7, 9], "carried": [25] * seats} | state
    waiting = set(state["inside"]) - set(state["chosen"])
    actions = [[DIG, CLIMB] if seat in waiting else [] for seat in range(seats)]
    return replace(first, step=9, mine=list(mine), state=state, seat_actions=actions)


def board_of(view):
    return Playback(ENTRY, view).board


def drawn(board, size=SMALL, look=None):
    canvas = Canvas(*size, look)
    board.draw(canvas)
    return canvas


def climbed(*seats, late=()):
    return {"kind": "climbed", "seats": list(seats), "late": list(late)}


def haul(*faces, dive=2, share=8):
    return {"kind": "haul", "faces": list(faces), "dive": dive, "share": share}


def cave_in(*faces, seats=(2, 3)):
    return {"kind": "cave-in", "faces": list(faces), "seats": list(seats)}


def news(board):
    return [line.text for line in board.feed.entries]


class Hands:
    """The controls of a table, and a clock that the test moves."""

    def __init__(self):
        self.clock, self.acts = Time(), []

    def act(self, action, seat=None):
        self.acts.append((seat, action))
        return True

    def press(self, board, key, after=0.0):
        self.clock.now += after
        board.press(key, self)


@pytest.fixture
def hands(monkeypatch):
    hands = Hands()
    monkeypatch.setattr(mine_board, "time", SimpleNamespace(perf_counter=hands.clock))
    return hands


@pytest.mark.parametrize("size", [SMALL, NARROW, LARGE])
def test_the_board_says_what_each_choice_would_bring(size):
    text = drawn(board_of(view_of(banked=[40, 90, 0, 0])), size).text()
    for fact in ("7 or 9", "10/36 = 28%", "28%: lose all 25", "72%: about 7 more", "★90"):
        assert fact in text
    assert "Bank 25" in text and "You will have 65" in text and "Still 25 behind" in text


@pytest.mark.parametrize("size", [SMALL, NARROW, (63, 25), LARGE])
def test_all_twelve_names_and_banks_can_be_read(size):
    banked = list(range(301, 313))
    text = drawn(board_of(view_of(12, banked=banked)), size).text()
    assert all(str(fact) in text for fact in ("Ada", *GUESTS, *banked, "★312"))
    assert text.count("25") >= 12


def test_someone_who_has_climbed_out_sees_who_could_pass_them():
    view = view_of(inside=[1, 2], banked=[40, 10, 30, 0], carried=[0, 25, 25, 0])
    text = drawn(board_of(view)).text()
    assert "Cy would" in text and "15 ahead of you" in text and "28%: they lose 25" in text


def after_choosing(choice, mine):
    view = view_of(mine=mine, chosen=[0], choices=[choice, None, None, None])
    canvas = drawn(board_of(view))
    return canvas.text(), canvas.styles


@pytest.mark.parametrize("mine", [[0, 1], [0, 1, 2, 3]])
def test_a_shared_device_shows_that_a_choice_is_made_but_not_which(mine):
    assert after_choosing(DIG, mine) == after_choosing(CLIMB, mine)
    assert "ready" in after_choosing(DIG, mine)[0]


@pytest.mark.parametrize("mine", [[0], []])
def test_a_lone_player_and_a_replay_see_the_choice(mine):
    assert "▼ DIG" in after_choosing(DIG, mine)[0] and "▲ CLIMB" in after_choosing(CLIMB, mine)[0]


def test_only_up_and_down_choose(hands):
    board = board_of(view_of())
    for key in ("enter", " ", "left", "right", "down", "enter", "up"):
        hands.press(board, key, after=1)
    assert hands.acts == [(0, DIG), (0, CLIMB)]
    assert not any(hint.main for hint in board.hints())


def test_a_held_key_does_not_choose_for_the_next_person(hands):
    playback = Playback(ENTRY, view_of(mine=[0, 1]))
    board = playback.board
    hands.press(board, "down", after=1)
    playback.cut_to(view_of(mine=[0, 1], chosen=[0]))
    for gap in (0.66, *[0.04] * 100):
        hands.press(board, "down", after=gap)
    assert hands.acts == [(0, DIG)]
    hands.press(board, "down", after=0.3)
    assert hands.acts == [(0, DIG), (1, DIG)]


def test_a_key_that_comes_just_too_late_to_skip_does_not_choose(hands):
    playback = Playback(ENTRY, view_of())
    list(playback.board.animate([climbed(), haul(2, 3)]))
    hands.press(playback.board, "down", after=0.1)
    assert not hands.acts
    hands.press(playback.board, "down", after=0.3)
    assert hands.acts == [(0, DIG)]


@pytest.mark.parametrize("size", [SMALL, NARROW])
def test_a_finger_chooses_with_one_tap_on_a_card(size, hands):
    board = board_of(view_of())
    canvas = drawn(board, size, Look(touch=True))
    for label in ("Climb out", "Dig on"):
        y, row = next((y, row) for y, row in enumerate(canvas.text().split("\n")) if label in row)
        hands.press(board, canvas.metadata.key_at(row.index(label), y, by_finger=True), after=1)
    assert hands.acts == [(0, CLIMB), (0, DIG)]


@pytest.mark.parametrize(
    "event", [climbed(), climbed(0, 1), haul(2, 3), haul(2, 3, dive=3), cave_in(3, 4)]
)
def test_each_animation_fits_the_time_that_the_server_allows(event):
    seconds = sum(board_of(view_of()).animate([event]))
    assert 0.5 < round(seconds, 6) <= SHOWING_SECONDS[event["kind"]]


def test_nothing_gives_a_result_away_before_it_is_shown():
    board = board_of(view_of(banked=[40, 0, 0, 0]))
    first = {}
    for _ in board.animate([climbed(0, 1), cave_in(3, 4), haul(1, 4, dive=3, share=5)]):
        shown = board.status(), board.score(0), board.score(2), len(news(board))
        first.setdefault(board.scene.phase, shown)
    assert first[Phase.HUSH] == ("Dive 2 of 5", "40 + 25", "0 + 25", 0)
    assert (
        first[Phase.ROLLING] == first[Phase.CREAKING] == ("Dive 2 of 5", "65 cheese", "0 + 25", 1)
    )
    assert first[Phase.FALLING] == ("Dive 2 of 5", "65 cheese", "0 cheese", 2)
    assert first[Phase.SHARING][:3] == ("Dive 3 of 5", "65 + 5", "0 + 5")
    assert news(board)[:2] == [
        "Ada and Bo climb out with 25 each.",
        "7 again, and the mine caves in! Cy and Di lose 25 each.",
    ]


def test_the_opening_starts_from_an_empty_mine():
    playback = Playback(ENTRY, replace(game(4)[0], mine=[0]))
    playback.update(time.perf_counter(), pace=1)
    assert playback.board.score(0) == "0 cheese" and "/36" not in drawn(playback.board).text()


def test_the_reveal_shows_every_choice_together_and_who_was_late():
    board = board_of(view_of())
    frames = [drawn(board).text() for _ in board.animate([climbed(0, 1, late=[1])])]
    reveal = next(text for text in frames if "DIG" in text or "CLIMB" in text)
    assert reveal.count("▼ DIG") == 2 and "▲ CLIMB" in reveal and "▲ too late" in reveal
    assert "Bo made no choice, and climbs out with 25." in news(board)


@pytest.mark.parametrize("seats", [2, 12])
def test_every_animation_of_a_game_ends_at_the_next_state(seats):
    views = game(seats)
    playback = Playback(ENTRY, views[0])
    playback.skip()
    for view in views[1:-1]:
        list(playback.board.animate(view.events[len(playback.view.events) :] or []))
        shown, true = playback.board.scene, Scene.of(view.state)
        for fact in ("dive", "totals", "inside", "carried", "banked"):
            assert getattr(shown, fact) == getattr(true, fact)
        playback.cut_to(view)


@pytest.mark.parametrize(
    ("seats", "size", "look"),
    [(2, LARGE, Look()), (12, NARROW, Look(touch=True)), (12, SMALL, Look(0, True))],
)
def test_the_scores_stay_in_sight_throughout_a_turn(seats, size, look):
    board = board_of(view_of(seats, banked=[0] * (seats - 1) + [987]))
    turn = [climbed(0), cave_in(3, 4, seats=range(1, seats)), haul(1, 4, dive=3)]
    for frame, _ in enumerate(board.animate(turn)):
        assert frame % 3 or "987" in drawn(board, size, look).text()


def test_the_highlight_adds_up_to_each_seats_score():
    last = game(4)[-1]
    for seat, banked in enumerate(last.state["banked"]):
        dives = takings(last.events, seat)
        assert list(dives) == list(range(1, DIVES + 1))
        assert sum(cheese for cheese in dives.values() if cheese > 0) == banked
    assert takings(last.events, 0)[3] < 0


@pytest.mark.parametrize(
    "nonsense",
    [{"totals": [13]}, {"inside": [4]}, {"banked": [0]}, {"carried": [-1] * 4}, {"dive": 6}],
)
def test_a_state_out_of_range_is_refused(nonsense):
    with pytest.raises(Malformed):
        board_of(view_of(**nonsense))


@pytest.mark.parametrize("state", [{"inside": [], "totals": []}, {"totals": [*range(2, 13)] * 2}])
def test_events_that_make_no_sense_are_still_drawn(state):
    board = board_of(view_of(**state))
    for frame, _ in enumerate(board.animate([haul(), haul(*[6] * 9), cave_in(), climbed(1, 1)])):
        assert frame % 5 or "Ada" in drawn(board).text()

"""Snake in a narrow window and by touch, at the moments that the gallery does not hold."""

import time
from copy import deepcopy
from dataclasses import replace

import pytest

from dy73.games.snake.field import HEIGHT, WIDTH
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.snake.classic import ClassicPrompt
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.theme import WHITE, Look
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.room import Room
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_boards import finished_game
from tests.client.ui.test_every_screen import KEY_NAMES, NAMES, NARROW, TALL, watch_for_overflow

TOUCH, ASCII = Look(touch=True), Look(0, True)
SIDEWAYS = (80, 24)
SIZES = [NARROW, (44, 37), TALL, (59, 30), (60, 30), (79, 60)]
PARTY = {"leg": 1, "game": 1, "colours": {}}


def table(seats=6, mine=(0,), bodies=(), facts=None, **changes):
    view = finished_game("snake", seats - 1)[1]
    state = deepcopy(view.state) | {"countdown": 0, "food": []} | changes
    for snake, body in zip(state["snakes"], bodies, strict=False):
        snake.update(body=body, heading="right", score=100, wins=4)
    facts = view._facts | {"seats": NAMES[:seats]} | (facts or {})
    playback = Playback(GAMES["snake"], replace(view, mine=list(mine), state=state, _facts=facts))
    playback.hints = playback.board.hints
    return playback


def places_of(glyph, canvas):
    return [(x, y) for y, row in enumerate(canvas.cells) for x, c in enumerate(row) if c == glyph]


@pytest.mark.parametrize("size", SIZES)
def test_every_corner_of_the_field_is_in_sight(size):
    corners = [(x, y) for y in (0, HEIGHT - 1) for x in (0, WIDTH - 1)]
    food = places_of("●", drawn(table(food=list(map(list, corners))), size, Look(0)))
    assert [(x - food[0][0], y - food[0][1]) for x, y in food] == corners


def test_only_the_players_snake_has_a_white_head_that_points_its_way():
    canvas = drawn(table(mine=[1], bodies=[[[5, 5], [4, 5]], [[9, 9], [8, 9]]]), NARROW, TOUCH)
    [(x, y)] = places_of("►", canvas) + places_of("◄", canvas)
    assert canvas.styles[y][x].background == WHITE and canvas.cells[y][x - 1] == "2"


def test_in_ascii_only_the_players_snake_is_solid():
    bodies = [[[x, y] for x in range(9, 4, -1)] for y in (0, 1)]
    text = drawn(table(2, [1], bodies), NARROW, ASCII).text()
    assert "%%%%1" in text and "###2>" in text


@pytest.mark.parametrize("head", [[0, 0], [WIDTH - 1, 0], [WIDTH - 1, HEIGHT - 1]])
@pytest.mark.parametrize("heading", ["up", "left"])
def test_the_countdowns_tag_stays_on_the_field_and_off_the_head(head, heading):
    playback = table(1, bodies=[[head]], countdown=2)
    playback.board.state["snakes"][0]["heading"] = heading
    text = drawn(playback, NARROW, TOUCH).text()
    assert " YOU" in text and {"up": "▲", "left": "◄"}[heading] in text


@pytest.mark.parametrize("look", [TOUCH, ASCII], ids=["touch", "ASCII"])
def test_no_moment_overflows(look, monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    options = table().view.options | {"rounds": 5, "mode": "trails"}
    playbacks = [
        table(1, facts={"best": [NAMES[0], 780]}),
        table(2, mine=[0, 1], countdown=3),
        table(4, mine=[], facts={"options": options, "party": PARTY}, round=12),
        table(6, bodies=[[[1, y], [0, y]] for y in range(6)]),
    ]
    for playback in playbacks:
        playback.board._pings = dict.fromkeys(NAMES, 1234)
        for size in SIZES:
            text = drawn(playback, size, look).text()
            assert "Ping" in text and not (look.touch and KEY_NAMES.search(text))
    assert not faults
    assert "best 780 by Wolfe" in drawn(playbacks[0], NARROW, look).text()
    assert "round 12, first to 5" in drawn(playbacks[2], NARROW, look).text()


def test_a_crowd_at_the_wall_is_counted_and_bursts():
    views = finished_game("snake", 5)
    playback = Playback(GAMES["snake"], views[0])
    playback.hints = playback.board.hints
    crash = {"kind": "crash", "at": [5, 5], "into": "wall", "other": None}
    list(playback.board.animate([crash | {"seat": seat} for seat in range(6)]))
    playback.board.state = deepcopy(playback.board.state)
    for snake in playback.board.state["snakes"]:
        snake["alive"] = False
    bursting, after = (
        drawn(playback, NARROW, TOUCH, AnimationClock(time.perf_counter(), pace))
        for pace in (1000, 0)
    )
    assert "6 snakes hit the wall." in after.text()
    assert bursting.styles[8:11] != after.styles[8:11]


def test_classic_asks_for_width_and_waits_until_it_has_it(server, closing):
    session = session_with(server, "Ada")
    player = closing(session.player)
    player.open("snake", mode="classic")
    player.start()
    live = LiveTable(Room(session), GAMES["snake"], player.view)
    session.app.on_top = lambda screen: True
    session.views.clear()

    def show(size, look, paused):
        canvas = drawn(live, size, look)

        live.update(time.perf_counter())
        live._pause._request.ended.wait()
        live.view = player.wait(lambda view: view.paused == paused, timeout=10)
        session.views.clear()
        return canvas

    upright = show(NARROW, TOUCH, paused=True)
    assert "Turn your phone" in upright.text() and upright.clock.due is not None
    assert "Widen this window" in drawn(live, NARROW).text()
    sideways = show(SIDEWAYS, TOUCH, paused=False).text()
    assert "*" in sideways and not KEY_NAMES.search(sideways)
    assert {"steer", "leave"} <= {hint.words for hint in live.hints()}
    assert "Press Esc to quit." in drawn(live, SIDEWAYS).text() and not live.hints()


def test_classics_opening_can_be_passed_by_touch():
    prompt = ClassicPrompt()
    assert not KEY_NAMES.search(drawn(prompt, SIDEWAYS, TOUCH).text())
    assert "Turn your phone" in drawn(prompt, NARROW, TOUCH).text()
    prompt.press(next(hint.pressed for hint in prompt.hints() if hint.main))
    assert prompt.result is True

"""Bingo in a narrow window and by touch, at the moments that the gallery does not hold."""

from copy import deepcopy
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from dy73.games.bingo.types import BALLS
from dy73_client.ui.games.bingo.layout import label_and_card, lay_out
from dy73_client.ui.games.bingo.menu import BINGO, EYES_DOWN, LoadScreen
from dy73_client.ui.games.bingo.status import StatusPage
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.table.playback import Playback
from tests.client.ui.gallery import drawn
from tests.client.ui.test_boards import finished_game
from tests.client.ui.test_every_screen import (
    KEY_NAMES,
    NAMES,
    NARROW,
    TALL,
    Finished,
    Midway,
    watch_for_overflow,
)

TOUCH = Look(touch=True)


def table(game=EYES_DOWN, seats=6, mine=(0,), daubs=0, **changes):
    """A table after forty balls, where each player has daubed this many of their numbers."""
    view = finished_game("bingo", seats - 1)[41]
    state = deepcopy(view.state) | {"pace": 3} | changes
    if game is EYES_DOWN:
        numbers = [[n for row in card for n in row if n] for card in state["cards"]]
        state["daubed"] = [each[:daubs] for each in numbers]
    facts = view._facts | {"seats": NAMES[:seats]}
    playback = Playback(game, replace(view, mine=list(mine), state=state, _facts=facts))
    playback.hints = playback.board.hints
    return playback


def pressing(board):
    """Returns a function that presses a key, and the list of the actions that are sent."""
    sent = []
    player = SimpleNamespace(steer=lambda action, seat: sent.append(action))
    controls = SimpleNamespace(session=SimpleNamespace(player=player, app=None), act=sent.append)
    return partial(board.press, controls=controls), sent


@pytest.mark.parametrize(
    ("size", "look", "rows"),
    [
        (NARROW, TOUCH, 3),
        (TALL, TOUCH, 3),
        ((63, 34), TOUCH, 3),
        (NARROW, Look(0, True, True), 3),
        ((80, 24), TOUCH, 2),
        ((80, 24), Look(0, True, True), 2),
    ],
)
def test_a_tap_on_any_number_of_the_card_daubs_it_at_once(size, look, rows):
    playback = table()
    canvas, (press, sent) = drawn(playback, size, look), pressing(playback.board)
    numbers = [n for row in playback.board.state["cards"][0] for n in row if n]
    for number, (xs, ys, _) in zip(numbers, canvas.metadata.targets, strict=True):
        assert len(xs) >= 4 and len(ys) >= 2 * rows
        assert str(number) in "".join(canvas.cells[y // 2][x] for y in ys for x in xs)
        press(canvas.metadata.key_at(xs[-1], *divmod(ys[-1], 2), by_finger=True))
    assert sent == [f"daub {number}" for number in numbers]


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("size", [(80, 17), (80, 27), (97, 22), (120, 42), (159, 47)])
def test_your_own_card_is_the_biggest_thing_and_the_board_is_filled(size, seats):
    layout = lay_out(Canvas(*size, Look()), seats, 1, EYES_DOWN.board.least_needs_columns)
    ours, *others = (label_and_card(place)[1] for place in layout.places)
    rest = [part.width * part.height for part in (*others, layout.numbers, layout.needs)]
    assert ours.width * ours.height > max(rest)
    filled = ours.width * ours.height + sum(rest) + layout.balls.width * layout.balls.height
    assert filled > 0.8 * size[0] * size[1]


def test_a_false_caller_sees_how_many_balls_are_left_and_is_offered_no_daub():
    playback = table(sitting_out=[5, 0, 0, 0, 0, 0])
    playback.board.view = replace(playback.board.view, seat_actions=[[]] * 6)
    assert "Out for 5 balls" in drawn(playback, NARROW, TOUCH).text()
    assert [hint.words for hint in playback.hints()] == ["status", "card"]


def main_button(playback):
    drawn(playback, NARROW, TOUCH)
    return next((hint for hint in playback.hints() if hint.main), None)


def test_the_big_button_claims_but_only_once_a_prize_is_possible():
    assert main_button(table(daubs=3)) is None
    playback = table(daubs=4)
    press, sent = pressing(playback.board)
    press(main_button(playback).pressed)
    assert sent == ["claim"]


def test_a_tap_on_one_of_six_small_cards_waits_for_the_big_button():
    playback = table(mine=range(6))
    canvas, (press, sent) = drawn(playback, NARROW, TOUCH), pressing(playback.board)
    xs, ys, _ = canvas.metadata.targets[-1]
    assert canvas.metadata.key_at(xs[0], ys[0] // 2, by_finger=True) is None
    press(main_button(playback).pressed)
    assert sent == [f"daub {max(playback.board.state['cards'][5][2])}"]


def test_the_pace_button_hurries_slows_and_stops_the_caller():
    playback = table()
    drawn(playback, NARROW, TOUCH)
    press, sent = pressing(playback.board)
    for choice in next(hint for hint in playback.hints() if hint.choices).choices:
        press(choice.pressed)
    assert sent == ["auto 2", "auto 5", "manual"]


@pytest.mark.parametrize("game", [BINGO, EYES_DOWN], ids=["marked for you", "eyes down"])
@pytest.mark.parametrize("look", [TOUCH, Look(0, True)], ids=["touch", "ASCII"])
def test_no_moment_overflows(game, look, monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    playbacks = [
        table(game, seats=2),
        table(game, pace=None),
        table(game, pace=12, mine=()),
        table(game, drawn=[]),
        table(game, drawn=[82]),  # the longest nickname
        table(game, mine=(0, 1, 2), daubs=5),
        table(game, drawn=list(range(1, BALLS + 1))),
        *(table(game, mine=mine, sitting_out=[48] + [0] * 5) for mine in ((0,), (0, 1), (1,))),
    ]
    for playback in playbacks:
        for size in (NARROW, (44, 37), TALL, (57, 30), (79, 60)):
            text = drawn(playback, size, look, Finished()).text()
            assert not (look.touch and KEY_NAMES.search(text))
    assert not faults
    assert (
        drawn(playbacks[4], NARROW, look, Midway()).cells != drawn(playbacks[4], NARROW, look).cells
    )


@pytest.mark.parametrize("size", [NARROW, TALL])
def test_the_status_has_every_ball_and_every_card_on_two_pages(size):
    board = table(BINGO, drawn=list(range(BALLS, 0, -1))).board
    page = StatusPage(board)
    text = drawn(page, size).text()
    page.press(page.hints()[1].pressed)
    text += drawn(page, size).text()
    assert not page.finished and text.count("house") == 6
    for order in (sorted, list):
        assert " ".join(map(str, order(board.state["drawn"]))) in " ".join(text.split())
    for card in board.state["cards"]:
        assert "".join(f"{n:>2}*" if n else " · " for n in card[2]).strip() in text


def test_a_narrow_list_of_saves_gives_the_whole_name_and_problem(monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    problem = "Line 12 names a ball that was drawn twice, so this file cannot be right."
    save = {"file": "our_night_" * 6 + ".bng", "time": 1e9, "problem": problem}
    text = drawn(LoadScreen(None, [save] * 40), NARROW).text()
    assert problem in " ".join(text.split()) and save["file"] in "".join(text.split())
    assert not faults

"""Cheese Galaxy, Liar's Dice and the dice table in a narrow window, and played by touch."""

import re
import time
from dataclasses import replace
from itertools import chain

import pytest

from dy73.games.cheese_galaxy.rules import CHEESE, GOAL
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.cheese_galaxy.pictures import Rocket, Track
from dy73_client.ui.games.dice_table import narrow_log
from dy73_client.ui.games.dice_table.words import COMMON_ROLLS, CRIB
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import PASTED
from dy73_client.ui.kit.text import line_width
from dy73_client.ui.kit.theme import PLAYERS, Look
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.room import Room
from tests.client.roller.test_reference import ROWS
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_boards import finished_game
from tests.client.ui.test_dice_board import Ada
from tests.client.ui.test_every_screen import (
    KEY_NAMES,
    NAMES,
    NARROW,
    SMALL,
    TALL,
    Finished,
    watch_for_overflow,
)
from tests.server.games.playing import with_faces

TOUCH = Look(touch=True)


class Phone:
    """A live table, played only through its buttons, its picture and its text input."""

    def __init__(self, session, game, guests, size, **options):
        self.session, self.player, self.size = session, session.player, size
        self.player.open(game, **options)
        for name in NAMES[1 : 1 + guests]:
            self.player.add_guest(name)
        self.player.start()
        session.views.clear()
        self.table = LiveTable(Room(session), GAMES[game], self.player.view)

    @property
    def canvas(self):
        self.table.update(time.perf_counter())
        canvas = drawn(self.table, self.size, TOUCH, Finished())
        assert not KEY_NAMES.search(canvas.text())
        return canvas

    @property
    def text(self):
        return self.canvas.text()

    @property
    def buttons(self):
        assert self.canvas
        return {hint.words: hint for hint in self.table.hints() if hint.pressed}

    @property
    def big_button(self):
        return next((words for words, hint in self.buttons.items() if hint.main), None)

    def push(self, words):
        self.table.press(self.buttons[words].pressed)

    def tap(self, words):
        """Tap the target that shows these words."""
        canvas = self.canvas
        for columns, pixels, _ in canvas.metadata.targets:
            rows = range(pixels.start // 2, pixels.stop // 2)
            shown = " ".join("".join(canvas.cells[y][columns.start : columns.stop]) for y in rows)
            if re.search(rf"\b{words}(?!\w)", shown):
                if key := canvas.metadata.key_at(columns[0], rows[0], by_finger=True):
                    self.table.press(key)
                return
        raise AssertionError(f"No target shows {words!r}:\n{canvas.text()}")

    def type(self, text):
        for key in ("end", "clear", PASTED + text):
            self.table.press(key)


@pytest.fixture
def phone(server, monkeypatch):
    """Open a table on a phone. The test fails if any word is then cut off or written over."""
    session, faults = session_with(server, NAMES[0]), []
    session.app.drop_keys = lambda: None
    watch_for_overflow(monkeypatch, faults)
    yield lambda game, guests=0, size=NARROW, **options: Phone(
        session, game, guests, size, **options
    )
    session.player.close()
    assert not faults


@pytest.mark.parametrize("size", [(44, 15), (44, 21), (63, 15), (79, 28)])
def test_a_narrow_track_shows_every_cheese_and_the_square_of_every_rocket(size):
    for first in range(GOAL - 2):
        squares = range(first, first + 4)
        Track(canvas := Canvas(*size)).draw(list(map(Rocket, PLAYERS, squares)))
        assert all(f"[{square}]" in canvas.text() for square in (*CHEESE, GOAL))
        assert set(map(str, squares)) <= set(re.findall(r"\d+", canvas.text()))


@pytest.mark.parametrize(
    ("game", "guests"), [("cheese-galaxy", 3), *(("liars-dice", n) for n in (1, 3, 5))]
)
def test_no_frame_of_an_animation_cuts_a_word(game, guests, monkeypatch):
    """Each kind of event is animated the first time that it comes."""
    views = [replace(view, mine=[0]) for view in finished_game(game, guests)]
    playback, seen, faults = Playback(GAMES[game], views[0]), set(), []
    watch_for_overflow(monkeypatch, faults)
    now = time.perf_counter()
    for view in views[1:]:
        playback.add(view)
        kinds = {(event["kind"], event.get("face")) for event in view.events[-2:]}
        pace, seen = 0 if kinds <= seen else 1, seen | kinds
        while playback.busy:
            playback.update(now := now + 0.5, pace)
            for rows in (21, 33) if pace else ():
                playback.board.draw(Canvas(44, rows))
    assert not faults


@pytest.mark.parametrize("size", [NARROW, TALL, (63, 34)])
@pytest.mark.parametrize("look", [Look(), Look(0)])
def test_every_die_of_six_full_cups_is_shown(size, look, phone):
    game = phone("liars-dice", 5, dice=5)
    game.player.act("bid 30 6")
    game.player.act("call")
    playback = Playback(GAMES["liars-dice"], replace(game.player.view, events=[]))
    reveal = game.player.view.events[-1]
    board = playback.board
    for _ in board.animate([reveal]):
        if board.showdown and board.showdown.judged and board.showdown.burst is None:
            break
    board.draw(canvas := Canvas(size[0], size[1] - 9, look))
    rows = canvas.text().split("\n")
    tiles = [row for row in rows if re.search(r"\d", row) and not re.search("[a-z×]", row)]
    assert sorted(map(int, re.findall(r"\d", "".join(tiles)))) == sorted(chain(*reveal["cups"]))


def test_a_gamble_and_a_rival_are_chosen_by_a_tap(phone):
    game = phone("cheese-galaxy", 3)
    while "pass" not in game.player.view.actions:
        game.push(game.big_button)
    before = len(game.player.view.events)
    game.tap("Fly on")
    assert game.player.view.events[before]["kind"] == "pass"
    while not any(action.startswith("choose") for action in game.player.view.actions):
        game.tap("Gamble") if "pass" in game.player.view.actions else game.push("roll tactics")
    assert game.big_button.startswith(("swap with", "fly to"))
    rival, before = int(game.player.view.actions[-2].split()[1]), len(game.player.view.events)
    game.tap(NAMES[rival][:11])
    assert game.player.view.events[before]["target"] == rival


@pytest.mark.parametrize("size", [NARROW, SMALL])
def test_one_phone_is_passed_round_with_its_cups_covered(phone, size):
    game = phone("liars-dice", 1, size)
    assert "look away" in game.text and "%" not in game.text and not game.big_button
    game.push("uncover")
    game.push("cover")
    assert "%" not in game.text
    game.push("uncover")
    game.tap("6s")
    game.tap("6s")  # a second tap makes no bid
    while game.big_button != "bid six 6s":
        assert game.big_button.startswith("bid")
        game.table.press("up")
    game.push("bid six 6s")
    assert game.player.view.events[-1]["quantity"] == 6
    assert "look away" in game.text and "%" not in game.text and not game.big_button
    game.push("uncover")
    game.push("liar!")
    assert game.player.view.events[-1]["kind"] == "reveal"


@pytest.mark.parametrize("size", [NARROW, SMALL])
def test_a_common_die_rolls_at_a_tap_and_leaves_the_typed_line(phone, size):
    game = phone("dice", size=size)
    game.type("3d")
    for roll in COMMON_ROLLS:
        game.tap(roll)
    assert tuple(event["expression"] for event in game.player.view.events) == COMMON_ROLLS
    assert game.canvas.metadata.text_field.text == "3d"
    game.push("clear")
    game.push("again")
    assert game.player.view.events[-1]["expression"] == COMMON_ROLLS[-1]


def test_the_roll_line_takes_the_whole_text_at_every_change(phone):
    game = phone("dice")
    for text in ("t", "?", "", "2d6", "2d6+3"):
        game.type(text)
        assert game.canvas.metadata.text_field.text == text
    game.push("roll")
    assert [event["expression"] for event in game.player.view.events] == ["2d6+3"]
    assert game.buttons.keys() >= {"again", "talk", "rules", "leave"}
    long_roll = "d20+11+d4 / 2d12+10+3d10+125 ac 15 flame tongue of the late king"
    for line in (f"flame_of_the_king = {long_roll}", long_roll, "saved", "history"):
        game.type(line)
        game.table.press("enter")
        assert "king" in game.text
    game.type("d4; d4; d4; d4; d4; flame")
    assert "flame_of_the_king" in game.text


def test_a_narrow_crib_is_whole_and_covers_the_log_only_until_the_next_roll(phone):
    game = phone("dice")
    assert "Notation" not in game.text
    game.push("crib")
    assert all(example in game.text for example, _ in CRIB)
    game.tap("d20")
    assert "Notation" not in game.text and "crib" in game.buttons


def test_a_long_log_has_buttons_that_scroll_it(phone):
    game = phone("dice")
    game.player.act("roll d4 # first")
    assert "earlier" not in game.buttons
    game.player.act("roll 12x d6")
    assert "first" not in game.text
    game.push("earlier")
    assert "first" in game.text
    game.push("later")
    assert "first" not in game.text


def test_every_roll_of_the_reference_fits_a_phone(phone):
    game = phone("dice")
    for expression, _, _ in ROWS:
        game.player.act(f"gmroll {expression}")
        assert "(hidden)" in game.text


def test_a_long_roll_is_wrapped_with_nothing_lost():
    typed = "d20+11+d4 / 2d12+10+3d10+125 ac 15 flame tongue of the late king"
    (event,) = with_faces("dice", 1, [12, 4, 12, 12, 10, 10, 10]).apply(0, f"roll {typed}")
    lines = narrow_log.lines_of(event, Ada(), 4, 42, False)
    rows = ["".join(text for text, _ in line).rstrip() for line in lines]
    assert max(map(len, rows)) == line_width(lines[-1]) == 42
    assert set(typed.split()) <= set(" ".join(rows).split())
    assert "[12][4][12][12][10][10][10]" in "".join(rows) and rows[-1].endswith("27 hits for 189")


def test_a_watcher_of_the_dice_table_is_not_told_to_roll(phone, server, closing):
    game, watcher = phone("dice"), session_with(server, "Watcher")
    closing(watcher.player).watch(game.player.view.table)
    table = LiveTable(Room(watcher), GAMES["dice"], watcher.player.view)
    assert "Tap a die" in game.text
    assert "Nobody has rolled yet." in drawn(table, NARROW, TOUCH).text()


def test_a_full_dice_table_is_counted_where_its_names_would_not_fit(phone, server, connect):
    game = phone("dice")
    for number in range(7):
        connect(server, f"Player {number}").join(game.player.view.table)
    game.player.wait(lambda view: len(view.seats) == 8)
    assert game.canvas and "8 at the table" in game.text

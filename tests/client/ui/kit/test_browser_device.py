"""The browser as a device: a real app and real pipes, with the test in the page's place."""

import json
import os
import random
import threading

import pytest

from dy73_client.local.settings import Settings
from dy73_client.ui.kit.app import App, Quit
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.device.browser.buttons import controls_for
from dy73_client.ui.kit.device.browser.device import Browser
from dy73_client.ui.kit.device.browser.frames import FrameEncoder
from dy73_client.ui.kit.device.browser.messages import parse_message
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hint
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.theme import BOLD, GOLD, GREEN, PLAIN, rgb
from dy73_client.ui.kit.widgets import Item, LineEditor, Picker
from dy73_client.ui.session.chat import REACT_HINT, TALK_HINT
from dy73_client.ui.session.monitor import SEAT_ANSWERS


class Probe(Screen):
    """Notes its keys. Esc ends it, and N relabels its main button."""

    def __init__(self):
        self.keys, self.label = [], "roll"
        self.picker = Picker([Item("One", 1), Item("Two", 2)])
        self.editor = LineEditor(8)

    def draw(self, canvas):
        for index, item in enumerate(self.picker.items):
            self.picker.draw_item(canvas.row(index), index, item.label)
        canvas.part(0, 4, 4, 2).on_click(lambda: "big")
        canvas.part(0, 11, 4, 2).on_click(lambda: "lowered", pixels_down=1)
        self.editor.draw(canvas.row(7), "Type here")
        canvas.put(0, 9, str(len(self.keys)))

    def hints(self):
        return [Hint("Enter", self.label, main=True), BACK]

    def press(self, key):
        self.keys.append(key)
        self.editor.press(key)
        if key == "n":
            self.label = "vote"
        elif key == "esc":
            self.finish(None)


class Page:
    """Shows two screens that look alike, one after the other."""

    def __init__(self, touch):
        pipes = os.pipe(), os.pipe()
        (source, self._to_client), (self._from_client, sink) = (
            (open(reading, "rb"), open(writing, "wb", 0))  # noqa: SIM115
            for reading, writing in pipes
        )
        self.first, self.second = Probe(), Probe()
        self.dropped = threading.Event()
        self.send(size=[44, 30], touch=touch, repaint=True)
        self.app = App(Browser(source, sink, self.dropped.set), Settings())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        self.frame = self.read()["frame"]

    def _run(self):
        with pytest.raises(Quit):
            self.app.show(self.first)
            self.app.show(self.second)
            raise Quit

    def send(self, **message):
        self._to_client.write(json.dumps(message).encode() + b"\n")

    def read(self):
        return json.loads(self._from_client.readline())

    def finish(self):
        """Type Esc until both screens have ended, by when all that was sent has been handled."""
        for _ in range(2):
            self.send(key="esc", frame=0)
        self._thread.join()


def test_a_tap_never_lands_on_the_next_screen_though_typing_ahead_does():
    page = Page(touch=True)
    page.send(button="esc", frame=page.frame)
    page.send(button="enter", frame=page.frame)
    page.send(cell=[1, 4], frame=page.frame)
    page.send(text="late", edit=1, frame=page.frame)
    page.send(key="x", frame=page.frame)
    page.finish()
    assert (page.first.keys, page.second.keys) == (["esc"], ["x", "esc"])


def test_a_notice_is_also_sent_as_words_for_a_screen_reader():
    page = Page(touch=True)
    page.app.notify("Not now.")
    page.app.device.wake()
    assert page.read()["notice"] == "Not now."
    page.send(key="x", frame=page.frame)
    assert page.read()["notice"] == ""
    page.finish()


def test_a_tap_on_a_button_that_has_been_relabelled_does_nothing():
    page = Page(touch=True)
    page.send(key="n", frame=page.frame)
    relabelled = page.read()
    assert relabelled["controls"]["buttons"]["main"]["label"] == "vote"
    page.send(button="enter", frame=page.frame)
    page.send(key="|", frame=page.frame)
    page.send(button="enter", frame=relabelled["frame"])
    page.finish()
    assert page.first.keys == ["n", "|", "enter", "esc"]


@pytest.mark.parametrize(("touch", "keys"), [(True, ["big"]), (False, ["enter", "big"])])
def test_a_finger_only_selects_a_row_but_presses_a_larger_target(touch, keys):
    page = Page(touch)
    page.send(cell=[5, 1], frame=page.frame)
    page.send(cell=[1, 5], frame=page.frame)
    page.finish()
    assert page.first.picker.value == 2 and page.first.keys == [*keys, "esc"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("hi ", "hi "), ("\x1b[31m<b>\u202e", "<b>"), ("0123456789", "01234567"), ("a\ud83d", "a")],
)
def test_the_inputs_text_replaces_the_line_and_is_echoed_as_it_was_kept(typed, kept):
    page = Page(touch=True)
    page.send(text="old", edit=1, frame=page.frame)
    page.send(text=typed, edit=2, frame=page.frame)
    while (field := page.read().get("field") or {}).get("edit") != 2:
        pass
    page.finish()
    assert field["text"] == page.first.editor.text == kept


def test_enter_in_the_input_counts_although_typing_has_relabelled_the_button():
    page = Page(touch=True)
    page.send(key="n", frame=page.frame)
    page.send(text="d6", edit=1, submit=True, frame=page.frame)
    page.finish()
    assert page.first.keys[-3:] == ["pasted d6", "enter", "esc"]


@pytest.mark.parametrize(
    ("row", "lower_half", "hit"), [(11, False, False), (11, True, True), (13, False, True)]
)
def test_a_target_can_start_halfway_down_a_row(row, lower_half, hit):
    page = Page(touch=True)
    page.send(cell=[1, row], lower_half=lower_half, frame=page.frame)
    page.finish()
    assert ("lowered" in page.first.keys) == hit


def test_nonsense_from_the_page_ends_the_guest_with_a_reason():
    page = Page(touch=True)
    page.send(size=[100_000, 100_000])
    assert page.read()["end"] == "misbehaved" and page.dropped.wait(10)


@pytest.mark.parametrize(
    "line",
    [
        "[]", '{"size": [0, 5]}', '{"key": "interrupt"}', '{"button": "\\u001b"}', '{"other": 1}',
        '{"cell": [-1, 0]}', '{"round_trip": NaN}', f'{{"text": "{"x" * 1001}"}}', "[" * 4000,
    ],
    ids=range(9),
)  # fmt: skip
def test_a_message_outside_the_protocol_is_refused(line):
    with pytest.raises(ValueError):
        parse_message(line.encode())


def test_frames_of_changes_add_up_to_the_canvas():
    chance, encoder, styles, rows = random.Random(1), FrameEncoder(), [], []
    for _ in range(200):
        canvas = Canvas(*chance.choice([(12, 3)] * 9 + [(9, 4)]))
        for _ in range(3):
            text = chance.choice(["word", "李雷", "e\u0301", "👩‍🚀!", "▀▄", "李e\u0301"])
            style = chance.choice([PLAIN, BOLD, GOLD, GREEN.inverse()])
            canvas.put(chance.randrange(-2, 12), chance.randrange(3), text, style)
        frame = json.loads(json.dumps(encoder.changes(canvas, {})))
        if "size" in frame:
            styles, rows = [], [[None] * canvas.width for _ in range(canvas.height)]
        styles += frame.get("styles", [])
        for y, x, style, cells in frame.get("runs", []):
            rows[y][x : x + len(cells)] = [(cell, styles[style][0]) for cell in cells]
        assert rows == [
            [(cell, "#" + bytes(rgb(s.colour)).hex()) for cell, s in zip(*row, strict=True)]
            for row in zip(canvas.cells, canvas.styles, strict=True)
        ]
        assert encoder.changes(canvas, {}) == {}


def test_a_key_keeps_its_place_whatever_else_is_offered():
    crowded = [Hint(letter, letter.lower()) for letter in "ABDE"]
    hints = (CHOOSE, *crowded, SELECT, TALK_HINT, REACT_HINT, Hint("Ctrl-C", "quit"), BACK)
    buttons = controls_for(hints).buttons
    assert {place: button.key for place, button in buttons.items()} == {
        "up": "up", "down": "down", "main": "enter", "talk": "t", "react": "", "leave": "esc",
        "first": "a", "second": "b", "third": "",
    }  # fmt: skip
    assert [choice.key for choice in buttons["third"].choices] == ["d", "e"]
    assert controls_for((BACK, TALK_HINT)).buttons == {k: buttons[k] for k in ("leave", "talk")}


def test_the_answers_to_a_seat_request_do_not_take_the_place_of_a_move():
    game = (Hint("?", "rules"), Hint("L", "liar!"))
    buttons = controls_for((*SEAT_ANSWERS, *game)).buttons
    assert buttons["first"] == controls_for(game).buttons["first"]
    assert {button.key for button in buttons.values()} == {"ctrl-y", "ctrl-n", "l", "?"}

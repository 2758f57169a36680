"""From what a terminal sends to keys, and from keys to a line of text."""

import pytest

from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.keys import LONGEST_PASTE, PASTE_BEGINS, PASTE_ENDS, PASTED, Typing


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("\r\n", ["enter"]),
        ("\x08\x7f", ["backspace", "backspace"]),
        ("\x1b", ["esc"]),
        ("\x1b[A\x1bOB\x1b[1;5C", ["up", "down", "right"]),
        ("\x1b[99~é\x00", ["é"]),
    ],
)
def test_each_terminals_way_of_sending_a_key_gives_one_name(typed, keys):
    assert Typing().keys(typed, 0) == keys


def test_windows_keypad_codes_are_the_ordinary_keys():
    names = ["KEY_A2", "KEY_C2", "KEY_B1", "KEY_B3", "PADENTER", "KEY_RESIZE"]
    assert [key for name in names for key in Typing().named(name)] == [
        "up",
        "down",
        "left",
        "right",
        "enter",
    ]


def test_a_line_can_be_edited_in_the_middle_and_an_accent_goes_with_its_letter():
    editor = LineEditor(8, "Zoe\u0301y")
    for key in ["left", "backspace", "x", "home", "delete", "end", *"123456789"]:
        editor.press(key)
    assert editor.text == "oxy12345"


def test_a_paste_is_one_key_wherever_it_is_cut():
    rest = f" d20\t+ 5\r\x1b[2Jquit\r{PASTE_ENDS}\r"
    for cut in range(len(rest)):
        typing = Typing()
        keys = typing.keys(f"t{PASTE_BEGINS}{rest[:cut]}", 0) + typing.keys(rest[cut:], 0.1)
        assert keys == ["t", f"{PASTED} d20 + 5 quit", "enter"]


def test_an_arrow_inside_a_paste_is_no_key():
    typing = Typing()
    assert typing.keys(PASTE_BEGINS, 0) + typing.named("KEY_UP") == []


def test_a_huge_paste_is_cut_short_and_still_ends():
    typing = Typing()
    assert typing.keys(PASTE_BEGINS + "x" * 5 * LONGEST_PASTE + PASTE_ENDS[:-1], 0) == []
    assert typing.keys(PASTE_ENDS[-1] + "q", 0) == [PASTED + "x" * LONGEST_PASTE, "q"]


def test_a_paste_that_loses_its_end_gives_the_keyboard_back():
    typing = Typing()
    assert typing.keys(PASTE_BEGINS + "hel", 0) == []
    assert typing.keys("\r", 5) == [PASTED + "hel", "enter"]


def test_a_paste_goes_in_at_the_cursor_as_far_as_it_fits():
    editor = LineEditor(6, "ab")
    for key in ["left", PASTED + "123456789"]:
        editor.press(key)
    assert (editor.text, editor.cursor) == ("a1234b", 5)

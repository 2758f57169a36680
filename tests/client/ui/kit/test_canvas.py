import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

import dy73_client.ui
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import NARROW, shorten, width, wrap
from dy73_client.ui.kit.theme import Look

TRICKY = st.text("ab 李雷🧀e\u0301\u200d\ufe0f\x1b\n\u202e─")


@pytest.mark.parametrize(("text", "cells"), [
    ("李雷", 4), ("🧀", 2), ("e\u0301", 1), ("\x1b\n", 0), ("प्रिया", 5), ("☝🏽", 2),
    ("👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿", 2), ("—\ufe0f", 1), ("\u2066\ufe0f", 0),
])  # fmt: skip
def test_text_is_measured_in_cells(text, cells):
    assert width(text) == cells


@given(st.lists(st.tuples(st.integers(-6, 12), st.integers(-1, 2), TRICKY), max_size=5))
def test_nothing_drawn_inside_a_box_bends_its_border(writes):
    canvas = Canvas(12, 4)
    inside = canvas.box()
    for x, y, text in writes:
        inside.put(x, y, text)
    for row in canvas.text().split("\n"):
        assert wcswidth(row) == 12 and row[0] in "┌│└" and row[-1] in "┐│┘"


@given(st.text())
def test_an_ascii_canvas_holds_only_printable_ascii(text):
    canvas = Canvas(20, 1, Look(ascii_only=True))
    canvas.put(0, 0, text)
    assert re.fullmatch("[ -~]*", canvas.text())


def test_every_glyph_that_the_screens_use_has_an_ascii_stand_in():
    folder = Path(dy73_client.ui.__file__).parent
    sources = set(folder.rglob("*.py")) - {folder / "kit/keys.py"}  # typed, and never drawn
    used = {glyph for source in sources for glyph in source.read_text(encoding="utf-8")}
    assert used - NARROW == {"\n"}


@given(TRICKY, st.integers(2, 9))
def test_shortened_and_wrapped_text_fits(text, limit):
    assert all(width(line) <= limit for line in [shorten(text, limit), *wrap(text, limit)])

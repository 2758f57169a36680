import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.refusal import Refused
from dy73.text import MAX_NAME, checked_name, distinct, human_name, likeness, plain


@given(st.text(st.sampled_from("\x1b[]0;1m\x07\n\x9b\u202e\u2066\u2028 ") | st.characters()))
def test_plain_text_is_one_harmless_line(text):
    result = plain(text)
    assert result == plain(result) == " ".join(result.split())
    unseen = {c for c in result if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp")}
    assert unseen <= set("\u200c\u200d")


@pytest.mark.parametrize("name", ["李雷", "🧀", "Zoe\u0301", "👩\u200d🚀", "می\u200cنا"])
def test_names_in_any_script_are_kept(name):
    assert checked_name(name) == name


@pytest.mark.parametrize("name", ["", " ", "\u200d", "\u3164", "\u2800", "\ufe0f", "\x1b[0m"])
def test_a_name_must_be_visible(name):
    with pytest.raises(Refused, match="visible"):
        checked_name(name)


@pytest.mark.parametrize("name", ["DY-73", "dy-73", "ＤＹ-73", "DY-73 (2)", "DY\u200d-73"])
def test_nobody_can_pass_for_the_computer(name):
    assert human_name(name) == "DY-73 (human)"


def test_look_alike_names_are_numbered():
    assert distinct("Ada (2)", {"ada (2)"}) == "Ada (3)"
    assert distinct("Zoe\u0301", {likeness("ZOÉ"), likeness("Zoé (2)")}) == "Zoe\u0301 (3)"


def test_a_numbered_name_is_still_a_name():
    longest = "x" * MAX_NAME
    assert checked_name(distinct(longest, {longest})) == "x" * (MAX_NAME - 4) + " (2)"

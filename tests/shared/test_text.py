import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.refusal import Refused
from dy73.text import (
    MAX_NAME,
    checked_name,
    human_name,
    lookalike_key,
    name_key,
    plain,
    unique_name,
)


@given(st.text(st.sampled_from("\x1b[]0;1m\x07\n\x9b\u202e\u2066\u2028 ") | st.characters()))
def test_plain_text_is_one_harmless_line(text):
    result = plain(text)
    assert result == plain(result) == " ".join(result.split())
    unseen = {c for c in result if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp")}
    assert unseen <= set("\u200c\u200d")


@pytest.mark.parametrize(
    "name",
    [
        "李雷",
        "一",
        "🧀",
        "Zoe\u0301",
        "👩\u200d🚀",
        "❤\ufe0f",
        "1\ufe0f\u20e3",
        "می\u200cنا",
        "लक्ष्मी",
    ],
)
def test_names_in_any_script_are_kept(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["", "\x1b[0m", "\u0301 \u200d\u20dd", *" \u200d\u3164\u2800\ufe0f\u0301\u180b\U000e0100"],
)
def test_a_name_must_be_visible(name):
    with pytest.raises(Refused, match="visible"):
        checked_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "DY-73",
            "dy-73",
            "ＤＹ-73",
            "DY-73 (2)",
            "DY\u200d-73",
            "DY-73\U000e0100",
            "\u0301DY-73",
        ),
        *(f"DY{dash}73" for dash in "\u2010\u2011\u2013\u2014\u2212\u207b\u2e3a\uff0d\u30fc"),
        *("D\u0423-73", "D\u03a5-7\u0417", "\u13a0\u04ae-7\u01b7"),
    ],
)
def test_nobody_can_pass_for_the_computer(name):
    assert human_name(name) == "DY-73 (human)"


def test_look_alike_names_are_numbered():
    assert unique_name("Ada (2)", {"ada (2)"}) == "Ada (3)"
    assert (
        unique_name("Zoe\u0301", {lookalike_key("ZOÉ"), lookalike_key("Zoé (2)")})
        == "Zoe\u0301 (3)"
    )


@pytest.mark.parametrize("name", ["Ada\U000e0100", "A\u180bda", "\u0301 Ada", "\u0410d\u0430"])
def test_a_name_that_passes_for_another_is_numbered(name):
    assert unique_name(name, {lookalike_key("Ada")}) == f"{name} (2)"


@pytest.mark.parametrize(
    "names", [("Zoe", "Zoé"), ("कमल", "कमला"), ("Иван", "Йван"), ("👍", "👍🏽")]
)
def test_names_that_look_different_are_not_numbered(names):
    assert unique_name(names[0], {lookalike_key(names[1])}) == names[0]


def test_the_stored_key_of_a_name_is_what_release_1_made_it():
    names = ["Ada\U000e0100", "DY\u201173", "\u0301", "\u0410da", "ＺＯE\u0301\u200d"]
    keys = ["ada\U000e0100", "dy\u201073", "\u0301", "\u0430da", "zoé"]
    assert list(map(name_key, names)) == keys


def test_a_numbered_name_is_still_a_name():
    longest = "x" * MAX_NAME
    assert checked_name(unique_name(longest, {longest})) == "x" * (MAX_NAME - 4) + " (2)"

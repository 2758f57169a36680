"""Letter keys on other keyboard layouts, and our tables held against xkeyboard-config."""

import ctypes
import ctypes.util
import re
from functools import cache
from pathlib import Path

import pytest

from dy73_client.ui.kit import keys as key_module
from dy73_client.ui.kit.keys import (
    LAYOUTS,
    QWERTY,
    command,
    direction,
    join_lam_alef,
    latin_keys,
    wasd_direction,
)
from dy73_client.ui.kit.widgets import LineEditor

XKB_RULES = Path("/usr/share/X11/xkb/rules/evdev.lst")
# By language, the layouts of xkeyboard-config on which the letter keys work.
WORKING = {
    "ru": "ru", "kk": "kz", "ky": "kg", "uk": "ua", "be": "by", "uz": "uz", "tg": "tj", "mn": "mn",
    "sr": "rs", "mk": "mk", "el": "gr", "ka": "ge", "th": "th", "he": "il", "ar": "ara", "fa": "ir",
    "ur": "pk", "ms": "my",
}  # fmt: skip
BULGARIAN = ["bg", "bg(phonetic)", "bg(bas_phonetic)"]
XKB_LIBRARY = ctypes.util.find_library("xkbcommon")
against_xkb = pytest.mark.skipif(
    not (XKB_LIBRARY and XKB_RULES.exists()), reason="needs xkb-data and libxkbcommon0"
)


@pytest.fixture
def speaking(monkeypatch):
    """Sets the only variables that the client can read a language from."""

    def speak(**variables):
        monkeypatch.setattr(key_module, "os", type("os", (), {"environ": variables}))
        key_module.users_latin_keys.cache_clear()

    speak()
    yield speak
    key_module.users_latin_keys.cache_clear()


@cache
def typed_on(layout):
    """What each key types, as (character, QWERTY's letter there or None, whether with Shift)."""
    xkb = ctypes.CDLL(XKB_LIBRARY)
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p
    context = ctypes.c_void_p(xkb.xkb_context_new(0))
    names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", layout.encode(), b"", b"")
    keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_names(context, names, 0))
    assert keymap, f"xkeyboard-config has no layout {layout}"
    latin = {
        xkb.xkb_keymap_key_by_name(keymap, f"{row}{place:02}".encode()): letter
        for row, letters in zip(("AD", "AC", "AB"), QWERTY.split(), strict=True)
        for place, letter in enumerate(letters, 1)
    }
    typed, symbols = [], ctypes.pointer(ctypes.c_uint32())
    for code in range(8, 256):
        for level in (0, 1):
            if xkb.xkb_keymap_key_get_syms_by_level(keymap, code, 0, level, ctypes.byref(symbols)):
                typed.append((chr(xkb.xkb_keysym_to_utf32(symbols[0])), latin.get(code), level))
    xkb.xkb_keymap_unref(keymap)
    xkb.xkb_context_unref(context)
    assert len(typed) > 52
    return typed


cached_latin_keys = cache(latin_keys)


def misread(layout, languages):
    keys = cached_latin_keys(frozenset(languages))
    return {
        letter: keys[letter] for letter, key, _ in typed_on(layout) if keys.get(letter, key) != key
    }


@against_xkb
@pytest.mark.parametrize(("language", "layout"), WORKING.items())
def test_each_letter_that_is_on_one_key_stands_for_that_key(language, layout):
    typed = [each for each in typed_on(layout) if not each[0].isascii()]
    doubled = {letter for letter, key, _ in typed if key is None}
    wanted = {letter: key for letter, key, shift in typed if not shift and letter not in doubled}
    keys = latin_keys([language])
    assert len(wanted) >= 24
    assert {letter: keys.get(letter) for letter in wanted} == wanted


@against_xkb
@pytest.mark.parametrize(
    ("language", "layout"), [*WORKING.items(), ("sw", "tz"), *(("bg", each) for each in BULGARIAN)]
)
def test_no_letter_acts_as_another_key_whatever_else_the_user_speaks(language, layout):
    for other in {each.language for each in LAYOUTS}:
        assert misread(layout, [language, other]) == {}


@against_xkb
def test_no_letter_of_any_countrys_layout_acts_as_another_key_on_an_english_system():
    listed = XKB_RULES.read_text("utf-8").partition("! layout")[2].partition("!")[0]
    every = {*re.findall(r"(?m)^  (\S+)", listed), *BULGARIAN} - {"custom"}
    assert len(every) > 90
    assert {layout: wrong for layout in every if (wrong := misread(layout, ["en"]))} == {}


@pytest.mark.parametrize(
    ("language", "keys"),
    [
        *(("en", keys) for keys in ["wasd", "WASD", "zqsd", "ZQSD", "ςασδ", "'שדג", "ไฟหก"]),
        ("ru", "цфыв"), ("uk", "ЦФІВ"), ("be", "цфыв"), ("sr", "њасд"), ("ar", "صشسي"),
        ("fa", "صشسی"),
    ],
)  # fmt: skip
def test_the_same_four_keys_steer_on_any_layout(speaking, language, keys):
    speaking(LANG=language)
    for steer in (wasd_direction, direction):
        assert [steer(key) for key in keys] == ["up", "left", "down", "right"]


@pytest.mark.parametrize(
    ("language", "keys"),
    [("en", "TPV"), ("ru", "езм"), ("ru", "ЕЗМ"), ("en", "τπω"), ("en", "אפה"), ("ar", "فحر")],
)
def test_a_command_is_the_latin_letter_on_its_key(speaking, language, keys):
    speaking(LANG=language)
    assert [command(key) for key in [*keys, "enter", "?", "."]] == [*"tpv", "enter", "?", "."]


@pytest.mark.parametrize(
    ("variables", "meant"),
    [
        ({"LANG": "be_BY.UTF-8"}, "b"),
        ({"LANG": "uk_UA.UTF-8"}, "s"),
        ({"LANG": "en_US.UTF-8", "LC_TIME": "uk_UA.UTF-8"}, "s"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "en_GB:be:ru"}, "b"),
        ({"LANG": "fr_BE.UTF-8", "USER": "be"}, "і"),
        ({"LANGUAGE": "uk:be"}, "і"),
        ({}, "і"),
    ],
)
def test_a_letter_that_layouts_disagree_on_does_nothing_unless_the_locale_settles_it(
    speaking, variables, meant
):
    speaking(**variables)
    assert command("і") == meant


def test_capital_sigma_is_on_two_keys_and_so_does_nothing(speaking):
    speaking(LANG="el_GR.UTF-8")
    assert direction("Σ") is None and direction(command("Σ")) is None


def test_korean_letters_are_only_text(speaking):
    speaking(LANG="ko_KR.UTF-8")
    assert [command(key) for key in "ㅈㅁㄴㅇ"] == [*"ㅈㅁㄴㅇ"]


def test_arabic_has_a_b_in_both_its_forms_and_can_still_be_typed(speaking):
    keys = join_lam_alef([*"سلام", "\ufefb"])
    assert [command(key) for key in keys][1::2] == ["b", "b"]
    editor = LineEditor(10)
    for key in keys:
        editor.press(key)
    assert editor.text == "سلام\ufefb"


def test_the_question_mark_and_digits_of_arabic_and_persian_are_the_usual_ones(speaking):
    assert [command(key) for key in "\u061f\u0667\u06f2"] == [*"?72"]

import json
import os
import stat

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dy73_client.local.identity import Identity
from dy73_client.local.settings import CHOICES, Settings
from tests.harness import ROOT

RELEASED = ROOT / "tests" / "fixtures/settings/version-1.json"
ITS_VALUES = Settings("Zoë", sound=False, animation="fast", ascii=True, turn_seconds=90)


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


def test_the_first_version_of_the_file_opens_whole(file):
    file.write_bytes(RELEASED.read_bytes())
    assert (Settings.load(), Settings.load().problem) == (ITS_VALUES, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(file, encoding):
    text = RELEASED.read_text().replace("\\u00eb", "ë").replace("\n", "\r\n")
    file.write_bytes(text.encode(encoding))
    assert Settings.load() == ITS_VALUES


def test_a_change_lasts_and_keeps_what_it_does_not_know(file):
    file.write_text('{"version": 1, "later": [1], "name": "Ada"}')
    Settings.load().change("sound", False)
    assert json.loads(file.read_text()) == {
        "version": 1,
        "later": [1],
        "name": "Ada",
        "sound": False,
    }


@pytest.mark.parametrize(
    ("content", "cause"), [('{"version": 1,\n oops', "line 2"), ('{"version": 2}', "newer version")]
)
def test_an_unreadable_file_is_reported_and_never_lost(file, content, cause):
    file.write_text(content)
    loaded = Settings.load()
    assert loaded == Settings() and cause in loaded.problem
    loaded.change("sound", False)
    assert file.with_suffix(".json.old").read_text() == content


def test_one_bad_value_is_named_and_spoils_no_other(file):
    file.write_text('{"version": 1, "animation": "warp", "sound": false}')
    loaded = Settings.load()
    assert loaded == Settings(sound=False) and "animation" in loaded.problem


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"Sound": false', Settings(sound=False)),
        ('" SOUND ": "Off"', Settings(sound=False)),
        ('"sound": "false", "crib": 0', Settings(sound=False, crib=False)),
        ('"ASCII": "yes"', Settings(ascii=True)),
        ('"Turn Seconds": "90"', Settings(turn_seconds=90)),
        ('"turnSeconds": 15.0', Settings(turn_seconds=15)),
        ('"turn-seconds": "off"', Settings(turn_seconds=0)),
        ('"Name": "Ada", "Animation": "FAST"', Settings("Ada", animation="fast")),
    ],
)
def test_a_setting_is_taken_however_it_is_spelled(file, written, expected):
    file.write_text(f'{{"version": 1, {written}}}')
    assert (Settings.load(), Settings.load().problem) == (expected, None)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ('"turn_seconds": 30', ["turn_seconds must be null, 15, 90 or 0."]),
        ('"sounds": false', ['"sounds" is not a setting', "name, sound, animation"]),
        ('"sound": 7, "animation": "warp"', ["true or false", '"normal", "fast", "none" or']),
        ('"sound": false, "sound": true', ["sound is there twice, and true is used"]),
        ('"sound": true, "Sound": false', ["sound is there twice, and true is used"]),
    ],
)
def test_what_is_not_taken_is_reported_with_what_is_allowed(file, written, told):
    file.write_text(f'{{"version": 1, {written}}}')
    loaded = Settings.load()
    assert loaded == Settings() and all(words in loaded.problem for words in told)


def test_a_change_replaces_any_other_spelling_of_its_key(file):
    file.write_text('{"version": 1, "Sound": false}')
    Settings.load().change("sound", True)
    assert json.loads(file.read_text()) == {"version": 1, "sound": True}


def test_a_name_with_nothing_to_see_is_reported(file):
    file.write_text('{"version": 1, "name": "\\u0301", "sound": false}')
    loaded = Settings.load()
    assert loaded == Settings(sound=False) and "visible" in loaded.problem


def test_a_relay_is_read_in_its_one_spelling_or_reported(file):
    file.write_text('{"version": 1, "relay": " Relay.Example.org:7835 "}')
    assert Settings.load() == Settings(relay="relay.example.org")
    file.write_text('{"version": 1, "relay": "https://relay.example.org/"}')
    assert Settings.load() == Settings() and "relay" in Settings.load().problem


SCALARS = st.none() | st.booleans() | st.floats() | st.integers() | st.text()
VALUES = SCALARS | st.lists(SCALARS, max_size=2)
DOCUMENTS = st.dictionaries(st.sampled_from([*CHOICES, "name", "relay"]), VALUES).map(
    lambda fields: json.dumps({"version": 1, **fields}).encode()
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(DOCUMENTS | st.binary())
def test_any_content_gives_usable_settings(file, content):
    file.write_bytes(content)
    loaded = Settings.load()
    assert all(getattr(loaded, key) in values for key, values in CHOICES.items())
    assert loaded.name is None or "\x1b" not in loaded.name


def test_a_name_gets_its_token_back_unless_another_client_holds_it():
    first, second = Identity("Ada"), Identity("ada")
    assert first.token != second.token and first.first and not second.first
    first.release()
    assert Identity("Ada").token == first.token != Identity("Bo").token


def test_a_second_client_never_takes_the_first_ones_token_or_overwrites_a_newer_file(home):
    first = Identity("Ada")
    (file,) = (home / "players").glob("*.json")
    newer = file.with_name(file.name.replace("-1.", "-2."))
    newer.write_text('{"version": 2}')
    second = Identity("Ada")
    second.release()
    assert Identity("Ada").token == second.token != first.token
    assert newer.read_text() == '{"version": 2}'


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_tokens_are_private_to_their_owner(home):
    Identity("Ada")
    files = list((home / "players").glob("*.json"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600]

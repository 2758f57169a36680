"""`dy73-server verify`, on stored records and on altered copies of them."""

import json
import subprocess
import sys
from functools import reduce
from operator import getitem

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dy73.commit_reveal import commitment_to
from dy73_server.verify_command import main
from tests.harness import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "records"
GAMES = ["cheese-galaxy", "bingo", "dice", "snake"]


def stored(game):
    return json.loads((FOLDER / f"{game}-v1.json").read_bytes())


@pytest.fixture
def check(tmp_path, capsys):
    """The command's exit status, and what it complained of."""

    def run(record):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return main([str(path)]), capsys.readouterr().err.strip()

    return run


def first(record, action):
    return next(step for step in record["steps"] if step["action"] == action)


@pytest.mark.parametrize("game", GAMES)
def test_a_record_of_version_1_verifies_however_an_editor_saved_it(check, game):
    text = json.dumps(stored(game), indent=2, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert check(text.encode(encoding)) == (0, "")


def test_the_command_prints_its_verdict():
    path = FOLDER / "dice-v1.json"
    command = [sys.executable, "-m", "dy73_server", "verify", str(path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0
    assert done.stdout.startswith("Verified: dice, 3 steps, 3 secrets.\n")


def test_each_altered_roll_is_named_by_its_step(check):
    for number, step in enumerate(stored("cheese-galaxy")["steps"]):
        for index, event in enumerate(step["events"]):
            if event["kind"] == "roll":
                record, face = stored("cheese-galaxy"), event["faces"][0]
                record["steps"][number]["events"][index]["faces"] = [7 - face]
                status, problem = check(record)
                assert (status, problem.split(" (")[0]) == (1, f"Not verified. Step {number}")
                assert problem.endswith(
                    f"events[{index}].faces [{7 - face}], but playing it again gives [{face}]."
                )


@pytest.mark.parametrize(
    ("game", "action", "change"),
    [
        ("cheese-galaxy", "pass", {"action": "tactics"}),
        ("cheese-galaxy", "pass", {"action": "fly"}),
        ("cheese-galaxy", "pass", {"seat": 3}),
        ("cheese-galaxy", "pass", {"seat": -1, "action": "begin"}),
        ("cheese-galaxy", "pass", {"seat": -1, "action": "tick"}),
        ("bingo", "draw", {"seat": -1, "action": "tick"}),
        ("bingo", "draw", {"action": "save"}),
        ("dice", "roll 4d6kh3", {"action": "roll 4d6kl3"}),
        ("dice", "roll 4d6kh3", {"action": "roll 4d6kh3 # \ud800"}),
        ("dice", "roll 4d6kh3", {"seat": 1}),
        ("snake", "down", {"action": "up"}),
    ],
)
def test_an_altered_action_is_named_by_its_step(check, game, action, change):
    step = first(record := stored(game), action)
    step |= change
    status, problem = check(record)
    assert (status, problem.split(" (")[0]) == (1, f"Not verified. Step {step['step']}")


@pytest.mark.parametrize("number", range(3))
def test_an_altered_secret_is_named_by_its_owner(check, number):
    pledge = (record := stored("cheese-galaxy"))["pledges"][number]
    pledge["secret"] = "0" * 64
    status, problem = check(record)
    assert (status, f"secret of {pledge['by']} (pledge {number + 1})" in problem) == (1, True)


@pytest.mark.parametrize("number", range(3))
def test_every_secret_goes_into_the_dice(check, number):
    record = stored("cheese-galaxy") | {"own_commitment": None}
    record["pledges"][number] |= {"secret": "0" * 64, "commitment": commitment_to("0" * 64)}
    status, problem = check(record)
    assert (status, problem[:18]) == (1, "Not verified. Step")


@pytest.mark.parametrize(
    ("game", "alter", "said"),
    [
        ("cheese-galaxy", lambda r: r["steps"].pop(4), "Step 4 is missing"),
        ("cheese-galaxy", lambda r: r["steps"].insert(4, r["steps"][3]), "Step 3 is out of order"),
        ("cheese-galaxy", lambda r: r.update(steps=r["steps"][:5], length=5), "ends at step 5"),
        ("cheese-galaxy", lambda r: r.update(length=999), "after the game has ended"),
        ("cheese-galaxy", lambda r: r.update(winners=[]), "has winners []"),
        ("cheese-galaxy", lambda r: r["state"].update(turn=9), "has state.turn 9"),
        ("cheese-galaxy", lambda r: r.update(seats=["A"] * 5), "cannot have 5 seats"),
        ("cheese-galaxy", lambda r: r["pledges"][0].update(secret=None), "did not reveal"),
        ("cheese-galaxy", lambda r: r.update(own_commitment="0"), "own commitment"),
        ("cheese-galaxy", lambda r: r.update(doubts=["It changed."]), "noted: It changed."),
        ("snake", lambda r: r["steps"].pop(0), "Step 0 is missing"),
        ("snake", lambda r: r["steps"].pop(), "is missing. Playing it again gives"),
        ("snake", lambda r: r["options"].update(rounds=0), "options"),
        ("bingo", lambda r: r["options"]["saved"]["cards"][0].pop(), "options"),
        ("bingo", lambda r: r["options"]["saved"]["drawn"].pop(), "Step"),
    ],
)
def test_other_alterations_are_named(check, game, alter, said):
    alter(record := stored(game))
    status, problem = check(record)
    assert status == 1
    assert said in problem


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (b"", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"\x80\x81", "not valid JSON"),
        (b'{"version": 1}', "not the record"),
        ({"version": 2}, "newer version"),
        ({"rules": 99}, "does not have"),
        ({"game": "chess"}, "does not have"),
        ({"length": 10**12}, "steps"),
        ({"steps": [{"step": "one"}]}, "steps[0].step"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_record_is_bad_input(check, change, said):
    status, problem = check(change if isinstance(change, bytes) else stored("dice") | change)
    assert status == 2
    assert said in problem


def test_a_missing_file_or_a_folder_is_bad_input(tmp_path):
    assert (main([str(tmp_path / "absent.json")]), main([str(tmp_path)])) == (2, 2)


def paths(node, path=()):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in list(keys)[: 20 if isinstance(node, dict) else 3]:
        yield (*path, key)
        yield from paths(node[key], (*path, key))


PLACES = [(game, path) for game in GAMES for path in paths(stored(game))]
ATOMS = st.sampled_from([None, True, -1, 0, 10**30, 1.5, "", "tick", "\x1b[2J\n\ud800", "x" * 9999])
JUNK = st.recursive(ATOMS, lambda some: st.lists(some) | st.dictionaries(st.just("cards"), some))


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(PLACES), JUNK, st.booleans())
def test_junk_anywhere_gets_one_short_line_and_never_passes_as_an_event(check, place, junk, drop):
    game, (*way, key) = place
    parent = reduce(getitem, way, record := stored(game))
    if drop:
        del parent[key]
    else:
        parent[key] = junk
    status, problem = check(record)
    assert problem.isprintable()
    assert len(problem) < 500
    assert bool(problem) == (status != 0)
    if {"events", "state"} & {*way, key} and record != stored(game):
        assert status != 0

"""Stored tables of the dice table's rules 1, full of rolls that today's rules read differently."""

import json
import shutil

import pytest

from dy73.dice import DiceError, roll
from dy73.games.verify import verify
from dy73_server import Server
from tests.harness import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "first-dice-table"
TABLES = json.loads((FOLDER / "tables.json").read_bytes())


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FOLDER / "journal.sqlite3", tmp_path / "old")
    with Server(tmp_path / "old") as server:
        yield server


@pytest.mark.parametrize("event", TABLES["finished"]["events"][:13], ids=lambda e: e["expression"])
def test_these_rolls_do_read_differently_today(event):
    try:
        today = roll(event["expression"], event["rolls"]).shown()
    except DiceError as error:
        today = error
    assert today != event["shown"][0]


def test_a_finished_table_replays_with_its_old_results(old, connect):
    stored = TABLES["finished"]
    assert connect(old, "Bo").replay(stored["table"])[-1].events == stored["events"]


def test_its_record_verifies():
    record = json.loads((FOLDER / "record.json").read_bytes())
    events = [event for step in record["steps"] for event in step["events"]]
    assert events == TABLES["finished"]["events"]
    assert verify(record) == 0


def test_an_open_table_keeps_its_rolls_and_its_rules(old, connect, refused):
    ada = connect(old, "Ada", "running")
    assert (ada.view.events, ada.view.actions) == (TABLES["running"]["events"], ["roll"])
    refused("illegal", "older dice rules", ada.act, "roll {d8, d6}kh1")
    refused("illegal", "Say what to roll", ada.act, "gmroll d6")
    ada.act("roll 6d10 t7")
    assert ada.view.events[-1]["result"] == sum(ada.view.events[-1]["rolls"])

"""The record of a game with secrets, where what is shown depends on the client's seats."""

import json
from pathlib import Path

import pytest

from tests.client.api.mock_table import IDLE, pledge

PEEK, UNSEEN = {"kind": "peek", "face": 6}, {"kind": "hidden"}
TRUTH = [
    (0, -1, "begin", []),
    (1, 1, "peek 6", [PEEK]),
    (2, -1, "tick", [PEEK]),
    (3, -1, "tick", []),
    (4, 0, "peek 6", [PEEK]),
]
TO_ADA = [TRUTH[0], (1, 1, "peek", [UNSEEN]), (2, -1, "tick", []), *TRUTH[3:]]
TO_BO = [*TRUTH[:3], (4, 0, "peek", [UNSEEN])]


@pytest.fixture
def table(table):
    table.facts["secrets"], table.pledges = True, [pledge("the server", "first")]
    table.replay = lambda: iter([[(*step, {}, IDLE) for step in TRUTH]])
    table.tell(table.changed(), *(table.moved(*step[1:]) for step in TO_ADA))
    table.shown = [TO_ADA[0], TO_ADA[1], TO_ADA[4]]
    return table


def test_the_record_has_what_was_shown_and_what_was_played(table):
    table.finish()
    record = table.player.record()
    assert record["steps"] == [
        {"step": 0, "seat": -1, "action": "begin", "events": [], "mine": [0]},
        {"step": 1, "seat": 1, "action": "peek", "events": [UNSEEN], "mine": [0]}
        | {"played": "peek 6", "revealed": [PEEK]},
        {"step": 2, "seat": -1, "action": "tick", "events": [PEEK], "mine": [-1, 0, 1]},
        {"step": 4, "seat": 0, "action": "peek 6", "events": [PEEK], "mine": [0]},
    ]
    assert (record["mine"], record["doubts"]) == ([0], [])
    assert json.loads(Path(table.player.save_record()).read_bytes()) == record


def test_a_step_that_looks_different_from_another_seat_is_no_cause_for_doubt(table):
    table.mine, table.shown = [1], TO_BO
    table.finish()
    record = table.player.record()
    assert [step["mine"] for step in record["steps"]] == [[0], [0], [-1, 0, 1], [0]]
    assert (record["mine"], record["doubts"]) == ([1], [])


def test_a_step_that_looks_different_from_the_same_seat_is_caught(table):
    table.shown[1] = TRUTH[1]
    assert table.finish() == (False, "The server changed step 1 after showing it.")


def test_the_state_goes_with_the_seats_that_it_was_shown_to(table):
    table.finish()
    table.mine = []
    table.tell(table.changed())
    assert table.player.record()["mine"] == [0]


@pytest.mark.parametrize("ending", [[(4, 1, "peek 6", [PEEK])], []], ids=["seat", "cut short"])
def test_a_replay_that_disagrees_on_who_took_a_step_is_caught(table, ending):
    table.replay = lambda: iter([[(*step, {}, IDLE) for step in TRUTH[:4] + ending]])
    table.finish()
    saved = json.loads(Path(table.player.save_record()).read_bytes())
    assert saved["doubts"] == ["The server changed step 4 after showing it."]
    assert not table.player.fairness().sound

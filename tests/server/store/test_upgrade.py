"""A data directory with journal 3 and keys 1, left in the middle of a leg and of Liar's Dice."""

import contextlib
import hashlib
import json
import shutil
import sqlite3

import pytest

from dy73.notices import NoTable
from dy73_server import Server
from tests.harness import ROOT, play_out
from tests.server.store.test_old_journals import covers

FOLDER = ROOT / "tests" / "fixtures" / "party-3"
HOLDS = json.loads((FOLDER / "holds.json").read_bytes())


@pytest.fixture
def upgraded(tmp_path):
    # By the real calendar, its party's leg would long have been given up.
    with Server(shutil.copytree(FOLDER, tmp_path / "old"), _calendar=lambda: 1.0) as server:
        yield server


def test_the_same_tokens_get_the_same_names_seats_cups_points_and_voyage(upgraded, connect):
    members = []
    for held in reversed(HOLDS["members"]):  # so that the second Bo comes before the first
        members.append(member := connect(upgraded, held["asked"], held["token"], claim="ask"))
        assert (member.name, member.view.mine) == (held["name"], held["mine"])
        assert member.view.state == held["state"]
    assert covers(party := member.party(), HOLDS["party"])
    assert (party["steps"], party["twist"], party["crowned"]) == (1, None, None)
    assert (HOLDS["party"]["legs"], HOLDS["party"]["played"]) == (1, 2)
    play_out(*members, choose=lambda view: view.actions[-1])
    assert member.party()["played"] == 3 and member.fairness().sound


def test_the_invite_is_new_once_and_the_host_key_stays(upgraded, tmp_path, connect):
    code = upgraded.invite.rpartition("/")[2]
    assert code != HOLDS["code"] and upgraded.host_key == HOLDS["host_key"]
    upgraded.close()
    with Server(tmp_path / "old") as again:
        assert again.invite.endswith(code)


def test_an_old_login_opens_nothing_and_no_old_id_is_left_in_the_journal(upgraded, tmp_path, wire):
    login = hashlib.sha256(b"dy73 login ada").hexdigest()
    upgraded.close()
    with contextlib.closing(sqlite3.connect(tmp_path / "old" / "journal.sqlite3")) as db:
        db.execute("VACUUM")
    old_id = (int.from_bytes(hashlib.sha256(login.encode()).digest()[:8]) >> 1).to_bytes(8)
    assert old_id in (FOLDER / "journal.sqlite3").read_bytes()
    assert old_id not in (tmp_path / "old" / "journal.sqlite3").read_bytes()
    with Server(tmp_path / "old") as again:
        assert wire(again).hello("Mallory", login) == NoTable()


def test_its_names_are_known_and_whoever_was_removed_stays_out(upgraded, connect, refused):
    refused("name", "Are you the Gil who", connect, upgraded, "gil", claim="ask")
    refused("name", "Are you the Gus who", connect, upgraded, "Gus", claim="ask")
    refused("forbidden", "removed", connect, upgraded, "Eve", "eve")


def test_its_hidden_rolls_stay_hidden(upgraded, connect, refused):
    cy, ed = connect(upgraded, "Cy", "cy"), connect(upgraded, "Ed", "ed")
    cy.leave()
    connect(upgraded, "Di", "di").leave()
    refused("forbidden", "only the game master", ed.close_table, HOLDS["dice"])
    cy.close_table(HOLDS["dice"])
    assert "butler" in repr(cy.replay(HOLDS["dice"])[-1].events)
    assert "butler" not in repr(ed.replay(HOLDS["dice"])[-1].events)


def test_a_card_that_was_being_played_for_an_absent_owner_counts_for_nobody(upgraded, connect):
    end = play_out(connect(upgraded, "Flo", "flo"))
    assert (end.seats[1], end.outcomes[1]) == ("Gus", "unowned")

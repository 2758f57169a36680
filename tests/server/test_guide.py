"""The Guide to Earth: how entries get into it, reading it, and striking them out."""

import contextlib
import sqlite3
import time

import pytest

from dy73_server.store.guide import PAGE_ENTRIES
from tests.harness import eventually, seat_together


@pytest.fixture
def three(ada, bo, cy):
    seat_together("earthling", ada, bo, cy)
    return ada, bo, cy


def write(players, *answers):
    """Have each player answer the question, and return it."""
    for player, answer in zip(players, answers, strict=True):
        view = player.wait(lambda view: "answer" in view.actions)
        player.act(f"answer {answer}")
    return view.state["question"]


def vote(player, text):
    answers = player.wait(lambda view: view.state["answers"]).state["answers"]
    player.act(f"vote {answers.index(text)}")


def round_won_by_ada(three, answer):
    ada, bo, cy = three
    question = write(three, answer, "second", "third")
    vote(ada, "second")
    vote(bo, answer)
    vote(cy, answer)
    return question, answer, "Ada"


def facts(player):
    return [(entry["question"], entry["answer"], entry["name"]) for entry in player.guide()]


def fill(data, count):
    with contextlib.closing(sqlite3.connect(data / "journal.sqlite3")) as db, db:
        rows = [(f"Question {n}?", f"answer {n}", "Bo", n) for n in range(1, count + 1)]
        db.executemany("INSERT INTO guide (question, answer, name, time) VALUES (?, ?, ?, ?)", rows)


def test_each_winning_answer_is_entered_and_outlasts_a_restart(three, server, restart, host):
    assert host.guide_page() == {"entries": [], "more": False, "total": 0, "full": False}
    began = time.time()
    answers = ["soup", "<b>{name}</b> %s '; --", "李雷 🧦", "مرحبا"]
    taught = [round_won_by_ada(three, answer) for answer in answers]
    assert three[2].view.over
    assert facts(host) == taught[::-1]
    entries = host.guide()
    assert all(began <= entry["time"] <= time.time() for entry in entries)
    restart(server, lambda: eventually(lambda: not host.connected))
    eventually(lambda: host.connected)
    assert host.guide() == entries


def test_those_who_wrote_the_same_answer_share_its_entry(ada, bo, cy, host):
    seat_together("earthling", ada, bo, cy, host)
    question = write([ada, bo, cy, host], "a hat", "second", "a  hat", "third")
    for player, text in ((ada, "second"), (bo, "a hat"), (cy, "third"), (host, "a hat")):
        vote(player, text)
    assert facts(host) == [(question, "a hat", "Ada and Cy")]


def test_dy73_enters_its_own_guess_if_that_wins(three):
    question = write(three, "one", "two", "three")
    [guess] = set(three[2].view.state["answers"]) - {"one", "two", "three"}
    for player in three:
        vote(player, guess)
    assert facts(three[2]) == [(question, guess, "DY-73")]


def test_a_round_in_which_nobody_votes_adds_nothing(still, connect, limit):
    limit(SILENCE_SECONDS=3600, ASLEEP_SECONDS=3600)
    server, pass_time = still
    players = [connect(server, name) for name in ("Ada", "Bo")]
    seat_together("earthling", *players)
    write(players, "one", "two")
    pass_time(31)
    players[0].wait(lambda view: view.state["round"] == 2)
    assert players[0].guide() == []


def test_a_failed_write_neither_loses_an_entry_nor_doubles_it(three, journal_fails, refused, limit):
    limit(RETRY_SECONDS=0.05)
    ada, bo, cy = three
    question = write(three, "one", "two", "three")
    vote(ada, "two")
    vote(bo, "one")
    with journal_fails():
        refused("storage", "could not record", vote, cy, "one")
        assert facts(ada) == []
    vote(cy, "one")
    ada.wait(lambda view: view.state["round"] == 2)
    assert facts(ada) == [(question, "one", "Ada")]


def test_a_long_guide_comes_a_page_at_a_time(ada, tmp_path):
    fill(tmp_path / "data", total := 2 * PAGE_ENTRIES)
    first = ada.guide_page()
    assert (len(first["entries"]), first["more"], first["total"]) == (PAGE_ENTRIES, True, total)
    last = ada.guide_page(first["entries"][-1]["id"])
    assert (len(last["entries"]), last["more"]) == (PAGE_ENTRIES, False)
    assert [entry["id"] for entry in ada.guide()] == list(range(total, 0, -1))
    assert ada.guide_page(2**64 - 1) == first
    for before in (1, 0, -1, -(2**63)):
        assert ada.guide_page(before) == {
            "entries": [],
            "more": False,
            "total": total,
            "full": False,
        }


def test_a_full_guide_takes_no_more_until_an_entry_is_struck(three, host, limit):
    limit(GUIDE_ENTRIES=1)
    first = round_won_by_ada(three, "first")
    round_won_by_ada(three, "too many")
    assert facts(host) == [first] and host.guide_page()["full"]
    host.strike_entry(struck := host.guide()[0]["id"])
    later = round_won_by_ada(three, "later")
    assert facts(host) == [later]
    assert host.guide()[0]["id"] > struck  # so that striking twice never removes a second entry


def test_only_the_host_strikes_an_entry_out(ada, host, tmp_path, refused, journal_fails):
    fill(tmp_path / "data", 3)
    refused("forbidden", "host", ada.strike_entry, 2)
    with journal_fails():
        refused("storage", "could not record", host.strike_entry, 2)
    assert ada.guide_page()["total"] == 3
    host.strike_entry(2)
    for entry in (2, 4, 0, -1, -(2**63), 2**63, 2**64 - 1):
        refused("missing", "has no entry", host.strike_entry, entry)
    assert [entry["id"] for entry in ada.guide()] == [3, 1]

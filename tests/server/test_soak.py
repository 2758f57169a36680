"""A quick form of scripts/soak.py."""

import contextlib
from collections import Counter

import soak
import soak_party
import soak_simultaneous
from dy73_server.games.earthling.questions import ABOUT_A_PLAYER, ABOUT_EARTH
from dy73_server.store.transaction import Transaction


def test_nothing_acknowledged_is_lost_to_kills_under_load(tmp_path, monkeypatch):
    monkeypatch.setattr(soak, "LONG_LIFE_CHANCE", 0)
    monkeypatch.setattr(soak_party, "NEW_TOKEN_CHANCE", 0.6)
    outcome = soak.through_kills(tmp_path / "data", kills=3, seed=1)
    assert outcome.problems == []
    assert outcome.faults["kills"] == 3
    assert {played.records[0]["game"] for played in outcome.played} == set(soak.ALL_GAMES)
    assert len(outcome.party) >= 5
    assert {played.records[0]["game"] for played in outcome.party} >= set(soak.SIMULTANEOUS)
    assert outcome.new_tokens["in all"] > outcome.new_tokens["with a seat"] > 0

    # And the party's audit can tell.
    game = outcome.party[0]
    max(game.news["Ann"]["members"], key=lambda member: member["points"])["points"] -= 1
    game.news["Ben"]["played"] += 1
    del outcome.arrivals[game.table, "Cal"]
    outcome.arrivals[game.table, next(name for name in game.voters if name != "Cal")] += 60
    outcome.party.pop()  # so the journal has counted a game that nobody played
    with contextlib.closing(Transaction(str(tmp_path / "data" / "journal.sqlite3"))) as database:
        soak.audit_party(database, outcome)
    findings = ["not those that it played", "Ann was told", "Ben was told", "Cal never came"]
    findings += ["s behind", "record does not hold"]
    for words, problem in zip(findings, outcome.problems, strict=True):
        assert words in problem


def test_every_client_agrees_with_the_journal_through_a_bad_network(tmp_path):
    data = tmp_path / "data"
    outcome = soak.through_proxy(data, games=16, seed=1, tables=8, party=False)
    assert outcome.problems == []
    assert len(outcome.played) == 16
    assert outcome.faults["cuts"] and outcome.faults["delays"]

    # And the audit can tell.
    outcome.played.sort(key=lambda played: played.records[0]["game"] != "earthling")
    outcome.played[0].acknowledged.pop()
    outcome.played[1].records[1]["steps"].pop()
    with contextlib.closing(Transaction(str(data / "journal.sqlite3"))) as database:
        database.write("UPDATE guide SET name = 'Nobody' WHERE id = 1")
        database.commit()
    soak.audit(data, outcome)
    findings = ["not the acknowledged", "something other", "Guide lacks", "Guide has an extra"]
    for words, problem in zip(findings, outcome.problems, strict=True):
        assert words in problem


def test_the_audit_can_tell_when_a_question_comes_too_soon():
    first, second, *rest = (question.text for question in (*ABOUT_EARTH, *ABOUT_A_PLAYER))

    def is_fair(*asked):
        return not list(soak_simultaneous.question_problems(Counter(asked)))

    assert is_fair(first, second) and is_fair(first, second, *rest, first)
    assert not is_fair(first, *rest, first) and not is_fair(first, second, *rest, first, first)

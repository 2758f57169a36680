"""A quick form of scripts/soak.py."""

import contextlib

import soak
import soak_party
from dy73_server.store.transaction import Transaction


def test_nothing_acknowledged_is_lost_to_kills_under_load(tmp_path, monkeypatch):
    monkeypatch.setattr(soak, "LONG_LIFE_CHANCE", 0)
    monkeypatch.setattr(soak_party, "NEW_TOKEN_CHANCE", 0.6)
    outcome = soak.through_kills(tmp_path / "data", kills=3, seed=1)
    assert outcome.problems == []
    assert outcome.faults["kills"] == 3
    assert {played.records[0]["game"] for played in outcome.played} == set(soak.ALL_GAMES)
    assert len(outcome.party) >= 5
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
    outcome = soak.through_proxy(data, games=15, seed=1, tables=8, party=False)
    assert outcome.problems == []
    assert len(outcome.played) == 15
    assert outcome.faults["cuts"] and outcome.faults["delays"]

    # And the audit can tell.
    outcome.played[0].acknowledged.pop()
    outcome.played[1].records[1]["steps"].pop()
    soak.audit(data, outcome)
    assert len(outcome.problems) == 2

"""A quick form of scripts/soak.py."""

import soak


def test_nothing_acknowledged_is_lost_to_kills_under_load(tmp_path, monkeypatch):
    monkeypatch.setattr(soak, "LONG_LIVES", 0)
    outcome = soak.through_kills(tmp_path / "data", kills=3, seed=1)
    assert outcome.problems == []
    assert outcome.mishaps["kills"] == 3
    assert {played.records[0]["game"] for played in outcome.played} == set(soak.ALL_GAMES)


def test_every_client_agrees_with_the_journal_through_a_bad_network(tmp_path):
    data = tmp_path / "data"
    outcome = soak.through_proxy(data, games=15, seed=1, tables=8)
    assert outcome.problems == []
    assert len(outcome.played) == 15
    assert outcome.mishaps["cuts"] and outcome.mishaps["delays"]

    # And the audit can tell.
    outcome.played[0].acknowledged.pop()
    outcome.played[1].records[1]["steps"].pop()
    soak.audit(data, outcome)
    assert len(outcome.problems) == 2

"""A quick form of scripts/soak.py."""

import copy

import soak


def test_nothing_acknowledged_is_lost_to_kills_under_load(tmp_path, monkeypatch):
    monkeypatch.setattr(soak, "LONG_LIVES", 0)
    outcome = soak.through_kills(tmp_path / "data", kills=3, seed=1)
    assert outcome.problems == []
    assert outcome.mishaps["kills"] == 3
    assert {played.records[0]["game"] for played in outcome.played} == set(soak.ALL_GAMES)
    assert len(outcome.party) >= 5

    def audit_finds(words, spoil):
        spoiled = copy.deepcopy(outcome)
        spoil(spoiled, spoiled.party[0])
        soak.audit(tmp_path / "data", spoiled)
        return any(words in problem for problem in spoiled.problems)

    def lose_a_point(_, game):
        max(game.news["Ann"]["members"], key=lambda member: member["points"])["points"] -= 1

    def count_twice(_, game):
        game.news["Ben"]["played"] += 1

    def strand(spoiled, game):
        del spoiled.arrivals[game.table, "Cal"]

    def dawdle(spoiled, game):
        spoiled.arrivals[game.table, "Dee"] += 60

    assert audit_finds("Ann was told", lose_a_point)
    assert audit_finds("Ben was told", count_twice)
    assert audit_finds("Cal never came", strand)
    assert audit_finds("behind", dawdle)
    assert audit_finds("not those that it played", lambda spoiled, _: spoiled.party.pop())


def test_every_client_agrees_with_the_journal_through_a_bad_network(tmp_path):
    data = tmp_path / "data"
    outcome = soak.through_proxy(data, games=15, seed=1, tables=8, party=False)
    assert outcome.problems == []
    assert len(outcome.played) == 15
    assert outcome.mishaps["cuts"] and outcome.mishaps["delays"]

    # And the audit can tell.
    outcome.played[0].acknowledged.pop()
    outcome.played[1].records[1]["steps"].pop()
    soak.audit(data, outcome)
    assert len(outcome.problems) == 2

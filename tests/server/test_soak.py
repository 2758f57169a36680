"""A quick form of scripts/soak.py."""

import contextlib
import itertools
from collections import Counter

import pytest

import soak
import soak_party
import soak_simultaneous
from dy73.games.catalogue import rules_for
from dy73.games.game import BEGIN
from dy73.games.play import Play
from dy73.notices import CLOCK, TICK
from dy73_server.games.catalogue import GAMES
from dy73_server.games.earthling.questions import ABOUT_A_PLAYER, ABOUT_EARTH
from dy73_server.party.stops import STOPS
from dy73_server.party.voting import checked_ballot
from dy73_server.store.transaction import Transaction
from soak_deeds import Step, count_deeds
from tests.server.games.playing import random_moves

SEATS = 4


def test_nothing_acknowledged_is_lost_to_kills_under_load(tmp_path, monkeypatch):
    monkeypatch.setattr(soak, "LONG_LIFE_CHANCE", 0)
    monkeypatch.setattr(soak_party, "NEW_TOKEN_CHANCE", 0.6)
    outcome = soak.through_kills(tmp_path / "data", kills=3, seed=1, whole_voyage=False)
    assert outcome.problems == []
    assert outcome.faults["kills"] == 3
    assert {played.records[0]["game"] for played in outcome.played} == set(soak.ALL_GAMES)
    assert {played.records[0]["game"] for played in outcome.party} >= set(soak.SIMULTANEOUS)
    assert outcome.new_tokens["in all"] > outcome.new_tokens["with a seat"] > 0
    for sight in ("crowns", "backings by watchers", "backings by players who were out"):
        assert outcome.sights[sight]
    assert "The party had no legs with a drawn twist." in soak.never_seen(outcome)
    assert "The party had no crowns." not in soak.never_seen(outcome)

    # And the party's audit can tell.
    mine, earthling, liars_dice, galaxy, final = outcome.party[:5]
    mine.news["Ann"]["members"][0]["points"] -= 1
    mine.listing["errand"]["done"] += 1
    del outcome.arrivals[earthling.table, "Cal"]
    outcome.arrivals[earthling.table, next(n for n in earthling.voters if n != "Cal")] += 60
    for member in liars_dice.listing["members"]:
        member["backs"] = None
    galaxy.listing["members"][0]["gained"] += 1
    final.crowns[0]["crowns"] += 1
    final.recap["legs"].clear()
    with contextlib.closing(Transaction(str(tmp_path / "data" / "journal.sqlite3"))) as database:
        database.write("DELETE FROM crowns")
        soak.audit_party(database, outcome)
        outcome.party.pop()  # so the journal has counted a game that nobody played
        soak.audit_party(database, outcome)
    findings = [
        *("Ann was told", "the errand is", "Cal never came", "s behind", "backing is None"),
        *("gain is", "page of crowns", "the recap's", "journal has the crowns {}"),
        *("not those that it played", "record does not hold"),
    ]
    assert [words for words in findings if words not in " ".join(outcome.problems)] == []


def _bingo_moves(play):
    """Random moves win no prize, so DY-73 plays, after a false daub and a false claim."""
    game, choose = play.game, GAMES["bingo"].opponent.choose
    yield from [(CLOCK, BEGIN), (0, "daub 1"), (1, "claim")]
    while game.winners is None:
        for seat in range(SEATS):
            while game.actions(seat) and (action := choose(game, seat)):
                yield seat, action
        yield CLOCK, TICK


@pytest.mark.parametrize("game", sorted({game for stop in STOPS for game in stop.errand.ways}))
def test_the_rules_count_for_each_errand_what_the_events_show(game):
    feats = {stop.errand.ways[game].feat for stop in STOPS if game in stop.errand.ways}
    options, seen = checked_ballot(game, {}).options, Counter()
    for seed in range(6):
        play = Play(rules_for(game, options), SEATS, options, bytes([seed]) * 32)
        moves = _bingo_moves(play) if game == "bingo" else random_moves(play, seed, limit=5000)
        steps = [Step(*move, play.take(*move), play.game.state()) for move in moves]
        deeds = count_deeds(game, steps, SEATS)
        for seat, feat in itertools.product(range(SEATS), feats):
            assert deeds[seat, feat] == play.game.feats[seat, feat], feat
            seen[feat] += deeds[seat, feat]
    assert all(seen.values()), seen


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

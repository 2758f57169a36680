"""Errands: what counts, how they follow the crew, and how DY-73's proposals lead towards them."""

import random

import pytest

from dy73.games.catalogue import newest
from dy73.party import LEG_GAMES
from dy73_server.party.errands import CREWS, Errand, Way
from dy73_server.party.messages import SeatResult
from dy73_server.party.proposals import propose
from dy73_server.party.stops import STOPS
from dy73_server.store.records import Ballot, ErrandProgress, PartyRecord

EGGS = Errand("Find {} eggs.", {"snake": Way("eggs", "each egg")}, tuple(30 * n for n in CREWS))
EVERY_STOP = pytest.mark.parametrize("number", range(len(STOPS)))


def found(progress, eggs, people, game="snake"):
    EGGS.add_game(progress, game, [SeatResult("Ada", 1, True, feats={"eggs": eggs})], people)
    listing = EGGS.listing(progress, people)
    return listing["gained"], listing["done"], listing["needed"]


def test_one_game_does_two_thirds_at_most_and_the_rest_is_kept_for_another():
    progress = ErrandProgress()
    assert found(progress, 1000, 1, "bingo") == (0, 0, 30)
    assert found(progress, 1000, 1) == (20, 20, 30)
    assert found(progress, 9, 1) == (9, 29, 30) and progress.share_left
    assert found(progress, 9, 1) == (1, 30, 30) and not progress.share_left
    assert found(progress, 9, 8) == (0, 30, 30)


def test_what_is_left_follows_the_crew_and_what_was_done_stays():
    progress = ErrandProgress()
    assert [EGGS.size(people) for people in (0, 5, 7, 12, 32)] == [30, 150, 210, 360, 360]
    assert found(progress, 120, 8) == (120, 120, 240)
    assert EGGS.listing(progress, 1)["text"] == "Find 135 eggs."
    assert found(progress, 15, 1) == (15, 135, 135)


@EVERY_STOP
def test_an_errand_takes_two_games_that_one_person_can_play_and_none_of_pure_chance(number):
    errand = STOPS[number].errand
    outlines = [newest()[game].outline for game in errand.ways]
    assert any(outline.playable_by(1) for outline in outlines)
    assert not any(outline.pure_chance for outline in outlines)
    assert len(errand.sizes) == len(CREWS) and min(errand.sizes) >= 2


def test_each_stop_has_its_own_twist_but_the_first_has_none():
    first, *others = [stop.twist.sentence for stop in STOPS]
    assert first is None and all(others) and len(set(others)) == 11


@EVERY_STOP
@pytest.mark.parametrize("people", [1, 2, 4, 8, 12, 32])
def test_proposals_lead_to_the_errand_with_one_game_of_chance_at_most(number, people):
    ways, rng = STOPS[number].errand.ways, random.Random(number)
    for finishes_after in range(LEG_GAMES + 1):
        record = PartyRecord(Ballot("high-die", {}), steps=number)
        for game in range(LEG_GAMES):
            record.errand.share_left = float(game < finishes_after)
            propose(record, record.played[-1] if game else "", people, rng)
            assert record.proposal.game not in record.played[-1:]
            record.played.append(record.proposal.game)
        outlines = [newest()[game].outline for game in record.played]
        assert sum(each.pure_chance for each in outlines) <= 1 and not outlines[-1].pure_chance
        assert all(each.playable_by(people) for each in outlines)
        assert people > 12 or all(2 * each.seats[1] >= people for each in outlines)
    assert 2 <= sum(game in ways for game in record.played) < LEG_GAMES


def test_a_game_of_chance_that_was_turned_down_is_not_followed_by_another():
    rng = random.Random(1)
    for _ in range(50):
        record, proposed = PartyRecord(Ballot("snake", {}), steps=len(STOPS)), []
        for _ in range(LEG_GAMES):
            propose(record, "bingo", 2, rng)
            proposed.append(newest()[record.proposal.game].outline.pure_chance)
            record.played.append("bingo")
        assert sum(proposed) <= 1

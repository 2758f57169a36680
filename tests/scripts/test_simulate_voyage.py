"""The voyage's simulation, run too small for its figures to be precise."""

import random

import pytest

import simulate_voyage
from dy73.party import VOYAGE_STEPS
from dy73_server.party.errands import CREWS, Errand, Way
from dy73_server.party.messages import SeatResult
from dy73_server.party.stops import STOPS
from simulation.crew import Crew, Leg, PartyGame, play_voyages, stops_reached_by_chance
from simulation.games import Pool, Setting, play_game
from simulation.people import KINDS
from simulation.sizing import best_size

ORDINARY = KINDS["ordinary"]


@pytest.fixture(scope="module")
def pool():
    return Pool(ORDINARY, size=12, seed=1)


@pytest.mark.parametrize("people", [1, 2])
def test_about_three_first_legs_in_four_complete_their_errand(pool, people):
    voyages = play_voyages(Crew, people, pool, count=12)
    assert {sum(leg.moved_on for leg in legs) for legs in voyages} == {VOYAGE_STEPS}
    shares = [simulate_voyage.completion(voyages, stop) for stop in range(VOYAGE_STEPS)]
    assert 0.6 < sum(shares) / VOYAGE_STEPS < 0.9


def test_every_way_to_help_an_errand_is_something_that_people_do(pool):
    games = [game for leg in play_voyages(Crew, 2, pool, count=1)[0] for game in leg.games]
    done = {
        (game.name, feat)
        for game in games
        for result in game.by_people
        for feat, count in result.feats.items()
        if count
    }
    assert {(game, way.feat) for stop in STOPS for game, way in stop.errand.ways.items()} <= done


def test_a_game_depends_only_on_its_seed():
    setting = Setting("liars-dice", (), people=(True, False))
    first, again, other = (play_game(setting, ORDINARY, random.Random(n)) for n in (1, 1, 2))
    assert first == again != other


def test_chance_reaches_no_stop_unless_an_errand_counts_it(pool, monkeypatch):
    assert stops_reached_by_chance(1, pool) == 0
    monkeypatch.setitem(STOPS[-1].errand.ways, "doubles", Way("misses", "each miss"))
    assert simulate_voyage.check_chance([2], pool) == [
        "Games of pure chance took a crew of 2 to 1 of the stops."
    ]


def test_the_script_fails_and_names_an_errand_that_is_too_easy_or_too_hard(monkeypatch, capsys):
    sizes = {STOPS[0].errand.text: 2, STOPS[1].errand.text: 300}
    monkeypatch.setattr(Errand, "size", lambda errand, people: sizes.get(errand.text, 2))
    assert simulate_voyage.main(["--crews", "2", "--voyages", "3", "--pool", "1"]) == 1
    faults = capsys.readouterr().err
    assert f"{STOPS[0].name}: a crew of 2 completes 100.0% of its first legs." in faults
    assert f"{STOPS[1].name}: a crew of 2 completes 0.0% of its first legs." in faults


def test_the_best_size_is_a_round_one_that_three_legs_in_four_reach():
    def leg_of_two_games(bids):
        result = SeatResult("Ada", 1, won=True, feats={"bids": bids})
        return Leg(0, [PartyGame("liars-dice", [result], benched=0, seconds=0)] * 2, False)

    errand = Errand("Bid {} times.", {"liars-dice": Way("bids", "each bid")}, (0,) * len(CREWS))
    assert best_size(errand, [leg_of_two_games(bids) for bids in (11, 17, 20, 25)], people=1) == 30

"""How DY-73 plays Cheese Galaxy."""

import pytest

from dy73.games.cheese_galaxy.odds import best_target
from dy73_server.games.catalogue import choose
from opponents import galaxy
from tests.shared.games.test_cheese_galaxy import landed


@pytest.mark.parametrize("positions", [(3, 40), (20, 50), (50, 60), (58, 62)])
def test_dy73_rolls_when_it_is_behind(positions):
    assert choose(landed(positions), 0) == "tactics"


@pytest.mark.parametrize("positions", [(3, 0), (40, 10), (58, 10), (60, 30)])
def test_dy73_passes_when_it_is_ahead(positions):
    assert choose(landed(positions), 0) == "pass"


@pytest.mark.parametrize("face", [5, 6])
def test_dy73_aims_at_the_leader(face):
    assert best_target([10, 4, 52, 30], 0, face) == 2


@pytest.mark.parametrize(
    ("habit", "wins"),
    [("never rolls", 0.739), ("always rolls", 0.639), ("rolls when ten behind", 0.603)],
)
def test_dy73_wins_as_often_as_best_play_can(habit, wins):
    odds = galaxy.duel_odds(galaxy.HABITS[habit], tolerance=2e-6)
    assert odds == pytest.approx((wins, wins), abs=0.0006)


@pytest.mark.parametrize(("seats", "low", "high"), [(2, 0.68, 0.80), (3, 0.55, 1), (4, 0.48, 1)])
def test_dy73_wins_real_games_against_those_who_never_roll(seats, low, high):
    never = galaxy.HABITS["never rolls"]
    wins = sum(galaxy.wins_race(never, seats, number) for number in range(240))
    assert low < wins / 240 < high

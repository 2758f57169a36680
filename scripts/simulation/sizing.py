"""Finds the size of each errand that a crew would complete in three legs out of four."""

from collections.abc import Sequence

from dy73.party import LEG_GAMES
from dy73_server.party.errands import CREWS, Errand
from dy73_server.party.messages import StartGame
from dy73_server.store.records import ErrandProgress
from simulation.crew import Crew, Leg

AIM = 0.75
NEAR_ENOUGH = 0.03  # a rounder size is preferred if it is no further than this from the best
ROUND_NUMBERS = (100, 50, 10, 5, 2, 1)  # what a size may be a multiple of, the roundest first
SMALLEST = 2  # one game can do only a part of an errand, so it must have parts


class SurveyCrew(Crew):
    """A crew whose errand stays open until each leg's final, and is then taken as complete.

    DY-73 proposes games for the errand throughout, so the legs do not depend on today's sizes.
    """

    def hold_vote(self) -> StartGame:
        record = self.party.record
        is_final = len(record.played) == LEG_GAMES - 1
        record.errand = ErrandProgress(share_left=0 if is_final else 1)
        return super().hold_vote()


def best_size(errand: Errand, legs: Sequence[Leg], people: int) -> int:
    """Return the roundest size that these legs complete about as often as `AIM`."""
    misses: dict[int, float] = {}
    size, share = SMALLEST, 1.0
    while share > AIM / 2:
        share = share_completed(errand._replace(sizes=(size,) * len(CREWS)), legs, people)
        misses[size] = abs(share - AIM)
        size += _step_after(size)
    least = min(misses.values())
    near = [size for size, miss in misses.items() if miss <= least + NEAR_ENOUGH]
    unit = next(unit for unit in ROUND_NUMBERS if any(size % unit == 0 for size in near))
    return min((size for size in near if size % unit == 0), key=misses.__getitem__)


def _step_after(size: int) -> int:
    """A large size is tried only if it is a multiple of five, or of ten."""
    return 1 if size < 100 else 5 if size < 300 else 10


def share_completed(errand: Errand, legs: Sequence[Leg], people: int) -> float:
    completed = 0
    for leg in legs:
        progress = ErrandProgress()
        for game in leg.games:
            errand.add_game(progress, game.name, game.by_people, people)
        completed += not progress.share_left
    return completed / len(legs)

"""Play whole voyages with simulated people, to check the size of each errand. Runs repeat.

It fails if an errand is completed in its first leg too seldom or too often, or if games of pure
chance alone get a crew anywhere. The people's habits and the times are assumed.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from bench.figures import percentile
from dy73_server.limits import MEMBERS
from dy73_server.party.errands import CREWS
from dy73_server.party.stops import STOPS
from simulation.crew import Crew, Leg, first_legs, play_voyages, stops_reached_by_chance
from simulation.games import Pool
from simulation.people import KINDS
from simulation.sizing import SurveyCrew, best_size

LEAST, MOST = 0.5, 0.9  # how often an errand must be completed in its first leg
CHECKED_CREWS = (1, 2, 3, 4, 5, 6, 8, 9, 12)
SIZING_SEED, CHECKING_SEED = 2, 3  # they differ, so that sizes are checked on other games
HOUR = 3600

Voyages = list[list[Leg]]


def completion(voyages: Voyages, stop: int) -> float:
    """Return the share of first legs that reached the stop. It is 0 if nobody got so far."""
    return fmean([leg.moved_on for leg in first_legs(voyages, stop)] or [0])


def hours(voyages: Voyages) -> list[float]:
    return [sum(leg.seconds for leg in legs) / HOUR for legs in voyages]


def share_without_seat(voyages: Voyages, people: int) -> float:
    """Return the share of the time in games for which a person has no seat."""
    games = [game for legs in voyages for leg in legs for game in leg.games]
    waiting = sum(game.benched * game.seconds for game in games)
    return waiting / (people * sum(game.seconds for game in games))


def print_row(label: str, cells: Iterable[object]) -> None:
    print(f"| {label:32} |", *(f"{cell!s:>4} |" for cell in cells), flush=True)


def check(crews: Sequence[int], pool: Pool, count: int) -> list[str]:
    """Print the figures for each size of crew, and return any faults."""
    played = {people: play_voyages(Crew, people, pool, count) for people in crews}
    faults = []
    print_row("People", crews)
    for number, stop in enumerate(STOPS):
        shares = {people: completion(voyages, number) for people, voyages in played.items()}
        print_row(stop.name, (f"{share:.0%}" for share in shares.values()))
        faults += [
            f"{stop.name}: a crew of {people} completes {share:.1%} of its first legs."
            for people, share in shares.items()
            if not LEAST <= share <= MOST
        ]
    lengths: dict[str, Callable[[Voyages], str]] = {
        "Legs in a voyage, mean": lambda each: f"{fmean(map(len, each)):.1f}",
        "Games in a voyage, mean": lambda each: f"{fmean(map(_games_in, each)):.0f}",
        "Hours, mean": lambda each: f"{fmean(hours(each)):.1f}",
        "Hours, 10th percentile": lambda each: f"{percentile(hours(each), 0.1):.1f}",
        "Hours, 90th percentile": lambda each: f"{percentile(hours(each), 0.9):.1f}",
    }
    for label, figure in lengths.items():
        print_row(label, map(figure, played.values()))
    seatless = (share_without_seat(voyages, people) for people, voyages in played.items())
    print_row("Time in games without a seat", (f"{share:.0%}" for share in seatless))
    return faults + check_chance(crews, pool)


def check_chance(crews: Sequence[int], pool: Pool) -> list[str]:
    """Play games of pure chance on the way to every stop, and return any faults."""
    reached = {people: stops_reached_by_chance(people, pool) for people in crews}
    print_row("Stops reached by chance alone", reached.values())
    return [
        f"Games of pure chance took a crew of {people} to {stops} of the stops."
        for people, stops in reached.items()
        if stops
    ]


def _games_in(legs: list[Leg]) -> int:
    return sum(len(leg.games) for leg in legs)


def print_sizes(pool: Pool, count: int) -> None:
    """Print the entries for the server's `errand_sizes.py`."""
    surveys = {people: play_voyages(SurveyCrew, people, pool, count) for people in CREWS}
    for number, stop in enumerate(STOPS):
        sizes = [
            best_size(stop.errand, first_legs(voyages, number), people)
            for people, voyages in surveys.items()
        ]
        print(f'    "{stop.name}": {tuple(sizes)},', flush=True)


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crews", type=int, nargs="+", default=CHECKED_CREWS, metavar="PEOPLE")
    parser.add_argument("--kind", choices=list(KINDS), default="ordinary", help="of people")
    parser.add_argument("--voyages", type=int, default=200, help="for each size of crew")
    parser.add_argument("--pool", type=int, default=300, help="games played for each setting")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--resize", action="store_true", help="work out new sizes instead")
    given = parser.parse_args(arguments)
    if min(*given.crews, given.voyages, given.pool) < 1 or max(given.crews) > MEMBERS:
        parser.error(f"a crew has from 1 to {MEMBERS} people, and other numbers are at least 1")
    usual_seed = SIZING_SEED if given.resize else CHECKING_SEED
    pool = Pool(KINDS[given.kind], given.pool, usual_seed if given.seed is None else given.seed)
    if given.resize:
        print_sizes(pool, given.voyages)
        return 0
    print(f"How often {given.kind} people complete each errand in its first leg:")
    faults = check(given.crews, pool, given.voyages)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

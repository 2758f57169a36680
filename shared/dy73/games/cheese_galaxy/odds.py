"""A rocket's chance of winning, for DY-73's choices and for finding a game's turning point.

With two players the chance is exact, assuming best play. With more, it is estimated by treating
the race as a separate duel with each rival, and adding up the odds against.
"""

from collections.abc import Callable
from functools import cache
from math import isclose

from dy73.games.cheese_galaxy.duel_table import MOVER_WINS
from dy73.games.cheese_galaxy.rules import CHEESE, FACES, GOAL, NEEDS_TARGET, after_tactics

Estimate = Callable[[list[int], int, int], float]  # has the signature of `chance`


def chance(positions: list[int], seat: int, mover: int) -> float:
    """Return the seat's chance of winning, at the end of `mover`'s turn."""
    mine = positions[seat]
    if max(positions) >= GOAL:
        return float(mine >= GOAL)
    against, seats = 0.0, len(positions)
    for other, theirs in enumerate(positions):
        if other != seat:
            moves_first = (mover - seat) % seats > (mover - other) % seats
            loses = 1 - _mover_wins(mine, theirs) if moves_first else _mover_wins(theirs, mine)
            if loses == 1:
                return 0.0
            against += loses / (1 - loses)
    return 1 / (1 + against)


def chance_a_turn_ahead(positions: list[int], seat: int, mover: int) -> float:
    """Return a slower and better estimate than `chance`, by trying every outcome of the next turn.

    Separate duels overlook that a straggler who moves next will aim only at the leader.
    """
    if max(positions) >= GOAL:
        return chance(positions, seat, mover)
    player, total = (mover + 1) % len(positions), 0.0
    for face in FACES:
        flown = positions[:]
        square = flown[player] = positions[player] + face
        rolls = square in CHEESE or (square < GOAL and should_roll(flown, player))
        total += chance_by_rolling(flown, seat, player) if rolls else chance(flown, seat, player)
    return total / len(FACES)


def chance_by_rolling(
    positions: list[int], seat: int, mover: int, estimate: Estimate = chance
) -> float:
    """Return the seat's chance if `mover` rolls the tactics die and picks their best target."""
    total = 0.0
    for face in FACES:
        targets = _best_targets(positions, mover, face) if face in NEEDS_TARGET else [mover]
        ends = [after_tactics(positions, mover, face, target) for target in targets]
        total += sum(estimate(end, seat, mover) for end in ends) / len(ends)
    return total / len(FACES)


def should_roll(positions: list[int], seat: int) -> bool:
    return chance_by_rolling(positions, seat, seat) > chance(positions, seat, seat)


def best_target(positions: list[int], seat: int, face: int) -> int:
    return _best_targets(positions, seat, face)[0]


def _best_targets(positions: list[int], seat: int, face: int) -> list[int]:
    """Return the best rivals to aim at. Several can tie, as two on one square do."""
    chances = {
        other: chance(after_tactics(positions, seat, face, other), seat, seat)
        for other in range(len(positions))
        if other != seat
    }
    best = max(chances.values())
    return [other for other, each in chances.items() if isclose(each, best)]


def _mover_wins(mover: int, other: int) -> float:
    return _table()[mover * GOAL + other]


@cache
def _table() -> list[float]:
    return [int(millionths) / 1e6 for millionths in MOVER_WINS.split()]

"""A rocket's chance of winning Cheese Galaxy, for DY-73's choices and for telling where it turned.

With two players it is exact, given best play. With more, the race counts as a duel with each rival.
"""

from functools import cache

from dy73.galaxy.odds import MOVER_WINS
from dy73.galaxy.tactics import FACES, NEEDS_TARGET, after_tactics
from dy73.states import GOAL


def chance(positions: list[int], seat: int, mover: int | None = None) -> float:
    """The seat's, as the mover's turn ends, or else its own. The odds against it add up."""
    mine = positions[seat]
    if max(positions) >= GOAL:
        return float(mine >= GOAL)
    against = 0.0
    for other, theirs in enumerate(positions):
        if other != seat:
            loses = 1 - _mover_wins(mine, theirs) if other == mover else _mover_wins(theirs, mine)
            if loses == 1:
                return 0.0
            against += loses / (1 - loses)
    return 1 / (1 + against)


def chance_by_rolling(positions: list[int], seat: int) -> float:
    """If the seat takes the tactics die, and aims it well."""
    total = 0.0
    for face in FACES:
        target = best_target(positions, seat, face) if face in NEEDS_TARGET else seat
        total += chance(after_tactics(positions, seat, face, target), seat)
    return total / len(FACES)


def should_roll(positions: list[int], seat: int) -> bool:
    return chance_by_rolling(positions, seat) > chance(positions, seat)


def best_target(positions: list[int], seat: int, face: int) -> int:
    rivals = [other for other in range(len(positions)) if other != seat]
    return max(rivals, key=lambda other: chance(after_tactics(positions, seat, face, other), seat))


def _mover_wins(mover: int, other: int) -> float:
    return _table()[mover * GOAL + other]


@cache
def _table() -> list[float]:
    return [int(millionths) / 1e6 for millionths in MOVER_WINS.split()]

"""How DY-73 plays Cheese Galaxy: it looks one roll ahead, and values the result by solved odds.

With two players that is best play. With more, it treats the race as a duel with each rival.
"""

from functools import cache

from dy73.states import GOAL
from dy73_server.games.cheese_galaxy.odds import MOVER_WINS
from dy73_server.games.cheese_galaxy.tactics import FACES, NEEDS_TARGET, after_tactics


def should_roll(positions: list[int], seat: int) -> bool:
    rolling = 0.0
    for face in FACES:
        target = best_target(positions, seat, face) if face in NEEDS_TARGET else seat
        rolling += _chance(after_tactics(positions, seat, face, target), seat)
    return rolling / len(FACES) > _chance(positions, seat)


def best_target(positions: list[int], seat: int, face: int) -> int:
    rivals = [other for other in range(len(positions)) if other != seat]
    return max(rivals, key=lambda other: _chance(after_tactics(positions, seat, face, other), seat))


def _chance(positions: list[int], seat: int) -> float:
    """The seat's chance of winning as its turn ends: the odds against it add up over its rivals."""
    mine = positions[seat]
    if mine >= GOAL:
        return 1.0
    against = 0.0
    for other, theirs in enumerate(positions):
        if other != seat:
            loses = _mover_wins()[theirs * GOAL + mine]
            if loses == 1:
                return 0.0
            against += loses / (1 - loses)
    return 1 / (1 + against)


@cache
def _mover_wins() -> list[float]:
    return [int(millionths) / 1e6 for millionths in MOVER_WINS.split()]

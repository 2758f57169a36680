"""The slow, general way through a group: add a die at a time, holding those that may be dropped.

It serves what has no formula: criticals among kept dice, and some explosions under keep or drop.
"""

from bisect import bisect

from dy73.dice.chances.budget import Budget
from dy73.dice.syntax import Dice

# A die's value, and whether it is a critical. They sort as the roller sorts them.
Piece = tuple[int, bool]
# Each way that a die can fall, its weight, and whether another die follows.
Falls = list[tuple[Piece, int, bool]]
# The dice still in doubt, in order; then the score of those surely kept, and any critical.
_State = tuple[tuple[Piece, ...], int, bool]


def walk(group: Dice, first: Falls, extra: Falls, depth: int, budget: Budget) -> dict[Piece, int]:
    """The weights of each score, with and without a critical.

    Explosions are followed `depth` times, so each die weighs as `first` times `depth` extras.
    """
    room, leaving, is_kept = _holding(group)
    extra_weight = sum(weight for _, weight, _ in extra)
    # A state takes about as much memory as this many bits, besides its weight.
    bits = 1500 + 64 * min(room, group.count * (depth + 1))
    bits += group.count * (depth + 1) * sum(weight for _, weight, _ in first).bit_length()
    states: dict[_State, int] = {((), 0, False): 1}
    for _ in range(group.count):
        rolling, states = states, {}
        for level in range(depth + 1):
            scale = extra_weight ** (depth - level)
            again: dict[_State, int] = {}
            for (held, score, critical), ways in rolling.items():
                budget.spend()
                budget.hold(len(states) + len(again), bits)
                for piece, weight, explodes in extra if level else first:
                    at = bisect(held, piece)
                    dice = (*held[:at], piece, *held[at:])
                    state = (dice, score, critical)
                    if len(dice) > room:
                        value, natural = dice[leaving]
                        dice = dice[:leaving] + dice[leaving + 1 :]
                        state = (dice, score, critical)
                        if is_kept:
                            state = (dice, score + group.score(value), critical or natural)
                    if explodes:
                        again[state] = again.get(state, 0) + ways * weight
                    else:
                        states[state] = states.get(state, 0) + ways * weight * scale
            rolling = again
    result: dict[Piece, int] = {}
    for (held, score, critical), ways in states.items():
        budget.spend()
        for value, natural in held[group.kept(len(held))]:
            score += group.score(value)
            critical |= natural
        result[score, critical] = result.get((score, critical), 0) + ways
    return result


def _holding(group: Dice) -> tuple[int, int, bool]:
    """How many dice to hold, which to let go when there is one more, and whether it counts."""
    lowest = highest = 0
    for kind, number in group.selections:
        if kind == "dl":
            lowest += number
        elif kind == "dh":
            highest += number
        else:
            room = lowest + highest + number
            return room, 0 if kind == "kh" else room, False
    return lowest + highest, lowest, True

"""Rolls like dice with their modifiers, and keeps or counts the values of any pool."""

from __future__ import annotations

from math import floor

from dy73.dice.errors import DiceError
from dy73.dice.syntax import ORDINARY, Dice, Pool, meets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from dy73.dice.trace import RollTrace

    # What is kept, dropped or counted as one: its value, its luck, and the span of its faces.
    # As tuples they sort by value, then by luck, then in the order rolled.
    Unit = tuple[int, int, int, int]


def too_many_dice(limit: int, position: int) -> DiceError:
    return DiceError(f"That takes too many dice; the limit is {limit:,}.", position)


def thrower(
    dice: Dice, draw: Callable[[], float], limit: int
) -> Callable[[RollTrace, int], list[Unit]]:
    """A function that rolls so many of `dice`, with their rerolls and explosions."""
    sides, lowest = float(dice.sides), dice.faces.start
    reroll, reroll_once = dice.reroll, dice.reroll_once
    # Most faces are let through by these bounds, which is far quicker than asking a range.
    reroll_below = max((condition.stop for condition in reroll + reroll_once), default=lowest)
    explode_from, explode_below = dice.explode.start, dice.explode.stop
    bounded = dice.least is not None or dice.most is not None
    lucky = dice.critical is not None

    def throw_dice(trace: RollTrace, count: int) -> list[Unit]:
        faces, log, room = trace.faces, trace.log, trace.room
        at = len(faces)
        log.append((at, at, dice))
        units: list[Unit] = []
        extra = rerolled = False
        while count:
            if at >= room:
                raise too_many_dice(limit, dice.position)
            face = floor(draw() * sides) + lowest
            faces.append(face)
            first, at = at, at + 1
            if extra:
                log.append((first, at, "extra"))
            if face < reroll_below:
                always = bool(reroll) and _among(face, reroll)
                if always or (not rerolled and _among(face, reroll_once)):
                    rerolled = rerolled or not always
                    log.append((first, at, "rerolled"))
                    continue
            rerolled = False
            value = dice.clamp(face) if bounded else face
            if not extra:
                units.append((value, dice.luck(face) if lucky else ORDINARY, first, at))
            elif dice.compound:
                so_far, luck, first_of_all, _ = units[-1]
                units[-1] = (so_far + value - dice.penetrate, luck, first_of_all, at)
            else:
                units.append((value - dice.penetrate, ORDINARY, first, at))
            if explode_from <= face < explode_below and not (extra and dice.explode_once):
                log.append((first, at, "exploded"))
                extra = True
            else:
                extra = False
                count -= 1
        return units

    return throw_dice


def keeper(pool: Pool) -> Callable[[RollTrace, list[Unit]], list[Unit]]:
    """A function that marks the units that `pool` drops, and gives the rest."""
    cuts: dict[int, slice] = {}

    def keep(trace: RollTrace, units: list[Unit]) -> list[Unit]:
        count = len(units)
        kept = cuts.get(count) or cuts.setdefault(count, pool.kept(count))
        units.sort()
        chosen = units[kept]
        del units[kept]
        for _, _, first, stop in units:
            trace.log.append((first, stop, "dropped"))
        return chosen

    return keep


def total_of(pool: Pool, trace: RollTrace, units: list[Unit], whole_rolls: bool = False) -> int:
    """The sum of kept units, or their count. The mark for a die goes on its first face alone."""
    total = 0
    if pool.success is None:
        for unit in units:
            total += unit[0]
        return total
    for value, _, first, stop in units:
        if meets(value, pool.success):
            total += 1
            trace.log.append((first, stop if whole_rolls else first + 1, "success"))
        if pool.failure and meets(value, pool.failure):
            total -= 1
            trace.log.append((first, stop if whole_rolls else first + 1, "failure"))
    return total


def _among(face: int, conditions: tuple[range, ...]) -> bool:
    for condition in conditions:  # noqa: SIM110 - any() takes four times as long
        if face in condition:
            return True
    return False

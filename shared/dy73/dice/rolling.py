"""`roll`: checks the limits, and chooses where the faces come from."""

from __future__ import annotations

from functools import lru_cache
from math import floor
from random import Random, random

from dy73.dice.arithmetic import calculate, sendable
from dy73.dice.errors import DiceError
from dy73.dice.evaluate import Evaluator, too_many_dice
from dy73.dice.limits import MAX_DICE, STEPS_PER_DIE
from dy73.dice.parser import parse
from dy73.dice.quick import quick_roller
from dy73.dice.result import Roll
from dy73.dice.syntax import Dice, Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from dy73.dice.arithmetic import Number
    from dy73.dice.evaluate import Draw
    from dy73.dice.quick import Quick


def roll(
    expr: str,
    faces: Iterable[int] | None = None,
    *,
    seed: int | None = None,
    any_dice: bool = False,
    source: Callable[[int], int] | None = None,
    max_dice: int = MAX_DICE,
) -> Roll:
    """Rolls `expr`, or raises DiceError.

    `faces` gives every die in the order rolled (-1, 0 or 1 for Fate). Failing that, `source`
    is called once for each die with its sides, and returns 1 to that many, even for Fate.
    Failing that, `seed` makes the roll repeatable. `max_dice` can only lower the limit.
    """
    statement, quick = _prepare(expr, any_dice, max_dice)
    if faces is not None:
        return _roll_faces(statement, list(faces), max_dice)
    if source is not None:
        return _roll_fully(statement, _from_source(source), max_dice)
    chance = random if seed is None else Random(seed).random
    if quick is None:
        return _roll_fully(statement, from_chance(chance), max_dice)
    rolled: list[int] = []
    return Roll(statement, rolled, sendable(quick(chance, rolled)))


def from_chance(chance: Callable[[], float]) -> Draw:
    return lambda group: floor(chance() * group.sides) + group.faces.start


def check_size(statement: Statement, max_dice: int) -> None:
    """Refuses what is sure to pass the limits, before any die is drawn."""
    count = 0
    for group in statement.groups:
        count += statement.repeats * group.count * (1 + abs(group.advantage))
        if count > max_dice:
            raise too_many_dice(max_dice, group.position)
    if statement.repeats > 1:
        most = max(1, max_dice * STEPS_PER_DIE // max(STEPS_PER_DIE, statement.step_count))
        if statement.repeats > most:
            raise DiceError(f"That is too many repeats; the limit for this roll is {most:,}.")


@lru_cache(maxsize=128)
def _prepare(expr: str, any_dice: bool, max_dice: int) -> tuple[Statement, Quick | None]:
    statement = parse(expr, any_dice)
    max_dice = min(max_dice, MAX_DICE)
    check_size(statement, max_dice)
    return statement, quick_roller(statement, max_dice) if statement.repeats == 1 else None


def _roll_fully(statement: Statement, draw: Draw, max_dice: int) -> Roll:
    evaluator = Evaluator(draw, min(max_dice, MAX_DICE))
    each = []
    for _ in range(statement.repeats):
        outcome = evaluator.roll(statement)
        each.append(Roll(statement, [die.face for die in outcome.dice], outcome.total, outcome))
    if len(each) == 1:
        return each[0]
    total: Number = 0
    for single in each:
        total = calculate(total, "+", single.total, 0)
    faces = [face for single in each for face in single.rolls]
    return Roll(statement, faces, sendable(total), tuple(each))


def _from_source(source: Callable[[int], int]) -> Draw:
    def draw(group: Dice) -> int:
        face = source(group.sides)
        if not 1 <= face <= group.sides:
            raise DiceError(f"The source must give a face from 1 to {group.sides}.", group.position)
        return face - 1 + group.faces.start

    return draw


def _roll_faces(statement: Statement, faces: list[int], max_dice: int) -> Roll:
    used = 0

    def draw(group: Dice) -> int:
        nonlocal used
        if used == len(faces):
            raise DiceError(f"Too few faces: this needs more than {used}.", group.position)
        face = faces[used]
        used += 1
        if type(face) is not int or face not in group.faces:
            raise DiceError(
                f"Face number {used} is impossible: this die shows "
                f"{group.faces[0]} to {group.faces[-1]}.",
                group.position,
            )
        return face

    result = _roll_fully(statement, draw, max_dice)
    if used < len(faces):
        raise DiceError(f"Too many faces: this roll used {used} of the {len(faces)} given.")
    return result

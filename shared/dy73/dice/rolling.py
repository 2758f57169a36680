"""`roll`: chooses where faces come from, and takes a short cut for everyday rolls."""

from __future__ import annotations

from functools import lru_cache
from math import floor
from random import Random, random

from dy73.dice.arithmetic import calculate, sendable
from dy73.dice.errors import DiceError
from dy73.dice.evaluate import Evaluator, too_many_dice
from dy73.dice.limits import MAX_DICE, MAX_RESULT, STEPS_PER_DIE
from dy73.dice.parser import parse
from dy73.dice.result import Roll
from dy73.dice.syntax import Chain, Constant, Dice, Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from dy73.dice.arithmetic import Number
    from dy73.dice.evaluate import Draw

    # A whole number, and for each group its sign, its dice, their sides and which are kept.
    PlainSum = tuple[int, list[tuple[int, range, int, slice | None]]]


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
    statement, plain = _prepare(expr, any_dice, max_dice)
    if faces is not None:
        return _roll_faces(statement, list(faces), max_dice)
    if source is not None:
        return _roll_fully(statement, _from_source(source), max_dice)
    chance = random if seed is None else Random(seed).random
    if plain is None:
        return _roll_fully(statement, from_chance(chance), max_dice)
    return roll_plain_sum(statement, plain, chance)


def roll_plain_sum(statement: Statement, plain: PlainSum, chance: Callable[[], float]) -> Roll:
    """Notes only the faces. Roll works out their marks if they are ever shown."""
    total, groups = plain
    rolled: list[int] = []
    for sign, dice, sides, kept in groups:
        group = []
        for _ in dice:
            group.append(floor(chance() * sides) + 1)
        rolled += group
        if kept:
            group.sort()
            group = group[kept]
        total += sign * sum(group)
    return Roll(statement, rolled, total)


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


@lru_cache(maxsize=256)
def _prepare(expr: str, any_dice: bool, max_dice: int) -> tuple[Statement, PlainSum | None]:
    statement = parse(expr, any_dice)
    check_size(statement, min(max_dice, MAX_DICE))
    return statement, as_plain_sum(statement) if statement.repeats == 1 else None


def as_plain_sum(statement: Statement) -> PlainSum | None:
    if statement.damage or statement.defender:
        return None
    node = statement.main
    terms = [("+", node, 0)]
    if isinstance(node, Chain):
        terms = [("+", node.first, 0), *node.steps]
    constant, groups = 0, []
    for operator, term, _ in terms:
        if operator not in "+-":
            return None
        sign = 1 if operator == "+" else -1
        if isinstance(term, Constant) and isinstance(term.value, int):
            constant += sign * term.value
        elif not isinstance(term, Dice) or (
            term.fate or term.explode or term.reroll or term.reroll_once or term.success
        ):
            return None
        elif not term.advantage:
            kept = term.kept(term.count) if term.selections else None
            groups.append((sign, range(term.count), term.sides, kept))
        elif term.count == 1 and not term.selections:
            kept = slice(-1, None) if term.advantage > 0 else slice(1)
            groups.append((sign, range(1 + abs(term.advantage)), term.sides, kept))
        else:
            return None
    # No dice can add enough to take such a sum past the largest result.
    return (constant, groups) if abs(constant) < MAX_RESULT // 2 else None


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

"""`roll`: checks the limits, and chooses where the faces come from."""

from __future__ import annotations

from functools import lru_cache
from random import Random, random

from dy73.dice.errors import DiceError
from dy73.dice.evaluate import Evaluator
from dy73.dice.limits import MAX_DICE
from dy73.dice.parsing.parser import parse
from dy73.dice.result import Roll, Rolls
from dy73.dice.size import check_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from dy73.dice.evaluate import Draws
    from dy73.dice.syntax import Dice, Script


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
    # The cache is much quicker with one argument.
    usual = max_dice == MAX_DICE and not any_dice
    roller = _at_random(expr) if usual else _at_random(expr, any_dice, max_dice)
    if faces is not None:
        return _roll_faces(roller, list(faces))
    if source is not None:
        roller = Roller(roller.script, from_source(source), max_dice)
    elif seed is not None:
        roller = Roller(roller.script, from_chance(Random(seed).random), max_dice)
    return roller.roll()


class Roller:
    """Rolls all of a script, with dice from `draws`."""

    def __init__(self, script: Script, draws: Draws, max_dice: int) -> None:
        self.script = script
        self.limit = min(max_dice, MAX_DICE)
        check_size(script.statements, self.limit)
        self._evaluators = [Evaluator(each, draws, self.limit) for each in script.statements]
        first, *others = self._evaluators
        self._only = None if others or first.statement.repeats > 1 else first

    def roll(self) -> Roll:
        if only := self._only:
            return only.roll(self.limit)
        room, each = self.limit, []
        for evaluator in self._evaluators:
            for _ in range(evaluator.statement.repeats):
                each.append(single := evaluator.roll(room))
                room -= len(single.faces)
        return Rolls(self.script, each)


@lru_cache(maxsize=128)
def _at_random(expr: str, any_dice: bool = False, max_dice: int = MAX_DICE) -> Roller:
    return Roller(parse(expr, any_dice), from_chance(random), max_dice)


def from_chance(chance: Callable[[], float]) -> Draws:
    return lambda dice: chance


def from_source(source: Callable[[int], int]) -> Draws:
    def draw(dice: Dice) -> float:
        face = source(dice.sides)
        if not 1 <= face <= dice.sides:
            raise DiceError(f"The source must give a face from 1 to {dice.sides}.", dice.position)
        return (face - 0.5) / dice.sides

    return lambda dice: lambda: draw(dice)


def _roll_faces(roller: Roller, faces: list[int]) -> Roll:
    used = 0

    def draw(dice: Dice) -> float:
        nonlocal used
        if used == len(faces):
            raise DiceError(f"Too few faces: this needs more than {used}.", dice.position)
        face = faces[used]
        used += 1
        if type(face) is not int or face not in dice.faces:
            raise DiceError(
                f"Face number {used} is impossible: this die shows "
                f"{dice.faces[0]} to {dice.faces[-1]}.",
                dice.position,
            )
        return (face - dice.faces.start + 0.5) / dice.sides

    result = Roller(roller.script, lambda dice: lambda: draw(dice), roller.limit).roll()
    if used < len(faces):
        raise DiceError(f"Too many faces: this roll used {used} of the {len(faces)} given.")
    return result

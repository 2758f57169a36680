"""`roll`, and the places that a roll's faces can come from."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random, random

from dy73.dice.errors import DiceError
from dy73.dice.evaluate import Draws, Evaluator
from dy73.dice.limits import MAX_DICE
from dy73.dice.parsing.parser import parse
from dy73.dice.result import Roll, SeveralRolls
from dy73.dice.size import check_size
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
    """Roll `expr`, or raise DiceError.

    The faces come from the first of these that is given, and otherwise at random. `faces` lists
    every die in the order rolled (-1, 0 or 1 for Fate). `source` is called with each die's number
    of sides, and returns 1 to that many, even for Fate. `seed` makes the roll repeatable.

    `max_dice` can lower the limit on dice, but not raise it.
    """
    # The cache is much quicker with one argument.
    usual = max_dice == MAX_DICE and not any_dice
    roller = _cached_roller(expr) if usual else _cached_roller(expr, any_dice, max_dice)
    if faces is not None:
        return _roll_faces(roller, list(faces))
    if source is not None:
        roller = Roller(roller.script, from_source(source), max_dice)
    elif seed is not None:
        roller = Roller(roller.script, from_random(Random(seed).random), max_dice)
    return roller.roll()


class Roller:
    """Rolls a whole script, with dice from `draws`."""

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
        dice_left, each = self.limit, []
        for evaluator in self._evaluators:
            for _ in range(evaluator.statement.repeats):
                each.append(single := evaluator.roll(dice_left))
                dice_left -= len(single.faces)
        return SeveralRolls(self.script, each)


@lru_cache(maxsize=128)
def _cached_roller(expr: str, any_dice: bool = False, max_dice: int = MAX_DICE) -> Roller:
    return Roller(parse(expr, any_dice), from_random(random), max_dice)


def from_random(random_float: Callable[[], float]) -> Draws:
    return lambda dice: random_float


def from_source(source: Callable[[int], int]) -> Draws:
    def draw(dice: Dice) -> float:
        face = source(dice.sides)
        if not 1 <= face <= dice.sides:
            raise DiceError(f"The source must give a face from 1 to {dice.sides}.", dice.position)
        return (face - 0.5) / dice.sides  # the middle of the interval that picks this face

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

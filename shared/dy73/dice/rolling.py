"""Rolls a whole expression within the limits, with faces from any of several sources."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random, random

from dy73.dice.arithmetic import AT_LEAST_ZERO, calculate, checked_result
from dy73.dice.errors import DiceError
from dy73.dice.evaluate import Compiler, Draws, too_many_dice
from dy73.dice.limits import MAX_DICE, STEPS_PER_DIE
from dy73.dice.parsing.parser import parse
from dy73.dice.result import Roll
from dy73.dice.syntax import Call, Chain, Constant, Dice, Group, Node, Script, Statement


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
    script, roller = _compiled(expr) if usual else _compiled(expr, any_dice, max_dice)
    if faces is not None:
        return _roll_faces(script, list(faces), max_dice)
    if source is not None:
        roller = make_roller(script, from_source(source), max_dice)
    elif seed is not None:
        roller = make_roller(script, from_random(Random(seed).random), max_dice)
    return roller()


@lru_cache(maxsize=128)
def _compiled(
    expr: str, any_dice: bool = False, max_dice: int = MAX_DICE
) -> tuple[Script, Callable[[], Roll]]:
    script = parse(expr, any_dice)
    return script, make_roller(script, from_random(random), max_dice)


def make_roller(script: Script, draws: Draws, max_dice: int) -> Callable[[], Roll]:
    """Return a function that rolls the whole script, with faces from `draws`."""
    limit, statements = min(max_dice, MAX_DICE), script.statements
    check_size(statements, limit)
    compiler = Compiler(draws, limit)
    rollers = []
    for statement in statements:
        rollers += [compiler.roller(statement)] * statement.repeats

    if len(rollers) == 1:
        return rollers[0]
    as_sum = Statement(script.text, Constant(0))  # the sum has no target, damage or notes

    def roll_several() -> Roll:
        whole, parts = Roll(), []
        whole.statement, whole.faces, whole.total = as_sum, [], 0
        for roller in rollers:
            parts.append(single := roller(limit - len(whole.faces)))
            whole.faces += single.faces
        for single in parts:
            whole.total = calculate(whole.total, "+", single.total, 0)
        whole.parts, whole.total = tuple(parts), checked_result(whole.total)
        return whole

    return roll_several


def from_random(random_float: Callable[[], float]) -> Draws:
    return lambda dice: random_float


def from_source(source: Callable[[int], int]) -> Draws:
    def draw(dice: Dice) -> float:
        face = source(dice.sides)
        if not 1 <= face <= dice.sides:
            raise DiceError(f"The source must give a face from 1 to {dice.sides}.", dice.position)
        return (face - 0.5) / dice.sides  # the middle of the interval that picks this face

    return lambda dice: lambda: draw(dice)


def _roll_faces(script: Script, faces: list[int], max_dice: int) -> Roll:
    used = 0

    def draw(dice: Dice) -> float:
        nonlocal used
        if used == len(faces):
            raise DiceError(f"Too few faces: this needs more than {used}.", dice.position)
        face = faces[used]
        used += 1
        if type(face) is not int or face not in dice.faces:
            shows = f"this die shows {dice.faces[0]} to {dice.faces[-1]}"
            raise DiceError(f"Face number {used} is impossible: {shows}.", dice.position)
        return (face - dice.faces.start + 0.5) / dice.sides

    result = make_roller(script, lambda dice: lambda: draw(dice), max_dice)()
    if used < len(faces):
        raise DiceError(f"Too many faces: this roll used {used} of the {len(faces)} given.")
    return result


def check_size(statements: list[Statement], max_dice: int) -> None:
    """Refuse a roll that is certain to exceed the limits, before any die is drawn."""
    dice = 0
    # Several rolls share the steps, as they do the dice.
    steps_left = max_dice * STEPS_PER_DIE
    for statement in statements:
        steps = 0
        waiting = [(side, 1) for side in reversed(statement.sides)]
        while waiting:
            node, times = waiting.pop()
            steps += times * node.tries * _steps(node)
            if isinstance(node, Dice):
                dice += statement.repeats * times * node.tries * node.count
                if dice > max_dice:
                    raise too_many_dice(max_dice, node.position)
            else:  # unlike a computed count of dice, a group's members are rolled on every try
                times *= node.tries
            waiting += [(part, times) for part in reversed(node.children)]
        if steps > MAX_DICE * STEPS_PER_DIE:
            raise DiceError("That is too much advantage within advantage; give it to fewer groups.")
        steps = max(STEPS_PER_DIE, steps)
        most = max(1, steps_left // steps)
        if statement.repeats > most:
            raise DiceError(f"That is too many repeats; the limit for this roll is {most:,}.")
        steps_left -= statement.repeats * steps


def _steps(node: Node) -> int:
    """Count the node's own steps of arithmetic, which the limit on dice does not bound."""
    if isinstance(node, Chain):
        return len(node.steps)
    if isinstance(node, Group):
        return len(node.children)
    if isinstance(node, Call):
        return 0 if node.function == AT_LEAST_ZERO else 1
    return 1 if isinstance(node, Dice) and not node.count else 0

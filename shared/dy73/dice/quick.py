"""A short cut for plain rolls: closures that note only the faces, and add them up.

Roll replays the faces through the Evaluator if their marks are ever wanted, so the two must
draw and count alike.
"""

from __future__ import annotations

from math import floor

from dy73.dice.arithmetic import FUNCTIONS, calculate
from dy73.dice.evaluate import too_many_dice
from dy73.dice.syntax import Call, Chain, Constant, Dice, Node, Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from dy73.dice.arithmetic import Number

    # Gives a float from 0 up to 1.
    Chance = Callable[[], float]
    # Gives a value, and appends the faces that it rolled to the list.
    Quick = Callable[[Chance, list[int]], Number]

# Rerolled faces are held as bits, which must stay small enough to cache.
_MOST_SIDES_TO_REROLL = 1000


def quick_roller(statement: Statement, max_dice: int) -> Quick | None:
    """One roll of the statement, if it can take the short cut."""
    if statement.damage or statement.defender:
        return None
    for group in statement.groups:
        if (group.reroll or group.reroll_once) and group.sides > _MOST_SIDES_TO_REROLL:
            return None
    return _compile(statement.main, max_dice)


def _compile(node: Node, max_dice: int) -> Quick:
    if isinstance(node, Constant):
        return lambda chance, faces: node.value
    if isinstance(node, Call):
        function, operand = FUNCTIONS[node.function], _compile(node.operand, max_dice)
        return lambda chance, faces: function(operand(chance, faces))
    if isinstance(node, Chain):
        return _chain(node, max_dice)
    varies = node.explode or node.reroll or node.reroll_once
    once = _any_group(node, max_dice) if varies or node.success else _plain_group(node, max_dice)
    if not node.advantage:
        return once
    choose, tries = max if node.advantage > 0 else min, range(1 + abs(node.advantage))
    return lambda chance, faces: choose([once(chance, faces) for _ in tries])


def _chain(node: Chain, max_dice: int) -> Quick:
    first = _compile(node.first, max_dice)
    steps = [(sign, _compile(operand, max_dice), at) for sign, operand, at in node.steps]

    def chain(chance: Chance, faces: list[int]) -> Number:
        value = first(chance, faces)
        for operator, operand, position in steps:
            value = calculate(value, operator, operand(chance, faces), position)
        return value

    return chain


def _plain_group(group: Dice, max_dice: int) -> Quick:
    dice, sides, lowest = range(group.count), group.sides, group.faces.start
    kept = group.kept(group.count) if group.selections else None

    def plain_group(chance: Chance, faces: list[int]) -> int:
        values = []
        for _ in dice:
            values.append(floor(chance() * sides) + lowest)
        faces += values
        if len(faces) > max_dice:
            raise too_many_dice(max_dice, group.position)
        if kept:
            values.sort()
            return sum(values[kept])
        return sum(values)

    return plain_group


def _any_group(group: Dice, max_dice: int) -> Quick:
    dice, sides, lowest = range(group.count), group.sides, group.faces.start
    always, once = _as_bits(group, group.reroll), _as_bits(group, group.reroll_once)
    explode = group.faces_in(group.explode)

    def any_group(chance: Chance, faces: list[int]) -> int:
        values: list[int] = []
        for _ in dice:
            extra = rerolled = False
            while True:
                face = floor(chance() * sides) + lowest
                faces.append(face)
                if len(faces) > max_dice:
                    raise too_many_dice(max_dice, group.position)
                if always and always >> face - lowest & 1:
                    continue
                if once and not rerolled and once >> face - lowest & 1:
                    rerolled = True
                    continue
                if not extra:
                    values.append(face)
                elif group.compound:
                    values[-1] += face - group.penetrate
                else:
                    values.append(face - group.penetrate)
                if face not in explode or (extra and group.explode_once):
                    break
                extra, rerolled = True, False
        if group.selections:
            values = sorted(values)[group.kept(len(values))]
        return sum(values if group.success is None else map(group.score, values))

    return any_group


def _as_bits(group: Dice, conditions: tuple[range, ...]) -> int:
    bits = 0
    for condition in conditions:
        if faces := group.faces_in(condition):
            bits |= (1 << len(faces)) - 1 << faces.start - group.faces.start
    return bits

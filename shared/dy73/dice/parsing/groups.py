"""Decides what braces mean: whole rolls, or, in a group of one, all its dice."""

from dy73.dice.errors import DiceError
from dy73.dice.syntax import UNBOUNDED, Call, Chain, Constant, Dice, Group, MixedDice, Node


def grouped(group: Group, members: list[Node]) -> Node:
    group.members = members
    if len(members) > 1 or not (group.selections or group.success is not None):
        return group
    dice: list[Dice] = []
    bonus = _gather(members[0], 1, dice, group.position)
    if not dice:
        raise _not_a_heap(group.position)
    heap = MixedDice(group, dice)
    if heap.success is None:
        return Chain(heap, [("+", Constant(bonus), heap.position)]) if bonus else heap
    # As in Roll20, `{3d20+5}>21` adds 5 to each die before it is counted.
    heap.bonus = bonus
    heap.success = _lowered(heap.success, bonus)
    if heap.failure:
        heap.failure = _lowered(heap.failure, bonus)
    return heap


def _gather(node: Node, sign: int, dice: list[Dice], position: int) -> int:
    """Puts the dice of a sum in `dice`, and gives what its numbers come to."""
    if isinstance(node, Constant) and isinstance(node.value, int):
        return sign * node.value
    if isinstance(node, Dice) and sign > 0 and node.success is None:
        dice.append(node)
        return 0
    if isinstance(node, Call) and node.function == "-":
        return _gather(node.operand, -sign, dice, position)
    if not isinstance(node, Chain) or node.steps[0][0] not in "+-":
        raise _not_a_heap(position)
    bonus = _gather(node.first, sign, dice, position)
    for operator, operand, _ in node.steps:
        bonus += _gather(operand, sign if operator == "+" else -sign, dice, position)
    return bonus


def _not_a_heap(position: int) -> DiceError:
    return DiceError(
        "A group of one adds dice and whole numbers, as in {2d6+d8+1}kh2; "
        "commas part whole rolls, as in {2d6*2, d20}kh1.",
        position,
    )


def _lowered(condition: range, by: int) -> range:
    start, stop = (
        end if abs(end) == UNBOUNDED else end - by for end in (condition.start, condition.stop)
    )
    return range(start, stop)

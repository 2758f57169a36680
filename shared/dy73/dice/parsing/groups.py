"""Builds the node for a group in braces."""

from dy73.dice.errors import DiceError
from dy73.dice.syntax import UNBOUNDED, Call, Chain, Constant, Dice, Group, MixedDice, Node


def grouped(group: Group, members: list[Node]) -> Node:
    """Build the node for braces: a pool of whole rolls or, with one member, of its dice."""
    group.members = members
    if len(members) > 1 or not (group.selections or group.success is not None):
        return group
    dice: list[Dice] = []
    bonus = _collect_dice(members[0], 1, dice, group.position)
    if not dice:
        raise _bad_single_member(group.position)
    mixed = MixedDice(group, dice)
    if mixed.success is None:
        return Chain(mixed, [("+", Constant(bonus), mixed.position)]) if bonus else mixed
    # As in Roll20, `{3d20+5}>21` adds 5 to each die before it is counted.
    mixed.bonus = bonus
    mixed.success = _shifted_down(mixed.success, bonus)
    if mixed.failure:
        mixed.failure = _shifted_down(mixed.failure, bonus)
    return mixed


def _collect_dice(node: Node, sign: int, dice: list[Dice], position: int) -> int:
    """Append the dice of a sum to `dice`, and return the total of its numbers."""
    if isinstance(node, Constant) and isinstance(node.value, int):
        return sign * node.value
    if isinstance(node, Dice) and sign > 0 and node.success is None:
        dice.append(node)
        return 0
    if isinstance(node, Call) and node.function == "-":
        return _collect_dice(node.operand, -sign, dice, position)
    if not isinstance(node, Chain) or node.steps[0][0] not in "+-":
        raise _bad_single_member(position)
    bonus = _collect_dice(node.first, sign, dice, position)
    for operator, operand, _ in node.steps:
        bonus += _collect_dice(operand, sign if operator == "+" else -sign, dice, position)
    return bonus


def _bad_single_member(position: int) -> DiceError:
    return DiceError(
        "A group of one adds dice and whole numbers, as in {2d6+d8+1}kh2; "
        "commas part whole rolls, as in {2d6*2, d20}kh1.",
        position,
    )


def _shifted_down(condition: range, by: int) -> range:
    start, stop = (
        end if abs(end) == UNBOUNDED else end - by for end in (condition.start, condition.stop)
    )
    return range(start, stop)

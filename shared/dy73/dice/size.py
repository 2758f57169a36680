"""Refuses a roll that is certain to exceed the limits, before any die is drawn."""

from dy73.dice.arithmetic import AT_LEAST_ZERO
from dy73.dice.errors import DiceError
from dy73.dice.evaluate import too_many_dice
from dy73.dice.limits import MAX_DICE, STEPS_PER_DIE
from dy73.dice.syntax import Call, Chain, Dice, Group, MixedDice, Node, Pool, Statement, children


def check_size(statements: list[Statement], max_dice: int) -> None:
    dice = 0
    # Several rolls share the steps, as they do the dice.
    steps_left = max_dice * STEPS_PER_DIE
    for statement in statements:
        steps = 0
        waiting = [(side, 1) for side in reversed(statement.sides)]
        while waiting:
            node, times = waiting.pop()
            tries = 1 + abs(node.advantage) if isinstance(node, Pool) else 1
            steps += times * tries * _steps(node)
            if isinstance(node, Dice):
                dice += statement.repeats * times * tries * node.count
                if dice > max_dice:
                    raise too_many_dice(max_dice, node.position)
            else:
                times *= tries
            waiting += [(part, times) for part in reversed(children(node))]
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
    if isinstance(node, Group | MixedDice):
        return len(node.members)
    if isinstance(node, Call):
        return 0 if node.function == AT_LEAST_ZERO else 1
    return 1 if isinstance(node, Dice) and not node.count else 0

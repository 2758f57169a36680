"""Tells an attack's `/` from a division, and sets up the attack's criticals."""

from copy import copy

from dy73.dice.arithmetic import AT_LEAST_ZERO
from dy73.dice.errors import DiceError
from dy73.dice.parsing.tokens import Token
from dy73.dice.syntax import UNBOUNDED, Call, Chain, Constant, Dice, Group, Node, Statement

ATTACK_SIDES = (20, 100)


def find_attack(tokens: list[Token]) -> None:
    """Turn the `/` between an attack and its damage, if there is one, into an "attack" token."""
    if slash := attack_slash(tokens):
        slash.kind = "attack"


def attack_slash(tokens: list[Token]) -> Token | None:
    """Return the `/` between an attack and its damage, if there is one."""
    kinds = [token.kind for token in tokens]
    if "/" not in kinds:
        return None
    middle = kinds.index("vs") if "vs" in kinds else len(tokens)
    attacker, defender, armour = tokens[:middle], tokens[middle:], "ac" in kinds
    slash = _slash_in(attacker, [], armour)
    attack_dice = _first_attack_dice(_dice_in(attacker))
    if slash is None:
        # In `d20+5 vs 15 / 1d8` the damage is still the attacker's.
        slash = _slash_in(defender, attack_dice, armour)
    if (slash is None or slash in attacker or not attack_dice) and (
        counter_attack := _slash_in(defender, [], False)
    ):
        raise DiceError(
            "Only the side before vs can attack; to divide, use brackets.", counter_attack.position
        )
    return slash


def make_attack(statement: Statement, damage: Node) -> None:
    """Give the statement its damage, which is never below 0, and its critical range.

    Against armour, a natural 1 also misses, and a critical doubles the damage dice.
    """
    statement.damage = damage = Call(AT_LEAST_ZERO, damage)
    armour = statement.target is not None
    for dice in _attack_dice(statement.main):
        dice.misses = armour
        if dice.critical is None:
            dice.critical = range(dice.faces[-1], UNBOUNDED)
    if armour:
        statement.critical_damage = _doubled(damage)


def _dice_in(tokens: list[Token]) -> list[Dice]:
    return [token.value for token in tokens if isinstance(token.value, Dice)]


def _first_attack_dice(dice: list[Dice]) -> list[Dice]:
    chosen = [each for each in dice if each.critical is not None]
    return chosen or [each for each in dice if each.sides in ATTACK_SIDES][:1]


def _attack_dice(main: Node) -> list[Dice]:
    """Return the dice that can roll a critical.

    They are those with `cs`, or else the first d20 or d100 and any of the same size in its group.
    """
    chosen = _first_attack_dice([node for node in main.walk() if isinstance(node, Dice)])
    if chosen and chosen[0].critical is None:
        first = chosen[0]
        for group in main.walk():
            if isinstance(group, Group) and first in group.walk():
                return [d for d in group.walk() if isinstance(d, Dice) and d.sides == first.sides]
    return chosen


def _slash_in(tokens: list[Token], earlier: list[Dice], armour: bool) -> Token | None:
    """Find an attack's `/` among one side's tokens. `earlier` are attack dice before that side."""
    is_attack = armour or any(dice.critical is not None for dice in earlier)
    has_attack_die = bool(earlier)
    dice_to_come = len(_dice_in(tokens))
    depth = 0
    for token in tokens:
        depth += (token.kind in ("(", "{")) - (token.kind in (")", "}"))
        if isinstance(token.value, Dice):
            dice_to_come -= 1
            is_attack |= token.value.critical is not None
            has_attack_die |= token.value.sides in ATTACK_SIDES
        elif token.kind == "/" and not depth and (is_attack or (has_attack_die and dice_to_come)):
            return token
    return None


def _doubled(node: Node) -> Node:
    """Return a copy in which each set of dice is rolled twice, but numbers still count once."""
    if isinstance(node, Constant):
        return node
    if isinstance(node, Call):
        return Call(node.function, _doubled(node.operand))
    if isinstance(node, Chain):
        steps = [(operator, _doubled(operand), at) for operator, operand, at in node.steps]
        return Chain(_doubled(node.first), steps)
    if isinstance(node, Group) and not node.mixed_dice:
        group = copy(node)
        group.children = list(map(_doubled, node.children))
        return group
    return Chain(node, [("+", node, node.position)])

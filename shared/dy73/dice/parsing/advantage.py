"""Chooses the dice for an advantage word that stands apart from them."""

from dy73.dice.parsing.attacks import attack_slash
from dy73.dice.parsing.tokens import AdvantageWord, ScannedStatement
from dy73.dice.syntax import Dice, Group


def dice_for(part: ScannedStatement, word: AdvantageWord) -> Dice | Group:
    """The first d20 that the word can reach, or else the first dice.

    A word in the middle of the roll reaches back to the start of its side. A last word reaches
    all of the roller's side. Neither reaches the damage of an attack.
    """
    first, slash = part.pools[word.first], attack_slash(part.tokens)
    groups: list[Group] = []  # those that are open, outermost first
    for token in part.tokens[: None if word.is_last else word.place]:
        if token.position < first.position:
            continue
        if token is slash or token.kind == "vs":
            break
        if isinstance(pool := token.value, Group):
            groups.append(pool)
        elif token.kind == "}" and groups:
            groups.pop()
        elif isinstance(pool, Dice) and pool.sides == 20:
            return next(filter(_chooses, groups), pool)
    return first


def _chooses(group: Group) -> bool:
    """Whether the group keeps or counts its rolls, and so is rolled again as a whole."""
    return bool(group.selections) or group.success is not None

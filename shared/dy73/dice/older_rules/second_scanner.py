"""How rules 2 of the dice table cut a roll into tokens. Frozen: its tables replay through it.

An advantage word goes to the first dice, even if a d20 follows them. Words such as the `half` of
`2d6 fire half` are a comment.
"""

from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.tokens import AdvantageWord, ScannedStatement
from dy73.dice.syntax import Dice, Group


def scan_by_second_rules(typed: str, any_dice: bool) -> list[ScannedStatement]:
    parts = scan(typed, any_dice, _first_dice)
    for part in parts:
        part.plain_words.clear()  # so that the parser finds none to refuse
    return parts


def _first_dice(part: ScannedStatement, word: AdvantageWord) -> Dice | Group:
    return part.pools[word.first]

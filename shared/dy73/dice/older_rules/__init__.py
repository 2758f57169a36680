"""How rules 1 and 2 of the dice table read a roll. This folder exists only to replay stored games.

Their misreadings are kept on purpose, because a stored game must give the results that it had.
"""

from dy73.dice.older_rules.first_scanner import scan_as_at_first
from dy73.dice.older_rules.second_scanner import scan_by_second_rules
from dy73.dice.parsing.parser import parse
from dy73.dice.syntax import Call, Script


def parse_by(rules: int, expression: str) -> Script:
    """Read the roll by rules 1 or 2, under which damage can be less than 0."""
    script = parse(expression, False, scan_as_at_first if rules == 1 else scan_by_second_rules)
    for statement in script.statements:
        if isinstance(statement.damage, Call):
            statement.damage = statement.damage.operand
        if isinstance(statement.critical_damage, Call):
            statement.critical_damage = statement.critical_damage.operand
    return script

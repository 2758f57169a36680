"""What the dice table adds to the notation. The screen needs it too, to show odds while typing."""

import re

MAX_DICE = 500  # in one roll, so that none holds up another table

_DEFENDER = re.compile(r"(?i)^([^#]*?)\bvs\.? ?dy-?73\b ?([^#]*)")


def defended_by_computer(expression: str) -> str:
    """`A vs DY-73` becomes `A vs A`, and `A vs DY-73 B` becomes `A vs B`."""

    def spell_out(match: re.Match[str]) -> str:
        attack = match[1].strip()
        return f"{attack} vs {match[2].strip() or attack} "

    return _DEFENDER.sub(spell_out, expression).strip()

"""What the dice table adds to the notation. The screen needs it too, to show odds while typing."""

import re

MAX_DICE = 500  # in one roll, so that none holds up another table

_DEFENDER = re.compile(
    r"(?: *\d+ *x)?"  # a repeat is of the whole contest
    r"(?P<attack>(?:[^#\[]|\[[^\]]*\])*?)(?<![a-z])vs\.? *(?P<name>dy-?73\b"
    r"(?P<own_roll> +(?=[\d(]|\.\d|d *\d|d%|df\b|(?:floor|ceil|round) *\())?)",
    re.IGNORECASE,
)


def defended_by_computer(expression: str) -> str:
    """`A vs DY-73` becomes `A vs A`, and `A vs DY-73 B` becomes `A vs B`."""
    match = _DEFENDER.match(expression)
    if not match:
        return expression
    defence = "" if match["own_roll"] else match["attack"].strip()
    return expression[: match.start("name")] + defence + expression[match.end("name") :]


def at_the_table(message: str) -> str:
    """An error from the engine, without advice that only the command line can take."""
    return message.replace("; others need --any-dice", "")


def typed_position(expression: str, position: int) -> int:
    """Where a place in `defended_by_computer(expression)` is in the expression itself."""
    match = _DEFENDER.match(expression)
    if not match or position < match.start("name"):
        return position
    shifted = position + len(expression) - len(defended_by_computer(expression))
    return shifted if shifted >= match.end("name") else match.start("name")

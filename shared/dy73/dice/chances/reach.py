"""Which way an expression can run on past the explosions that were followed."""

from math import inf, isnan

from dy73.dice.syntax import Call, Constant, Dice, Node, Statement

# Loose bounds on a value. Only their signs, and whether they are infinite, are relied on.
_Bounds = tuple[float, float]


def open_ends(statement: Statement) -> tuple[bool, bool]:
    """Whether the total has no lower limit, and whether it has no upper limit."""
    if statement.defender is None:
        low, high = _bounds(statement.damage or statement.main)
    else:
        low, high = _combine(_bounds(statement.main), "-", _bounds(statement.defender))
    return low == -inf, high == inf


def _bounds(node: Node) -> _Bounds:
    if isinstance(node, Constant):
        return float(node.value), float(node.value)
    if isinstance(node, Dice):
        return _group_bounds(node)
    if isinstance(node, Call):
        low, high = _bounds(node.operand)
        return (-high, -low) if node.function == "-" else (low, high)
    bounds = _bounds(node.first)
    for operator, operand, _ in node.steps:
        bounds = _combine(bounds, operator, _bounds(operand))
    return bounds


def _group_bounds(dice: Dice) -> _Bounds:
    scores = [dice.faces[0], dice.faces[-1]]
    if dice.success is not None:
        scores = [-bool(dice.failure), 1]
    low: float = dice.count * scores[0]
    high: float = dice.count * scores[1]
    if dice.compound:
        capped = dice.success is not None
    else:
        capped = any(kind.startswith("k") for kind, _ in dice.selections)
    exploding = dice.faces_in(dice.explode)
    if not exploding or dice.explode_once or capped:
        return low, high
    # A score can change only at the ends of these ranges.
    conditions = (dice.success or dice.failure, dice.failure)
    edges = [edge for rule in conditions for edge in (rule.start, rule.stop)]
    first, last = exploding[0] - dice.penetrate, exploding[-1] - dice.penetrate
    extras = [dice.score(value) for value in (first, last, *edges) if first <= value <= last]
    return -inf if min(extras) < 0 else low, inf if max(extras) > 0 else high


def _combine(left: _Bounds, operator: str, right: _Bounds) -> _Bounds:
    if operator == "+":
        return left[0] + right[0], left[1] + right[1]
    if operator == "-":
        return left[0] - right[1], left[1] - right[0]
    if operator == "/":
        # Zero itself was refused, so only the divisor's sign matters.
        right = (-1 if right[0] < 0 else 1, 1 if right[1] > 0 else -1)
    products = [0 if isnan(a * b) else a * b for a in left for b in right]
    return min(products), max(products)

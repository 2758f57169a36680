"""Tells whether a roll has no lower or upper limit, which its cut-off distribution cannot show."""

from math import inf, isnan

from dy73.dice.arithmetic import AT_LEAST_ZERO
from dy73.dice.syntax import Call, Constant, Dice, Group, Node, Pool, Statement

# Loose bounds on a value. Only their signs, and whether they are infinite, are relied on.
_Bounds = tuple[float, float]


def open_ends(statement: Statement) -> tuple[bool, bool]:
    """Return whether the total has no lower limit, and whether it has no upper limit."""
    if statement.defender is None:
        low, high = _bounds(statement.damage or statement.main)
    else:
        low, high = _combine(_bounds(statement.main), "-", _bounds(statement.defender))
    return low == -inf, high == inf


def _bounds(node: Node) -> _Bounds:
    if isinstance(node, Constant):
        return float(node.value), float(node.value)
    if isinstance(node, Dice):
        return _dice_bounds(node, node)
    if isinstance(node, Group):
        return _group_bounds(node)
    if isinstance(node, Call):
        low, high = _bounds(node.operand)
        if node.function == AT_LEAST_ZERO:
            return max(low, 0), max(high, 0)
        if node.function == "abs":
            return max(low, -high, 0), max(-low, high)
        return (-high, -low) if node.function == "-" else (low, high)
    bounds = _bounds(node.first)
    for operator, operand, _ in node.steps:
        bounds = _combine(bounds, operator, _bounds(operand))
    return bounds


def _group_bounds(group: Group) -> _Bounds:
    if group.mixed_dice:
        bounds = [_dice_bounds(dice, group) for dice in group.mixed_dice]
        return sum(low for low, _ in bounds), sum(high for _, high in bounds)
    if group.success is not None:
        return -1 if group.failure else 0, 1
    lows, highs = map(sorted, zip(*map(_bounds, group.children), strict=True))
    kept = group.kept(len(group.children))
    return sum(lows[kept]), sum(highs[kept])


def _dice_bounds(dice: Dice, pool: Pool) -> _Bounds:
    """Bound dice that are scored by `pool`: either themselves, or the group that they are in."""
    keeps = any(kind.startswith("k") for kind, _ in dice.selections + pool.selections)
    counts = _bounds(dice.count_roll) if dice.count_roll else (dice.count, dice.count)
    fewest, most = (max(0, min(count, 1) if keeps else count) for count in counts)
    low: float = dice.clamp(dice.faces[0])
    high: float = dice.clamp(dice.faces[-1])
    if pool.success is not None:
        low, high = -1 if pool.failure else 0, 1
    exploding = dice.faces_in(dice.explode)
    capped = pool.success is not None if dice.compound else keeps
    if exploding and not dice.explode_once and not capped:
        # A score can change only at the ends of these ranges.
        conditions = (pool.success or pool.failure, pool.failure)
        edges = [edge for rule in conditions for edge in (rule.start, rule.stop)]
        first, last = (dice.clamp(exploding[end]) - dice.penetrate for end in (0, -1))
        extras = [pool.score(value) for value in (first, last, *edges) if first <= value <= last]
        low, high = -inf if min(extras) < 0 else low, inf if max(extras) > 0 else high
    return _combine((low, high), "*", (fewest, most))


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

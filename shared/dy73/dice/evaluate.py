"""Turns a Statement into functions that roll it, once, so that each roll is quick.

The order in which dice are drawn is frozen: stored games replay through it.
"""

from __future__ import annotations

from math import floor

from dy73.dice.arithmetic import (
    FUNCTIONS,
    calculate,
    checked_result,
    dice_count,
    simplest,
    too_large,
)
from dy73.dice.handful import keeper, thrower, too_many_dice, total_of
from dy73.dice.limits import MAX_RESULT
from dy73.dice.result import Roll
from dy73.dice.syntax import (
    CRITICAL,
    MISS,
    ORDINARY,
    Call,
    Chain,
    Constant,
    Dice,
    Group,
    MixedDice,
    Node,
    Pool,
    Statement,
    all_nodes,
    has_luck,
)
from dy73.dice.trace import RollTrace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from dy73.dice.arithmetic import Number
    from dy73.dice.handful import Unit

    # Gives the function that picks each face of these dice, with a number from 0 up to 1.
    Draws = Callable[[Dice], Callable[[], float]]
    Value = Callable[[RollTrace], Number]
    Units = Callable[[RollTrace], list[Unit]]

_LEAST = -MAX_RESULT


class Evaluator:
    """`limit` is the number of dice that an error names; each roll is told how many are left."""

    def __init__(self, statement: Statement, draws: Draws, limit: int) -> None:
        self.statement = statement
        self._draws = draws
        self._limit = limit
        self._main = self._value(statement.main)
        self._damage, self._critical_damage, self._defender = (
            self._value(side) if side else None
            for side in (statement.damage, statement.critical_damage, statement.defender)
        )
        self._alone = len(statement.sides) == 1 and statement.target is None

    def roll(self, room: int) -> Roll:
        trace = Roll()
        trace.statement, trace.room = self.statement, room
        trace.faces, trace.log = [], []
        trace.total = trace.main = main = self._main(trace)
        if not _LEAST < main < MAX_RESULT:
            raise too_large()
        if not self._alone:
            self._settle(trace)
        return trace

    def _settle(self, trace: RollTrace) -> None:
        trace.main_faces = len(trace.faces)
        if self.statement.target is not None:
            trace.success = trace.main >= self.statement.target
        if self._damage:
            luck = trace.luck()
            if self._critical_damage:
                trace.success = luck == CRITICAL or (trace.success and luck != MISS)
                damage = self._critical_damage if luck == CRITICAL else self._damage
                trace.total = trace.damage = checked_result(damage(trace)) if trace.success else 0
            else:
                trace.total = trace.damage = checked_result(self._damage(trace))
                if luck == CRITICAL:
                    trace.confirm = checked_result(self._main(trace))
                    trace.total = checked_result(
                        calculate(trace.damage, "+", self._damage(trace), 0)
                    )
            trace.total_damage = trace.total
        if self._defender:
            first = len(trace.faces)
            trace.defender = checked_result(self._defender(trace))
            trace.total = checked_result(calculate(trace.main, "-", trace.defender, 0))
            trace.log.append((first, len(trace.faces), "defender"))

    def _value(self, node: Node, plus: int = 0) -> Value:
        if isinstance(node, Dice) and _is_plain(node) and not (node.advantage or node.count_roll):
            return self._plain(node, plus)
        if plus:
            value = self._value(node)
            return lambda trace: value(trace) + plus
        if isinstance(node, Constant):
            constant = node.value
            return lambda trace: constant
        if isinstance(node, Call):
            function, operand = FUNCTIONS[node.function], self._value(node.operand)
            return lambda trace: function(operand(trace))
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, Dice) and node.count_roll:
            kept = self._kept_dice(node)
            return lambda trace: total_of(node, trace, kept(trace))
        once = self._once(node)
        if not node.advantage:
            return once
        return lambda trace: _best_try(node, trace, once, None)

    def _chain(self, node: Chain) -> Value:
        if _is_whole_sum(node):
            return self._whole_sum(node)
        first = self._value(node.first)
        steps = [(operator, self._value(operand), at) for operator, operand, at in node.steps]

        def chain(trace: RollTrace) -> Number:
            value = first(trace)
            for operator, operand, position in steps:
                value = calculate(value, operator, operand(trace), position)
            return value

        return chain

    def _whole_sum(self, node: Chain) -> Value:
        """Whole numbers need no checks as they are added, so the constants are added up now."""
        offset = 0
        terms = []
        for operator, operand, _ in node.steps:
            sign = 1 if operator == "+" else -1
            if isinstance(operand, Constant):
                offset += sign * int(operand.value)
            else:
                terms.append((sign, self._value(operand)))
        first = self._value(node.first, offset)
        if not terms:
            return first

        def whole_sum(trace: RollTrace) -> Number:
            value = first(trace)
            for sign, term in terms:
                value += sign * term(trace)
            return value

        return whole_sum

    def _once(self, pool: Dice | Group | MixedDice) -> Value:
        """One try, whatever the advantage."""
        if isinstance(pool, Dice) and _is_plain(pool):
            return self._plain(pool, 0)
        keep = keeper(pool) if pool.selections else None
        if isinstance(pool, Dice):
            throw_dice, count = thrower(pool, self._draws(pool), self._limit), pool.count
            if keep:
                return lambda trace: total_of(pool, trace, keep(trace, throw_dice(trace, count)))
            return lambda trace: total_of(pool, trace, throw_dice(trace, count))
        whole_rolls = isinstance(pool, Group)
        units = self._members(pool) if isinstance(pool, Group) else self._heaped(pool)

        def group(trace: RollTrace) -> Number:
            kept = keep(trace, units(trace)) if keep else units(trace)
            total = total_of(pool, trace, kept, whole_rolls)
            return total if type(total) is int else simplest(total, pool.position)

        return group

    def _plain(self, dice: Dice, plus: int) -> Value:
        draw, count, each, limit = self._draws(dice), dice.count, range(dice.count), self._limit
        sides, lowest = float(dice.sides), dice.faces.start

        def plain(trace: RollTrace) -> int:
            faces = trace.faces
            first = len(faces)
            if first + count > trace.room:
                raise too_many_dice(limit, dice.position)
            trace.log.append((first, first, dice))
            total = plus
            for _ in each:
                face = floor(draw() * sides) + lowest
                faces.append(face)
                total += face
            return total

        return plain

    def _members(self, group: Group) -> Units:
        members = [(self._value(member), has_luck(member)) for member in group.members]

        def roll_members(trace: RollTrace) -> list[Unit]:
            faces = trace.faces
            units: list[Any] = []
            for member, lucky in members:
                first, entry = len(faces), len(trace.log)
                value = member(trace)
                luck = trace.luck_of(first, len(faces), entry) if lucky else ORDINARY
                units.append((value, luck, first, len(faces)))
            return units

        return roll_members

    def _heaped(self, heap: MixedDice) -> Units:
        members = list(map(self._kept_dice, heap.members))

        def heaped(trace: RollTrace) -> list[Unit]:
            units = []
            for member in members:
                units += member(trace)
            return units

        return heaped

    def _kept_dice(self, dice: Dice) -> Units:
        """The dice that stand after their own keeping and advantage. A count is rolled once."""
        throw_dice, keep = thrower(dice, self._draws(dice), self._limit), keeper(dice)
        counter = self._value(dice.count_roll) if dice.count_roll else None

        def one_try(trace: RollTrace, count: int) -> list[Unit]:
            units = throw_dice(trace, count)
            return keep(trace, units) if dice.selections else units

        def score(units: list[Unit]) -> int:
            return sum([dice.score(unit[0]) for unit in units])

        def kept_dice(trace: RollTrace) -> list[Unit]:
            count = dice_count(counter(trace)) if counter else dice.count
            if count > trace.room:
                raise too_many_dice(self._limit, dice.position)
            if not dice.advantage:
                return one_try(trace, count)
            best: list[Unit] = _best_try(dice, trace, lambda _: one_try(trace, count), score)
            return best

        return kept_dice


def _best_try(
    pool: Pool,
    trace: RollTrace,
    once: Callable[[RollTrace], Any],
    score: Callable[[Any], int] | None,
) -> Any:
    """Keeps the first of the best tries, or for disadvantage of the worst."""
    faces, advantage = trace.faces, pool.advantage
    start = len(faces)
    best = once(trace)
    for _ in range(abs(advantage)):
        middle = len(faces)
        other = once(trace)
        lead = score(other) - score(best) if score else other - best
        if lead * advantage > 0:
            best = other
            trace.log.append((start, middle, "dropped"))
        else:
            trace.log.append((middle, len(faces), "dropped"))
    return best


def _is_plain(dice: Dice) -> bool:
    """Whether the faces are simply added up."""
    changed = dice.reroll or dice.reroll_once or dice.explode or dice.selections
    return not changed and dice.success is None and dice.least is None and dice.most is None


def _is_whole_sum(node: Chain) -> bool:
    return node.steps[0][0] in "+-" and not any(
        (isinstance(part, Constant) and type(part.value) is not int)
        or (isinstance(part, Chain) and any(step[0] == "/" for step in part.steps))
        for part in all_nodes(node)
    )

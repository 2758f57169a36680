"""Compiles a Statement into closures once, so that each roll of it is quick.

The order in which dice are drawn must never change, because stored games replay through it.
"""

from collections.abc import Callable
from math import floor
from typing import Any

from dy73.dice.arithmetic import (
    FUNCTIONS,
    Number,
    calculate,
    checked_result,
    dice_count,
    simplest,
    too_large,
)
from dy73.dice.errors import DiceError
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
    meets,
)
from dy73.dice.trace import RollTrace

# Given some dice, returns the function that picks each of their faces with a number in [0, 1).
Draws = Callable[[Dice], Callable[[], float]]
# One member of a pool, which is a die or a whole roll: (value, luck, first face, end of its faces).
# Items sort by value, then by luck, then in the order rolled.
Item = tuple[int, int, int, int]
Value = Callable[[RollTrace], Number]
Items = Callable[[RollTrace], list[Item]]

_MIN_RESULT = -MAX_RESULT


class Evaluator:
    """Rolls one statement. `limit` is the dice limit that errors quote."""

    def __init__(self, statement: Statement, draws: Draws, limit: int) -> None:
        self.statement = statement
        self._draws = draws
        self._limit = limit
        self._main = self._value(statement.main)
        self._damage, self._critical_damage, self._defender = (
            self._value(side) if side else None
            for side in (statement.damage, statement.critical_damage, statement.defender)
        )
        self._is_simple = len(statement.sides) == 1 and statement.target is None

    def roll(self, max_dice: int) -> Roll:
        """Roll the statement once, drawing at most `max_dice` dice."""
        trace = Roll()
        trace.statement, trace.max_dice = self.statement, max_dice
        trace.faces, trace.log = [], []
        trace.total = trace.main = main = self._main(trace)
        if not _MIN_RESULT < main < MAX_RESULT:
            raise too_large()
        if not self._is_simple:
            self._finish(trace)
        return trace

    def _finish(self, trace: RollTrace) -> None:
        """Compare the roll with any target, then roll any damage and any defender."""
        trace.main_face_count = len(trace.faces)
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
                    extra = self._damage(trace)
                    trace.total = checked_result(calculate(trace.damage, "+", extra, 0))
            trace.total_damage = trace.total
        if self._defender:
            first = len(trace.faces)
            trace.defender = checked_result(self._defender(trace))
            trace.total = checked_result(calculate(trace.main, "-", trace.defender, 0))
            trace.log.append((first, len(trace.faces), "defender"))

    def _value(self, node: Node, plus: int = 0) -> Value:
        """Compile a node into a function that rolls it and adds `plus`."""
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
            return lambda trace: _total_of(node, trace, kept(trace))
        one_try = self._one_try(node)
        if not node.advantage:
            return one_try
        return lambda trace: _best_try(node, trace, one_try, None)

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
        """Compile a sum of integers. It needs no checks, and its constants are added in advance."""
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

    def _one_try(self, pool: Dice | Group | MixedDice) -> Value:
        """Compile one try of a pool, ignoring any advantage."""
        if isinstance(pool, Dice) and _is_plain(pool):
            return self._plain(pool, 0)
        keep = _keeper(pool) if pool.selections else None
        if isinstance(pool, Dice):
            roll_dice, count = _dice_roller(pool, self._draws(pool), self._limit), pool.count
            if keep:
                return lambda trace: _total_of(pool, trace, keep(trace, roll_dice(trace, count)))
            return lambda trace: _total_of(pool, trace, roll_dice(trace, count))
        whole_rolls = isinstance(pool, Group)
        items = self._members(pool) if isinstance(pool, Group) else self._mixed_dice(pool)

        def group(trace: RollTrace) -> Number:
            kept = keep(trace, items(trace)) if keep else items(trace)
            total = _total_of(pool, trace, kept, whole_rolls)
            return total if type(total) is int else simplest(total, pool.position)

        return group

    def _plain(self, dice: Dice, plus: int) -> Value:
        """Compile dice that have no modifiers. This is the fast path for most rolls."""
        draw, count, each, limit = self._draws(dice), dice.count, range(dice.count), self._limit
        sides, lowest = float(dice.sides), dice.faces.start

        def plain(trace: RollTrace) -> int:
            faces = trace.faces
            first = len(faces)
            if first + count > trace.max_dice:
                raise too_many_dice(limit, dice.position)
            trace.log.append((first, first, dice))
            total = plus
            for _ in each:
                face = floor(draw() * sides) + lowest
                faces.append(face)
                total += face
            return total

        return plain

    def _members(self, group: Group) -> Items:
        members = [(self._value(member), has_luck(member)) for member in group.members]

        def roll_members(trace: RollTrace) -> list[Item]:
            faces = trace.faces
            items: list[Any] = []
            for member, can_crit in members:
                first, log_start = len(faces), len(trace.log)
                value = member(trace)
                luck = trace.luck_of(first, len(faces), log_start) if can_crit else ORDINARY
                items.append((value, luck, first, len(faces)))
            return items

        return roll_members

    def _mixed_dice(self, mixed: MixedDice) -> Items:
        members = list(map(self._kept_dice, mixed.members))

        def mixed_dice(trace: RollTrace) -> list[Item]:
            items = []
            for member in members:
                items += member(trace)
            return items

        return mixed_dice

    def _kept_dice(self, dice: Dice) -> Items:
        """Compile dice into a function that returns those left after keep, drop and advantage.

        A computed count is rolled only once, even with advantage.
        """
        roll_dice, keep = _dice_roller(dice, self._draws(dice), self._limit), _keeper(dice)
        counter = self._value(dice.count_roll) if dice.count_roll else None

        def one_try(trace: RollTrace, count: int) -> list[Item]:
            items = roll_dice(trace, count)
            return keep(trace, items) if dice.selections else items

        def score(items: list[Item]) -> int:
            return sum([dice.score(item[0]) for item in items])

        def kept_dice(trace: RollTrace) -> list[Item]:
            count = dice_count(counter(trace)) if counter else dice.count
            if count > trace.max_dice:
                raise too_many_dice(self._limit, dice.position)
            if not dice.advantage:
                return one_try(trace, count)
            best: list[Item] = _best_try(dice, trace, lambda _: one_try(trace, count), score)
            return best

        return kept_dice


def _best_try(
    pool: Pool, trace: RollTrace, one_try: Callable[..., Any], score: Callable[..., int] | None
) -> Any:
    """Roll every try, and return the best, or for disadvantage the worst. The first wins a tie."""
    faces, advantage = trace.faces, pool.advantage
    start = len(faces)
    best = one_try(trace)
    for _ in range(abs(advantage)):
        middle = len(faces)
        other = one_try(trace)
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
    return not changed and dice.success is None and dice.minimum is None and dice.maximum is None


def _is_whole_sum(node: Chain) -> bool:
    return node.steps[0][0] in "+-" and not any(
        (isinstance(part, Constant) and type(part.value) is not int)
        or (isinstance(part, Chain) and any(step[0] == "/" for step in part.steps))
        for part in all_nodes(node)
    )


def too_many_dice(limit: int, position: int) -> DiceError:
    return DiceError(f"That takes too many dice; the limit is {limit:,}.", position)


def _dice_roller(
    dice: Dice, draw: Callable[[], float], limit: int
) -> Callable[[RollTrace, int], list[Item]]:
    """Return a function that rolls a given number of `dice`, with rerolls and explosions."""
    sides, lowest = float(dice.sides), dice.faces.start
    reroll, reroll_once = dice.reroll, dice.reroll_once
    # Comparing a face with these bounds is far quicker than testing it against each range.
    reroll_below = max((condition.stop for condition in reroll + reroll_once), default=lowest)
    explode_from, explode_below = dice.explode.start, dice.explode.stop
    is_clamped = dice.minimum is not None or dice.maximum is not None
    can_crit = dice.critical is not None

    def roll_dice(trace: RollTrace, count: int) -> list[Item]:
        faces, log, max_dice = trace.faces, trace.log, trace.max_dice
        drawn = len(faces)
        log.append((drawn, drawn, dice))
        items: list[Item] = []
        # `extra`: the next face comes from an explosion. `rerolled`: it has used its one reroll.
        extra = rerolled = False
        while count:
            if drawn >= max_dice:
                raise too_many_dice(limit, dice.position)
            face = floor(draw() * sides) + lowest
            faces.append(face)
            first, drawn = drawn, drawn + 1
            if extra:
                log.append((first, drawn, "extra"))
            if face < reroll_below:
                always = bool(reroll) and _in_any(face, reroll)
                if always or (not rerolled and _in_any(face, reroll_once)):
                    rerolled = rerolled or not always
                    log.append((first, drawn, "rerolled"))
                    continue
            rerolled = False
            value = dice.clamp(face) if is_clamped else face
            if not extra:
                items.append((value, dice.luck(face) if can_crit else ORDINARY, first, drawn))
            elif dice.compound:
                so_far, luck, first_of_all, _ = items[-1]
                items[-1] = (so_far + value - dice.penetrate, luck, first_of_all, drawn)
            else:
                items.append((value - dice.penetrate, ORDINARY, first, drawn))
            if explode_from <= face < explode_below and not (extra and dice.explode_once):
                log.append((first, drawn, "exploded"))
                extra = True
            else:
                extra = False
                count -= 1
        return items

    return roll_dice


def _keeper(pool: Pool) -> Callable[[RollTrace, list[Item]], list[Item]]:
    """Return a function that logs the items that `pool` drops, and returns the rest."""
    slices: dict[int, slice] = {}

    def keep(trace: RollTrace, items: list[Item]) -> list[Item]:
        count = len(items)
        kept = slices.get(count) or slices.setdefault(count, pool.kept(count))
        items.sort()
        chosen = items[kept]
        del items[kept]
        for _, _, first, stop in items:
            trace.log.append((first, stop, "dropped"))
        return chosen

    return keep


def _total_of(pool: Pool, trace: RollTrace, items: list[Item], whole_rolls: bool = False) -> int:
    """Add up the kept items, or count their successes if the pool has a target.

    A success or failure is marked on every face of a whole roll, but only on a die's first face.
    """
    total = 0
    if pool.success is None:
        for item in items:
            total += item[0]
        return total
    for value, _, first, stop in items:
        if meets(value, pool.success):
            total += 1
            trace.log.append((first, stop if whole_rolls else first + 1, "success"))
        if pool.failure and meets(value, pool.failure):
            total -= 1
            trace.log.append((first, stop if whole_rolls else first + 1, "failure"))
    return total


def _in_any(face: int, conditions: tuple[range, ...]) -> bool:
    for condition in conditions:  # noqa: SIM110 - any() takes four times as long
        if face in condition:
            return True
    return False

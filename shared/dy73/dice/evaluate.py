"""Compiles a Statement into closures once, so that each roll of it is quick.

The order in which dice are drawn must never change, because stored games replay through it.
"""

from collections.abc import Callable
from math import floor
from typing import Any

from dy73.dice.arithmetic import FUNCTIONS, Number, calculate, checked_result, dice_count, simplest
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_RESULT
from dy73.dice.luck import CRITICAL, MISS, ORDINARY
from dy73.dice.result import Roll
from dy73.dice.syntax import Call, Chain, Constant, Dice, Group, Node, Pool, Statement, meets

# Given some dice, returns the function that picks each of their faces with a number in [0, 1).
Draws = Callable[[Dice], Callable[[], float]]
# One member of a pool, which is a die or a whole roll: (value, luck, first face, end of its faces).
# Items sort by value, then by luck, then in the order rolled.
Item = tuple[int, int, int, int]
Value = Callable[[Roll], Number]
Items = Callable[[Roll], list[Item]]


class Compiler:
    """Turns syntax into functions that roll it. `limit` is the limit on dice."""

    def __init__(self, draws: Draws, limit: int) -> None:
        self._draws = draws
        self._limit = limit

    def roller(self, statement: Statement) -> Callable[..., Roll]:
        """Return a function that rolls the statement once. It can be given a lower `max_dice`."""
        main, lowest = self._value(statement.main), -MAX_RESULT
        is_simple = len(statement.sides) == 1 and statement.target is None
        finish = None if is_simple else self._finisher(statement, main)

        def roll_once(max_dice: int = self._limit) -> Roll:
            roll = Roll()
            roll.statement, roll.max_dice = statement, max_dice
            roll.faces, roll.log = [], []
            roll.total = total = main(roll)
            if not lowest < total < MAX_RESULT:  # testing here first saves a call on every roll
                checked_result(total)
            if finish:
                finish(roll)
            return roll

        return roll_once

    def _finisher(self, statement: Statement, main: Value) -> Callable[[Roll], None]:
        """Compile what follows the main roll: any target, then any damage and any defender."""
        damage, critical_damage, defender = (
            self._value(side) if side else None
            for side in (statement.damage, statement.critical_damage, statement.defender)
        )

        def finish(roll: Roll) -> None:
            roll.main, roll.main_face_count = roll.total, len(roll.faces)
            if statement.target is not None:
                roll.success = roll.main >= statement.target
            if damage:
                luck = roll.luck()
                if critical_damage:
                    roll.success = luck == CRITICAL or (roll.success and luck != MISS)
                    dealt = critical_damage if luck == CRITICAL else damage
                    roll.total = roll.damage = checked_result(dealt(roll)) if roll.success else 0
                else:
                    roll.total = roll.damage = checked_result(damage(roll))
                    if luck == CRITICAL:
                        roll.confirm = checked_result(main(roll))
                        roll.total = checked_result(calculate(roll.damage, "+", damage(roll), 0))
                roll.total_damage = roll.total
            if defender:
                first = len(roll.faces)
                roll.defender = checked_result(defender(roll))
                roll.total = checked_result(calculate(roll.main, "-", roll.defender, 0))
                roll.log.append((first, len(roll.faces), "defender"))

        return finish

    def _value(self, node: Node, plus: int = 0) -> Value:
        """Compile a node into a function that rolls it and adds `plus`."""
        if isinstance(node, Group) or (isinstance(node, Dice) and not node.count_roll):
            once = self._one_try(node, plus)
            return (lambda roll: _best_try(node, roll, once, None)) if node.advantage else once
        if plus:
            value = self._value(node)
            return lambda roll: value(roll) + plus
        if isinstance(node, Constant):
            return lambda roll: node.value
        if isinstance(node, Call):
            function, operand = FUNCTIONS[node.function], self._value(node.operand)
            return lambda roll: function(operand(roll))
        if isinstance(node, Chain):
            return self._chain(node)
        kept = self._kept_dice(node)
        return lambda roll: _total_of(node, roll, kept(roll))

    def _chain(self, node: Chain) -> Value:
        is_whole_sum, constants, steps = _is_whole_sum(node), 0, []
        for operator, operand, position in node.steps:
            if is_whole_sum and isinstance(operand, Constant):  # these can be added in advance
                constants += int(operand.value if operator == "+" else -operand.value)
            else:
                steps.append((operator, self._value(operand), position))
        first = self._value(node.first, plus=constants)

        def chain(roll: Roll) -> Number:
            value = first(roll)
            for operator, operand, position in steps:
                value = calculate(value, operator, operand(roll), position)
            return value

        return chain if steps else first

    def _one_try(self, pool: Dice | Group, plus: int) -> Value:
        """Compile one try of a pool, ignoring any advantage."""
        if isinstance(pool, Dice) and _is_plain(pool):
            return self._plain(pool, plus)
        items = self._dice(pool) if isinstance(pool, Dice) else self._members(pool)
        keep = _keeper(pool) if pool.selections else None
        whole_rolls = isinstance(pool, Group) and not pool.mixed_dice

        def one_try(roll: Roll) -> Number:
            kept = keep(roll, items(roll)) if keep else items(roll)
            if pool.success is not None:
                return _total_of(pool, roll, kept, whole_rolls) + plus
            total = plus
            for item in kept:  # much quicker than a call
                total += item[0]
            return total if type(total) is int else simplest(total, pool.position)

        return one_try

    def _plain(self, dice: Dice, plus: int) -> Value:
        """Compile dice that have no modifiers. This is the fast path for most rolls."""
        draw, count, each = self._draws(dice), dice.count, range(dice.count)
        sides, lowest = float(dice.sides), dice.faces.start

        def plain(roll: Roll) -> int:
            faces = roll.faces
            first = len(faces)
            if first + count > roll.max_dice:
                raise too_many_dice(self._limit, dice.position)
            roll.log.append((first, first, dice))
            total = plus
            for _ in each:
                face = floor(draw() * sides) + lowest
                faces.append(face)
                total += face
            return total

        return plain

    def _dice(self, dice: Dice) -> Callable[..., list[Item]]:
        """Compile dice with their rerolls and explosions. The function can take a `count`."""
        draw, sides, lowest = self._draws(dice), float(dice.sides), dice.faces.start
        reroll, reroll_once = dice.reroll, dice.reroll_once
        # Comparing a face with these bounds is far quicker than testing it against each range.
        reroll_below = max((condition.stop for condition in reroll + reroll_once), default=lowest)
        explode_from, explode_below = dice.explode.start, dice.explode.stop
        is_clamped = dice.minimum is not None or dice.maximum is not None
        can_crit = dice.critical is not None

        def roll_dice(roll: Roll, count: int = dice.count) -> list[Item]:
            faces, log, max_dice = roll.faces, roll.log, roll.max_dice
            drawn = len(faces)
            log.append((drawn, drawn, dice))
            items: list[Item] = []
            extra = False  # whether the next face comes from an explosion
            rerolled = False  # whether it has used its one reroll
            while count:
                if drawn >= max_dice:
                    raise too_many_dice(self._limit, dice.position)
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
                extra = explode_from <= face < explode_below and not (extra and dice.explode_once)
                if extra:
                    log.append((first, drawn, "exploded"))
                else:
                    count -= 1
            return items

        return roll_dice

    def _members(self, group: Group) -> Items:
        if group.mixed_dice:
            kinds = list(map(self._kept_dice, group.mixed_dice))
            return lambda roll: [item for kept_dice in kinds for item in kept_dice(roll)]
        members = [(self._value(member), member.has_luck()) for member in group.children]

        def roll_members(roll: Roll) -> list[Item]:
            faces = roll.faces
            items: list[Any] = []
            for member, can_crit in members:
                first, log_start = len(faces), len(roll.log)
                value = member(roll)
                luck = roll.luck_of(first, len(faces), log_start) if can_crit else ORDINARY
                items.append((value, luck, first, len(faces)))
            return items

        return roll_members

    def _kept_dice(self, dice: Dice) -> Items:
        """Compile dice into a function that returns those left after keep, drop and advantage.

        A computed count is rolled only once, even with advantage.
        """
        roll_dice, keep = self._dice(dice), _keeper(dice)
        counter = self._value(dice.count_roll) if dice.count_roll else None

        def one_try(roll: Roll, count: int) -> list[Item]:
            items = roll_dice(roll, count)
            return keep(roll, items) if dice.selections else items

        def score(items: list[Item]) -> int:
            return sum([dice.score(item[0]) for item in items])

        def kept_dice(roll: Roll) -> list[Item]:
            count = dice_count(counter(roll)) if counter else dice.count
            if count > roll.max_dice:
                raise too_many_dice(self._limit, dice.position)
            if not dice.advantage:
                return one_try(roll, count)
            best: list[Item] = _best_try(dice, roll, lambda _: one_try(roll, count), score)
            return best

        return kept_dice


def _best_try(
    pool: Pool, roll: Roll, one_try: Callable[..., Any], score: Callable[..., int] | None
) -> Any:
    """Roll every try, and return the best, or for disadvantage the worst. The first wins a tie."""
    faces, advantage = roll.faces, pool.advantage
    start = len(faces)
    best = one_try(roll)
    for _ in range(abs(advantage)):
        middle = len(faces)
        other = one_try(roll)
        lead = score(other) - score(best) if score else other - best
        if lead * advantage > 0:
            best = other
            roll.log.append((start, middle, "dropped"))
        else:
            roll.log.append((middle, len(faces), "dropped"))
    return best


def _is_plain(dice: Dice) -> bool:
    """Whether the faces are simply added up."""
    changed = dice.reroll or dice.reroll_once or dice.explode or dice.selections
    return not changed and dice.success is None and dice.minimum is None and dice.maximum is None


def _is_whole_sum(node: Chain) -> bool:
    return node.steps[0][0] in "+-" and not any(
        (isinstance(part, Constant) and type(part.value) is not int)
        or (isinstance(part, Chain) and any(step[0] == "/" for step in part.steps))
        for part in node.walk()
    )


def too_many_dice(limit: int, position: int) -> DiceError:
    return DiceError(f"That takes too many dice; the limit is {limit:,}.", position)


def _keeper(pool: Pool) -> Callable[[Roll, list[Item]], list[Item]]:
    """Return a function that logs the items that `pool` drops, and returns the rest."""
    slices: dict[int, slice] = {}  # by the number of items

    def keep(roll: Roll, items: list[Item]) -> list[Item]:
        count = len(items)
        kept = slices.get(count) or slices.setdefault(count, pool.kept(count))
        items.sort()
        chosen = items[kept]
        del items[kept]
        for _, _, first, stop in items:
            roll.log.append((first, stop, "dropped"))
        return chosen

    return keep


def _total_of(pool: Pool, roll: Roll, items: list[Item], whole_rolls: bool = False) -> int:
    """Add up the kept items, or count their successes if the pool has a target.

    A success or failure is marked on every face of a whole roll, but only on a die's first face.
    """
    if pool.success is None:
        return sum([item[0] for item in items])
    total = 0
    for value, _, first, stop in items:
        if meets(value, pool.success):
            total += 1
            roll.log.append((first, stop if whole_rolls else first + 1, "success"))
        if pool.failure and meets(value, pool.failure):
            total -= 1
            roll.log.append((first, stop if whole_rolls else first + 1, "failure"))
    return total


def _in_any(face: int, conditions: tuple[range, ...]) -> bool:
    for condition in conditions:  # noqa: SIM110 - any() takes four times as long
        if face in condition:
            return True
    return False

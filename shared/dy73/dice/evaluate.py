"""Rolls a Statement, one die at a time.

The order in which dice are drawn is frozen: stored games replay through it.
"""

from __future__ import annotations

from dy73.dice.arithmetic import FUNCTIONS, calculate, sendable
from dy73.dice.errors import DiceError
from dy73.dice.syntax import Call, Constant, Dice, Node, Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from dy73.dice.arithmetic import Number

    # Gives the next face for a die of this group.
    Draw = Callable[[Dice], int]


class Die:
    """One die as it fell."""

    __slots__ = ("face", "group", "marks")

    def __init__(self, group: Dice, face: int) -> None:
        self.group = group
        self.face = face
        self.marks: list[str] = []


class Outcome:
    """Everything about one roll. The parts that its kind of roll lacks are None."""

    def __init__(self) -> None:
        self.dice: list[Die] = []
        self.total: Number = 0
        self.main: Number = 0
        self.critical = False
        self.damage: Number | None = None
        self.confirm: Number | None = None
        self.total_damage: Number | None = None
        self.defender: Number | None = None

    @property
    def winner(self) -> str:
        return "attacker" if self.total > 0 else "defender" if self.total < 0 else "tie"


def too_many_dice(limit: int, position: int) -> DiceError:
    return DiceError(f"That takes too many dice; the limit is {limit:,}.", position)


class Evaluator:
    """Rolls statements until `max_dice` have been drawn in all."""

    def __init__(self, draw: Draw, max_dice: int) -> None:
        self._draw = draw
        self._max_dice = max_dice
        self._drawn = 0
        self._dice: list[Die] = []

    def roll(self, statement: Statement) -> Outcome:
        outcome = Outcome()
        dice = self._dice = outcome.dice
        outcome.total = outcome.main = sendable(self._value(statement.main))
        outcome.critical = _mark_criticals(dice)
        if statement.damage is not None:
            outcome.total = outcome.damage = sendable(self._value(statement.damage))
            if outcome.critical:
                outcome.confirm = sendable(self._value(statement.main))
                more = self._value(statement.damage)
                outcome.total = sendable(calculate(outcome.damage, "+", more, 0))
            outcome.total_damage = outcome.total
        if statement.defender is not None:
            first = len(dice)
            outcome.defender = sendable(self._value(statement.defender))
            outcome.total = sendable(calculate(outcome.main, "-", outcome.defender, 0))
            _mark_criticals(dice[first:])
            for die in dice[first:]:
                die.marks.append("defender")
        return outcome

    def _value(self, node: Node) -> Number:
        if isinstance(node, Dice):
            return self._with_advantage(node) if node.advantage else self._group(node)
        if isinstance(node, Constant):
            return node.value
        if isinstance(node, Call):
            return FUNCTIONS[node.function](self._value(node.operand))
        value = self._value(node.first)
        for operator, operand, position in node.steps:
            value = calculate(value, operator, self._value(operand), position)
        return value

    def _with_advantage(self, group: Dice) -> int:
        scores, tries = [], []
        for _ in range(1 + abs(group.advantage)):
            first = len(self._dice)
            scores.append(self._group(group))
            tries.append(self._dice[first:])
        best = max(scores) if group.advantage > 0 else min(scores)
        del tries[scores.index(best)]
        for dice in tries:
            _drop(dice)
        return best

    def _group(self, group: Dice) -> int:
        # What counts as one die for keeping and counting: its value, and the dice behind it.
        units: list[tuple[int, list[Die]]] = []
        for _ in range(group.count):
            die = self._settled(group, extra=False)
            units.append((die.face, [die]))
            while die.face in group.explode:
                die.marks.append("exploded")
                die = self._settled(group, extra=True)
                value = die.face - group.penetrate
                if group.compound:
                    so_far, dice = units[-1]
                    dice.append(die)
                    units[-1] = (so_far + value, dice)
                else:
                    units.append((value, [die]))
                if group.explode_once:
                    break
        if group.selections:
            units.sort(key=lambda unit: (unit[0], _is_critical(unit[1][0])))
            kept = group.kept(len(units))
            for _, dice in units[: kept.start] + units[kept.stop :]:
                _drop(dice)
            units = units[kept]
        if group.success is None:
            return sum([value for value, _ in units])
        for value, dice in units:
            if value in group.success:
                dice[0].marks.append("success")
            if value in group.failure:
                dice[0].marks.append("failure")
        return sum([group.score(value) for value, _ in units])

    def _settled(self, group: Dice, extra: bool) -> Die:
        """The die that stands once any rerolls are done."""
        once = group.reroll_once
        while True:
            self._drawn += 1
            if self._drawn > self._max_dice:
                raise too_many_dice(self._max_dice, group.position)
            die = Die(group, self._draw(group))
            self._dice.append(die)
            if extra:
                die.marks.append("extra")
            if not (group.reroll and _meets(die.face, group.reroll)):
                if not (once and _meets(die.face, once)):
                    return die
                once = ()
            die.marks.append("rerolled")


def _meets(face: int, conditions: tuple[range, ...]) -> bool:
    return any(face in condition for condition in conditions)


def _drop(dice: list[Die]) -> None:
    for die in dice:
        die.marks = [mark for mark in die.marks if mark not in ("success", "failure", "dropped")]
        if "rerolled" not in die.marks:
            die.marks.append("dropped")


def _is_critical(die: Die) -> bool:
    lowest = die.group.critical
    return lowest is not None and die.face >= lowest and "extra" not in die.marks


def _mark_criticals(dice: list[Die]) -> bool:
    """Marks the kept natural dice that can be critical, and says whether one is."""
    found = False
    for die in dice:
        if die.group.critical is None or not {"dropped", "rerolled", "extra"}.isdisjoint(die.marks):
            continue
        if _is_critical(die):
            die.marks.append("critical")
            found = True
        elif die.face == die.group.faces[0]:
            die.marks.append("fumble")
    return found

"""A finished roll, and the forms in which it is sent and shown."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from dy73.dice.arithmetic import Number, calculate, checked_result, for_json
from dy73.dice.syntax import CRITICAL, Script
from dy73.dice.trace import Die, RollTrace
from dy73.dice.wording import outcome_notes, reading_notes, result_text


class Roll(RollTrace):
    """The result of a roll.

    `total` is an int, or a Fraction if it is not whole. For an attack it is the total damage, for
    an opposed roll the margin, and for several rolls their sum.

    The rest of the trace is not public. It is inherited because a second object would slow each
    roll by a tenth.
    """

    def __repr__(self) -> str:
        return f"<Roll {self.expression!r} {self.rolls} = {self.total}>"

    @property
    def expression(self) -> str:
        """What was typed, without any control characters."""
        return self.statement.text

    @property
    def rolls(self) -> list[int]:
        """Every raw face, in the order rolled."""
        return self.faces.copy()

    @property
    def each(self) -> tuple[Roll, ...]:
        """The single rolls of a repeat or of several rolls. For one roll, just that roll."""
        return (self,)

    def to_json(self) -> dict[str, Any]:
        data = {"expression": self.expression, "rolls": self.rolls, "result": for_json(self.total)}
        return data | self._json_details()

    def shown(self) -> dict[str, Any]:
        """Return data for drawing: `dice` with their marks, the `result` as text, and `notes`."""
        return {
            "dice": list(map(_shown_die, _in_display_order(self.dice()))),
            "result": result_text(self),
            "notes": outcome_notes(self) + reading_notes(self.statement),
        }

    def _json_details(self) -> dict[str, Any]:
        target = self.statement.target
        data: dict[str, Any] = {}
        if self.damage is not None and self.total_damage is not None:
            data["attack"] = {
                "to_hit": for_json(self.main),
                "damage": for_json(self.damage),
                "critical": self.luck() == CRITICAL,
                "confirm": None if self.confirm is None else for_json(self.confirm),
                "total_damage": for_json(self.total_damage),
            }
            if target is not None:
                data["attack"]["hit"] = self.success
        elif target is not None:
            data["check"] = {"target": for_json(target), "success": self.success}
        if self.defender is not None:
            data["opposed"] = {
                "attacker": for_json(self.main),
                "defender": for_json(self.defender),
                "winner": self.winner,
            }
        return data


class SeveralRolls(Roll):
    """A repeat, or several rolls with `;` between them."""

    def __init__(self, script: Script, each: list[Roll]) -> None:
        self._script = script
        self._each = tuple(each)
        total: Number = 0
        for single in each:
            total = calculate(total, "+", single.total, 0)
        self.total = checked_result(total)

    @property
    def expression(self) -> str:
        return self._script.text

    @property
    def rolls(self) -> list[int]:
        return [face for single in self._each for face in single.rolls]

    @property
    def each(self) -> tuple[Roll, ...]:
        return self._each

    def shown(self) -> dict[str, Any]:
        each = [single.shown() for single in self._each]
        notes = [note for statement in self._script.statements for note in reading_notes(statement)]
        return {
            "dice": [die for shown in each for die in shown["dice"]],
            "result": ", ".join(shown["result"] for shown in each),
            "notes": list(dict.fromkeys(notes)),
        }

    def _json_details(self) -> dict[str, Any]:
        return {}


def _in_display_order(dice: list[Die]) -> list[Die]:
    """Sort dice that have a sort modifier. A die's rerolls and extra dice move with it."""
    ordered: list[Die] = []
    for _, same in groupby(dice, key=lambda die: die.batch):
        runs: list[list[Die]] = []
        for die in same:
            if not runs or ("extra" not in die.marks and "rerolled" not in runs[-1][-1].marks):
                runs.append([])
            runs[-1].append(die)
        if order := runs[0][0].dice.order:
            runs.sort(key=lambda run: order * sum(d.face for d in run if "rerolled" not in d.marks))
        ordered += [die for run in runs for die in run]
    return ordered


def _shown_die(die: Die) -> dict[str, Any]:
    dice, marks = die.dice, die.marks
    # Players cheer a natural 20 even where no rule hangs on it.
    lone_d20 = dice.sides == 20 and dice.critical is None and dice.success is None
    is_extreme = die.face == 20 or (die.face == 1 and dice.fumble is None)
    if lone_d20 and is_extreme and {"exploded", "defender"}.issuperset(marks):
        kept = dice.kept(dice.count)
        if kept.stop - kept.start == 1:
            marks.append("critical" if die.face == 20 else "fumble")
    shown = {"sides": dice.sides, "face": die.face, "marks": marks}
    return {**shown, "fate": True} if dice.fate else shown

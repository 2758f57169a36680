"""A finished roll, and the forms in which it is sent and shown."""

from __future__ import annotations

from dy73.dice.arithmetic import for_json
from dy73.dice.evaluate import Die, Evaluator, Outcome
from dy73.dice.wording import outcome_notes, reading_notes, result_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from dy73.dice.arithmetic import Number
    from dy73.dice.syntax import Statement


class Roll:
    """`total` is an int, or a Fraction if it is not whole.

    It is an attack's total damage, an opposed roll's margin, or the sum of a repeat's rolls.
    """

    __slots__ = ("_detail", "_faces", "_statement", "total")

    def __init__(
        self,
        statement: Statement,
        faces: list[int],
        total: Number,
        detail: Outcome | tuple[Roll, ...] | None = None,
    ) -> None:
        self._statement = statement
        self._faces = faces
        self.total = total
        self._detail = detail

    def __repr__(self) -> str:
        return f"<Roll {self.expression!r} {self._faces} = {self.total}>"

    @property
    def expression(self) -> str:
        """What was typed, without any control characters."""
        return self._statement.text

    @property
    def rolls(self) -> list[int]:
        """Every raw face, in the order rolled."""
        return self._faces.copy()

    @property
    def each(self) -> tuple[Roll, ...]:
        """The single rolls of a repeat; otherwise just this one."""
        return self._detail if isinstance(self._detail, tuple) else (self,)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "expression": self.expression,
            "rolls": self.rolls,
            "result": for_json(self.total),
        }
        outcome = self._detail
        if not isinstance(outcome, Outcome):
            return data
        if outcome.damage is not None and outcome.total_damage is not None:
            data["attack"] = {
                "to_hit": for_json(outcome.main),
                "damage": for_json(outcome.damage),
                "critical": outcome.critical,
                "confirm": None if outcome.confirm is None else for_json(outcome.confirm),
                "total_damage": for_json(outcome.total_damage),
            }
        if outcome.defender is not None:
            data["opposed"] = {
                "attacker": for_json(outcome.main),
                "defender": for_json(outcome.defender),
                "winner": outcome.winner,
            }
        return data

    def shown(self) -> dict[str, Any]:
        """Plain data for drawing: `dice` with their marks, the `result` as text, and `notes`."""
        outcomes = list(map(Roll._outcome, self.each))
        notes = outcome_notes(outcomes[0]) if len(outcomes) == 1 else []
        return {
            "dice": [_shown_die(die) for outcome in outcomes for die in outcome.dice],
            "result": ", ".join(map(result_text, outcomes)),
            "notes": notes + reading_notes(self._statement),
        }

    def _outcome(self) -> Outcome:
        if not isinstance(self._detail, Outcome):
            faces = iter(self._faces)
            self._detail = Evaluator(lambda _: next(faces), len(self._faces)).roll(self._statement)
        return self._detail


def _shown_die(die: Die) -> dict[str, Any]:
    group, marks = die.group, die.marks.copy()
    # Players cheer a natural 20 even where no rule hangs on it.
    lone_d20 = group.sides == 20 and group.critical is None and group.success is None
    if lone_d20 and die.face in (1, 20) and {"exploded", "defender"}.issuperset(marks):
        kept = group.kept(group.count)
        if kept.stop - kept.start == 1:
            marks.append("critical" if die.face == 20 else "fumble")
    shown = {"sides": group.sides, "face": die.face, "marks": marks}
    return {**shown, "fate": True} if group.fate else shown

"""A finished roll: its faces, what happened to each, and how it is sent and shown.

Stored records contain what is shown and are verified against it, so its text must never change.
"""

from itertools import groupby
from typing import Any

from dy73.dice.arithmetic import Number, decimal_text, for_json
from dy73.dice.luck import CRITICAL, MISS, joint_luck
from dy73.dice.syntax import UNBOUNDED, Dice, Statement
from dy73.dice.wording import reading_notes

_OUT_OF_PLAY = frozenset(("dropped", "rerolled"))


class _Die:
    def __init__(self, dice: Dice, face: int, batch: int) -> None:
        self.dice = dice
        self.face = face
        self.batch = batch  # shared by the dice that were rolled together for one `Dice` node
        self.marks: list[str] = []

    @property
    def is_natural(self) -> bool:
        """Whether the die still counts, and is not the extra die of an explosion."""
        return "extra" not in self.marks and _OUT_OF_PLAY.isdisjoint(self.marks)


class Roll:
    """The result of a roll.

    `total` is an int, or a Fraction if it is not whole. For an attack it is the total damage, for
    an opposed roll the margin, and for several rolls their sum.
    """

    total: Number
    # The other attributes are not public. `evaluate.py` fills them in as it rolls, and leaves as
    # None those that this kind of roll lacks.
    statement: Statement
    max_dice: int
    faces: list[int]
    # Each entry is (first, stop, what). A string marks `faces[first:stop]`, as "dropped" does.
    # A Dice node owns the faces from `first` until the next such entry, and its `stop` is unused.
    log: list[tuple[int, int, Dice | str]]
    main: Number
    main_face_count = UNBOUNDED  # all the faces, unless there is damage or a defender
    success: bool | None = None  # whether `main` met the statement's target
    damage: Number | None = None
    confirm: Number | None = None
    total_damage: Number = 0
    defender: Number | None = None
    parts: tuple["Roll", ...] = ()  # the single rolls, if this is only their sum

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
    def each(self) -> tuple["Roll", ...]:
        """The single rolls of a repeat or of several rolls. For one roll, just that roll."""
        return self.parts or (self,)

    def to_json(self) -> dict[str, Any]:
        target = self.statement.target
        data: dict[str, Any] = {"expression": self.expression, "rolls": self.rolls}
        data["result"] = for_json(self.total)
        if self.damage is not None:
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
                "winner": self._result_text(),
            }
        return data

    def shown(self) -> dict[str, Any]:
        """Return data for drawing: `dice` with their marks, the `result` as text, and `notes`."""
        dice = [_shown_die(die) for one in self.each for die in _in_display_order(_final_dice(one))]
        result = ", ".join(map(Roll._result_text, self.each))
        notes = self._outcome_notes() + reading_notes([one.statement for one in self.each])
        return {"dice": dice, "result": result, "notes": notes}

    def luck(self) -> int:
        """Return the joint luck of the natural dice of `main`."""
        return self.luck_of(0, self.main_face_count)

    def luck_of(self, first: int, stop: int, log_start: int = 0) -> int:
        """Return the joint luck of `faces[first:stop]`, whose log entries begin at `log_start`."""
        dice = _logged_dice(self, first, log_start)[: stop - first]
        return joint_luck(*[die.dice.luck(die.face) for die in dice if die.is_natural])

    def _result_text(self) -> str:
        if self.defender is not None:
            return "attacker" if self.total > 0 else "defender" if self.total < 0 else "tie"
        if self.damage is not None:
            return self._attack_text(self.damage)
        if self.statement.target is None:
            return decimal_text(self.total)
        return f"{decimal_text(self.total)}, a {'success' if self.success else 'failure'}"

    def _attack_text(self, damage: Number) -> str:
        to_hit, dealt = decimal_text(self.main), decimal_text(damage)
        if self.confirm is not None:
            confirm, total = decimal_text(self.confirm), decimal_text(self.total_damage)
            return f"{to_hit} for {dealt}, confirm: {confirm} for {total} total"
        if self.statement.target is None:
            return f"{to_hit} for {dealt}"
        if self.success:
            return f"{to_hit} {'crits' if self.luck() == CRITICAL else 'hits'} for {dealt}"
        return f"{to_hit} misses on a natural 1" if self.luck() == MISS else f"{to_hit} misses"

    def _outcome_notes(self) -> list[str]:
        """Return the details of a single roll's outcome that `_result_text` leaves out."""
        notes = []
        if self.defender is not None:
            notes.append(f"{decimal_text(self.main)} against {decimal_text(self.defender)}")
            if self.damage is not None:
                notes.append(f"Attack: {self._attack_text(self.damage)}")
        if self.damage is None and self.statement.main.has_luck() and self.luck() == CRITICAL:
            notes.append("Critical!")
        return notes


def _logged_dice(roll: Roll, start: int, log_start: int) -> list[_Die]:
    """Return the dice from `faces[start]` on, with the marks that the log gives them."""
    log = roll.log[log_start:]
    owners = [(first, what) for first, _, what in log if isinstance(what, Dice)]
    stops = [first for first, _ in owners[1:]] + [len(roll.faces)]
    dice = [
        _Die(owner, face, batch)
        for batch, (first, owner) in enumerate(owners)
        for face in roll.faces[first : stops[batch]]
    ]
    for first, stop, what in log:
        if isinstance(what, str):
            for die in dice[first - start : stop - start]:
                _add_mark(die.marks, what)
    return dice


def _add_mark(marks: list[str], mark: str) -> None:
    if mark == "defender" or _OUT_OF_PLAY.isdisjoint(marks):
        if mark == "dropped":
            marks[:] = [old for old in marks if old not in ("success", "failure")]
        if mark not in marks:
            marks.append(mark)


def _final_dice(roll: Roll) -> list[_Die]:
    """Return every die in the order rolled, with criticals and fumbles marked too."""
    dice = _logged_dice(roll, 0, 0)
    for index, die in enumerate(dice):
        # Damage has no criticals, and neither has a roll to confirm one.
        can_crit = index < roll.main_face_count or "defender" in die.marks
        if die.is_natural and (mark := _luck_mark(die.dice, die.face, can_crit)):
            # "defender" stays the last mark.
            die.marks.insert(-1 if "defender" in die.marks else len(die.marks), mark)
    return dice


def _luck_mark(dice: Dice, face: int, can_crit: bool) -> str | None:
    if can_crit and dice.luck(face) == CRITICAL:
        return "critical"
    if dice.fumble is not None:
        return "fumble" if face in dice.fumble else None
    return "fumble" if can_crit and dice.critical is not None and face == dice.faces[0] else None


def _in_display_order(dice: list[_Die]) -> list[_Die]:
    """Sort dice that have a sort modifier. A die's rerolls and extra dice move with it."""
    ordered: list[_Die] = []
    for _, same in groupby(dice, key=lambda die: die.batch):
        runs: list[list[_Die]] = []
        for die in same:
            if not runs or ("extra" not in die.marks and "rerolled" not in runs[-1][-1].marks):
                runs.append([])
            runs[-1].append(die)
        if order := runs[0][0].dice.order:
            runs.sort(key=lambda run: order * sum(d.face for d in run if "rerolled" not in d.marks))
        ordered += [die for run in runs for die in run]
    return ordered


def _shown_die(die: _Die) -> dict[str, Any]:
    dice, face, marks = die.dice, die.face, die.marks
    # Players cheer a natural 20 even where no rule hangs on it.
    plain_d20 = dice.sides == 20 and dice.critical is None and dice.success is None
    is_extreme = face == 20 or (face == 1 and dice.fumble is None)
    if plain_d20 and is_extreme and {"exploded", "defender"}.issuperset(marks):
        kept = dice.kept(dice.count)
        if kept.stop - kept.start == 1:
            marks.append("critical" if face == 20 else "fumble")
    shown = {"sides": dice.sides, "face": face, "marks": marks}
    return {**shown, "fate": True} if dice.fate else shown

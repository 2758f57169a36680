"""The trace of one roll: its faces, what happened to each, and the value of each side."""

from dy73.dice.arithmetic import Number
from dy73.dice.syntax import CRITICAL, ORDINARY, UNBOUNDED, Dice, Statement, joint_luck

_OUT_OF_PLAY = frozenset(("dropped", "rerolled"))


class Die:
    """One rolled die. Dice that were rolled together for one `Dice` node share a `batch`."""

    __slots__ = ("batch", "dice", "face", "marks")

    def __init__(self, dice: Dice, face: int, batch: int) -> None:
        self.dice = dice
        self.face = face
        self.batch = batch
        self.marks: list[str] = []

    @property
    def is_natural(self) -> bool:
        """Whether the die still counts, and is not the extra die of an explosion."""
        return "extra" not in self.marks and _OUT_OF_PLAY.isdisjoint(self.marks)


class RollTrace:
    """What the evaluator records as it rolls. Values that this kind of roll lacks are None."""

    statement: Statement
    max_dice: int
    faces: list[int]
    # Each entry is (first, stop, what). A string marks `faces[first:stop]`, as "dropped" does.
    # A Dice node owns the faces from `first` until the next such entry, and its `stop` is unused.
    log: list[tuple[int, int, Dice | str]]
    main: Number = 0
    total: Number = 0
    damage: Number | None = None
    confirm: Number | None = None
    total_damage: Number | None = None
    defender: Number | None = None
    # Whether `main` met the statement's target.
    success: bool | None = None
    # How many faces belong to `main`: all of them, unless there is damage or a defender.
    main_face_count = UNBOUNDED

    @property
    def winner(self) -> str:
        return "attacker" if self.total > 0 else "defender" if self.total < 0 else "tie"

    def luck(self) -> int:
        """Return the joint luck of the natural dice of `main`."""
        return self.luck_of(0, self.main_face_count)

    def luck_of(self, first: int, stop: int, log_start: int = 0) -> int:
        """Return the joint luck of `faces[first:stop]`, whose log entries begin at `log_start`."""
        luck = ORDINARY
        for die in self._marked_dice(first, log_start)[: stop - first]:
            if die.is_natural:
                luck = joint_luck(luck, die.dice.luck(die.face))
        return luck

    def dice(self) -> list[Die]:
        """Return every die with its marks, in the order rolled."""
        dice = self._marked_dice(0, 0)
        for index, die in enumerate(dice):
            # Damage has no criticals, and neither has a roll to confirm one.
            can_crit = index < self.main_face_count or "defender" in die.marks
            if die.is_natural and (mark := _luck_mark(die, can_crit)):
                # "defender" stays the last mark.
                die.marks.insert(-1 if "defender" in die.marks else len(die.marks), mark)
        return dice

    def _marked_dice(self, start: int, log_start: int) -> list[Die]:
        log = self.log[log_start:]
        owners = [(first, what) for first, _, what in log if isinstance(what, Dice)]
        stops = [first for first, _ in owners[1:]] + [len(self.faces)]
        dice = [
            Die(owner, face, batch)
            for batch, (first, owner) in enumerate(owners)
            for face in self.faces[first : stops[batch]]
        ]
        for first, stop, what in log:
            if isinstance(what, str):
                for die in dice[first - start : stop - start]:
                    _add_mark(die, what)
        return dice


def _add_mark(die: Die, mark: str) -> None:
    if mark != "defender" and not _OUT_OF_PLAY.isdisjoint(die.marks):
        return
    if mark == "dropped":
        die.marks = [old for old in die.marks if old not in ("success", "failure")]
    if mark not in die.marks:
        die.marks.append(mark)


def _luck_mark(die: Die, can_crit: bool) -> str | None:
    dice = die.dice
    if can_crit and dice.luck(die.face) == CRITICAL:
        return "critical"
    if dice.fumble is not None:
        return "fumble" if die.face in dice.fumble else None
    lowest = can_crit and dice.critical is not None and die.face == dice.faces.start
    return "fumble" if lowest else None

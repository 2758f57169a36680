"""What one roll leaves behind: its faces, what became of each, and the value of each side."""

from __future__ import annotations

from dy73.dice.syntax import CRITICAL, ORDINARY, UNBOUNDED, Dice, Statement, joint_luck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dy73.dice.arithmetic import Number

_OUT_OF_PLAY = frozenset(("dropped", "rerolled"))


class Die:
    """One die as it fell. `handful` tells apart the times that its Dice were rolled."""

    __slots__ = ("dice", "face", "handful", "marks")

    def __init__(self, dice: Dice, face: int, handful: int) -> None:
        self.dice = dice
        self.face = face
        self.handful = handful
        self.marks: list[str] = []

    @property
    def is_natural(self) -> bool:
        """Whether it is in play, and not the extra die of an explosion."""
        return "extra" not in self.marks and _OUT_OF_PLAY.isdisjoint(self.marks)


class RollTrace:
    """The evaluator fills it in. The parts that its kind of roll lacks are None."""

    statement: Statement
    # How many dice may be drawn.
    room: int
    faces: list[int]
    # Each entry is about `faces[first:stop]`: whose they are, or a mark. Whose they are comes
    # first and holds until the next such entry, so it needs no stop.
    log: list[tuple[int, int, Dice | str]]
    main: Number = 0
    total: Number = 0
    damage: Number | None = None
    confirm: Number | None = None
    total_damage: Number | None = None
    defender: Number | None = None
    # Whether `main` met the statement's target.
    success: bool | None = None
    # How many of the faces are the main side's: all of them, unless there is another side.
    main_faces = UNBOUNDED

    @property
    def winner(self) -> str:
        return "attacker" if self.total > 0 else "defender" if self.total < 0 else "tie"

    def luck(self) -> int:
        """What the natural dice of the main side come to."""
        return self.luck_of(0, self.main_faces)

    def luck_of(self, first: int, stop: int, entry: int = 0) -> int:
        """The same for any faces, whose entries start at `log[entry]`."""
        luck = ORDINARY
        for die in self._marked(first, entry)[: stop - first]:
            if die.is_natural:
                luck = joint_luck(luck, die.dice.luck(die.face))
        return luck

    def dice(self) -> list[Die]:
        """In the order rolled, with all their marks."""
        dice = self._marked(0, 0)
        for index, die in enumerate(dice):
            # Damage has no criticals, and neither has a roll to confirm one.
            judged = index < self.main_faces or "defender" in die.marks
            if die.is_natural and (mark := _fortune(die, judged)):
                die.marks.insert(len(die.marks) - ("defender" in die.marks), mark)
        return dice

    def _marked(self, start: int, entry: int) -> list[Die]:
        log = self.log[entry:]
        owners = [(first, what) for first, _, what in log if isinstance(what, Dice)]
        stops = [first for first, _ in owners[1:]] + [len(self.faces)]
        dice = [
            Die(owner, face, handful)
            for handful, (first, owner) in enumerate(owners)
            for face in self.faces[first : stops[handful]]
        ]
        for first, stop, what in log:
            if isinstance(what, str):
                for die in dice[first - start : stop - start]:
                    _mark(die, what)
        return dice


def _mark(die: Die, mark: str) -> None:
    if mark != "defender" and not _OUT_OF_PLAY.isdisjoint(die.marks):
        return
    if mark == "dropped":
        die.marks = [old for old in die.marks if old not in ("success", "failure")]
    if mark not in die.marks:
        die.marks.append(mark)


def _fortune(die: Die, judged: bool) -> str | None:
    dice = die.dice
    if judged and dice.luck(die.face) == CRITICAL:
        return "critical"
    if dice.fumble is not None:
        return "fumble" if die.face in dice.fumble else None
    lowest = judged and dice.critical is not None and die.face == dice.faces.start
    return "fumble" if lowest else None

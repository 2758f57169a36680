"""The dice table: anyone may roll anything at any time, openly or hidden. Nobody wins.

A hidden roll is shown only to its roller and the game master. Its dice do not depend on its comment
or labels, so when the table closes everyone can check the dice without seeing the words.
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from dy73.dice import DiceError, Roll
from dy73.dice.limits import MAX_TABLE_DICE
from dy73.dice.rolling import from_source, make_roller
from dy73.dice.table_notation import TableRollText, split_hidden
from dy73.games.dice_table.types import DICE_TABLE, HiddenRoll
from dy73.games.game import Game, GameWithSecrets
from dy73.games.outline import Options
from dy73.games.secrecy import NoSecrets, Secret
from dy73.refusal import Refused
from dy73.text import plain

GAME_MASTER_SEAT = 0
HIDDEN_ROLL = "gmroll"
# A refused roll takes no step, so the same text gets the same dice again. Otherwise a refusal would
# be a way to throw away dice that fell badly.
SAME_DICE = " That was how the dice fell. For fresh ones, reword it or make another roll first."


class DiceTableBase(Game):
    """How a roll is made. `DiceTable` adds who may see it."""

    outline = DICE_TABLE
    kept_steps = 100
    independent_steps = True
    roll_text: ClassVar[type[TableRollText]] = TableRollText
    missing_notation: ClassVar[Collection[str]] = ()  # by its caption in the screen's crib

    @classmethod
    def action_for(cls, expression: str, hidden: bool) -> str:
        return f"{HIDDEN_ROLL if hidden else 'roll'} {expression}"

    def check(self, seat: int, action: str) -> bool:
        match = re.match(r"(\w+)\s+\S", action)
        if not match or match[1] not in self.actions(seat):
            raise Refused("Say what to roll, as in: roll 2d6+3")
        return True

    def state(self) -> dict[str, Any]:
        return {}

    def result(self, seat: int) -> int:
        return 0

    @classmethod
    def _read(cls, typed: str) -> TableRollText:
        typed = typed.strip()
        return cls.roll_text(typed if typed.isprintable() else plain(typed))

    def _roll(self, seat: int, typed: str) -> dict[str, Any]:
        """Roll what was typed, and return its event."""
        text = self._read(typed)
        try:
            rolled = make_roller(text.script(), from_source(self.dice.roll), MAX_TABLE_DICE)()
        except DiceError as error:
            message = str(text.error_as_typed(error))
            raise Refused(message + SAME_DICE if self.dice.has_rolled else message) from None
        return {
            "kind": "roll",
            "seat": seat,
            **rolled.to_json(),
            "shown": _shown(rolled),
            "against_computer": text.against_computer,
        }


class DiceTable(DiceTableBase, GameWithSecrets):
    version = 3
    hidden_placeholder = HIDDEN_ROLL

    @classmethod
    def game_master(cls, options: Options) -> int | None:
        return GAME_MASTER_SEAT if options.get("gm", True) else None

    @classmethod
    def insiders(cls, options: Options, seat: int) -> set[int]:
        """Return the seats that see this seat's hidden rolls."""
        master = cls.game_master(options)
        return {seat} if master is None else {seat, master}

    @classmethod
    def read_action(cls, action: str) -> tuple[bool, str]:
        """Return whether the roll is hidden, and the text to roll."""
        marked, typed = split_hidden(action.removeprefix("gm").removeprefix("roll"))
        return marked or action.startswith(HIDDEN_ROLL), typed

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll", HIDDEN_ROLL)

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        hidden, typed = self.read_action(action)
        event = self._roll(seat, typed)
        if not hidden:
            return [NoSecrets(event)]
        instead = HiddenRoll(
            kind="hidden-roll",
            seat=seat,
            expression="(a hidden roll)",
            shown=[],
            against_computer=False,
        )
        return [Secret(self.insiders(self.options, seat), NoSecrets(event, hidden=True), instead)]

    def shown_action(self, seat: int, action: str) -> str | Secret:
        hidden, _ = self.read_action(action)
        return Secret(self.insiders(self.options, seat), action, HIDDEN_ROLL) if hidden else action

    @classmethod
    def action_in_replay(
        cls, options: Options, seat: int, action: str, viewer: Collection[int]
    ) -> str:
        outsider = cls.insiders(options, seat).isdisjoint(viewer)
        return cls._without_hidden_words(action) if outsider else action

    def dice_key(self, action: str) -> str:
        with suppress(DiceError):  # `apply` refuses an invalid roll
            return self._without_hidden_words(action)
        return action

    @classmethod
    def _without_hidden_words(cls, action: str) -> str:
        hidden, typed = cls.read_action(action)
        return f"{HIDDEN_ROLL} {cls._read(typed).without_words()}" if hidden else action


def _shown(rolled: Roll) -> list[dict[str, Any]]:
    """Return `Roll.shown()` for each single roll.

    Only the first roll of a repeat keeps the notes that all of them share, such as the comment.
    Among several statements, the first roll of each also carries its own expression.
    """
    each = rolled.each
    shown = [single.shown() for single in each]
    shared = set(rolled.shown()["notes"]) if len(each) > 1 else ()
    for index, (single, one) in enumerate(zip(each, shown, strict=True)):
        if index and single.expression == each[index - 1].expression:
            one["notes"] = [note for note in one["notes"] if note not in shared]
        elif single.expression != rolled.expression:
            one["expression"] = single.expression
    return shown

"""The dice table: anyone may roll anything, in the open or behind the screen."""

import re
from collections.abc import Sequence
from typing import Any

from dy73.dice import DiceError, Roll
from dy73.dice.rolling import Roller, from_source
from dy73.dice.table_dice import MAX_DICE, TableRollText
from dy73.events import HiddenRoll
from dy73.games.game import Game, GameWithSecrets
from dy73.games.secrecy import Secret, Whole
from dy73.outlines import DICE_TABLE
from dy73.refusal import Refused
from dy73.text import plain

# A refusal takes no step, or it would be a way to throw away dice that fell badly.
BY_CHANCE = " That was how the dice fell. For fresh ones, reword it or make another roll first."
OPENER = 0  # the seat


class DiceTable(Game):
    outline = DICE_TABLE
    kept_steps = 100
    forgetful = True

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",)

    def check(self, seat: int, action: str) -> bool:
        match = re.match(r"(\w+)\s+\S", action)
        if not match or match[1] not in self.actions(seat):
            raise Refused("Say what to roll, as in: roll 2d6+3")
        return True

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        return [self._roll(seat, action.removeprefix("roll"))]

    def state(self) -> dict[str, Any]:
        return {}

    def result(self, seat: int) -> int:
        return 0

    def _roll(self, seat: int, typed: str) -> dict[str, Any]:
        typed = typed.strip()
        text = TableRollText(typed if typed.isprintable() else plain(typed), self.version)
        try:
            rolled = Roller(text.script(), from_source(self.dice.roll), MAX_DICE).roll()
        except DiceError as error:
            raise Refused(str(text.in_place(error)) + BY_CHANCE * self.dice.thrown) from None
        return {
            "kind": "roll",
            "seat": seat,
            **rolled.to_json(),
            "shown": _shown(rolled),
            "against_computer": text.against_computer,
        }


class DiceTable2(DiceTable, GameWithSecrets):
    """Reads today's notation, and has hidden rolls."""

    version = 2
    withheld = "gmroll"

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll", "gmroll")

    def shown_action(self, seat: int, action: str) -> str | Secret:
        return Secret({seat, OPENER}, action, "gmroll") if action.startswith("gm") else action

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        if not action.startswith("gm"):
            return [Whole(self._roll(seat, action.removeprefix("roll")))]
        rolled = self._roll(seat, action.removeprefix("gmroll"))
        # The first edition's screen draws every event as a roll, so this one looks like one too.
        instead = HiddenRoll(
            kind="hidden-roll",
            seat=seat,
            expression="(a hidden roll)",
            shown=[],
            against_computer=False,
        )
        return [Secret({seat, OPENER}, Whole(rolled, hidden=True), instead)]


class DiceTable3(DiceTable2):
    version = 3


def _shown(rolled: Roll) -> list[dict[str, Any]]:
    """The notes that the rolls of a repeat share, its comment among them, go with the first.

    Among several rolls, the first of each says what it is.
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

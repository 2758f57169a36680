"""The dice table: anyone may roll anything, and everyone sees it."""

import re
from collections.abc import Sequence
from typing import Any, cast

from dy73.dice import DiceError, Roll, roll
from dy73.dice.table_dice import MAX_DICE, at_the_table, defended_by_computer, typed_position
from dy73.events import TableRoll
from dy73.outlines import DICE_TABLE
from dy73.refusal import Refused
from dy73.text import plain
from dy73_server.games.game import Game

# A refusal takes no step, or it would be a way to throw away dice that fell badly.
BY_CHANCE = " That was how the dice fell. For fresh ones, reword it or make another roll first."


class DiceTable(Game):
    outline = DICE_TABLE
    kept_steps = 100
    forgetful = True

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",)

    def check(self, seat: int, action: str) -> bool:
        if not re.match(r"roll\s+\S", action):
            raise Refused("Say what to roll, as in: roll 2d6+3")
        return True

    def apply(self, seat: int, action: str) -> list[TableRoll]:
        typed = action.removeprefix("roll").strip()
        if not typed.isprintable():
            typed = plain(typed)
        expression = defended_by_computer(typed)
        try:
            rolled = roll(expression, source=self.dice.roll, max_dice=MAX_DICE)
            event = {"kind": "roll", "seat": seat, **rolled.to_json(), "shown": _shown(rolled)}
        except DiceError as error:
            in_place = DiceError(at_the_table(error.message), typed_position(typed, error.position))
            raise Refused(str(in_place) + BY_CHANCE * self.dice.thrown) from None
        event["against_computer"] = expression != typed
        return [cast(TableRoll, event)]

    def state(self) -> dict[str, Any]:
        return {}

    def result(self, seat: int) -> int:
        return 0

    def choose(self, seat: int) -> None:
        """DY-73 rolls only when it is named as a defender."""


def _shown(rolled: Roll) -> list[dict[str, Any]]:
    """The notes that the rolls of a repeat share, its comment among them, go with the first."""
    shown = [single.shown() for single in rolled.each]
    shared = set(rolled.shown()["notes"]) if len(shown) > 1 else ()
    for later in shown[1:]:
        later["notes"] = [note for note in later["notes"] if note not in shared]
    return shown

"""The dice table: anyone may roll anything, and everyone sees it."""

import re
from collections.abc import Sequence
from typing import Any, cast

from dy73.dice import DiceError, roll
from dy73.events import TableRoll
from dy73.refusal import Refused
from dy73.table_dice import MAX_DICE, defended_by_computer
from dy73.text import plain
from dy73_server.games.game import Game, Options


class DiceTable(Game):
    name = "dice"
    turn_based = False
    drop_in = True
    kept_steps = 200

    @classmethod
    def seat_range(cls, options: Options) -> tuple[int, int]:
        return 1, 6

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",)

    def check(self, seat: int, action: str) -> bool:
        if not re.match(r"roll\s+\S", action):
            raise Refused("Say what to roll, as in: roll 2d6+3")
        return True

    def apply(self, seat: int, action: str) -> list[TableRoll]:
        typed = plain(action.removeprefix("roll"))
        expression = defended_by_computer(typed)
        try:
            rolled = roll(expression, source=self.dice.roll, max_dice=MAX_DICE)
            event = {
                "kind": "roll",
                "seat": seat,
                **rolled.to_json(),
                "shown": [single.shown() for single in rolled.each],
                "against_computer": expression != typed,
            }
        except DiceError as error:
            raise Refused(str(error)) from None
        return [cast(TableRoll, event)]

    def state(self) -> dict[str, Any]:
        return {}

    def choose(self, seat: int) -> None:
        """DY-73 rolls only when it is named as a defender."""

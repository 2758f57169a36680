"""The dice table: anyone may roll anything, in the open or behind the screen."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from dy73.dice import DiceError, Roll
from dy73.dice.rolling import Roller, from_source
from dy73.dice.table_notation import MAX_DICE, TableRollText, split_hidden
from dy73.games.dice_table.types import DICE_TABLE, HiddenRoll
from dy73.games.game import Game, GameWithSecrets
from dy73.games.outline import Options
from dy73.games.secrecy import Secret, Whole
from dy73.refusal import Refused
from dy73.text import plain

# A refusal takes no step, or it would be a way to throw away dice that fell badly.
BY_CHANCE = " That was how the dice fell. For fresh ones, reword it or make another roll first."
OPENER = 0  # the seat
HIDDEN = "gmroll"


class DiceTable(Game):
    outline = DICE_TABLE
    kept_steps = 100
    forgetful = True

    @classmethod
    def accepts(cls, options: Options) -> bool:
        return "gm" not in options  # which came with version 3

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",)

    def check(self, seat: int, action: str) -> bool:
        match = re.match(r"(\w+)\s+\S", action)
        if not match or match[1] not in self.actions(seat):
            raise Refused("Say what to roll, as in: roll 2d6+3")
        return True

    def check_secrecy(self, action: str, in_party: bool) -> None:
        """Before rules 3, only `gmroll` hid a roll, and never from the first seat."""
        if self.version >= 3:
            return
        meant_to_be_hidden, _ = split_hidden(action)
        if meant_to_be_hidden and (in_party or not action.startswith(HIDDEN)):
            raise Refused(
                "This table's older dice rules would show that roll to others."
                " A new table can hide it."
            )

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        return [self._roll(seat, action.removeprefix("roll"))]

    def state(self) -> dict[str, Any]:
        return {}

    def result(self, seat: int) -> int:
        return 0

    def _roll(self, seat: int, typed: str) -> dict[str, Any]:
        text = _text(typed, self.version)
        try:
            rolled = Roller(text.script(), from_source(self.dice.roll), MAX_DICE).roll()
        except DiceError as error:
            raise Refused(str(text.error_as_typed(error)) + BY_CHANCE * self.dice.thrown) from None
        return {
            "kind": "roll",
            "seat": seat,
            **rolled.to_json(),
            "shown": _shown(rolled),
            "against_computer": text.against_computer,
        }


class DiceTable2(DiceTable, GameWithSecrets):
    """Adds hidden rolls, which their roller and the game master see.

    Their dice depend on their words, so they cannot be checked by anyone else, even afterwards.
    """

    version = 2
    withheld = HIDDEN
    replay_shows_secrets = False

    @classmethod
    def game_master(cls, options: Options) -> int | None:
        return OPENER if options.get("gm", True) else None

    @classmethod
    def insiders(cls, options: Options, seat: int) -> set[int]:
        """The seats that see this one's hidden rolls."""
        master = cls.game_master(options)
        return {seat} if master is None else {seat, master}

    @classmethod
    def read_action(cls, action: str) -> tuple[bool, str]:
        """Whether the roll is hidden, and what is to be rolled."""
        return action.startswith(HIDDEN), action.removeprefix("gm").removeprefix("roll")

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll", HIDDEN)

    def shown_action(self, seat: int, action: str) -> str | Secret:
        hidden, _ = self.read_action(action)
        return Secret(self.insiders(self.options, seat), action, HIDDEN) if hidden else action

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        hidden, typed = self.read_action(action)
        rolled = self._roll(seat, typed)
        if not hidden:
            return [Whole(rolled)]
        # The first edition's screen draws every event as a roll, so this one looks like one too.
        instead = HiddenRoll(
            kind="hidden-roll",
            seat=seat,
            expression="(a hidden roll)",
            shown=[],
            against_computer=False,
        )
        return [Secret(self.insiders(self.options, seat), Whole(rolled, hidden=True), instead)]


class DiceTable3(DiceTable2):
    """A hidden roll's dice do not depend on its words, so everyone can check them at the close."""

    version = 3
    replay_shows_secrets = True

    @classmethod
    def accepts(cls, options: Options) -> bool:
        return cls.outline.offers("gm", options.get("gm"))

    @classmethod
    def read_action(cls, action: str) -> tuple[bool, str]:
        hidden, typed = super().read_action(action)
        marked, typed = split_hidden(typed)
        return hidden or marked, typed

    @classmethod
    def disclosed(cls, options: Options, seat: int, action: str, viewer: Collection[int]) -> str:
        outsider = cls.insiders(options, seat).isdisjoint(viewer)
        return cls._without_hidden_words(action) if outsider else action

    def dice_key(self, action: str) -> str:
        with suppress(DiceError):  # `apply` refuses it
            return self._without_hidden_words(action)
        return action

    @classmethod
    def _without_hidden_words(cls, action: str) -> str:
        hidden, typed = cls.read_action(action)
        return f"{HIDDEN} {_text(typed, cls.version).without_words()}" if hidden else action


def _text(typed: str, version: int) -> TableRollText:
    typed = typed.strip()
    return TableRollText(typed if typed.isprintable() else plain(typed), version)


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

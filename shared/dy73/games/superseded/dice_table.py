"""Versions 1 and 2 of the dice table's rules.

Their misreadings are kept on purpose, because a stored game must give the results that it had.
"""

from collections.abc import Sequence
from typing import Any

from dy73.dice import DiceError
from dy73.dice.parsing.comments import refuse_notation
from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.text import plain_text
from dy73.dice.parsing.tokens import ScannedStatement
from dy73.dice.syntax import Call, Script
from dy73.dice.table_notation import TableRollText, split_hidden, without_damage
from dy73.games.dice_table.rules import HIDDEN_ROLL, DiceTable, DiceTableBase
from dy73.games.outline import Options
from dy73.games.superseded.dice_scanner import DEFENDER, scan_version_1
from dy73.refusal import Refused


class _OldRollText(TableRollText):
    """Before version 3, an attack's damage could be less than 0."""

    def script(self) -> Script:
        script = super().script()
        for statement in script.statements:
            if isinstance(statement.damage, Call):
                statement.damage = statement.damage.operand
            if isinstance(statement.critical_damage, Call):
                statement.critical_damage = statement.critical_damage.operand
        return script


class RollText2(_OldRollText):
    """Version 2 gives an advantage word to the first dice, even if a d20 follows them.

    It also takes words such as the `half` of `2d6 fire half` for a comment.
    """

    def checked_script(self) -> Script:
        script = super().checked_script()
        TableRollText(self.typed).script()  # refuses the words that would be ignored
        return script

    def scanner(self, expression: str, any_dice: bool) -> list[ScannedStatement]:
        statements = scan(expression, any_dice, lambda each, word: each.pools[word.first_pool])
        for scanned in statements:
            scanned.plain_words.clear()  # so that the parser finds none to refuse
        return statements

    def _mirrored(self, attack: str) -> str:
        return without_damage(attack).strip()


class RollText1(_OldRollText):
    """Version 1 has its own scanner, and DY-73 copies the attacker's damage too."""

    scanner = staticmethod(scan_version_1)
    computer_pattern = DEFENDER

    def checked_script(self) -> Script:
        script = super().checked_script()
        after_hash = self.typed.partition(" #")[2].strip()
        words = script.statements[0].comment.removesuffix(after_hash).strip()
        try:
            refuse_notation(plain_text(words), 0, len(words))
        except DiceError:
            raise Refused(
                f"This table has the older dice rules, which would take {words} for a comment."
            ) from None
        return script

    def _mirrored(self, attack: str) -> str:
        return attack.strip()


class _OldRules(DiceTableBase):
    @classmethod
    def accepts(cls, options: Options) -> bool:
        return "gm" not in options  # the option came with version 3

    def check_secrecy(self, action: str, in_party: bool) -> None:
        """Only `gmroll` hides a roll here, and never from the first seat."""
        meant_to_be_hidden, _ = split_hidden(action)
        if meant_to_be_hidden and (in_party or not action.startswith(HIDDEN_ROLL)):
            raise Refused(
                "This table's older dice rules would show that roll to others."
                " A new table can hide it."
            )


class DiceTable1(_OldRules):
    """Version 1 has no hidden rolls."""

    version = 1
    roll_text = RollText1
    missing_notation = ("check", "attack", "hidden", "group", "several")

    @classmethod
    def action_for(cls, expression: str, hidden: bool) -> str:
        if hidden:
            raise Refused("This table has the older dice rules, which cannot hide a roll.")
        return super().action_for(expression, hidden)

    def actions(self, seat: int) -> Sequence[str]:
        return ("roll",)

    def apply(self, seat: int, action: str) -> Sequence[Any]:
        return [self._roll(seat, action.removeprefix("roll"))]


class DiceTable2(_OldRules, DiceTable):
    """In version 2 a hidden roll's dice depend on its words, so others can never check them."""

    version = 2
    roll_text = RollText2
    replay_shows_secrets = False

    @classmethod
    def read_action(cls, action: str) -> tuple[bool, str]:
        return action.startswith(HIDDEN_ROLL), action.removeprefix("gm").removeprefix("roll")

    @classmethod
    def _without_hidden_words(cls, action: str) -> str:
        return action

"""Versions 1 and 2 of the dice table's rules.

Their misreadings are kept on purpose, because a stored game must give the results that it had.
"""

import re
from collections.abc import Sequence
from typing import Any

from dy73.dice.errors import DiceError
from dy73.dice.parsing.comments import refuse_notation
from dy73.dice.parsing.modifiers import Modifier, modify, plain_dice
from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.text import plain_text, printable_text
from dy73.dice.parsing.tokens import ScannedStatement, Token
from dy73.dice.syntax import Call, Script
from dy73.dice.table_notation import TableRollText, split_hidden, without_damage
from dy73.games.dice_table.rules import HIDDEN_ROLL, DiceTable, DiceTableBase
from dy73.games.outline import Options
from dy73.refusal import Refused

# These patterns belong to version 1's scanner.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ×÷−–≥≤\t\r\n\xa0\u2009\u202f\u3000",
    "abcdefghijklmnopqrstuvwxyz*/--><       ",
)
_ADVANTAGE = r"(?P<advantage>(?:disadvantage|advantage|disadv|adv|dis)\d*)"
_TOKEN = re.compile(
    rf"(?P<dice>(?:\d+ *)?d(?: *\d+|%|f))|(?P<number>\d*\.\d+|\d+)|{_ADVANTAGE}(?u:\b)"
    r"|(?P<symbol>[-+*/()]|vs\.?|floor|ceil|round)",
    re.ASCII,
)
_MODIFIER = re.compile(
    rf" *(?:{_ADVANTAGE}|(?P<name>!!?(?:po|op|p|o)?|k[hl]?|d[hl]?|ro?|cs|f|(?=[<>=]))"
    r"(?: *(?P<sign>[<>]=?|=) *(?P<target>-?\d+)?| *(?P<number>\d+))?)",
    re.ASCII,
)
# Finds `vs DY-73`, with the roll before it and any roll of DY-73's own.
_DEFENDER = (
    r"(?i)\A(?: *\d+ *x)?(?P<attack>(?:[^#\[]|\[[^\]]*\])*?)(?<![a-z])vs\.? *(?P<name>dy-?73\b"
    r"(?P<own_roll> +(?=[\d(]|\.\d|d *\d|d%|df\b|(?:floor|ceil|round) *\())?)"
)
_MORE_ROLL = re.compile(
    r"^(?:d[\d%]|x *\d+\b)|(?:[-+*/]|\bvs) *\(*\d*d[\d%]"
    r"|(?:[+*]| [-/]|\bvs) *[\d.]+ *$|[+*] +\d"
)


def _scan_version_1(typed: str, any_dice: bool) -> list[ScannedStatement]:
    """This scanner takes the `t7` of `6d10 t7` for a comment, and reads `cs=10` as 10 or more."""
    scanned, text, at = ScannedStatement(), typed.translate(_PLAIN), 0
    times, letter, _ = text.partition("x")
    if letter and times.isascii() and times.strip(" ").isdigit():
        scanned.repeats, at = int(times), len(times) + 1
        if not scanned.repeats:
            raise _unsupported(0)
    while at < len(text) and text[at] != "#":
        if text[at] == " ":
            at += 1
        elif text[at] == "[":
            at = scanned.read_label(typed, text, at)
        elif scanned.after_value and _starts_words(text, at):
            _words(scanned, typed, text, at)
            break
        else:
            if text.startswith("vs", at):
                scanned.first_pool = len(scanned.pools)
            at = _token(scanned, text, at, any_dice)
    else:
        scanned.comment = printable_text(typed[at + 1 :])
    scanned.tokens.append(Token("end", len(text[:at].rstrip())))
    for word in scanned.advantage_words:
        scanned.pools[word.first_pool].advantage += word.amount
    return [scanned]


def _unsupported(position: int) -> DiceError:
    return DiceError("This table has the older dice rules, which cannot read this.", position)


def _starts_words(text: str, at: int) -> bool:
    if text[at - 1] not in " ]":
        return False
    if text[at].isascii() and not text[at].isalpha() and text[at] not in "\"'":
        return False
    match = _TOKEN.match(text, at)
    if match and match[0].startswith("vs"):
        return text[match.end() : match.end() + 1].isalpha() and not _TOKEN.match(text, match.end())
    return not (match and match["advantage"])


def _words(scanned: ScannedStatement, typed: str, text: str, at: int) -> None:
    words = text[at:].partition("#")[0].rstrip()
    if more := _MORE_ROLL.search(words):
        raise _unsupported(at + more.start())
    end = at + len(words)
    before, _, last = words.rpartition(" ")
    denied = before.rstrip().rpartition(" ")[2] in ("no", "not", "without")
    if (match := _TOKEN.fullmatch(last)) and match["advantage"] and not denied:
        scanned.add_advantage(last, end - len(last), midway=False)
    scanned.comment = printable_text(f"{typed[at:end]} {typed[end:].partition('#')[2].strip()}")


def _token(scanned: ScannedStatement, text: str, at: int, any_dice: bool) -> int:
    match = _TOKEN.match(text, at)
    if not match or (match["advantage"] and not scanned.after_value):
        raise _unsupported(at)
    end = match.end()
    if match["dice"]:
        dice = plain_dice(text, at, end, any_dice)
        modifiers: list[Modifier] = []
        if not dice.count:
            raise _unsupported(at)
        while run := _next_modifiers(text, end):
            modifiers += map(_modifier, run)
            end = run[-1].end()
        modify(dice, modifiers)
        scanned.add_pool("value", dice)
    elif match["number"]:
        scanned.add_number(match[0], at)
    elif match["advantage"]:
        midway = text[end:].lstrip().startswith(("+", "-", "*", "/", ")", "vs"))
        scanned.add_advantage(match[0], at, midway)
    else:
        scanned.tokens.append(Token(match[0].rstrip("."), at))
    return end


def _modifier(match: re.Match[str]) -> Modifier:
    name, sign = match["advantage"] or match["name"], match["sign"] or ""
    position = match.end() - len(match[0].lstrip())
    if name == "cs" and sign:
        if sign.startswith("<"):
            raise _unsupported(position)
        sign = ">"
    return Modifier(name, sign, match["target"] or match["number"] or "", position, match.end())


def _next_modifiers(text: str, start: int) -> list[re.Match[str]]:
    run: list[re.Match[str]] = []
    end = start
    while match := _MODIFIER.match(text, end):
        run.append(match)
        end = match.end()
        if text.startswith(" ", end):
            break
    if not run:
        return run
    first = run[0]
    if text[end : end + 1].isalpha() and not text.startswith("vs", end):
        if text[start] == " " and first[0].lstrip()[0].isalpha():
            return []
        raise _unsupported(end)
    if text[start] != " ":
        return run
    word = text[start:end].strip()
    is_ordinary_word = word.isalpha() and len(run) > 1 and not any(m["advantage"] for m in run)
    if first["name"] == "d" or word in ("k", "r", "f") or is_ordinary_word:
        return []
    follows = text[end:].lstrip()[:1]
    if first["advantage"] and len(run) == 1 and (not follows or follows not in "+-*)"):
        after = _MODIFIER.match(text, end)
        return run if after and not after["advantage"] and _next_modifiers(text, end) else []
    return run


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

    scanner = staticmethod(_scan_version_1)
    computer_pattern = _DEFENDER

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

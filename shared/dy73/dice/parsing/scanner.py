"""Splits an expression into statements, and each statement into tokens."""

import re
from collections.abc import Callable

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.parsing.attacks import attack_slash
from dy73.dice.parsing.comments import OPERATORS, read_words, refuse_notation
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, TARGET, modify, plain_dice, read_modifiers
from dy73.dice.parsing.text import ANY_DICE, plain_text, printable_text
from dy73.dice.parsing.tokens import AdvantageWord, ScannedStatement, Token
from dy73.dice.syntax import Dice, Group

_TOKEN = re.compile(
    r"(?P<dice>(?:\d+ *)?d(?: *\d+|%|f))"
    r"|(?P<number>\d*\.\d+|\d+)"
    r"|(?P<symbol>[-+*/(){},])",
    re.ASCII,
)
_REPEAT = re.compile(r" *(?P<times>[0-9]+)(?: *x|(?P<hash>#))")
# Patterns that few rolls need are compiled on first use, to keep `dy73 roll` quick to start.
_WORD_TOKEN = (
    rf"(?a)(?P<advantage>{ADVANTAGE_WORD}(?u:\b))"
    rf"|(?:vs\.? *)?(?P<target>{TARGET})"
    r"|(?P<sign>plus|minus)(?= *(?:[\d({]|d[\d%]|df\b))"
    r"|(?P<symbol>vs\.?|floor|ceil|round|(?:abs|max|min)(?![a-z]))"
)
_CHAT_COMMAND = r" *[/!]r(?:oll)?(?= |\d|d[\d%f]|[({])"
_VS_TARGET = rf"vs\.? *{TARGET}"
EXPECTED_OPERATOR = "Expected + - * / or vs here, or a # before a comment."


def _pool_for(scanned: ScannedStatement, word: AdvantageWord) -> Dice | Group:
    """Choose the dice for an advantage word: the first d20 in its scope, or else the first dice.

    A word in the middle of the roll covers its own side up to that point. A word at the end covers
    all of the roller's side. Neither covers the damage of an attack.
    """
    first, slash = scanned.pools[word.first_pool], attack_slash(scanned.tokens)
    open_groups: list[Group] = []  # outermost first
    for token in scanned.tokens if word.is_last else scanned.tokens[: word.place]:
        if token.position < first.position:
            continue
        if token is slash or token.kind == "vs":
            break
        if isinstance(pool := token.value, Group):
            open_groups.append(pool)
        elif token.kind == "}" and open_groups:
            open_groups.pop()
        elif isinstance(pool, Dice) and pool.sides == 20:
            # A group that keeps or counts its rolls is rolled again as a whole.
            return next((g for g in open_groups if g.selections or g.success is not None), pool)
    return first


def scan(
    typed: str,
    any_dice: bool,
    choose_pool: Callable[[ScannedStatement, AdvantageWord], Dice | Group] = _pool_for,
) -> list[ScannedStatement]:
    """Scan each statement. `choose_pool` picks the dice for a detached advantage word."""
    text = plain_text(typed)
    command = re.match(_CHAT_COMMAND, text) if text.lstrip(" ").startswith(("/", "!")) else None
    at = command.end() if command else 0
    statements: list[ScannedStatement] = []
    while True:
        scanner = _Scanner(typed, text, any_dice)
        end = scanner.scan(at)
        statements.append(scanned := scanner.scanned)
        scanned.text = printable_text(typed[at:end])
        for word in scanned.advantage_words:
            word.pool = choose_pool(scanned, word)
            word.pool.advantage += word.amount
        at = end + 1
        if not text[at:].strip(" ;"):
            return statements


class _Scanner:
    """Scans one statement. Each method starts at an index, and most return where they stopped."""

    def __init__(self, typed: str, text: str, any_dice: bool) -> None:
        self.scanned = ScannedStatement()
        self._typed = typed
        self._text = text
        self._any_dice = any_dice
        # For each open bracket: its group if it is a brace, and `first_pool` from outside it.
        self._brackets: list[tuple[Group | None, int]] = []
        self._spaced_dice = False  # whether dice were already typed with a space, as in `2 d6`

    def scan(self, at: int) -> int:
        text, scanned = self._text, self.scanned
        at = last = self._repeat(at)
        while at < len(text) and text[at] not in "#;":
            if text[at] == " ":
                at += 1
            elif text[at] == "[":
                at = last = scanned.read_label(self._typed, text, at)
            elif self._starts_words(at):
                at = read_words(scanned, self._typed, text, at)
            else:
                count = len(scanned.tokens)
                at = last = self._token(at)
                if len(scanned.tokens) > count:
                    scanned.tokens[-1].end = at
        scanned.tokens.append(Token("end", last))
        if text[at:].lstrip("; ").startswith("#"):
            self._comment(text.index("#", at))
            return len(text)
        return at

    def _repeat(self, at: int) -> int:
        """Read a leading `6x` or `6#`, if there is one."""
        match = _REPEAT.match(self._text, at)
        if not match or (match["hash"] and not re.search(ANY_DICE, self._text[match.end() :])):
            return at
        self.scanned.repeats = int(match["times"])
        if not self.scanned.repeats:
            raise DiceError("Repeat at least once, as in 6x 4d6.", match.start("times"))
        return match.end()

    def _match(self, at: int) -> re.Match[str] | None:
        return _TOKEN.match(self._text, at) or re.compile(_WORD_TOKEN).match(self._text, at)

    def _starts_words(self, at: int) -> bool:
        """Whether plain words begin here, as the `stealth` of `d20+5 stealth` does."""
        text, first = self._text, self._text[at]
        if not self.scanned.after_value or first in "+*/)}":
            return False
        if first.isascii() and not first.isalpha() and first not in "\"'":
            return not self._brackets and self._is_punctuation(at)
        if text[at - 1] not in " ]":
            return False
        match = self._match(at)
        if match and match[0].startswith("vs") and match.lastgroup != "target":
            return text[match.end() : match.end() + 1].isalpha() and not self._match(match.end())
        return not (match and match.lastgroup in ("advantage", "target", "sign"))

    def _is_punctuation(self, at: int) -> bool:
        """Whether a sign leads into words, as in `d20, stealth` and `d20 (stealth)`."""
        sign, rest = self._text[at], self._text[at + 1 :]
        if sign in ",.:?":
            return rest[:1] in ("", " ")
        if self._typed[at] not in "(—―" or self._text[at - 1] != " ":
            return False
        word = rest.lstrip(" ")
        match = self._match(len(self._text) - len(word))
        is_word = len(word) > 1 and word[:2].isalpha()
        return not word or (is_word and (not match or match.lastgroup == "advantage"))

    def _comment(self, at: int) -> None:
        if at and self._text[at - 1] != " ":
            refuse_notation(self._text, at + 1, len(self._text))
            self.scanned.plain_words.append((at + 1, len(self._text)))
        comment = self._typed[at + 1 :].strip()
        self.scanned.comment = printable_text(f"{self.scanned.comment} {comment}")

    def _token(self, at: int) -> int:
        match = self._match(at)
        if not match:
            raise self._unexpected(at)
        scanned, kind, word, end = self.scanned, match.lastgroup, match[0], match.end()
        if kind == "dice":
            return self._dice(at, end)
        if kind == "number":
            scanned.add_number(word, at)
        elif kind == "advantage":
            if not scanned.after_value:
                raise DiceError("Advantage follows the dice, as in d20adv.", at)
            rest = self._text[end:].lstrip()
            before_sign = rest.startswith(OPERATORS) and not re.match(_VS_TARGET, rest)
            scanned.add_advantage(word, at, midway=before_sign or bool(self._brackets))
        elif kind == "target":
            scanned.tokens.append(Token(match["target"][:2], match.start("target")))
        elif kind == "sign":
            scanned.tokens.append(Token("+" if word == "plus" else "-", at))
        else:
            return self._symbol(word.rstrip("."), at, end)
        return end

    def _symbol(self, symbol: str, at: int, end: int) -> int:
        scanned = self.scanned
        if symbol == "{":
            opened = Group(at)
            self._brackets.append((opened, scanned.first_pool))
            scanned.add_pool(symbol, opened)
        else:
            scanned.tokens.append(Token(symbol, at))
        if symbol == "(":
            self._brackets.append((None, scanned.first_pool))
        elif symbol in ("{", ",", "vs"):
            scanned.first_pool = len(scanned.pools)
        elif symbol in (")", "}") and self._brackets:
            group, scanned.first_pool = self._brackets.pop()
            if group and symbol == "}":
                return self._read_modifiers_of(group, end)
        return end

    def _dice(self, at: int, end: int) -> int:
        text, scanned = self._text, self.scanned
        count, _, sides = text[at:end].partition("d")
        # In `d20+5 d8+3` the 5 more likely ends one roll than begins the next.
        if count.endswith(" ") and not sides.startswith(" "):
            after_sign = bool(scanned.pools) and scanned.tokens[-1].kind in ("+", "-", "*")
            if after_sign and not self._spaced_dice:
                raise DiceError(
                    f"Write {count.strip()}d{sides} if that is how many dice; "
                    "between two rolls put a ; or, for an attack, a /.",
                    at + len(count),
                )
            self._spaced_dice = True
        dice = plain_dice(text, at, end, self._any_dice)
        scanned.add_pool("counted" if not count and text[:at].endswith(")") else "value", dice)
        return self._read_modifiers_of(dice, end)

    def _read_modifiers_of(self, pool: Dice | Group, end: int) -> int:
        modifiers = read_modifiers(self._text, end)
        modify(pool, modifiers)
        return modifiers[-1].end if modifiers else end

    def _unexpected(self, at: int) -> DiceError:
        character = self._text[at]
        if character == "d" and not self._text[at + 1 : at + 2].isalpha():
            return NotationError(at + 1, "Say how many sides the die has, as in d6.")
        if not self.scanned.after_value:
            return expected_value(at)
        if character.isalpha() and isinstance(self.scanned.tokens[-1].value, Dice):
            return NotationError(at)
        if character in "!<>=":
            return NotationError(at, "This goes straight after dice, as in 6d6>5 or 2d6!.")
        return NotationError(at, EXPECTED_OPERATOR)


def expected_value(position: int) -> DiceError:
    return NotationError(position, "Expected dice or a number here, as in 2d6 + 3.")

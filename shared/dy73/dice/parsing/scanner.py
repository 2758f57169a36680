"""Cuts an expression into statements and their tokens."""

from __future__ import annotations

import re
from collections.abc import Callable

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.parsing.advantage import dice_for
from dy73.dice.parsing.modifier_scanner import TARGET, read_modifiers
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, modify, plain_dice
from dy73.dice.parsing.text import ANY_DICE, plain_text, printable_text
from dy73.dice.parsing.tokens import AdvantageWord, ScannedStatement, Token, label_end
from dy73.dice.syntax import Dice, Group

_TOKEN = re.compile(
    r"(?P<dice>(?:\d+ *)?d(?: *\d+|%|f))"
    r"|(?P<number>\d*\.\d+|\d+)"
    r"|(?P<symbol>[-+*/(){},])",
    re.ASCII,
)
_WORD_TOKEN = (
    rf"(?a)(?P<advantage>{ADVANTAGE_WORD}(?u:\b))"
    rf"|(?:vs\.? *)?(?P<target>{TARGET})"
    r"|(?P<sign>plus|minus)(?= *(?:[\d({]|d[\d%]|df\b))"
    r"|(?P<symbol>vs\.?|floor|ceil|round|(?:abs|max|min)(?![a-z]))"
)
_CHAT_COMMAND = r" *[/!]r(?:oll)?(?= |\d|d[\d%f]|[({])"
_VS_TARGET = rf"vs\.? *{TARGET}"
_OPERATORS = ("+", "-", "*", "/", ")", "vs", "plus", "minus")


def scan(
    typed: str,
    any_dice: bool,
    choose: Callable[[ScannedStatement, AdvantageWord], Dice | Group] = dice_for,
) -> list[ScannedStatement]:
    """`choose` gives the dice for an advantage word that stands apart from them."""
    text = plain_text(typed)
    command = text.lstrip(" ").startswith(("/", "!")) and re.match(_CHAT_COMMAND, text)
    at = command.end() if command else 0
    parts: list[ScannedStatement] = []
    while True:
        scanner = _Scanner(typed, text, any_dice)
        end = scanner.scan(at)
        parts.append(part := scanner.part)
        part.text = printable_text(typed[at:end])
        for word in part.advantage_words:
            word.pool = choose(part, word)
            word.pool.advantage += word.amount
        at = end + 1
        if not text[at:].strip(" ;"):
            return parts


class _Scanner:
    """Reads one statement."""

    def __init__(self, typed: str, text: str, any_dice: bool) -> None:
        self.part = ScannedStatement()
        self._typed = typed
        self._text = text
        self._any_dice = any_dice
        # Each bracket still open: its group if it is a brace, and `_first` as it was outside.
        self._open: list[tuple[Group | None, int]] = []
        # The first pool that an advantage word in the middle of the roll could go to.
        self._first = 0
        self._spaced_dice = False

    def scan(self, at: int) -> int:
        """Where the statement ends."""
        text, part = self._text, self.part
        at = last = self._repeat(at)
        while at < len(text) and text[at] not in "#;":
            if text[at] == " ":
                at += 1
            elif text[at] == "[":
                end = label_end(text, at)
                part.add_label(text, self._typed[at + 1 : end])
                at = last = end + 1
            elif self._starts_words(at):
                at = self._words(at)
            else:
                count = len(part.tokens)
                at = last = self._token(at)
                if len(part.tokens) > count:
                    part.tokens[-1].end = at
        part.tokens.append(Token("end", last))
        if text[at:].lstrip("; ").startswith("#"):
            self._comment(text.index("#", at))
            return len(text)
        return at

    def _repeat(self, at: int) -> int:
        rest = self._text[at:].lstrip(" ")
        after = rest.lstrip("0123456789")
        times = rest[: len(rest) - len(after)]
        hashed = after.startswith("#") and re.search(ANY_DICE, after)
        if not times or not (hashed or after.lstrip(" ").startswith("x")):
            return at
        self.part.repeats = int(times)
        if not self.part.repeats:
            raise DiceError("Repeat at least once, as in 6x 4d6.", len(self._text) - len(rest))
        return len(self._text) - len(after.lstrip(" ")) + 1

    def _match(self, at: int) -> re.Match[str] | None:
        return _TOKEN.match(self._text, at) or re.compile(_WORD_TOKEN).match(self._text, at)

    def _starts_words(self, at: int) -> bool:
        text, first = self._text, self._text[at]
        if not self.part.after_value or first in "+*/)}":
            return False
        if first.isascii() and not first.isalpha() and first not in "\"'":
            return not self._open and self._is_punctuation(at)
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

    def _words(self, at: int) -> int:
        # Most rolls have no words, and start sooner without these patterns.
        from dy73.dice.parsing.comments import read_words

        words = read_words(self._typed, self._text, at)
        part = self.part
        midway = self._text.startswith(_OPERATORS, words.end) and not words.before_target
        for word, position in words.advantages:
            part.add_advantage(word, position, self._first if midway else None)
        if words.rest:
            part.plain_words.append((at, words.end))
        if midway:
            part.add_label(self._text, words.rest)
        else:
            part.comment = printable_text(f"{part.comment} {words.rest}")
        return words.end

    def _comment(self, at: int) -> None:
        if at and self._text[at - 1] != " ":
            from dy73.dice.parsing.comments import refuse_notation

            refuse_notation(self._text, at + 1, len(self._text))
            self.part.plain_words.append((at + 1, len(self._text)))
        self.part.comment = printable_text(f"{self.part.comment} {self._typed[at + 1 :].strip()}")

    def _token(self, at: int) -> int:
        match = self._match(at)
        if not match:
            raise self._unexpected(at)
        part, kind, word, end = self.part, match.lastgroup, match[0], match.end()
        if kind == "dice":
            return self._dice(at, end)
        if kind == "number":
            part.add_number(word, at)
        elif kind == "advantage":
            if not part.after_value:
                raise DiceError("Advantage follows the dice, as in d20adv.", at)
            rest = self._text[end:].lstrip()
            midway = self._open or (rest.startswith(_OPERATORS) and not re.match(_VS_TARGET, rest))
            part.add_advantage(word, at, self._first if midway else None)
        elif kind == "target":
            part.tokens.append(Token(match["target"][:2], match.start("target")))
        elif kind == "sign":
            part.tokens.append(Token("+" if word == "plus" else "-", at))
        else:
            return self._symbol(word.rstrip("."), at, end)
        return end

    def _symbol(self, symbol: str, at: int, end: int) -> int:
        part = self.part
        if symbol == "{":
            opened = Group(at)
            self._open.append((opened, self._first))
            part.add_pool(symbol, opened)
        else:
            part.tokens.append(Token(symbol, at))
        if symbol == "(":
            self._open.append((None, self._first))
        elif symbol in ("{", ",", "vs"):
            self._first = len(part.pools)
        elif symbol in (")", "}") and self._open:
            group, self._first = self._open.pop()
            if group and symbol == "}":
                return self._modified(group, end)
        return end

    def _dice(self, at: int, end: int) -> int:
        text, part = self._text, self.part
        count, _, sides = text[at:end].partition("d")
        # In `d20+5 d8+3` the 5 more likely ends one roll than begins the next.
        if count.endswith(" ") and not sides.startswith(" "):
            if part.pools and not self._spaced_dice and part.tokens[-1].kind in ("+", "-", "*"):
                raise DiceError(
                    f"Write {count.strip()}d{sides} if that is how many dice; "
                    "between two rolls put a ; or, for an attack, a /.",
                    at + len(count),
                )
            self._spaced_dice = True
        dice = plain_dice(text, at, end, self._any_dice)
        part.add_pool("counted" if not count and text[:at].endswith(")") else "value", dice)
        return self._modified(dice, end)

    def _modified(self, pool: Dice | Group, end: int) -> int:
        modifiers = read_modifiers(self._text, end)
        modify(pool, modifiers)
        return modifiers[-1].end if modifiers else end

    def _unexpected(self, at: int) -> DiceError:
        character = self._text[at]
        if character == "d" and not self._text[at + 1 : at + 2].isalpha():
            return NotationError(at + 1, "Say how many sides the die has, as in d6.")
        if not self.part.after_value:
            return expected_value(at)
        if character.isalpha() and isinstance(self.part.tokens[-1].value, Dice):
            return NotationError(at)
        if character in "!<>=":
            return NotationError(at, "This goes straight after dice, as in 6d6>5 or 2d6!.")
        return expected_operator(at)


def expected_value(position: int) -> DiceError:
    return NotationError(position, "Expected dice or a number here, as in 2d6 + 3.")


def expected_operator(position: int) -> DiceError:
    return NotationError(position, "Expected + - * / or vs here, or a # before a comment.")

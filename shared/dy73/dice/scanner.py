"""Cuts an expression into tokens, and sets its labels and comment aside."""

from __future__ import annotations

import re

from dy73.dice.arithmetic import ratio
from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_DIGITS
from dy73.dice.modifiers import (
    ADVANTAGE_WORD,
    advantage_of,
    read_dice,
    unknown_modifier,
    whole_number,
)
from dy73.dice.syntax import Constant, Dice

# Every replacement is one character, so positions still point into what was typed.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ×÷−–≥≤\t\r\n\xa0\u2009\u202f\u3000",
    "abcdefghijklmnopqrstuvwxyz*/--><       ",
)
_TOKEN = re.compile(
    r"(?P<dice>(?:\d+ *)?d(?: *\d+|%|f))"
    r"|(?P<number>\d*\.\d+|\d+)"
    rf"|(?P<advantage>{ADVANTAGE_WORD}(?u:\b))"
    r"|(?P<symbol>[-+*/()]|vs\.?|floor|ceil|round)",
    re.ASCII,
)
# Plain words that go on to more dice or arithmetic were probably not meant as a comment.
_MORE_ROLL = (
    r"^(?:d[\d%]|x *\d+\b)|(?:[-+*/]|\bvs) *\(*\d*d[\d%]"
    r"|(?:[+*]| [-/]|\bvs) *[\d.]+ *$|[+*] +\d"
)


class Token:
    """`kind` is "value", "vs", "end", a function's name, an operator or a bracket."""

    def __init__(self, kind: str, position: int, value: Constant | Dice | None = None) -> None:
        self.kind = kind
        self.position = position
        self.value = value


def harmless(text: str) -> str:
    """`text` without anything that could steer a terminal or fail to encode."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)
    return text.strip()


class Scanner:
    def __init__(self, typed: str, any_dice: bool) -> None:
        self.tokens: list[Token] = []
        self.groups: list[Dice] = []
        self.labels: list[tuple[str, str]] = []
        self.comment = ""
        self.repeats: int | None = None
        self._typed = typed
        self._text = typed.translate(_PLAIN)
        self._any_dice = any_dice
        self._first_of_side = 0
        self._scan()

    def _scan(self) -> None:
        text, at = self._text, 0
        times, letter, _ = text.partition("x")
        if letter and times.isascii() and times.strip(" ").isdigit():
            self.repeats, at = int(times), len(times) + 1
        while at < len(text) and text[at] != "#":
            if text[at] == " ":
                at += 1
            elif text[at] == "[":
                at = self._label(at)
            elif self._starts_words(at):
                self._words(at)
                break
            else:
                at = self._token(at)
        else:
            self.comment = harmless(self._typed[at + 1 :])
        self.tokens.append(Token("end", len(text[:at].rstrip())))

    def _after_value(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in ("value", ")")

    def _starts_words(self, at: int) -> bool:
        text = self._text
        if not self._after_value() or text[at - 1] not in " ]":
            return False
        if text[at].isascii() and not text[at].isalpha() and text[at] not in "\"'":
            return False
        match = _TOKEN.match(text, at)
        if match and match[0].startswith("vs"):
            return text[match.end() : match.end() + 1].isalpha() and not _TOKEN.match(
                text, match.end()
            )
        return not (match and match["advantage"])

    def _token(self, at: int) -> int:
        match = _TOKEN.match(self._text, at)
        if not match:
            raise self._unexpected(at)
        kind, word, end = match.lastgroup, match[0], match.end()
        if kind == "dice":
            dice, end = read_dice(self._text, at, end, self._any_dice)
            self.groups.append(dice)
            self.tokens.append(Token("value", at, dice))
        elif kind == "number":
            self.tokens.append(Token("value", at, _constant(word, at)))
        elif kind == "advantage":
            if not self._after_value():
                raise DiceError("Advantage follows the dice, as in d20adv.", at)
            follows = self._text[end:].lstrip()
            midway = follows.startswith(("+", "-", "*", "/", ")", "vs"))
            self._give_advantage(word, at, self._first_of_side if midway else 0)
        else:
            self.tokens.append(Token(word.rstrip("."), at))
            if word.startswith("vs"):
                self._first_of_side = len(self.groups)
        return end

    def _give_advantage(self, word: str, at: int, group: int) -> None:
        if group >= len(self.groups):
            raise DiceError("Advantage needs dice, as in d20+5 adv.", at)
        self.groups[group].advantage += advantage_of(word, at)

    def _label(self, at: int) -> int:
        end = self._text.find("]", at)
        if end < 0:
            raise DiceError("This label needs a closing ], as in 2d6[fire].", at)
        value = self.tokens[-1].value if self.tokens else None
        if isinstance(value, Constant):
            owner = self._text[self.tokens[-1].position :].partition("[")[0].split()[0]
        else:
            owner = value.name if value else ""
        if label := harmless(self._typed[at + 1 : end]):
            self.labels.append((owner, label))
        return end + 1

    def _words(self, at: int) -> None:
        words = self._text[at:].partition("#")[0].rstrip()
        if more := re.search(_MORE_ROLL, words):
            raise DiceError(
                "Join dice with + - * /, and put words last, in [brackets] or after a #.",
                at + more.start(),
            )
        end = at + len(words)
        rest = self._typed[end:].partition("#")[2]
        before, _, last = words.rpartition(" ")
        denied = before.rstrip().rpartition(" ")[2] in ("no", "not", "without")
        if (match := _TOKEN.fullmatch(last)) and match["advantage"] and not denied:
            self._give_advantage(last, end - len(last), 0)
        self.comment = harmless(f"{self._typed[at:end]} {rest.strip()}")

    def _unexpected(self, at: int) -> DiceError:
        character = self._text[at]
        if character == "d" and not self._text[at + 1 : at + 2].isalpha():
            return DiceError("Say how many sides the die has, as in d6.", at + 1)
        if not self._after_value():
            return expected_value(at)
        if character == "x":
            return DiceError("A repeat comes first, as in 6x 4d6; * multiplies.", at)
        if character.isalpha() and isinstance(self.tokens[-1].value, Dice):
            return unknown_modifier(at)
        if character in "!<>=":
            return DiceError("This goes straight after dice, as in 6d6>5 or 2d6!.", at)
        return expected_operator(at)


def expected_value(position: int) -> DiceError:
    return DiceError("Expected dice or a number here, as in 2d6 + 3.", position)


def expected_operator(position: int) -> DiceError:
    return DiceError("Expected + - * / or vs here, or a # before a comment.", position)


def _constant(word: str, position: int) -> Constant:
    whole, _, decimals = word.partition(".")
    value = whole_number(whole or "0", position)
    if not decimals:
        return Constant(value)
    if len(decimals) > MAX_DIGITS:
        raise DiceError(f"A number can have at most {MAX_DIGITS} decimals.", position)
    return Constant(ratio(int(whole + decimals), 10 ** len(decimals)))

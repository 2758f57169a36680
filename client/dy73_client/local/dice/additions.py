"""Merges what is typed after a saved roll's name into the right part of that roll.

With `check = d20+5 dc 15`, `check + 2` means `d20+5 + 2 dc 15`: the 2 is not added to the DC.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from dy73.dice import DiceError
from dy73.dice.parsing.attacks import find_attack
from dy73.dice.parsing.comments import refuse_effect_words
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, advantage_text
from dy73.dice.parsing.parser import parse
from dy73.dice.parsing.scanner import scan
from dy73.dice.parsing.text import plain_text
from dy73.dice.parsing.tokens import Token
from dy73.dice.table_notation import TableRollText, contest_with_computer
from dy73_client.local.dice.commands import LineError

_TARGETS = ("dc", "ac", "vs")
_LABELS = re.compile(r"(?: *\[[^\]]*\])*")
_TERM = (
    r"(?:[-+]|\b(?:plus|minus)) *"
    r"(?:\([^()]*\)|\{[^{}]*\}|(?:\d|d[\d%f])[\w%!<>=.*]*)(?: *\[[^\]]*\])?? *"
)
# Such as `+2 to hit`, `+ d4 attack` and `+1 to hit and damage`.
_BONUS_TO_HIT = (
    rf"(?P<bonus>(?:{_TERM})+)\[?(?:\bto[- ]?(?:hit|attack)\b"
    rf"|\b(?:hit|attack|atk)(?= *(?:$|[-+,\]]|(?:and|ac|vs|{ADVANTAGE_WORD})\b)))"
    r"(?P<both> +and +(?:to +)?(?:damage|dmg)\b)?\]?,?(?: +and\b)?"
)
# Stands for the saved roll while the text after its name is scanned.
_PLACEHOLDER = "d20+0"


class _Side(NamedTuple):
    """One part of a roll: the dice themselves, an attack's damage, or the target to beat."""

    kind: str  # "roll", "attack" (for the damage), "dc", "ac" or "vs"
    notation: str  # begins with the sign or word that introduces this side
    words: str  # any that come between this side and the next


class SavedRoll:
    """One statement of a saved roll, with its names expanded. Raises `DiceError` if invalid."""

    def __init__(self, roll: str, words: str) -> None:
        table_text = TableRollText(roll.strip().rstrip(";"))
        text = table_text.expression
        part = scan(text, True)[0]
        tokens = part.tokens
        bare = text[: _end_of(tokens[-2], text)] if tokens[1:] else text
        # A saved number may have a comment, as in `ogre = 11 armour`.
        parse(text if part.pools else bare, True)
        refuse_effect_words(part, text)
        find_attack(tokens)
        self._sides = _sides_of(bare, tokens)
        self._against_computer = table_text.against_computer
        last_words = [word for word in part.advantage_words if word.place == len(tokens) - 1]
        self._advantage = advantage_text(sum(word.amount for word in last_words))
        self.has_advantage_word = bool(part.advantage_words)
        self.is_sum = len(self._sides) == 1 and part.repeats == 1  # usable inside arithmetic
        comment = part.comment.removeprefix(scan(bare, True)[0].comment)
        self.words = " ".join(f"{words} {comment}".split())

    def followed_by(self, typed: str) -> str:
        """Return the roll combined with the text that was typed after its name.

        Numbers and dice go to an attack's damage unless they say "to hit", and otherwise to the
        roller's own side. A typed `dc`, `ac` or `vs` replaces the saved one.
        """
        is_attack = any(side.kind == "attack" for side in self._sides)
        to_hit, typed = _split_bonus_to_hit(typed) if is_attack else ("", typed)
        addition, rest, has_target = _split_addition(typed)
        stray_to_hit = re.search(r"^(?:(?!\bvs\b)[^\[])*\bto hit\b", plain_text(rest))
        if is_attack and addition and stray_to_hit:
            raise LineError('Put "to hit" straight after its bonus, as in sword +2 to hit.')
        added = {"roll": to_hit, "attack": addition} if is_attack else {"roll": addition}
        attacker = text = ""
        for side in self._sides:
            if has_target and side.kind in _TARGETS:
                text = re.sub(r"(?i) *\b(?:vs\.?|versus|against)? *$", " ", text, count=1)
            elif side.kind == "vs" and self._against_computer:
                attacker, text = text, re.sub(r"(?i)^vs\.? *", "", side.notation) + side.words
            else:
                text += side.notation + added.get(side.kind, "") + side.words
        if attacker:
            text = contest_with_computer(attacker.strip(), text)
        return text.rstrip() + self._advantage + rest


def _end_of(token: Token, text: str) -> int:
    """Where the token ends, with its modifiers and labels."""
    labels = _LABELS.match(text, token.end)
    assert labels
    return labels.end()


def _sides_of(text: str, tokens: list[Token]) -> list[_Side]:
    sides, kind, start = [], "roll", 0
    for index, token in enumerate(tokens):
        if token.kind in ("attack", *_TARGETS):
            end = _end_of(tokens[index - 1], text)
            sides.append(_Side(kind, text[start:end], text[end : token.position]))
            kind, start = token.kind, token.position
    return [*sides, _Side(kind, text[start:], "")]


def _split_bonus_to_hit(typed: str) -> tuple[str, str]:
    """Split the text into its bonuses to hit and everything else."""
    text = plain_text(typed)
    opponent = re.search(r"\bvs\b(?!\.? *ac)|$", text)
    assert opponent
    bonus, rest, at = "", "", 0
    for match in re.finditer(_BONUS_TO_HIT, text[: opponent.start()]):
        terms = " " + typed[match.start() : match.end("bonus")].strip()
        bonus += terms
        rest += typed[at : match.start()].rstrip() + (terms if match["both"] else "")
        at = match.end()
    return bonus, rest + typed[at:]


def _split_addition(typed: str) -> tuple[str, str, bool]:
    """Return the terms that the text adds, the rest, and whether the rest has a target."""
    # In `bow adv + 2`, the word must not become a modifier of the saved roll's last dice.
    leading = re.match(rf"(?: +{ADVANTAGE_WORD}\b)*", plain_text(typed))
    assert leading
    advantage, typed = typed[: leading.end()], typed[leading.end() :]
    with suppress(DiceError):
        text = _PLACEHOLDER + typed
        tokens = scan(TableRollText(text).expression, True)[0].tokens
        stop = next(n for n, token in enumerate(tokens) if token.kind in (*_TARGETS, "end"))
        end = _end_of(tokens[stop - 1], text) - len(_PLACEHOLDER)
        return typed[:end], advantage + typed[end:], tokens[stop].kind != "end"
    # The text is a modifier, as in `pool>7`, or a mistake that rolling will report.
    return advantage + typed, "", False

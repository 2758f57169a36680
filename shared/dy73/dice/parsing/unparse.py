"""Writes a scanned statement back as text, with only its notation and none of the player's words.

Which dice an advantage word applies to depends on the sign that follows it. The dash that starts a
comment counts as such a sign, so where one is removed, `* 1` takes its place.
"""

import re

from dy73.dice.limits import MAX_ADVANTAGE
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, AFTER_A_MODIFIER
from dy73.dice.parsing.text import plain_text, printable_text
from dy73.dice.parsing.tokens import ScannedStatement, Token
from dy73.dice.syntax import Dice

_AFTER_A_LAST_WORD = ("dc", "ac", "end")


def unparse(scanned: ScannedStatement, typed: str) -> str:
    """Write the statement that was scanned from `typed`. An opposed roll always contains " vs "."""
    text = f"{scanned.repeats}x " if scanned.repeats > 1 else ""
    for place, token in enumerate(scanned.tokens[:-1], 1):
        following = scanned.tokens[place]
        spelling = "vs" if token.kind == "vs" else typed[token.position : token.end]
        ends_in_word = re.search(rf" {ADVANTAGE_WORD}$", plain_text(spelling))
        advantage = _advantage_before(scanned, place)
        text += spelling + advantage
        if (ends_in_word and following.kind not in AFTER_A_MODIFIER and not advantage) or (
            advantage and following.kind in _AFTER_A_LAST_WORD
        ):
            text += " * 1"
        if following.kind != "end" and (advantage or _is_spaced(typed, token, following)):
            text += " "
    last_words = [advantage_text(word.amount) for word in scanned.advantage_words if word.is_last]
    return printable_text(text + "".join(last_words))


def _is_spaced(typed: str, before: Token, token: Token) -> bool:
    """Whether a space goes between two tokens: if one was typed, or around a word such as `vs`."""
    if "vs" in (before.kind, token.kind) or token.kind in ("dc", "ac"):
        return True
    if token.kind in ("+", "-") and typed[token.position].isalpha():
        return True
    return bool(re.sub(r"\[[^\]]*\]", "", typed[before.end : token.position]))


def _advantage_before(scanned: ScannedStatement, place: int) -> str:
    """Write the mid-roll advantage words that stand before the token at `place`."""
    words = [word for word in scanned.advantage_words if not word.is_last and word.place == place]
    if not (amount := sum(word.amount for word in words)):
        return ""
    before, after = scanned.tokens[place - 1], scanned.tokens[place]
    after_dice = isinstance(before.value, Dice) or before.kind == "}"
    is_modifier = after_dice and after.kind in AFTER_A_MODIFIER + _AFTER_A_LAST_WORD
    if is_modifier and before.value is not words[0].pool:
        # An empty label keeps the word from becoming a modifier of the wrong dice.
        return "[]" + advantage_text(amount)
    return advantage_text(amount)


def advantage_text(advantage: int) -> str:
    """Write an amount of advantage: " adv2" for 2, " dis" for -1, and "" for 0."""
    word, times = " adv" if advantage > 0 else " dis", abs(advantage)
    stacks = [min(times - done, MAX_ADVANTAGE) for done in range(0, times, MAX_ADVANTAGE)]
    return "".join(f"{word}{stack if stack > 1 else ''}" for stack in stacks)

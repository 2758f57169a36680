"""Refuses plain words that ask for something which the roll would not do."""

import re

from dy73.dice.errors import DiceError
from dy73.dice.parsing.text import plain_text
from dy73.dice.parsing.tokens import ScannedStatement

# `no crit` asks for nothing, and `half-orc` and `critical thinking` only name a thing.
_NOT_DENIED = r"(?<!\bno )(?<!\bnot )(?<!\bfor )(?<!-)"
_NOT_A_NAME = (
    r"(?!-(?!damage|dmg)\w| +(?:el(?:f|ven)|orc|plate|cover|staff|axe|check|thinking|table"
    r"|confirm\w*|on +(?:a +)?(?:save|success))\b)"
)
_LIKE_DICE = r"\d|\b(?:dice|die|pool|cod|fudge|fate)\b"
_TO_HIT = r"\bto[- ]?hit\b|^to attack\W*$"
_ONLY_WORDS = " If these are only words, put a spaced # before them."
_EFFECTS = [
    (re.compile(rf"{_NOT_DENIED}(?<!\w)(?:{words})(?!\w){_NOT_A_NAME}"), advice + _ONLY_WORDS)
    for words, advice in (
        ("hal(?:f|ved?)|½", "To halve and round down, write floor(8d6 / 2); ceil rounds up."),
        ("quarter(?:ed)?|¼", "To quarter and round down, write floor(8d6 / 4)."),
        (
            "(?:doubl|tripl|trebl|quadrupl)ed?|twice|thrice",
            "To multiply, write 2 * (2d6 + 3); to repeat, 2x 2d6.",
        ),
        (
            "crit(?:s|ted|ical)?",
            "For a critical, double the dice, as in 2d8+3; an attack with ac does that itself.",
        ),
        (
            r"maxed|maximi[sz]ed?|max(?:imum)? +(?:damage|dmg)",
            "For the most that dice can give, write their top face as a floor, as in 2d6min6.",
        ),
        (
            r"(?:explod|penetrat|compound)(?:e|es|ing)(?=(?: +dice)?\W*$)",
            "Straight after dice, ! explodes, !! compounds and !p penetrates, as in 3d6!.",
        ),
        (
            r"(?:highest|lowest)(?=\W*$)",
            "Keep or drop goes straight after its dice, as in 4d6kh3 + 2 or 4d6dl1 + 2.",
        ),
        (r"to +(?:the +)?(?:ac|dc)(?=\W*$)", "Give the whole number to meet, as in ac 17."),
        (
            r"\d*[no]?wod\d*|\d+co?f?d\d*|cof?d\d+|(?:sr|ex|yz|snm)\d+|\d+(?:yz|hs[nkh])",
            "That is another roller's notation; write out the dice, as in 5d10>8!.",
        ),
    )
]


def refuse_effect_words(part: ScannedStatement, typed: str) -> None:
    """Raise DiceError for a word such as `half` or `crit`, saying how we spell it."""
    for start, end in part.plain_words:
        words = plain_text(typed[start:end])
        for pattern, advice in _EFFECTS:
            if found := pattern.search(words):
                raise DiceError(advice, start + found.start())


def refuse_ignored_words(part: ScannedStatement, typed: str) -> None:
    """Raise DiceError if the roll would ignore what its words ask. Call it after `find_attack`."""
    refuse_effect_words(part, typed)
    # With no dice, words most likely name some, unless they follow a sum such as `12+7 gold`.
    is_sum = any(token.kind in ("+", "-", "*", "/") for token in part.tokens)
    for start, end in part.plain_words:
        words = plain_text(typed[start:end])
        if not part.pools and (not is_sum or re.search(_LIKE_DICE, words)):
            raise DiceError(
                f"There are no dice here; write them out, as in 5d10>8.{_ONLY_WORDS}", start
            )
        if _follows_a_late_bonus(part, start) and re.search(_TO_HIT, words):
            raise DiceError(
                f"A bonus to hit goes before the /, as in d20+7+2 / d8+4.{_ONLY_WORDS}", start
            )


def _follows_a_late_bonus(part: ScannedStatement, position: int) -> bool:
    """Whether something was added to the damage or the armour just before this position."""
    kinds = [token.kind for token in part.tokens if token.position < position]
    sides = [index for index, kind in enumerate(kinds) if kind in ("attack", "ac", "vs")]
    return bool(sides) and kinds[sides[-1]] != "vs" and bool({"+", "-"} & {*kinds[sides[-1] :]})

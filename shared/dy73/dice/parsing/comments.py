"""Reads the plain words in a roll, which are a comment only if none could be meant as notation.

Most rolls have no words, so the patterns are compiled on first use. Compiling them in advance would
noticeably slow the start of `dy73 roll`.
"""

import re
import unicodedata

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, TARGET
from dy73.dice.parsing.text import ANY_DICE, plain_text, printable_text
from dy73.dice.parsing.tokens import ScannedStatement

# An advantage word or plain words before one of these are in the middle of the roll.
OPERATORS = ("+", "-", "*", "/", ")", "vs", "plus", "minus")
_DICE_NEXT = rf"(?= *[({{]*\d*{ANY_DICE})"
# Matches where the words end and the notation starts again.
_RESUME = (
    rf"(?a)(?<![a-z])(?:(?P<target>(?:vs\.? *)?{TARGET})"
    rf"|(?:plus|minus)(?:{_DICE_NEXT}|(?= *\d))"
    rf"|vs\.?(?:{_DICE_NEXT}|(?= *\d+ *(?:$|[#;]))))"
    rf"|[+/]{_DICE_NEXT}|;(?=[^#]*{ANY_DICE}| *$)|#|$"
)
_ADVANTAGE = (
    rf"(?:\b(?P<lead>no|not|without|with|at) +)?\b(?P<word>{ADVANTAGE_WORD})\b(?=(?P<more>\W*\w)?)"
)

_SPELLED = "one|ones|two|twos|three|four|five|six|sixes|seven|eight|nine|ten|eleven|twelve|twenty"
_NUMBER = rf"(?:\d|(?:{_SPELLED})\b)"
_SIGNS = r"-+*/^⋅∗∙·⁄∕±➕➖✖➗⨯✕"
# The letters of a modifier, in our notation or in another roller's.
_LETTERS = (
    r"k[hlm]?|d[hl]|r[aorg]?|irg?|i?e|i?x|xo|t[nl]?|[dsc]f|cs|[bcfhlopw]|p[hl]|m[aits]?|min|max"
    r"|s[ad]?|uo?"
)
# Anything in a run of words that could be meant as part of the roll.
_NOTATION = (
    # Dice
    r"(?<!\w)(?:\d+ *)?d *[\d%]|\dd[\d%]|(?<!\w)\d*df\b|\b\d+[wt]\d"
    # Arithmetic
    rf"|[{_SIGNS}] *[(\[{{]*\.?\d|\bx *\d|\b\d+ *(?:x|times)\b|^\W*\d"
    rf"|\b(?:plus|minus|times|add(?:ing)?|subtract(?:ing)?|(?:divided?|multipl\w+)(?: by)?)"
    rf" +{_NUMBER}|\b(?:halved|doubled|tripled)\W*$|^\W*(?:half|double|twice|triple)\W*$"
    rf"|\bround(?:ed|ing)? +(?:up|down)\b|\b(?:vs\.?|versus) *\d"
    # Modifiers
    rf"|[<>=≠] *-?\d|(?<!\w)(?:{_LETTERS})-?\d|\b(?:k[hl]|d[hl]|ro|c[sf]|s[ad])\b(?!\.)"
    rf"|(?<![^ ])!|\b(?:keep|drop)\w* +(?:the +)?(?:{_NUMBER}|(?:high|low|best|worst)(?:est)?\b)"
    rf"|\b(?:take|taking|pick|use) +(?:the +)?(?:highest|lowest|higher|lower|best|worst)\b"
    rf"|^\W*(?:highest|lowest|best|worst)(?:\W*$| +(?:of +)?{_NUMBER})"
    rf"|\b(?:re-?roll|explod|penetrat|compound|crit|fumble)\w* +(?:(?:on|all|any|a) +)*{_NUMBER}"
    rf"|^\W*(?:explod|penetrat|compound)(?:e|es|ing)?(?: +dice)?\W*$"
    rf"|\b(?:min|max|minimum|maximum|at least|at most|tn|difficulty|diff) +{_NUMBER}"
    rf"|^\W*(?:target|[kfrte]) +\d|\b\d+[- ]?again\b|\b(?:dc|ac)\W*\d"
    r"|^\W*(?:i?e|[xkrfs])\W*$|^ *(?:dc|ac)(?: |$)"
)


# `no crit` asks for nothing, and `half-orc` and `critical thinking` only name a thing.
_NOT_DENIED = r"(?<!\bno )(?<!\bnot )(?<!\bfor )(?<!-)"
_NOT_A_NAME = (
    r"(?!-(?!damage|dmg)\w| +(?:el(?:f|ven)|orc|plate|cover|staff|axe|check|thinking|table"
    r"|confirm\w*|on +(?:a +)?(?:save|success))\b)"
)
_LIKE_DICE = r"\d|\b(?:dice|die|pool|cod|fudge|fate)\b"
_TO_HIT = r"\bto[- ]?hit\b|^to attack\W*$"
_ONLY_WORDS = " If these are only words, put a spaced # before them."
# Words that ask for a different result, and the advice that each gets.
_EFFECTS = {
    "hal(?:f|ved?)|½": "To halve and round down, write floor(8d6 / 2); ceil rounds up.",
    "quarter(?:ed)?|¼": "To quarter and round down, write floor(8d6 / 4).",
    "(?:doubl|tripl|trebl|quadrupl)ed?|twice|thrice": (
        "To multiply, write 2 * (2d6 + 3); to repeat, 2x 2d6."
    ),
    "crit(?:s|ted|ical)?": (
        "For a critical, double the dice, as in 2d8+3; an attack with ac does that itself."
    ),
    r"maxed|maximi[sz]ed?|max(?:imum)? +(?:damage|dmg)": (
        "For the most that dice can give, write their top face as a floor, as in 2d6min6."
    ),
    r"(?:explod|penetrat|compound)(?:e|es|ing)(?=(?: +dice)?\W*$)": (
        "Straight after dice, ! explodes, !! compounds and !p penetrates, as in 3d6!."
    ),
    r"(?:highest|lowest)(?=\W*$)": (
        "Keep or drop goes straight after its dice, as in 4d6kh3 + 2 or 4d6dl1 + 2."
    ),
    r"to +(?:the +)?(?:ac|dc)(?=\W*$)": "Give the whole number to meet, as in ac 17.",
    r"\d*[no]?wod\d*|\d+co?f?d\d*|cof?d\d+|(?:sr|ex|yz|snm)\d+|\d+(?:yz|hs[nkh])": (
        "That is another roller's notation; write out the dice, as in 5d10>8!."
    ),
}


def read_words(scanned: ScannedStatement, typed: str, text: str, start: int) -> int:
    """Read the words at `start`, and return their end. `text` is `plain_text(typed)`.

    They are a label if more of the roll follows them, and otherwise a comment. Raises NotationError
    if they might include notation.
    """
    resume = re.compile(_RESUME).search(text, start + 1)
    assert resume
    end = resume.start()
    refuse_notation(text, start, end)
    advantages, kept, at = [], [], start
    for match in re.compile(_ADVANTAGE).finditer(text, start, end):
        if match["lead"] in ("no", "not", "without"):
            continue
        if match["more"] and not match["lead"] and text[start : match.start()].strip("(,.:?- "):
            raise NotationError(
                match.start(), f"Put {match['word']} last if it counts, or after a # if not."
            )
        advantages.append((match["word"], match.start("word")))
        kept.append(typed[at : match.start()])
        at = match.end("word")
    rest = " ".join(piece.strip(" ,") for piece in (*kept, typed[at:end])).strip()
    if advantages or rest[:1] in ",.:?":
        rest = re.sub(r"\( *\)", "", rest).strip(" ,.:?")
    if resume["target"]:
        rest = re.sub(r"(?i)(?:^| )(?:against|versus)$", "", rest)
    midway = text.startswith(OPERATORS, end) and not resume["target"]
    for word, position in advantages:
        scanned.add_advantage(word, position, midway)
    if rest:
        scanned.plain_words.append((start, end))
    if midway:
        scanned.add_label(text, rest)
    else:
        scanned.comment = printable_text(f"{scanned.comment} {rest}")
    return end


def refuse_notation(text: str, start: int, end: int) -> None:
    """Raise NotationError if `text[start:end]` looks like dice, arithmetic or a modifier."""
    # Wide digits and invisible characters must not hide anything.
    seen = [
        (plain_text(character.lower()), at)
        for at in range(start, end)
        if text[at].isprintable() or text[at].isspace()
        for character in (
            " " if text[at].isspace() else unicodedata.normalize("NFKC", text[at])[:3]
        )
    ]
    if found := re.search(_NOTATION, "".join(character[0] for character, _ in seen)):
        raise NotationError(
            seen[found.start()][1],
            "This could be part of the roll: put it before the words, "
            "or put the words in [brackets] or after a spaced #.",
        )


def refuse_effect_words(scanned: ScannedStatement, typed: str) -> None:
    """Raise DiceError for a word such as `half` or `crit`, with the notation that does it."""
    for start, end in scanned.plain_words:
        words = plain_text(typed[start:end])
        for effect, advice in _EFFECTS.items():
            if found := re.search(rf"{_NOT_DENIED}(?<!\w)(?:{effect})(?!\w){_NOT_A_NAME}", words):
                raise DiceError(advice + _ONLY_WORDS, start + found.start())


def refuse_ignored_words(scanned: ScannedStatement, typed: str) -> None:
    """Raise DiceError if the words ask for what the roll would ignore. Call `find_attack` first."""
    refuse_effect_words(scanned, typed)
    # With no dice, words most likely name some, unless they follow a sum such as `12+7 gold`.
    is_sum = any(token.kind in ("+", "-", "*", "/") for token in scanned.tokens)
    for start, end in scanned.plain_words:
        words = plain_text(typed[start:end])
        if not scanned.pools and (not is_sum or re.search(_LIKE_DICE, words)):
            raise DiceError(
                f"There are no dice here; write them out, as in 5d10>8.{_ONLY_WORDS}", start
            )
        if _follows_a_late_bonus(scanned, start) and re.search(_TO_HIT, words):
            raise DiceError(
                f"A bonus to hit goes before the /, as in d20+7+2 / d8+4.{_ONLY_WORDS}", start
            )


def _follows_a_late_bonus(scanned: ScannedStatement, position: int) -> bool:
    """Whether something was added to the damage or the armour just before this position."""
    kinds = [token.kind for token in scanned.tokens if token.position < position]
    sides = [index for index, kind in enumerate(kinds) if kind in ("attack", "ac", "vs")]
    return bool(sides) and kinds[sides[-1]] != "vs" and bool({"+", "-"} & {*kinds[sides[-1] :]})

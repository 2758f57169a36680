"""Plain words within or after a roll. They are a comment only if none could belong to the roll."""

import re
import unicodedata

from dy73.dice.errors import NotationError
from dy73.dice.parsing.modifier_scanner import TARGET
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD
from dy73.dice.parsing.text import ANY_DICE, plain_text

_DICE_NEXT = rf"(?= *[({{]*\d*{ANY_DICE})"
# Where words give way to the roll again.
_RESUME = re.compile(
    rf"(?<![a-z])(?:(?P<target>(?:vs\.? *)?{TARGET})"
    rf"|(?:plus|minus)(?:{_DICE_NEXT}|(?= *\d))"
    rf"|vs\.?(?:{_DICE_NEXT}|(?= *\d+ *(?:$|[#;]))))"
    rf"|[+/]{_DICE_NEXT}|;(?=[^#]*{ANY_DICE}| *$)|#|$",
    re.ASCII,
)
_ADVANTAGE = re.compile(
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
_NOTATION = re.compile(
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


class Words:
    def __init__(
        self, end: int, advantages: list[tuple[str, int]], rest: str, before_target: bool
    ) -> None:
        self.end = end
        # Each advantage word that counts, and where it is.
        self.advantages = advantages
        # The words without those, as typed.
        self.rest = rest
        self.before_target = before_target


def read_words(typed: str, text: str, start: int) -> Words:
    """`text` is `typed` made plain. Raises Unreadable if the words might hold notation."""
    resume = _RESUME.search(text, start + 1)
    assert resume
    end = resume.start()
    refuse_notation(text, start, end)
    advantages, kept, at = [], [], start
    for match in _ADVANTAGE.finditer(text, start, end):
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
    return Words(end, advantages, rest, bool(resume["target"]))


def refuse_notation(text: str, start: int, end: int) -> None:
    # Wide digits and invisible characters must not hide anything.
    seen = [
        (plain_text(character.lower()), at)
        for at in range(start, end)
        if text[at].isprintable() or text[at].isspace()
        for character in (
            " " if text[at].isspace() else unicodedata.normalize("NFKC", text[at])[:3]
        )
    ]
    if found := _NOTATION.search("".join(character[0] for character, _ in seen)):
        raise NotationError(
            seen[found.start()][1],
            "This could be part of the roll: put it before the words, "
            "or put the words in [brackets] or after a spaced #.",
        )

"""Finds the modifiers that follow dice or a group, and tells them from the start of a comment."""

import re

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD, Modifier

TARGET = r"(?:dc|ac)(?: *[:=])?(?= *-?\d)"

_MODIFIER = re.compile(
    rf"(?a) *(?!{TARGET})(?:(?P<advantage>{ADVANTAGE_WORD})"
    r"|(?P<name>!!?(?:po|op|p|o)?|k[hl]?|d[hl]?|r[or]?|c[sf]|f|(?=[<>=])"
    r"|(?:min?|max?|t)(?=\d)|(?<! )(?:min?|max?)(?= *[-<>=\d])|(?<! )s[ad]?|s[ad]\b(?! *\d))"
    r"(?: *(?P<sign>[<>]=?|=) *(?P<target>-?\d+)?| *(?P<number>\d+))?)"
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"\d+|(?:{'|'.join(_COUNTS)})\b"
# Few rolls need this pattern, so it is not compiled in advance.
_PHRASE = (
    rf"(?a) *(?P<verb>keep|drop)(?: +the)?(?: *(?P<before>{_COUNT}))?"
    rf"(?: *(?P<end>highest|high|best|lowest|low|worst)(?![a-z])(?: *(?P<after>{_COUNT}))?)?"
)


def read_modifiers(text: str, start: int) -> list[Modifier]:
    modifiers: list[Modifier] = []
    while run := _next_run(text, start):
        modifiers += run
        start = run[-1].end
    return modifiers


def _next_run(text: str, start: int) -> list[Modifier]:
    """Return the modifiers from `start` to the next space, or none if they only begin a word."""
    if text[start:].lstrip(" ")[:1] in "+-*/),;}":
        return []
    if phrase := _phrase(text, start):
        return [phrase]
    run: list[Modifier] = []
    end = start
    while modifier := _modifier(text, end):
        run.append(modifier)
        end = modifier.end
        if text.startswith(" ", end):
            break
    if not run:
        return run
    first, spaced = run[0], text[start] == " "
    if text[end : end + 1].isalpha() and not re.match(f"vs|{TARGET}", text[end:]):
        if spaced and first.name[:1].isalpha() and not first.digits:
            return []
        last = run[-1]
        bare = text[last.position : end].isalpha() and not last.is_advantage
        raise NotationError(last.position if bare else end)
    if not spaced:
        return run
    word = text[start:end].strip()
    is_ordinary_word = word.isalpha() and len(run) > 1 and not any(m.is_advantage for m in run)
    if first.name == "d" or word in ("k", "r", "f") or is_ordinary_word:
        return []
    if first.is_advantage and len(run) == 1:
        # By itself the word may be ending the roll, and then the scanner chooses its dice.
        follows = text[end:].lstrip()[:1]
        if not follows or follows not in "+-*)":
            return run if _modifier_follows(text, end) else []
    return run


def _modifier_follows(text: str, start: int) -> bool:
    """Whether a modifier other than advantage is next, as in `2d20 adv kh1`."""
    modifier = _modifier(text, start)
    return bool(modifier and not modifier.is_advantage and _next_run(text, start))


def _modifier(text: str, start: int) -> Modifier | None:
    match = _MODIFIER.match(text, start)
    if not match:
        return None
    name, end = match["advantage"] or match["name"], match.end()
    position = end - len(match[0].lstrip())
    sign, digits = match["sign"] or "", match["target"] or match["number"] or ""
    if name in ("r", "rr", "ro", "cs", "cf", "f") and not digits:
        if text[end:].lstrip().startswith("!=") or (sign == "<" and text.startswith(">", end)):
            raise NotationError(position)
    elif name.startswith("s") and (sign or digits):
        # Sorting takes no number, so a comparison after it is the pool's target.
        sign, digits, end = "", "", match.end("name")
    return Modifier(name, sign, digits, position, end)


def _phrase(text: str, start: int) -> Modifier | None:
    """Read a keep or drop that is written in words, such as `keep the best 3`."""
    if not text[start:].lstrip(" ").startswith(("keep", "drop")):
        return None
    match = re.compile(_PHRASE).match(text, start)
    if not match or not (match["end"] or match["before"]):
        return None
    position = match.start("verb")
    if match["before"] and match["after"]:
        raise DiceError("Give one number to keep or drop, as in kh3 or dl1.", position)
    count = match["before"] or match["after"] or "1"
    digits = str(_COUNTS.index(count) + 1) if count in _COUNTS else count
    end = {None: "", "highest": "h", "high": "h", "best": "h"}.get(match["end"], "l")
    return Modifier(match["verb"][0] + end, "", digits, position, match.end())

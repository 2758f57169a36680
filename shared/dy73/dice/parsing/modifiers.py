"""Reads `NdM` and the modifiers that follow dice or a group, and applies them."""

import re
from typing import NamedTuple

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.limits import MAX_ADVANTAGE, MAX_DICE, MAX_DIGITS, MAX_MODIFIERS, MAX_SIDES
from dy73.dice.syntax import UNBOUNDED, Dice, Group

STANDARD_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
ADVANTAGE_WORD = r"(?:disadvantage|advantage|disadv|adv|dis)\d*"

# A spaced advantage word after dice is their own modifier if one of these follows it.
AFTER_A_MODIFIER = ("+", "-", "*", ")")

_SELECTIONS = {"k": "kh", "d": "dl", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl"}
_ORDERS = {"s": 1, "sa": 1, "sd": -1}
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


class Modifier(NamedTuple):
    """A modifier as typed, such as `r<2`. An advantage word has only a `name`."""

    name: str
    sign: str
    digits: str
    position: int
    end: int

    @property
    def is_advantage(self) -> bool:
        return self.name.startswith(("adv", "dis"))


def plain_dice(text: str, start: int, end: int, any_dice: bool) -> Dice:
    """Build the dice whose `NdM` is `text[start:end]`."""
    letter = text.index("d", start)
    count = int(text[start:letter].strip() or 1)
    kind = text[letter + 1 : end].strip()
    if count > MAX_DICE:
        raise DiceError(f"That is too many dice; the limit is {MAX_DICE:,}.", start)
    sides = 3 if kind == "f" else 100 if kind == "%" else int(kind)
    if not any_dice and sides not in STANDARD_SIDES:
        listed = ", ".join(f"d{standard}" for standard in STANDARD_SIDES)
        raise DiceError(f"Use {listed} or dF; others need --any-dice.", letter)
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.", letter)
    return Dice(count, sides, kind == "f", start)


def modify(pool: Dice | Group, modifiers: list[Modifier]) -> None:
    for count, modifier in enumerate(modifiers, 1):
        if count > MAX_MODIFIERS:
            raise DiceError(f"Dice take at most {MAX_MODIFIERS} modifiers.", modifier.position)
        _apply(pool, modifier)
    if pool.failure and pool.success is None:
        raise DiceError("Failures need a target to count against, as in 6d6>5f1.", pool.position)
    if not modifiers or isinstance(pool, Group):
        return
    if _all_faces_meet(pool.faces, pool.reroll):
        raise DiceError("Every face is rerolled, so this would never end; try ro.", pool.position)
    if not pool.explode_once and _all_faces_meet(pool.faces, (*pool.reroll, pool.explode)):
        raise DiceError("Every face explodes, so this would never end; try !o.", pool.position)
    if pool.minimum is not None and pool.maximum is not None and pool.minimum > pool.maximum:
        raise DiceError("The floor is above the ceiling; swap min and max.", pool.position)


def whole_number(digits: str, position: int) -> int:
    if len(digits.lstrip("-0")) > MAX_DIGITS:
        raise DiceError(f"A number can have at most {MAX_DIGITS} digits.", position)
    return int(digits)


def advantage_of(word: str, position: int) -> int:
    """Return the extra tries that a word asks for: 2 for `adv2`, and -1 for `dis`."""
    name = word.rstrip("0123456789")
    times = int(word[len(name) :] or 1)
    if not 1 <= times <= MAX_ADVANTAGE:
        raise DiceError(f"Advantage and disadvantage stack from 1 to {MAX_ADVANTAGE}.", position)
    return times if name.startswith("adv") else -times


def advantage_text(advantage: int) -> str:
    """Write an amount of advantage: " adv2" for 2, " dis" for -1, and "" for 0."""
    word, times = " adv" if advantage > 0 else " dis", abs(advantage)
    stacks = [min(times - done, MAX_ADVANTAGE) for done in range(0, times, MAX_ADVANTAGE)]
    return "".join(f"{word}{stack if stack > 1 else ''}" for stack in stacks)


def _apply(pool: Dice | Group, modifier: Modifier) -> None:
    name, sign, position = modifier.name, modifier.sign, modifier.position
    if sign and not modifier.digits:
        raise DiceError(f"A number must follow {sign}, as in {sign}5.", modifier.end)
    number = whole_number(modifier.digits, position) if modifier.digits else None
    if modifier.is_advantage:
        pool.advantage += advantage_of(name, position)
    elif name in _SELECTIONS:
        if sign or (name == "d" and number is None):
            raise DiceError("Keep or drop a number of dice, as in kh3 or dl1.", position)
        pool.selections += ((_SELECTIONS[name], 1 if number is None else number),)
    elif name in ("", "t", "f"):
        if number is None:
            raise DiceError("Say which face is a failure, as in f1.", position)
        if name == "f":
            _refuse_repeat(bool(pool.failure), "count failures", position)
            pool.failure = _condition(sign, number)
        else:
            _refuse_repeat(pool.success is not None, "have a target", position)
            pool.success = _condition(sign or ">", number)
    elif isinstance(pool, Dice):
        _apply_to_dice(pool, name, sign, number, position)
    else:
        raise DiceError(
            f"A group can keep, drop and count; put {name} on the dice inside it.", position
        )


def _apply_to_dice(dice: Dice, name: str, sign: str, number: int | None, position: int) -> None:
    number_or_highest = dice.faces[-1] if number is None else number
    number_or_lowest = dice.faces[0] if number is None else number
    if name.startswith("!"):
        _refuse_repeat(bool(dice.explode), "explode", position)
        dice.explode = _condition(sign, number_or_highest)
        if not dice.faces_in(dice.explode):
            raise DiceError("No face would explode; a target goes first: 6d6>7!!.", position)
        dice.compound = name.startswith("!!")
        dice.explode_once = "o" in name
        dice.penetrate = "p" in name
    elif name in ("r", "rr"):
        dice.reroll += (_condition(sign, number_or_lowest),)
    elif name == "ro":
        dice.reroll_once += (_condition(sign, number_or_lowest),)
    elif name == "cs":
        _refuse_repeat(dice.critical is not None, "have a critical range", position)
        dice.critical = _condition(sign or ">", number_or_highest)
    elif name == "cf":
        _refuse_repeat(dice.fumble is not None, "have a fumble range", position)
        dice.fumble = _condition(sign, number_or_lowest)
    elif name in _ORDERS:
        _refuse_repeat(bool(dice.order), "sort", position)
        dice.order = _ORDERS[name]
    elif sign or number is None:
        raise DiceError(f"Give the number alone, as in {name}2.", position)
    elif name in ("min", "mi"):
        _refuse_repeat(dice.minimum is not None, "have a floor", position)
        dice.minimum = number
    else:
        _refuse_repeat(dice.maximum is not None, "have a ceiling", position)
        dice.maximum = number


def _refuse_repeat(already: bool, what: str, position: int) -> None:
    if already:
        raise DiceError(f"These dice already {what}; give that only once.", position)


def _condition(sign: str, number: int) -> range:
    if sign.startswith(">"):
        return range(number, UNBOUNDED)
    if sign.startswith("<"):
        return range(-UNBOUNDED, number + 1)
    return range(number, number + 1)


def _all_faces_meet(faces: range, conditions: tuple[range, ...]) -> bool:
    """Whether every face meets at least one of the conditions."""
    face = faces.start
    for condition in sorted(conditions, key=lambda condition: condition.start):
        if face in condition:
            face = condition.stop
    return face >= faces.stop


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
    if phrase := _read_phrase(text, start):
        return [phrase]
    run: list[Modifier] = []
    end = start
    while modifier := _read_modifier(text, end):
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
    if first.is_advantage and len(run) == 1 and text[end:].lstrip()[:1] not in AFTER_A_MODIFIER:
        # By itself the word may be ending the roll, and then the scanner chooses its dice. It is a
        # modifier only if another kind of modifier follows, as in `2d20 adv kh1`.
        after = _read_modifier(text, end)
        return run if after and not after.is_advantage and _next_run(text, end) else []
    return run


def _read_modifier(text: str, start: int) -> Modifier | None:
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


def _read_phrase(text: str, start: int) -> Modifier | None:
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

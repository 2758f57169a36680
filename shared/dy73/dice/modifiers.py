"""Reads a group of dice and what follows it: `4d6r1!kh3`."""

import re

from dy73.dice.errors import DiceError
from dy73.dice.limits import MAX_ADVANTAGE, MAX_DICE, MAX_DIGITS, MAX_MODIFIERS, MAX_SIDES
from dy73.dice.syntax import BEYOND, Dice

STANDARD_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
ADVANTAGE_WORD = r"(?:disadvantage|advantage|disadv|adv|dis)\d*"

_MODIFIER = re.compile(
    rf" *(?:(?P<advantage>{ADVANTAGE_WORD})"
    r"|(?P<name>!!?(?:po|op|p|o)?|k[hl]?|d[hl]?|ro?|cs|f|(?=[<>=]))"
    r"(?: *(?P<sign>[<>]=?|=) *(?P<target>-?\d+)?| *(?P<number>\d+))?)",
    re.ASCII,
)


def read_dice(text: str, start: int, end: int, any_dice: bool) -> tuple[Dice, int]:
    """The group whose `NdM` is `text[start:end]`, and where its modifiers end."""
    dice = _plain_dice(text, start, end, any_dice)
    read = 0
    while run := _next_modifiers(text, end):
        for match in run:
            position = match.end() - len(match[0].lstrip())
            read += 1
            if read > MAX_MODIFIERS:
                raise DiceError(f"Dice take at most {MAX_MODIFIERS} modifiers.", position)
            _apply(dice, match, position)
        end = run[-1].end()
    if read:
        _check(dice)
    return dice, end


def whole_number(digits: str, position: int) -> int:
    if len(digits.lstrip("-0")) > MAX_DIGITS:
        raise DiceError(f"A number can have at most {MAX_DIGITS} digits.", position)
    return int(digits)


def advantage_of(word: str, position: int) -> int:
    name = word.rstrip("0123456789")
    times = int(word[len(name) :] or 1)
    if not 1 <= times <= MAX_ADVANTAGE:
        raise DiceError(f"Advantage and disadvantage stack from 1 to {MAX_ADVANTAGE}.", position)
    return times if name.startswith("adv") else -times


def _plain_dice(text: str, start: int, end: int, any_dice: bool) -> Dice:
    letter = text.index("d", start)
    count = int(text[start:letter].strip() or 1)
    kind = text[letter + 1 : end].strip()
    if count < 1:
        raise DiceError("Roll at least one die, as in 1d6.", start)
    if count > MAX_DICE:
        raise DiceError(f"That is too many dice; the limit is {MAX_DICE:,}.", start)
    sides = 3 if kind == "f" else 100 if kind == "%" else int(kind)
    if not any_dice and sides not in STANDARD_SIDES:
        listed = ", ".join(f"d{standard}" for standard in STANDARD_SIDES)
        raise DiceError(f"Use {listed} or dF; others need --any-dice.", letter)
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.", letter)
    return Dice(count, sides, kind == "f", start)


def _next_modifiers(text: str, start: int) -> list[re.Match[str]]:
    """The modifiers from `start` to the next space, unless they are only the start of a word."""
    run: list[re.Match[str]] = []
    end = start
    while match := _MODIFIER.match(text, end):
        run.append(match)
        end = match.end()
        if text.startswith(" ", end):
            break
    if not run:
        return run
    first = run[0]
    if text[end : end + 1].isalpha() and not text.startswith("vs", end):
        if text[start] == " " and first[0].lstrip()[0].isalpha():
            return []
        last = run[-1]
        bare = last["name"] and last[0].isalpha()
        raise unknown_modifier(last.start() if bare else end)
    if text[start] != " ":
        return run
    word = text[start:end].strip()
    spelled_by_chance = word.isalpha() and len(run) > 1 and not any(m["advantage"] for m in run)
    if first["name"] == "d" or word in ("k", "r", "f") or spelled_by_chance:
        return []
    if first["advantage"] and len(run) == 1:
        # Standing alone it may be a last word, which belongs to the first dice of the roll.
        follows = text[end:].lstrip()[:1]
        if not follows or follows not in "+-*)":
            return run if _goes_on(text, end) else []
    return run


def _goes_on(text: str, start: int) -> bool:
    """Whether a modifier other than advantage is next, as in `2d20 adv kh1`."""
    match = _MODIFIER.match(text, start)
    return bool(match and not match["advantage"] and _next_modifiers(text, start))


def unknown_modifier(position: int) -> DiceError:
    return DiceError(
        "Try a modifier such as kh1, r1, !, >5 or adv, or put a space before a comment.", position
    )


def _apply(dice: Dice, match: re.Match[str], position: int) -> None:
    if match["advantage"]:
        dice.advantage += advantage_of(match["advantage"], position)
        return
    name, sign, digits = match["name"], match["sign"], match["target"] or match["number"]
    if sign and not digits:
        raise DiceError(f"A number must follow {sign}, as in {sign}5.", match.end())
    number = whole_number(digits, position) if digits else None
    if name.startswith("!"):
        _once_only(bool(dice.explode), "explode", position)
        dice.explode = _condition(sign, dice.faces[-1] if number is None else number)
        if not dice.faces_in(dice.explode):
            raise DiceError("No face would explode; a target goes first: 6d6>7!!.", position)
        dice.compound = name.startswith("!!")
        dice.explode_once = "o" in name
        dice.penetrate = "p" in name
    elif name in ("r", "ro"):
        condition = _condition(sign, dice.faces[0] if number is None else number)
        if name == "r":
            dice.reroll += (condition,)
        else:
            dice.reroll_once += (condition,)
    elif name == "cs":
        _once_only(dice.critical is not None, "have a critical range", position)
        if sign and sign.startswith("<"):
            raise DiceError("A critical is a number or more, as in cs>19.", position)
        dice.critical = dice.faces[-1] if number is None else number
    elif name in ("", "f"):
        if number is None:
            raise DiceError("Say which face is a failure, as in f1.", position)
        if name:
            _once_only(bool(dice.failure), "count failures", position)
            dice.failure = _condition(sign, number)
        else:
            _once_only(dice.success is not None, "have a target", position)
            dice.success = _condition(sign, number)
    else:
        if sign or (name == "d" and number is None):
            raise DiceError("Keep or drop a number of dice, as in kh3 or dl1.", position)
        kind = {"k": "kh", "d": "dl"}.get(name, name)
        dice.selections += ((kind, 1 if number is None else number),)


def _once_only(already: bool, what: str, position: int) -> None:
    if already:
        raise DiceError(f"These dice already {what}; give that only once.", position)


def _condition(sign: str | None, number: int) -> range:
    if sign and sign.startswith(">"):
        return range(number, BEYOND)
    if sign and sign.startswith("<"):
        return range(-BEYOND, number + 1)
    return range(number, number + 1)


def _check(dice: Dice) -> None:
    if dice.failure and dice.success is None:
        raise DiceError("Failures need a target to count against, as in 6d6>5f1.", dice.position)
    if _covered(dice.faces, dice.reroll):
        raise DiceError("Every face is rerolled, so this would never end; try ro.", dice.position)
    if not dice.explode_once and _covered(dice.faces, (*dice.reroll, dice.explode)):
        raise DiceError("Every face explodes, so this would never end; try !o.", dice.position)


def _covered(faces: range, conditions: tuple[range, ...]) -> bool:
    face = faces.start
    for condition in sorted(conditions, key=lambda condition: condition.start):
        if face in condition:
            face = condition.stop
    return face >= faces.stop

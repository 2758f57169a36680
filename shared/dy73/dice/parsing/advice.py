"""Suggests our notation in place of another dice roller's, or of a guess."""

import re
from collections.abc import Callable

from dy73.dice.errors import DiceError, NotationError
from dy73.dice.parsing.modifiers import STANDARD_SIDES
from dy73.dice.parsing.text import plain_text, printable_text

# A template for the message, or a function that writes it.
_Advice = str | Callable[[re.Match[str]], str]

_NEARBY = 60  # characters on each side of the error. Looking no further keeps a refusal quick
_DICE = r"(?P<dice>(?<![a-z\d])\d*d(?:\d+|%|f))"
# Dice with any modifiers, up to the one that was not understood.
_MODIFIED = r"(?P<dice>(?<![a-z\d])\d*d(?:\d+|%|f)(?:[a-z!<>=][a-z!<>=\d]{0,20}?)??)"
_TEST = r"(?P<test>(?:[<>]=?|=)?\d+)"


def _second_dice(match: re.Match[str]) -> str:
    first, sides = match["dice"], int(match["sides"])
    if not match["count"] and sides < int(first.partition("d")[0] or 1):
        drop = f"To drop the lowest {sides}, leave out the space: {first}d{sides}"
        return f"{drop}. To add a die, use +." if sides in STANDARD_SIDES else f"{drop}."
    second = f"{match['count']}d{sides}"
    return f"Join dice with a sign, as in {first} + {second}, or part two rolls with a ;."


def _digit_dice(match: re.Match[str]) -> str:
    digits = match["digits"]
    places = [f"d{digits[0]}*{10**place}" for place in range(len(digits) - 1, 0, -1)]
    return f"For a d{digits} table, write {'+'.join(places)}+d{digits[0]}."


def _comparison(match: re.Match[str]) -> str:
    roll, sign, number = match["roll"].strip(), match["sign"], match["number"]
    roll = roll if len(roll) <= 20 else "…"
    if sign.startswith(">"):
        return f"To check a total against a number, write {roll} dc {number}."
    return f"To compare a total, oppose it to the number: {roll} vs {number}."


def _not_equal(match: re.Match[str]) -> str:
    name, face = match["name"], int(match["face"])
    if name in ("r", "ro"):
        return f'There is no "not equal": write {name}<{face - 1}{name}>{face + 1}.'
    return f'There is no "not equal": give a range, as in {name}<{face - 1}.'


def _drop(match: re.Match[str]) -> str:
    end = "lowest" if match["end"] == "l" else "highest"
    return f"To drop the {end}, write {match['dice']}d{match['end']}{match['count'] or 1}."


# The first pattern whose match covers the position of the error supplies the message.
_ADVICE: list[tuple[str, _Advice]] = [
    (r"\b(?P<word>dc|ac)(?: +[a-z]| *$)", r"A number must follow, as in \g<word> 15."),
    (rf"{_MODIFIED} *- *(?P<count>\d*)(?P<end>[lh])\b", _drop),
    (rf"{_MODIFIED} *p(?P<end>[lh])(?P<count>\d*)\b", _drop),
    (r"(?P<name>ro?|c[sf]|f) *(?:!=|<>) *(?P<face>\d{1,9})", _not_equal),
    (rf"{_DICE} +(?P<count>\d*)d(?P<sides>\d{{1,9}})", _second_dice),
    (r"\b(?P<count>\d*)[w](?P<sides>\d+)", r"Dice are written with a d: \g<count>d\g<sides>."),
    (r"^ *(?P<count>\d*)[tk](?P<sides>\d+)", r"Dice are written with a d: \g<count>d\g<sides>."),
    (r"^ *(?P<times>\d+) +(?P<dice>\d*d[\d%f]+)", r"To repeat, write \g<times>x \g<dice>."),
    (r"\b(?P<times>\d+) *times\b", r"To repeat, put \g<times>x first."),
    (r"\btimes *(?P<n>\d+)", r"To multiply, write * \g<n>; to repeat, put \g<n>x first."),
    (rf"{_MODIFIED} *xo{_TEST}?\b", r"To explode once, write \g<dice>!o\g<test>."),
    (rf"{_MODIFIED} *(?:i?e|ix){_TEST}?\b", r"To explode, write \g<dice>!\g<test>."),
    (rf"{_MODIFIED}x(?P<test>[<>=]+\d+)?(?![ \d]*\d)", r"To explode, write \g<dice>!\g<test>."),
    (
        r"(?<![a-z])x *(?P<n>\d+)",
        r"A repeat comes first, as in \g<n>x 4d6; * \g<n> multiplies, and !\g<n> explodes.",
    ),
    (r"\d *x(?![a-z])", "A repeat comes first, as in 6x 4d6; * multiplies."),
    (r"\b(?:explod|penetrat|compound)\w*.*", "Straight after dice, ! explodes, !! compounds "
     "and !p penetrates, as in 3d6!."),
    (rf"{_MODIFIED} *ir{_TEST}", r"To reroll until it is not, write \g<dice>r\g<test>."),
    (rf"{_MODIFIED} *ra{_TEST}", r"To roll again and add, write \g<dice>!o\g<test>."),
    (r"\bre-?roll\w* .*", "Straight after dice, r1 rerolls ones, and ro1 does it only once."),
    (rf"{_MODIFIED} *[bh](?P<n>\d+)", r"To keep the best, write \g<dice>kh\g<n>."),
    (rf"{_MODIFIED} *[wl](?P<n>\d+)", r"To keep the worst, write \g<dice>kl\g<n>."),
    (r"(?:(?:take|taking|pick|use) +(?:the +)?)?"
     r"(?:keep|drop|highest|lowest|higher|lower|best|worst).*",
     "Keep or drop goes straight after its dice, as in 4d6kh3 + 2 or 4d6dl1 + 2."),
    (r"\b(?:tn?|target|difficulty|diff) *(?P<n>\d+)",
     r"To count dice, put >\g<n> straight after them; to check a total, write dc \g<n>."),
    (r"\b(?P<n>\d+)[- ]?again", r"To explode on \g<n> or more, write !>\g<n>, as in 6d10>8!>9."),
    (r"\bcrit\w* \D*(?P<n>\d+)", r"For criticals, put cs>\g<n> straight after the dice."),
    (r"(?:\b|(?<=\d))(?:min|mi|at least)\w* *(?P<n>\d+)",
     r"For each die, put min\g<n> straight after the dice; for the total, max(…, \g<n>)."),
    (r"(?:\b|(?<=\d))(?:max|ma|at most)\w* *(?P<n>\d+)",
     r"For each die, put max\g<n> straight after the dice; for the total, min(…, \g<n>)."),
    (r"/[/*] *[a-z]{2}", "A comment follows a #, as in 3d6 # fire."),
    (r"\bhal(?:f|ved)\b|\bround\w* +(?:up|down)|//",
     "To halve and round down, write floor(8d6 / 2); ceil rounds up."),
    (r"\b(?:doubled?|tripled?|twice)\b", "To multiply, write 2 * (2d6 + 3); to repeat, 2x 2d6."),
    (r"\) *(?:k[hl]?|d[hl]|p[hl])\d*", "To keep or drop among rolls, use braces: {2d6, d12}kh1."),
    (r"\([^(){}]*,", "Rolls in a group go in braces, as in {2d6, d12}kh1, or in max( ) or min( )."),
    (r"[\d)\]] *(?:k[hl]?|d[hl]|ro?|c[sf]|f)[<>=]*\d+|[\d)] *!",
     "A modifier goes straight after its dice, as in 4d6kh3 + 2 or d20cs>19 + 5."),
    (r"^(?P<roll>[^<>=;]*[\d)\]%]) *(?P<sign>[<>]=?|==?) *(?P<number>-?\d{1,9})", _comparison),
    (r"\[\[|\]\]", "Use round brackets for a roll within a roll: (2d6)."),
    (r"d *\(", "Only the count can be worked out, as in (1d4)d6; give the sides as a number."),
    (r"d *[{\[]", "A die's faces run from 1; shift or scale it, as in d4*2 or d6-1."),
    (r"df\.\d", "There is one kind of Fate die: dF."),
    (r"\*\*|\^", "There are no powers; multiply with *."),
    (r"(?<!d)% *\d", "There is no remainder; divide with floor(2d6 / 2)."),
    (r"(?P<n>\d+|\)) *\(", r"To multiply, write \g<n> * (…)."),
    (r"(?:, *|\band +|\bthen +|[&|] *)\d*d[\d%f]", "Add dice with +, or part two rolls with a ;."),
    (r"[@$?]\{?\w*", "Put the number itself here; a roll has no variables."),
    (rf"{_MODIFIED}(?:uo?|mt?|km)\d*\b", "Unique, matching and middle dice are not in the "
     "notation; for the middle, drop both ends: 3d6dh1dl1."),
    (r"(?:sqrt|pow|exp|log|sin|cos|tan|sign|sum|avg)\w* *\(",
     "The functions are floor, ceil, round, abs, max and min."),
    (r"^ *[/!.]\w+", "Leave out the command, or use /r."),
    (r"^ *[^\W\d]{2}[^#]*?(?P<dice>\b\d*d[\d%]+)",
     r"The roll comes first and its words last, as in \g<dice> stealth."),
    (r"^ *(?P<sign>[-+]\d+) +[a-z]+", r"Name the die too, as in d20\g<sign>."),
]  # fmt: skip
_ODD_DICE: list[tuple[str, _Advice]] = [
    (r"d(?P<digits>(?P<digit>[468])(?P=digit){1,2})\b", _digit_dice),
    (r"d00\b", "For percentile dice, write d100 or d%."),
    (r"d1000\b", "For 1 to 1000, write d100*10 - d10 + 1; others need --any-dice."),
]


def with_advice(error: DiceError, typed: str) -> DiceError:
    """Return the error, reworded to show the right notation if what was meant can be told."""
    text = plain_text(typed)
    if isinstance(error, NotationError):
        rules = _ADVICE
    else:
        rules = _ODD_DICE if "--any-dice" in error.message else []
    start = max(0, error.position - _NEARBY)
    for pattern, advice in rules:
        for match in re.compile(pattern).finditer(text, start, error.position + _NEARBY):
            # An error can also be just past the end of the text.
            last = match.end() - 1 if match.end() < len(text) else match.end()
            if match.start() <= error.position <= last:
                message = match.expand(advice) if isinstance(advice, str) else advice(match)
                return DiceError(printable_text(message), error.position)
    return DiceError(error.message, error.position)

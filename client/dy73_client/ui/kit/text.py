"""Text as terminal cells: how wide it is, and what stands in for it where only ASCII works."""

import time
import unicodedata

# Everything that the screens draw with, and its stand-in. All of these are one cell wide.
_STAND_INS = {
    "─": "-", "━": "=", "│": "|", "┃": "|", "┌┐└┘├┤┬┴┼┏┓┗┛┣┫": "+", "╭╮": ".", "╰╯": "'",
    "╸╺": "=", "╹╻": "|", "●◉": "O", "○": "o", "•★×": "*", "·": ".", "█▓": "#", "▒": "%", "░": ":",
    "▸►→": ">", "◂◄←": "<", "▲↑": "^", "▼↓": "v", "◡": "u", "◠": "n", "–—−": "-", "‘’": "'",
    "“”": '"', "√": "+", "…": "~", "▀": '"', "▄": "m",
}  # fmt: skip
_TO_ASCII = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}
NARROW = frozenset(map(chr, [*range(32, 127), *_TO_ASCII]))
MAX_MARKS = 2  # accents on one letter


def cells(text: str, ascii_only: bool = False) -> list[str]:
    """One string for each cell. A wide character is followed by an empty one.

    Control characters, and joiners whose width terminals disagree about, are left out.
    """
    if NARROW.issuperset(text):
        return list(text.translate(_TO_ASCII) if ascii_only else text)
    from wcwidth import wcwidth  # slow to load, and most screens never need it

    result: list[str] = []
    for character in text:
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") or "\ufe00" <= character <= "\ufe0f":
            continue
        size = wcwidth(character)
        if size > 0:
            if category in ("Cn", "Co"):
                character, size = "?", 1
            result += _ascii_for(character, size) if ascii_only else [character, ""][:size]
        elif result and not ascii_only and category in ("Mn", "Me"):
            base = -1 if result[-1] else -2
            if len(result[base]) <= MAX_MARKS:
                result[base] += character
    return result


def _ascii_for(character: str, size: int) -> list[str]:
    letter = unicodedata.normalize("NFKD", character.translate(_TO_ASCII))[0]
    return [letter if " " <= letter <= "~" and size == 1 else "?"] * size


def width(text: str) -> int:
    return len(text) if NARROW.issuperset(text) else len(cells(text))


def shorten(text: str, limit: int) -> str:
    whole = cells(text)
    if len(whole) <= limit:
        return text
    if limit <= 0:
        return ""
    end = limit - 1
    return "".join(whole[: end if whole[end] else end - 1]) + "…"


def wrap(text: str, limit: int) -> list[str]:
    limit = max(limit, 2)
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if width(joined) <= limit:
            lines[-1] = joined
            continue
        rest = cells(word)
        if not lines[-1]:
            lines.pop()
        while rest:
            cut = limit if len(rest) <= limit or rest[limit] else limit - 1
            lines.append("".join(rest[:cut]))
            rest = rest[cut:]
    return lines


def listed(names: list[str]) -> str:
    """Ada; Ada and Bo; Ada, Bo and Cy."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def dated(seconds: float, layout: str) -> str:
    """In local time. The server gives the seconds, so they are kept to what every system takes."""
    return time.strftime(layout, time.localtime(min(max(seconds, 0), 2**33)))

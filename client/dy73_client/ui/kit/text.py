"""Text as terminal cells: how wide it is, and what stands in for it where only ASCII works."""

import re
import time
import unicodedata
from collections.abc import Iterable

# Everything that the screens draw with, and its stand-in. All of these are one cell wide.
_STAND_INS = {
    "─": "-", "━": "=", "│": "|", "┃": "|", "┌┐└┘├┤┬┴┼┏┓┗┛┣┫": "+", "╭╮": ".", "╰╯": "'",
    "╸╺": "=", "╹╻": "|", "●◉": "O", "○": "o", "•★×": "*", "·": ".", "█▓": "#", "▒": "%", "░": ":",
    "▸►→": ">", "◂◄←": "<", "▲↑": "^", "▼↓": "v", "◡": "u", "◠": "n", "–—−": "-", "‘’": "'",
    "“”": '"', "√": "+", "…": "~", "▀": '"', "▄": "m",
}  # fmt: skip
_TO_ASCII = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}
NARROW = frozenset(map(chr, [*range(32, 127), *_TO_ASCII]))
MAX_MARKS = 3  # on one letter

# Patterns, which are compiled only if a screen needs them.
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_PICTURE = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    "\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001f1e5\U0001f200-\U0001faff]"
)
_DRESS = "(?:\ufe0f|[\U0001f3fb-\U0001f3ff]|[\U000e0020-\U000e007e]{1,6}\U000e007f)"
_JOINED = f"(?:\u200d{_PICTURE}{_DRESS}?)"
_EMOJI = f"{_FLAG}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:{_DRESS}{_JOINED}{{0,3}}|{_JOINED}{{1,3}})"


def graphemes(text: str) -> list[str]:
    """Cut into what a reader takes for single characters: a letter with its marks, or an emoji."""
    if NARROW.issuperset(text):
        return list(text)
    result: list[str] = []
    for piece in re.findall(f"(?s){_EMOJI}|.", text):
        if result and len(piece) == 1 and _clings(piece):
            result[-1] += piece
        else:
            result.append(piece)
    return result


def _clings(character: str) -> bool:
    return (
        unicodedata.category(character)[0] == "M"
        or character in "\u200c\u200d"
        or "\u1160" <= character <= "\u11ff"  # the rest of a Korean syllable that is spelled out
    )


def cells(text: str, ascii_only: bool = False) -> list[str]:
    """One string for each cell. One that is two cells wide is followed by an empty one.

    Control characters are left out, and so are joiners that are no part of an emoji.
    """
    if NARROW.issuperset(text):
        return list(text.translate(_TO_ASCII) if ascii_only else text)
    result: list[str] = []
    for cluster in graphemes(text):
        if len(cluster) > 1 and (emoji := re.match(_EMOJI, cluster)):
            result += ["?", "?"] if ascii_only else [emoji[0], ""]
        elif size := _size(letter := cluster[0]):
            # An emoji may be newer than this Python.
            if unicodedata.category(letter) in ("Cn", "Co") and not re.match(_PICTURE, letter):
                result.append("?")
            else:
                result += _ascii_for(letter, size) if ascii_only else _marked(cluster, size)
    return result


def _size(letter: str) -> int:
    from wcwidth import wcwidth  # slow to load, and most screens never need it

    if "\U0001f1e6" <= letter <= "\U0001f1ff":  # half of a flag, which some terminals make wide
        return 2
    if unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") or _clings(letter):
        return 0
    return max(wcwidth(letter), 0)


def _marked(cluster: str, size: int) -> list[str]:
    """A spacing mark, as most vowels are in the scripts of India, takes a cell of its own."""
    marks = [mark for mark in cluster[1:] if not _is_hint(mark)][:MAX_MARKS]
    result = [cluster[0], ""][:size]
    for mark in marks:
        if unicodedata.category(mark) != "Mc":
            result[-1 if result[-1] else -2] += mark
        elif len(result) == 1:
            result = [result[0] + mark, ""]
        else:
            result.append(mark)
    return result


def _is_hint(mark: str) -> bool:
    """A joiner or a variation selector, whose effect on width terminals disagree about."""
    return mark in "\u200c\u200d" or "\ufe00" <= mark <= "\ufe0f" or mark >= "\U000e0100"


def widest(cell: str) -> int:
    """The most columns that a terminal may take for one of `cells`, by drawing its parts singly."""
    return sum(
        _size(part) or unicodedata.category(part) == "Mc" or part == "\ufe0f" for part in cell
    )


def _ascii_for(character: str, size: int) -> list[str]:
    letter = unicodedata.normalize("NFKD", character.translate(_TO_ASCII))[0]
    return [letter if " " <= letter <= "~" and size == 1 else "?"] * size


def width(text: str) -> int:
    return len(text) if NARROW.issuperset(text) else len(cells(text))


def line_width(spans: Iterable[tuple[str, object]]) -> int:
    return sum(width(text) for text, _ in spans)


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


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"


def format_time(seconds: float, layout: str) -> str:
    """In local time. The server gives the seconds, so they are kept to what every system takes."""
    return time.strftime(layout, time.localtime(min(max(seconds, 0), 2**33)))


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


from dy73_client.ui.kit.text import graphemes as clusters  # MOVED  # noqa: E402, F401  # isort: skip
from dy73_client.ui.kit.text import format_time as dated  # MOVED  # noqa: E402, F401  # isort: skip

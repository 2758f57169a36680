"""Measures, wraps and shortens text in terminal cells, and converts it to ASCII where needed.

Everything here measures with `cells`, as the canvas does. wcwidth's own `wrap` and `clip` count
fewer cells for Devanagari, Bengali, Khmer and some emoji, so their lines would not fit.
wcwidth is imported only for text that needs it, as it would delay the first screen by 23 ms.
"""

import re
import time
import unicodedata
from collections.abc import Iterable

# Every glyph that the screens draw with, and its ASCII replacement. All are one cell wide.
_ASCII_FOR = {
    "─": "-", "━": "=", "│": "|", "┃": "|", "┌┐└┘├┤┬┴┼┏┓┗┛┣┫": "+", "╭╮": ".", "╰╯": "'",
    "╸╺": "=", "╹╻": "|", "●◉": "O", "○": "o", "•★×": "*", "·": ".", "█▓": "#", "▒": "%", "░": ":",
    "▸►→": ">", "◂◄←": "<", "▲↑♛": "^", "▼↓": "v", "◡": "u", "◠": "n", "–—−": "-", "‘’": "'",
    "“”": '"', "√": "+", "…": "~", "▀": '"', "▄": "m",
}  # fmt: skip
_TO_ASCII = {ord(sign): plain for signs, plain in _ASCII_FOR.items() for sign in signs}
NARROW = frozenset(map(chr, [*range(32, 127), *_TO_ASCII]))
ELLIPSIS = "…"  # marks where a text has been cut
MAX_MARKS = 3  # combining marks on one letter
# A keycap, or a symbol followed by a few of these: a variation selector, a skin tone, a tag, the
# second half of a flag, or a joined emoji.
_EMOJI_SEQUENCE = re.compile(
    "[0-9#*]\ufe0f?\u20e3|[\xa9\xae\u203c-\u3299\U0001f000-\U0001faff]"
    "(?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\U0001f1e6-\U0001f1ff]"
    "|\u200d[\u2194-\u2b55\U0001f000-\U0001faff]){1,7}"
)


def graphemes(text: str) -> list[str]:
    """Split text into what a reader sees as single characters."""
    if NARROW.issuperset(text):
        return list(text)
    import wcwidth

    return list(wcwidth.iter_graphemes(text))


def cells(text: str, ascii_only: bool = False) -> list[str]:
    """Return one string for each cell. A character two cells wide is followed by "".

    Control characters are left out, and so are joiners that are not part of an emoji.
    """
    if NARROW.issuperset(text):
        return list(text.translate(_TO_ASCII) if ascii_only else text)
    result: list[str] = []
    for letter in _letters(text):
        if emoji := _emoji_sequence(letter):
            result += ["?", "?"] if ascii_only else [emoji, ""]
        elif size := _size(base := letter[0]):
            maybe_new_emoji = "\U0001f000" <= base <= "\U0001faff"
            if unicodedata.category(base) in ("Cn", "Co") and not maybe_new_emoji:
                result.append("?")  # unassigned or for private use
            else:
                result += _ascii_cells(base, size) if ascii_only else _letter_cells(letter, size)
    return result


def _letters(text: str) -> list[str]:
    """Split text into emoji, and letters with their marks. A grapheme may have several letters."""
    letters: list[str] = []
    for grapheme in graphemes(text):
        for part in [grapheme] if _emoji_sequence(grapheme) else grapheme:
            if letters and _is_mark(part[0]):
                letters[-1] += part
            else:
                letters.append(part)
    return letters


def _emoji_sequence(text: str) -> str:
    """Return the emoji of several code points that the text starts with, if there is one."""
    match = _EMOJI_SEQUENCE.match(text)
    return match[0] if match and _drawn_width(text[0] + "\ufe0f") == 2 else ""


def _is_mark(character: str) -> bool:
    return (
        unicodedata.category(character)[0] == "M"
        or character in "\u200c\u200d"
        or "\u1160" <= character <= "\u11ff"  # the vowel or ending of a decomposed Korean syllable
    )


def _size(character: str) -> int:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") or _is_mark(character):
        return 0
    return _drawn_width(character)


def _drawn_width(text: str) -> int:
    import wcwidth

    return max(wcwidth.wcswidth(text), 0)


def _letter_cells(letter: str, size: int) -> list[str]:
    """Lay out a letter and its marks. A spacing mark, as most Indic vowels are, takes a cell."""
    marks = [mark for mark in letter[1:] if not _is_invisible(mark)][:MAX_MARKS]
    result = [letter[0], ""] if size == 2 else [letter[0]]
    for mark in marks:
        if unicodedata.category(mark) != "Mc":
            result[-1 if result[-1] else -2] += mark
        elif len(result) == 1:
            result = [result[0] + mark, ""]
        else:
            result.append(mark)
    return result


def _is_invisible(mark: str) -> bool:
    """Whether it is a joiner or a variation selector. Terminals disagree on how wide those are."""
    return mark in "\u200c\u200d" or "\ufe00" <= mark <= "\ufe0f" or mark >= "\U000e0100"


def _ascii_cells(character: str, size: int) -> list[str]:
    letter = unicodedata.normalize("NFKD", character.translate(_TO_ASCII))[0]
    return [letter if " " <= letter <= "~" and size == 1 else "?"] * size


def widest(cell: str) -> int:
    """The columns that a cell's text would take in a terminal that draws each part separately."""
    return sum(
        _size(part) or int(unicodedata.category(part) == "Mc" or part == "\ufe0f") for part in cell
    )


def width(text: str) -> int:
    return len(text) if NARROW.issuperset(text) else len(cells(text))


def line_width(spans: Iterable[tuple[str, object]]) -> int:
    return sum(width(text) for text, _ in spans)


def shorten(text: str, limit: int) -> str:
    """Cut the text to at most `limit` cells, ending it with an ellipsis if any is lost."""
    whole = cells(text)
    if len(whole) <= limit:
        return text
    if limit <= 0:
        return ""
    end = limit - 1
    return "".join(whole[: end if whole[end] else end - 1]) + ELLIPSIS


def wrap(text: str, limit: int) -> list[str]:
    """Break text at spaces. A word too long for any line starts on a new one, and is split."""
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
    """Return the number with its noun, as in "1 point" or "2 points"."""
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"


def format_time(seconds: float, layout: str) -> str:
    """Format a server's timestamp in local time, clamped to what every platform accepts."""
    return time.strftime(layout, time.localtime(min(max(seconds, 0), 2**33)))


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"

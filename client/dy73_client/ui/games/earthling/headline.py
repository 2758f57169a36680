"""Draws a question or an answer as large as there is room for."""

from functools import lru_cache

from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite, sprite
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import Colour, Style

LINE_ROWS = 3  # of large letters, at a zoom of 1
ZOOMS = (3, 2, 1)
WORD_GAP = 3  # in pixels
_PUNCTUATION = {
    ".": ". . . . X", ",": ". . . X X", "'": "X X . . .", ":": ". X . X .",
    '"': "X.X X.X ... ... ...", "…": "..... ..... ..... ..... X.X.X",
}  # fmt: skip
_DRAWABLE = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-=!? ").union(_PUNCTUATION)

Line = list[tuple[int, Sprite]]  # each letter, and how many pixels along it starts


def draw_headline(canvas: Canvas, text: str, style: Style) -> None:
    """Draw the text in the middle, under the same words in large letters if those fit.

    The ordinary text is always there, because it is exactly as typed and a screen reader needs it.
    """
    lines = wrap(text, canvas.width)[: canvas.height]
    large_rows = 0
    for zoom in () if canvas.look.ascii_only else ZOOMS:
        large = _large_lines(text, canvas.width // zoom, style.colour)
        if large and (rows := len(large) * LINE_ROWS * zoom) + len(lines) <= canvas.height:
            large_rows = rows
            area = canvas.middle(canvas.width, rows + len(lines))
            _draw_large(area.split_y(rows)[0], large, zoom)
            break
    area = canvas.middle(canvas.width, large_rows + len(lines))
    for y, line in enumerate(lines, large_rows):
        area.centre(y, line, style)


def _draw_large(canvas: Canvas, lines: list[Line], zoom: int) -> None:
    for number, line in enumerate(lines):
        left = (canvas.width - zoom * _end(line)) // 2
        for x, letter in line:
            canvas.draw(left + zoom * x, 2 * LINE_ROWS * zoom * number, letter.scaled(zoom))


@lru_cache(32)
def _large_lines(text: str, across: int, colour: Colour) -> list[Line]:
    """Wrap the text in large letters. Return no lines if a letter is lacking or a word too wide."""
    if not _DRAWABLE.issuperset(text.upper()):
        return []
    lines: list[Line] = []
    for word in text.upper().split():
        letters: Line = []
        for letter in word:
            marks = _PUNCTUATION.get(letter)
            picture = sprite(marks, colour) if marks else lettering(letter, colour)
            letters.append((_end(letters) + 1 if letters else 0, picture))
        if _end(letters) > across:
            return []
        if lines and (start := _end(lines[-1]) + WORD_GAP) + _end(letters) <= across:
            lines[-1] += [(start + x, picture) for x, picture in letters]
        else:
            lines.append(letters)
    return lines


def _end(line: Line) -> int:
    x, last = line[-1]
    return x + last.width

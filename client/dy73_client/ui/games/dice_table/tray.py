"""Draws the latest roll as dice in a tray, each in the shape of the real die."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from dy73.games.dice_table.types import ShownDie
from dy73_client.ui.games.dice_table import words
from dy73_client.ui.games.dice_table.log import face_text, shorten_figures
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import in_flight
from dy73_client.ui.kit.art.lettering import draw_lettering, lettering
from dy73_client.ui.kit.art.space import draw_moon
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, rotated, sprite_from_function
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import BOLD, DIM, INK, PLAYERS, SHADES, Colour, Span, Style

# The right half of each die's outline: its corners from the top down, in a square from -1 to 1.
_OUTLINES = {
    4: ((0, -1.25), (1.15, 1)),
    6: ((0.7, -0.75), (0.9, -0.55), (0.9, 0.8), (0.7, 1)),
    8: ((0, -1.1), (1.1, 0), (0, 1.1)),
    10: ((0, -1.1), (1.05, -0.05), (1.05, 0.45), (0, 1.05)),
    12: ((0, -1.05), (1.05, -0.25), (0.65, 1)),
    20: ((0, -1.05), (0.95, -0.5), (0.95, 0.5), (0, 1.05)),
}
_ROUND = tuple((math.sin(n * math.pi / 6), -math.cos(n * math.pi / 6)) for n in range(7))
LONGEST_CAPTION = 26
_SMALLEST = 6  # a die of this size has its number as text
_SMALLEST_SHAPE = 13
_SIZES = (27, 19, _SMALLEST_SHAPE, _SMALLEST)  # in pixels


def _colours(die: ShownDie, own: Colour) -> tuple[Colour, Colour]:
    """Return the die's lit and shaded colours."""
    marks = set(die["marks"])
    if marks & words.SET_ASIDE:
        return theme.QUIET, theme.LINE
    if marks & words.BAD:
        return theme.FLAME, SHADES[PLAYERS[3]]
    if marks & words.GOOD:
        return theme.CHEESE, theme.RIND
    colour = theme.ROBOT if "defender" in marks else own
    return colour, SHADES[colour]


@lru_cache(256)
def _shape(sides: int, size: int, text: str, lit: Colour, dark: Colour) -> Sprite:
    right = _OUTLINES.get(sides, _ROUND)
    edges = list(pairwise([*right, *((-x, y) for x, y in reversed(right)), right[0]]))
    digits = lettering(text or " ", INK).scaled(max(size // 13, 1))
    top = (size - digits.height) // 2 + (size // 5 if sides == 4 else 0)

    def inside(x: float, y: float, scale: float = 1) -> bool:
        across, down = ((2 * x + 1) / size - 1) / scale, ((2 * y + 1) / size - 1) / scale
        return all((c - a) * (down - b) >= (d - b) * (across - a) for (a, b), (c, d) in edges)

    def pixel(x: int, y: int) -> Pixel:
        """Colour a pixel of the top face, or of the facets that slope away around it."""
        if size == _SMALLEST:
            return None if y == 0 else dark if y == size - 1 else lit
        if not inside(x, y):
            return None
        if inked := digits.at(x - (size - digits.width) // 2, y - top):
            return inked
        if inside(x, y, 0.76):
            return lit
        return theme.WHITE if x + y < size * 0.62 and lit != theme.QUIET else dark

    return sprite_from_function(size, size, pixel)


def draw_tray(
    canvas: Canvas, dice: Sequence[ShownDie], result: Span | None, colour: Colour, progress: float
) -> None:
    """Draw as many dice as fit, as large as they fit, and the result once they have landed."""
    draw_moon(canvas, 2)
    text, style = result or ("", BOLD)
    figure, caption = _split_result(text)
    zoom = min(max(canvas.height // 4, 1), 3)
    if canvas.narrow:
        if caption:  # above the dice, as there is no room beside them
            above, canvas = canvas.split_y(1)
            if progress == 1 and width(caption) <= above.width:  # the log has it in any case
                spare = above.width - width(caption)
                above.put(spare - 1 if figure else spare // 2, 0, caption, style)
        # The figure grows only into what dice of the smallest proper shape would leave.
        spare = canvas.width - 2 - len(dice) * (_SMALLEST_SHAPE + 1)
        zoom = max(min(zoom, spare // max(4 * len(figure), 1)), 1)
        caption, result_width = "", 4 * len(figure) * zoom + 2
        room = canvas.width - result_width
    else:
        caption = shorten_figures(caption, LONGEST_CAPTION)
        result_width = max(4 * len(figure) * zoom + 4, width(caption) + 3)
        room = canvas.width - 2 - result_width
    widest = max((len(face_text(die)) for die in dice), default=1)
    fitting = (s for s in _SIZES if s < 2 * canvas.height and (s + 1) * len(dice) <= room)
    size = next(fitting, _SMALLEST) if widest < 3 and not canvas.look.ascii_only else _SMALLEST
    across = room // (size + 1)
    rows = max((2 * canvas.height - 2) // _SMALLEST, 1)
    shown = dice[: across * rows] if widest < _SMALLEST else []
    used = min(len(shown), across) * (size + 1)
    left = (canvas.width - used - result_width) // 2
    for index, die in enumerate(shown):
        row, column = divmod(index, across)
        y = 2 * canvas.height - (2 if size == _SMALLEST else 1) - size * (row + 1)
        along = min(progress * (1 + 0.4 * (len(shown) - 1 - index) / len(shown)), 1)
        _draw_die(canvas, left + column * (size + 1), y, size, die, colour, along)
    if len(shown) < len(dice):
        canvas.row(-1).centre(0, f" and {len(dice) - len(shown)} more ", DIM.on(theme.SPACE))
    beside = canvas.part(left + used + 2, 0, result_width - 2, canvas.height - 1)
    if progress < 1:
        return
    if figure and caption:  # above, where the ground does not show through it
        above, beside = beside.split_y(2)
        above.centre(1, caption, style)
    if figure:
        draw_lettering(beside, figure, style.colour)
    elif caption:
        beside.centre(beside.height // 2, caption, style)


def _split_result(result: str) -> tuple[str, str]:
    """Split a result into the figure for large letters and the caption for plain text."""
    if re.fullmatch(r"= -?\d{1,5}", result):
        return result.replace(" ", ""), ""
    if hit := re.fullmatch(r"(\S+ (?:hits|crits) for) (-?\d{1,5})", result):
        return hit[2], hit[1]
    if check := re.fullmatch(r"(-?\d{1,5}), (a \w+)", result):
        return check[1], check[2]
    return "MISS" if " misses" in result else "", result


def draw_hidden_die(canvas: Canvas, colour: Colour, progress: float) -> None:
    """Draw one die with no number, for a hidden roll."""
    draw_moon(canvas, 2)
    fitting = (size for size in _SIZES if size < 2 * canvas.height)
    size = _SMALLEST if canvas.look.ascii_only else next(fitting, _SMALLEST)
    y = 2 * canvas.height - (2 if size == _SMALLEST else 1) - size
    die = ShownDie(sides=20, face=0, marks=["hidden"])
    _draw_die(canvas, (canvas.width - size) // 2, y, size, die, colour, progress)


def _draw_die(
    canvas: Canvas, x: int, y: int, size: int, die: ShownDie, own: Colour, progress: float
) -> None:
    lit, dark = _colours(die, own) if progress == 1 else (own, SHADES[own])
    x, y, degrees = in_flight(x, y, max(size, 12), progress)
    text = face_text(die) if progress == 1 else ""
    if canvas.look.ascii_only:
        canvas.lines(x, y // 2, [".----.", f"|{text:^4}|", "'----'"], Style(lit, True, theme.SPACE))
        return
    shape = _shape(6 if die.get("fate") else die["sides"], size, text, lit, dark)
    canvas.draw_centred(x + size // 2, y + size // 2, rotated(shape, degrees))
    if size == _SMALLEST and text:
        canvas.put(x, y // 2 + 1, text.center(size), Style(INK, True, lit))


def draw_cover(canvas: Canvas, progress: float) -> None:
    dice = [
        ShownDie(sides=20, face=20, marks=["critical"]),
        ShownDie(sides=8, face=5, marks=[]),
        ShownDie(sides=12, face=9, marks=["defender"]),
    ]
    draw_tray(canvas, dice, None, PLAYERS[0], progress)

"""Six-sided dice, at rest and in the air."""

import math
from functools import lru_cache

from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, rotated, sprite_from_function
from dy73_client.ui.kit.theme import INK, LINE, METAL, QUIET, SHADES, SPACE, WHITE, Colour, Style

# For each size of die, in pixels: the size of a pip, and the gap between pips.
SIZES = {
    7: (1, 1), 10: (2, 1), 12: (2, 1), 15: (3, 1), 17: (3, 2), 22: (4, 2), 27: (5, 3), 34: (6, 4),
}  # fmt: skip
_PIPS = {
    1: "... .o. ...", 2: "..o ... o..", 3: "..o .o. o..",
    4: "o.o ... o.o", 5: "o.o .o. o.o", 6: "o.o o.o o.o",
}  # fmt: skip
_THROW_DEGREES = 450
_FACES_IN_THE_AIR = (3, 6, 2, 4, 1, 5)


def largest_die(columns: int, rows: int) -> int:
    """Return the size of the largest die that fits."""
    fitting = (size for size in SIZES if size <= columns and die_height(size) <= 2 * rows)
    return max(fitting, default=min(SIZES))


def die_height(size: int) -> int:
    """Return a die's height in pixels. Larger dice also show their lower edge."""
    return size + size // 11


def in_flight(x: int, y: int, size: int, flight: float) -> tuple[int, int, int]:
    """Return the position and angle of a die that is bouncing to rest at (x, y)."""
    to_go = 1 - eased(flight)
    height = abs(math.cos(2.5 * math.pi * flight)) * (1 - flight) * size * 0.7
    return x - round(size * to_go), y - round(height), -round(to_go * _THROW_DEGREES / 15) * 15


def draw_die(
    canvas: Canvas,
    x: int,
    y: int,
    size: int,
    face: int | None,
    colour: Colour,
    flight: float = 1,
    body: Colour = WHITE,
) -> None:
    """Draw a die at this pixel, in the air until `flight` is 1. With no `face`, it shows "?"."""
    if flight < 0.85:
        face = _FACES_IN_THE_AIR[int(flight * 8 + x) % 6]
    x, y, degrees = in_flight(x, y, size, flight)
    if canvas.look.ascii_only:
        outline = colour if flight == 1 and colour != INK else WHITE
        _draw_ascii_die(canvas, x, y // 2, size, face, outline)
        return
    pips = SHADES.get(colour, INK) if canvas.look.shaded and size > 7 else INK
    die = _die(size, face, pips, body)
    canvas.draw_centred(x + die.width // 2, y + die.height // 2, rotated(die, degrees))


def _on_pip(size: int, face: int, x: int, y: int) -> bool:
    pip, gap = SIZES[size]
    margin = (size - 3 * pip - 2 * gap) // 2
    (column, across), (row, down) = divmod(x - margin, pip + gap), divmod(y - margin, pip + gap)
    if not (0 <= column < 3 and 0 <= row < 3 and across < pip and down < pip):
        return False
    rounded = pip > 3 and across in (0, pip - 1) and down in (0, pip - 1)
    return _PIPS[face].split()[row][column] == "o" and not rounded


@lru_cache(256)
def _die(size: int, face: int | None, pips: Colour, body: Colour) -> Sprite:
    edge, corner = die_height(size) - size, size // 8 if size > 10 else 0
    question_mark = lettering("?", QUIET).scaled(max(size // 8, 1))
    left, top = (size - question_mark.width) // 2, (size - question_mark.height) // 2

    def inside(x: int, y: int) -> bool:
        return 0 <= y < size and min(x, size - 1 - x) + min(y, size - 1 - y) >= corner

    def pixel(x: int, y: int) -> Pixel:
        if not inside(x, y):
            return METAL if face and inside(x, y - edge) else None
        if face:
            return pips if _on_pip(size, face, x, y) else body
        return question_mark.at(x - left, y - top) or LINE

    return sprite_from_function(size, size + edge, pixel)


def _draw_ascii_die(
    canvas: Canvas, x: int, y: int, size: int, face: int | None, colour: Colour
) -> None:
    rows = (_PIPS[face] if face else "... .?. ...").replace("o", "O").split()
    spacing = " " * ((size - 4) // 5)
    rows = [spacing.join(row).replace(".", " ") for row in rows]
    if size >= 14:
        between = [""] * (size // 12)
        rows = [rows[0], *between, rows[1], *between, rows[2]]
    inner = size - 2 - (size + 1) % 2
    lines = [f".{'-' * inner}.", *(f"|{row.center(inner)}|" for row in rows), f"'{'-' * inner}'"]
    lines = lines[1:-1] if size < 10 else lines
    top = y + (size // 2 + 1 - len(lines)) // 2
    canvas.lines(x, top, lines, Style(colour if face else QUIET, bool(face), SPACE))

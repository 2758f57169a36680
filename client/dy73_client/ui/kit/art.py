"""Pictures: DY-73's face, its name in lights, dice with pips, and large numerals."""

import random
from collections.abc import Iterator
from typing import Literal

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import GREEN, Style

Mood = Literal["calm", "glad", "sad", "startled", "sly"]

FACE_WIDTH, FACE_HEIGHT = 7, 4
_FEATURES: dict[Mood, tuple[str, str]] = {
    "calm": ("◉ ◉", " ◡ "),
    "glad": ("^ ^", "\\_/"),
    "sad": ("; ;", " ◠ "),
    "startled": ("◉ ○", " o "),
    "sly": ("◉ -", " ◡~"),
}

LOGO = (
    "████   █   █       █████  ████ ",
    "█   █   █ █           █       █",
    "█   █    █    ███    █     ███ ",
    "█   █    █          █         █",
    "████     █          █     ████ ",
)

_PIPS = {
    1: ("   ", " o ", "   "), 2: ("o  ", "   ", "  o"), 3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"), 5: ("o o", " o ", "o o"), 6: ("o o", "o o", "o o"),
}  # fmt: skip
_NUMERALS = {
    "0": ("███", "█ █", "█ █", "█ █", "███"), "1": ("██ ", " █ ", " █ ", " █ ", "███"),
    "2": ("███", "  █", "███", "█  ", "███"), "3": ("███", "  █", "███", "  █", "███"),
    "4": ("█ █", "█ █", "███", "  █", "  █"), "5": ("███", "█  ", "███", "  █", "███"),
    "6": ("███", "█  ", "███", "█ █", "███"), "7": ("███", "  █", "  █", "  █", "  █"),
    "8": ("███", "█ █", "███", "█ █", "███"), "9": ("███", "█ █", "███", "  █", "███"),
}  # fmt: skip


def draw_face(canvas: Canvas, x: int, y: int, mood: Mood) -> None:
    eyes, mouth = _FEATURES[mood]
    canvas.lines(x, y, ["╭─────╮", f"│ {eyes} │", f"│ {mouth} │", "╰──┬──╯"], GREEN)


def die_size(large: bool) -> tuple[int, int]:
    return (15, 7) if large else (9, 5)


def draw_die(
    canvas: Canvas, x: int, y: int, face: int | None, style: Style, large: bool = False
) -> None:
    """None is a die that is still to be thrown."""
    gap = "   " if large else " "
    rows = [gap.join(row).replace("o", "●") for row in _PIPS.get(face or 0, ("   ", " ? ", "   "))]
    if large:
        rows = [rows[0], "", rows[1], "", rows[2]]
    inner = die_size(large)[0] - 2
    sides = [f"│{row.center(inner)}│" for row in rows]
    canvas.lines(x, y, [f"┌{'─' * inner}┐", *sides, f"└{'─' * inner}┘"], style)


def tumbling(count: int) -> Iterator[tuple[list[int], float]]:
    """Faces for dice in the air, slowing as they land. They are only for show."""
    faces = [0] * count
    for seconds in (0.05, 0.05, 0.06, 0.08, 0.1, 0.12):
        faces = [random.choice([face for face in range(1, 7) if face != last]) for last in faces]
        yield faces, seconds


def numerals(number: int) -> list[str]:
    """Five rows, two cells to a dot."""
    rows = (" ".join(_NUMERALS[digit][row] for digit in str(number)) for row in range(5))
    return ["".join(dot * 2 for dot in row) for row in rows]

"""Draws block and box characters as exact rectangles, because a font leaves gaps between cells."""

import unicodedata

from PIL import Image

WIDTH, HEIGHT = 9, 18  # of a cell, in pixels
Box = tuple[int, int, int, int]  # left, top, right and bottom; the last two are outside it

_SHADES = {"░": 64, "▒": 128, "▓": 192}
_ARMS = {
    "UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr",
}  # fmt: skip
_WEIGHTS = {"LIGHT": 1, "HEAVY": 3}


def shape(character: str) -> Image.Image | None:
    """The character's mask, or None if the font should draw it."""
    if character in _SHADES:
        return Image.new("L", (WIDTH, HEIGHT), _SHADES[character])
    name = unicodedata.name(character, "") if len(character) == 1 else ""
    if "▀" <= character <= "▟":
        boxes = _block(name)
    elif name.startswith("BOX DRAWINGS") and not {"DOUBLE", "DASH", "DIAGONAL"} & {*name.split()}:
        boxes = _lines(name)
    else:
        return None
    mask = Image.new("L", (WIDTH, HEIGHT))
    for box in boxes:
        mask.paste(255, box)
    return mask


def _block(name: str) -> list[Box]:
    """The boxes for a Unicode name such as LOWER HALF BLOCK or QUADRANT UPPER LEFT."""
    if name.startswith("QUADRANT"):
        columns = {"LEFT": (0, WIDTH // 2), "RIGHT": (WIDTH // 2, WIDTH)}
        rows = {"UPPER": (0, HEIGHT // 2), "LOWER": (HEIGHT // 2, HEIGHT)}
        return [
            (left, top, right, bottom)
            for side, (left, right) in columns.items()
            for level, (top, bottom) in rows.items()
            if f"{level} {side}" in name
        ]
    side, *words = name.split()
    count = {"THREE": 3, "FIVE": 5, "SEVEN": 7}.get(words[0], 1)
    share = count / (2 if "HALF" in name else 4 if "QUARTER" in name else 8)
    boxes = {
        "FULL": (0, 0, WIDTH, HEIGHT),
        "UPPER": (0, 0, WIDTH, int(HEIGHT * share)),
        "LOWER": (0, int(HEIGHT * (1 - share)), WIDTH, HEIGHT),
        "LEFT": (0, 0, int(WIDTH * share), HEIGHT),
        "RIGHT": (int(WIDTH * (1 - share)), 0, WIDTH, HEIGHT),
    }
    return [boxes[side]]


def _lines(name: str) -> list[Box]:
    """The boxes for a Unicode name such as BOX DRAWINGS LIGHT DOWN AND RIGHT."""
    boxes, weight = [], 1
    for part in name.split(" AND "):
        words = part.split()
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        left, top = WIDTH // 2 - weight // 2, HEIGHT // 2 - weight // 2
        right, bottom = left + weight, top + weight
        arms = {
            "u": (left, 0, right, bottom),
            "d": (left, top, right, HEIGHT),
            "l": (0, top, right, bottom),
            "r": (left, top, WIDTH, bottom),
        }
        boxes += [arms[arm] for word in words for arm in _ARMS.get(word, "")]
    return boxes

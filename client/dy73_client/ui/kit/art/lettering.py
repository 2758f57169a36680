"""A font that is five pixels high, and the logo."""

from functools import lru_cache

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Sprite, sprite
from dy73_client.ui.kit.theme import Colour, Style

_FONT = {
    "0123456789+-=!?": """
        XXX XX. XXX XXX X.X XXX XXX XXX XXX XXX ... ... ... X XXX
        X.X .X. ..X ..X X.X X.. X.. ..X X.X X.X .X. ... XXX X ..X
        X.X .X. XXX .XX XXX XXX XXX ..X XXX XXX XXX XXX ... X .XX
        X.X .X. X.. ..X ..X ..X X.X .X. X.X ..X .X. ... XXX . ...
        XXX XXX XXX XXX ..X XXX XXX .X. XXX XXX ... ... ... X .X.
    """,
    "ABCDEFGHIJKLM ": """
        .X. XX. .XX XX. XXX XXX .XXX X.X XXX ..X X.X X.. X...X .
        X.X X.X X.. X.X X.. X.. X... X.X .X. ..X X.X X.. XX.XX .
        XXX XX. X.. X.X XX. XX. X.XX XXX .X. ..X XX. X.. X.X.X .
        X.X X.X X.. X.X X.. X.. X..X X.X .X. X.X X.X X.. X...X .
        X.X XX. .XX XX. XXX X.. .XX. X.X XXX .X. X.X XXX X...X .
    """,
    "NOPQRSTUVWXYZ": """
        X..X .XX. XX. .XX. XX. .XX XXX X.X X.X X...X X.X X.X XXX
        XX.X X..X X.X X..X X.X X.. .X. X.X X.X X...X X.X X.X ..X
        X.XX X..X XX. X..X XX. .X. .X. X.X X.X X.X.X .X. .X. .X.
        X..X X..X X.. X.X. X.X ..X .X. X.X X.X XX.XX X.X .X. X..
        X..X .XX. X.. .X.X X.X XX. .X. XXX .X. X...X X.X .X. XXX
    """,
}
_LETTERS = {
    letter: strip.split()[index :: len(letters)]
    for letters, strip in _FONT.items()
    for index, letter in enumerate(letters)
}

LOGO = """
    XXXXX...XX...XX......XXXXXXX.XXXXXX.
    XX..XX..XX...XX...........XX......XX
    XX...XX..XX.XX...........XX.......XX
    XX...XX...XXX...XXXX....XX.....XXXX.
    xx...xx...xxx...........xx........xx
    xx..xx....xxx..........xx.........xx
    xxxxx.....xxx..........xx....xxxxxx.
"""
LOGO_ROWS = 5  # with a margin above it


def can_letter(text: str) -> bool:
    """Return whether the font has every letter of this text, which must not be empty."""
    return bool(text) and text.isascii() and _LETTERS.keys() >= set(text.upper())


@lru_cache(512)
def lettering(text: str, colour: Colour) -> Sprite:
    letters = [_LETTERS.get(letter, _LETTERS["?"]) for letter in text.upper()]
    return sprite(" ".join(map(".".join, zip(*letters, strict=True))), colour)


def draw_logo(canvas: Canvas, arrived: float = 1) -> None:
    """Draw the logo as large as fits. It drops in from above until `arrived` is 1."""
    canvas.stage(36, 2 * LOGO_ROWS).draw(0, 2 - 2 * LOGO_ROWS * (1 - arrived), sprite(LOGO))


def draw_lettering(canvas: Canvas, text: str, colour: Colour) -> None:
    """Draw text as large as fits. Small ASCII art is illegible, so there it is plain text."""
    letters = lettering(text, colour)
    stage = canvas.stage(letters.width, letters.height + 1)
    if canvas.look.ascii_only and stage.zoom == 1:
        spaced = " ".join(text.upper()) if text[0].isalpha() else text
        canvas.centre(canvas.height // 2, spaced, Style(colour, bold=True))
    else:
        stage.draw(0, 1, letters)

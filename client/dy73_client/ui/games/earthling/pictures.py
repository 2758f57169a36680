"""The scenery of the show: its backdrop, its lit sign, and DY-73 as the presenter."""

import math
from functools import lru_cache

from dy73.speech import Mood
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.face import PORTRAIT_ROWS, PORTRAIT_SIZE, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite, sprite_from_function
from dy73_client.ui.kit.theme import Colour, Style

RAYS = 28
BULB_SPACING = 3  # in pixels

_BOW_TIE = "ff...ff fffyfff ff...ff"
_BLUSH = "XX.........XX"


@lru_cache(8)
def _rays(columns: int, pixels: int) -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        angle = math.atan2(pixels - y, x - columns / 2 + 0.5)
        return theme.STONE if round(angle * RAYS / math.tau) % 2 else theme.SPACE

    return sprite_from_function(columns, pixels, pixel)


def draw_backdrop(canvas: Canvas) -> None:
    """Draw rays that fan out from the foot of the stage, if there are colours dark enough."""
    if canvas.look.shaded and not canvas.look.monochrome and canvas.height:
        canvas.draw(0, 0, _rays(canvas.width, 2 * canvas.height))


def draw_presenter(canvas: Canvas, mood: Mood, talking: bool = False, blush: bool = False) -> None:
    """Draw DY-73 in a bow tie. A canvas that is too small for its body gets only the head."""
    draw_face(canvas, mood, talking)
    has_body = canvas.width >= PORTRAIT_SIZE[0] and canvas.height >= PORTRAIT_ROWS
    if has_body and not canvas.look.monochrome:
        stage = canvas.stage(*PORTRAIT_SIZE)
        stage.draw(5, 11, sprite(_BOW_TIE))
        if blush:
            stage.draw(2, 7, sprite(_BLUSH, theme.PLAYERS[1]))


def draw_sign(canvas: Canvas, title: str, face: Colour, chase: int = 0) -> Canvas:
    """Draw a sign with bulbs round it, and return its face. The bulbs move on with `chase`."""
    if canvas.look.monochrome:
        canvas.fill()
        inside = canvas.box(theme.GOLD).inset(1)
    else:
        canvas.fill(theme.LEATHER)
        for number, (x, y) in enumerate(_bulbs(canvas.width, 2 * canvas.height)):
            canvas.dot(x, y, theme.WHITE if (number + chase) % 3 == 0 else theme.CHEESE)
        canvas.draw(1, 1, block(canvas.width - 2, 2 * canvas.height - 2, face))
        inside = canvas.inset(2, 1)
    if title:
        canvas.centre(0, f" {title} ", theme.GOLD.inverse())
    return inside


def _bulbs(across: int, down: int) -> list[tuple[int, int]]:
    """Return the places of the bulbs, clockwise round a rectangle of pixels."""
    right, bottom = across - 1, down - 1
    edge = [
        *((x, 0) for x in range(right)),
        *((right, y) for y in range(bottom)),
        *((x, bottom) for x in range(right, 0, -1)),
        *((0, y) for y in range(bottom, 0, -1)),
    ]
    return edge[::BULB_SPACING]


def ink_on(canvas: Canvas, colour: Colour = theme.INK) -> Style:
    """Return the style for writing on paper, which a monochrome screen leaves unpainted."""
    return theme.PLAIN if canvas.look.monochrome else Style(colour, background=theme.PAPER)

"""Scenery: stars, planets, the moon's surface, explosions and confetti."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite_from_function
from dy73_client.ui.kit.theme import Colour, Style

_STARS = (("·", theme.LINE), ("·", theme.LINE), ("·", theme.SHADOW), ("+", theme.LINE))
_CRATERS = ((-0.35, -0.4, 0.2), (0.35, -0.15, 0.14), (-0.05, 0.4, 0.27), (-0.6, 0.15, 0.1))
FIRE = (theme.WHITE, theme.CHEESE, theme.FLAME)


@lru_cache(16)
def _stars(columns: int, rows: int) -> list[tuple[int, int, str, Style]]:
    sky = random.Random(73)
    kinds = [(glyph, Style(colour)) for glyph, colour in _STARS]
    count = min(columns * rows // 40, 120)
    places = [(sky.randrange(columns), sky.randrange(rows)) for _ in range(count)]
    # The large stars keep to the top, away from captions.
    return [(x, y, *sky.choice(kinds if y < rows // 3 else kinds[:-1])) for x, y in places]


def draw_stars(canvas: Canvas) -> None:
    """Draw a starfield. Without greys it is sparse, as bright stars would look like text."""
    for x, y, glyph, style in _stars(canvas.width, canvas.height):
        if canvas.look.shaded or style.colour == theme.SHADOW:
            canvas.put(x, y, glyph, style)


@lru_cache(64)
def planet(size: int, lit: Colour, dark: Colour) -> Sprite:
    """A cratered planet, lit from the upper left."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 1, (2 * y + 1) / size - 1
        if math.hypot(across, down) > 1:
            return None
        in_crater = any(math.hypot(across - a, down - b) < radius for a, b, radius in _CRATERS)
        return dark if in_crater or math.hypot(across + 0.2, down + 0.2) > 1.08 else lit

    return sprite_from_function(size, size, pixel)


@lru_cache(16)
def _ringed_planet(size: int) -> Sprite:
    """A ringed planet, twice as wide as it is high."""

    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / size - 2, (2 * y + 1) / size - 1
        tilted = down + across / 5
        globe = math.hypot(across, down) <= 1
        if 1.45 < math.hypot(across, tilted * 4) < 1.95 and (tilted > 0 or not globe):
            return theme.SHADOW
        striped = int((tilted + 2) * 3.5) % 3 == 0
        return (theme.SHADES[theme.PLAYERS[2]] if striped else theme.CHOSEN) if globe else None

    return sprite_from_function(2 * size, size, pixel)


def draw_planets(canvas: Canvas, zoom: int) -> None:
    """Draw a planet in each upper corner."""
    canvas.draw(2 * zoom, 2, planet(7 * zoom, theme.CHEESE, theme.RIND))
    canvas.draw(canvas.width - 17 * zoom, 1, _ringed_planet(8 * zoom))


@lru_cache(16)
def _ground(columns: int, pixels: int) -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        crest = round(1 + math.sin(x / 9) * 0.7 + math.sin(x / 3.7 + 2) * 0.5)
        return None if y < crest else {0: theme.MOON, 1: theme.DUST}.get(y - crest, theme.GROUND)

    return sprite_from_function(columns, pixels, pixel)


def draw_moon(canvas: Canvas, rows: int) -> None:
    """Draw stars above `rows` rows of ground. Text is legible on all but the top two rows."""
    draw_stars(canvas)
    canvas.draw(0, 2 * (canvas.height - rows), _ground(canvas.width, 2 * rows))


@lru_cache(32)
def _sparks(count: int) -> list[tuple[float, float, float]]:
    rng = random.Random(count)
    angles = (2 * math.pi * n / count for n in range(count))
    return [(angle + rng.random(), rng.random(), rng.random()) for angle in angles]


def draw_burst(
    canvas: Canvas,
    x: float,
    y: float,
    reach: int,
    progress: float,
    colours: Sequence[Colour] = FIRE,
) -> None:
    """Draw an explosion at this pixel: a flash, and then sparks that fly out."""
    if progress < 0.4:
        size = max(round(reach * 1.3 * eased(progress + 0.1, 0, 0.4)), 2)
        hot = progress < 0.15
        canvas.draw_centred(x, y, planet(size, FIRE[0 if hot else 1], FIRE[1 if hot else 2]))
    for index, (angle, speed, life) in enumerate(_sparks(3 * reach)):
        if progress < 0.55 + 0.44 * life:
            distance = reach * (0.5 + speed) * eased(progress)
            colour = colours[index % len(colours)]
            canvas.dot(x + distance * math.cos(angle), y + distance * math.sin(angle), colour)


def draw_confetti(canvas: Canvas, progress: float) -> None:
    """Draw falling confetti. Some stays on the screen when `progress` reaches 1."""
    colours = (*theme.PLAYERS, theme.CHEESE, theme.ROBOT)
    tall = 2 * canvas.height
    count = min(canvas.width * canvas.height // (40 if canvas.look.monochrome else 7), 160)
    for index, (sway, across, high) in enumerate(_sparks(count)):
        y = tall * (eased(progress) * (1.9 + index % 3 / 4) - 0.1 - 1.9 * high)
        x = across * canvas.width + 2 * math.sin(sway * 7 + progress * 14)
        canvas.dot(x, y, colours[index % len(colours)])

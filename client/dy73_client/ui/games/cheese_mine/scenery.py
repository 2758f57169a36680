"""The pictures that the mine is built from: cheese, rock and timber."""

import math
import random
from functools import lru_cache

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite, sprite_from_function
from dy73_client.ui.kit.theme import CHEESE, FLAME, RIND, TIMBER, Colour

RUNG_SPACING = 3
_PIT_HEADS = {  # by width
    5: ".mmm. m.f.m .mmm. .X.X. XXXXX X...X",
    7: "..mmm.. .m.f.m. ..mmm.. .X.s.X. .XXXXX. X..s..X X..s..X",
    12: """
        ....mmmm.... ...m.ss.m... ..m..ss..m.. ..mssffssm.. ..mssffssm.. ..m..ss..m..
        ...m.ss.m... ...XmmmmX... ..XX....XX.. ..XXXXXXXX.. ..XX.s..XX.. .XX.Xs.X.XX.
        .XX..XX..XX. .XX.Xs.X.XX. XX.X.s..X.XX XXX..s...XXX
    """,
}


def pit_head(width: int) -> Sprite:
    """Return the winding wheel that stands over a shaft of this width."""
    return sprite(_PIT_HEADS[width], TIMBER)


@lru_cache(256)
def wedge(width: int, height: int) -> Sprite:
    """Make a wedge of cheese, with a pale top and holes in its side."""
    holes = ((0.72, 0.52, 0.13), (0.42, 0.76, 0.09), (0.16, 0.72, 0.05), (0.92, 0.82, 0.06))

    def pixel(x: int, y: int) -> Pixel:
        top = round(height * 0.55 * (1 - (x + 1) / width))
        if y < top:
            return None
        if y == top and height > 3:
            return theme.PAPER
        holed = height > 2 and any(
            math.hypot(x - int(across * width), y - int(down * height)) < size * height
            for across, down, size in holes
        )
        return RIND if holed else CHEESE

    return sprite_from_function(width, height, pixel)


def _blotches(width: int, height: int, spacing: int, size: float) -> set[tuple[int, int]]:
    """Return the pixels of some ovals, scattered one to each square of a grid."""
    scatter, covered = random.Random(spacing), set()
    for top in range(0, height, spacing):
        for left in range(0, width, 2 * spacing):
            x, y = left + scatter.randrange(2 * spacing), top + scatter.randrange(spacing)
            radius = size * scatter.uniform(0.5, 1)
            around = range(-2 * math.ceil(size), 2 * math.ceil(size) + 1)
            covered |= {
                (x + a, y + b) for a in around for b in around if math.hypot(a / 1.5, b) < radius
            }
    return covered


@lru_cache(8)
def rock(width: int, height: int, zoom: int) -> Sprite:
    """Make the ground, in wavy layers with pebbles and crumbs of cheese in them."""
    layers = (theme.MOON, theme.DUST, theme.MOON, theme.BAR, theme.DUST, theme.BAR, theme.PANEL)
    pebbles = _blotches(width, height, 4 * zoom, 0.9 * zoom)
    crumbs = _blotches(width, height, 9 * zoom, 1.1 * zoom)

    def pixel(x: int, y: int) -> Pixel:
        if (x, y) in crumbs:
            return CHEESE if (x, y + 1) in crumbs else RIND
        if (x, y) in pebbles:
            return theme.BAR if (x, y - 1) in pebbles else theme.SHADOW
        wave = math.sin(x / (8 * zoom)) + 0.5 * math.sin(x / (3 * zoom) + y / 9)
        return layers[int(max(y / zoom + wave, 0) / 3.5) % len(layers)]

    return sprite_from_function(width, height, pixel)


@lru_cache(16)
def seam(width: int, height: int, zoom: int, face: int) -> Sprite:
    """Make the seam, which is the chamber's floor and the last `face` columns of its far end.

    `height` is the chamber's. The floor is under that.
    """
    thickness = 2 + zoom
    holes = _blotches(width, height + 2 * thickness, 3 * zoom, 1.2 * zoom)

    def pixel(x: int, y: int) -> Pixel:
        underside = height + thickness + zoom * math.sin(x / (4 * zoom))
        wall = width - face * (0.55 + 0.45 * y / height) + zoom * math.sin(y / zoom) / 2
        if y > underside or (y < height and (x < wall or not face)):
            return None
        return RIND if (x, y) in holes or y > underside - zoom else CHEESE

    return sprite_from_function(width, height + thickness + zoom + 1, pixel)


@lru_cache(8)
def back_wall(width: int, height: int, zoom: int) -> Sprite:
    stones = _blotches(width, height, 5 * zoom, 1.6 * zoom)
    return sprite_from_function(
        width, height, lambda x, y: theme.GROUND if (x, y) in stones else theme.SPACE
    )


@lru_cache(32)
def lamplight(length: int) -> Sprite:
    """Make the cone of light from a lamp, which is at its top left corner."""

    def pixel(x: int, y: int) -> Pixel:
        if not x * 0.05 - 0.5 <= y <= x * 0.75 + 0.5:
            return None
        return theme.DUST if x < length / 2 else theme.PANEL

    return sprite_from_function(length, length, pixel)


@lru_cache(16)
def ladder(width: int, height: int) -> Sprite:
    """Make the shaft, with a ladder in it."""
    margin = 1 + width // 12

    def pixel(x: int, y: int) -> Pixel:
        from_side = min(x, width - 1 - x)
        wooden = from_side == margin or (from_side > margin and y % RUNG_SPACING == 0)
        return TIMBER if wooden else theme.SPACE

    return sprite_from_function(width, height, pixel)


@lru_cache(64)
def prop(height: int, thickness: int, bow: int, split: bool) -> Sprite:
    """Make a pit prop, whose middle is bent `bow` pixels to the right."""

    def pixel(x: int, y: int) -> Pixel:
        bend = round(bow * math.sin(math.pi * y / (height - 1)))
        if not 0 <= x - bend < thickness:
            return None
        return FLAME if split and abs(y - height / 2) < thickness else TIMBER

    return sprite_from_function(thickness + bow, height, pixel)


@lru_cache(64)
def crack(total: int, length: int, colour: Colour) -> Sprite:
    """Make a crack that zigzags up from the middle of its bottom row."""
    wander, reach = random.Random(total), 4
    path = [reach]
    for _ in range(length):
        path.append(min(max(path[-1] + wander.choice((-1, -1, 0, 1, 1)), 0), 2 * reach))
    return sprite_from_function(
        2 * reach + 1, length, lambda x, y: colour if x == path[length - 1 - y] else None
    )


@lru_cache(32)
def boulder(size: int, lit: Colour) -> Sprite:
    def pixel(x: int, y: int) -> Pixel:
        across, down = (2 * x + 1) / (size + 2) - 1, (2 * y + 1) / size - 1
        if abs(across) + abs(down) > 1.45:
            return None
        return theme.DUST if across + 1.4 * down > 0.75 else lit

    return sprite_from_function(size + 2, size, pixel)

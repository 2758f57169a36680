"""Writes a looping GIF with one palette. Each frame holds only the cells that changed."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from PIL import GifImagePlugin, Image
from pyte.screens import Char

from pictures.painter import Grid, Painter
from pictures.shapes import HEIGHT, WIDTH

Frame = tuple[Grid, int]  # the cells, and their duration in milliseconds, a multiple of ten
Colour = tuple[int, ...]
CLEAR = 255  # the palette's last entry lets the frame before show through
KEEP = 1  # the disposal method that leaves a frame in place


def encode(frames: Sequence[Frame], painter: Painter) -> bytes:
    cells = {cell for grid, _ in frames for row in grid for cell in row}
    pixels = {cell: _pixels(painter.tile(cell)) for cell in cells}
    # Each distinct cell is counted once, so solid colours outnumber the edges of letters.
    counts = Counter(pixel for tile in pixels.values() for pixel in tile)
    palette = sorted(counts, key=lambda colour: (-counts[colour], colour))[:CLEAR]

    @cache
    def nearest(colour: Colour) -> int:
        return min(range(len(palette)), key=lambda index: math.dist(palette[index], colour))

    tiles = {
        cell: Image.frombytes("P", (WIDTH, HEIGHT), bytes(map(nearest, tile)))
        for cell, tile in pixels.items()
    }
    first = frames[0][0]
    canvas = Image.new("P", (len(first[0]) * WIDTH, len(first) * HEIGHT))
    canvas.putpalette(b"".join(map(bytes, palette)).ljust(3 * 256, b"\0"))
    parts = GifImagePlugin.getheader(canvas, info={"loop": 0, "optimize": False})[0]
    before: Grid | None = None
    for grid, duration in frames:
        patch, corner = _patch(before, grid, tiles)
        clear = {"transparency": CLEAR} if before else {}
        parts += GifImagePlugin.getdata(patch, corner, duration=duration, disposal=KEEP, **clear)
        before = grid
    return b"".join(parts) + b";"


def _pixels(tile: Image.Image) -> list[Colour]:
    data = tile.tobytes()
    return [tuple(data[start : start + 3]) for start in range(0, len(data), 3)]


def _patch(
    before: Grid | None, grid: Grid, tiles: dict[Char, Image.Image]
) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest rectangle around the changes, and its corner."""
    changed = [
        (x, y)
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if before is None or before[y][x] != cell
    ] or [(0, 0)]
    columns, rows = zip(*changed, strict=True)
    left, top = min(columns), min(rows)
    size = (max(columns) - left + 1) * WIDTH, (max(rows) - top + 1) * HEIGHT
    patch = Image.new("P", size, CLEAR)
    for x, y in changed:
        patch.paste(tiles[grid[y][x]], ((x - left) * WIDTH, (y - top) * HEIGHT))
    return patch, (left * WIDTH, top * HEIGHT)

"""Draws the cups of Liar's Dice, and the dice under them."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from dy73.games.liars_dice import matching
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import SIZES, die_height, draw_die, largest_die
from dy73_client.ui.kit.art.space import draw_moon, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite_from_function
from dy73_client.ui.kit.theme import CHEESE, INK, METAL, PLAYERS, SHADES, WHITE, Colour, Style

TILE_COLUMNS, TILE_ROWS = 4, 3
TALLEST_CUP = 34  # pixels


@lru_cache(128)
def _cup(height: int, colour: Colour, monochrome: bool) -> Sprite:
    """Make an upside-down cup, with a band round it and a lip at the bottom."""
    across = (height + height // 7) | 1  # odd, so that it has a middle
    lip, band = max(height // 7, 1), height // 4

    def pixel(x: int, y: int) -> Pixel:
        aside = x - across // 2
        if y >= height - lip:
            return WHITE if aside < across // 4 else METAL
        reach = across * (0.28 + 0.2 * y / height)
        if abs(aside) > reach:
            return None
        if band <= y < band + max(height // 10, 1):
            return None if monochrome else CHEESE
        return SHADES[colour] if aside > reach / 2 else colour

    return sprite_from_function(across, height, pixel)


def draw_cup(
    canvas: Canvas, colour: Colour, rise: float = 0, shaken: int = 0, headroom: int = 3
) -> None:
    """Draw a cup `rise` pixels above the bottom of the canvas, and `shaken` pixels aside.

    At rest, it leaves at least `headroom` pixels above it.
    """
    height = min(2 * canvas.height - headroom, (canvas.width - 2) * 7 // 8, TALLEST_CUP)
    picture = _cup(height, colour, canvas.look.monochrome)
    y = 2 * canvas.height - height - rise - abs(shaken)
    canvas.draw((canvas.width - picture.width) // 2 + shaken, y, picture)


def draw_dice(
    canvas: Canvas, dice: Sequence[int | None], colour: Colour, face: int = 0, most: int = 0
) -> None:
    """Draw dice at the bottom of the canvas, at a size that would fit `most` of them.

    If `face` is given, the dice that count for it are highlighted.
    """
    if not dice:
        return
    most = max(most, len(dice))
    tiers = max((1, 2), key=lambda tiers: _die_size(canvas, most, tiers))
    size = _die_size(canvas, most, tiers)
    if not size or (canvas.look.monochrome and face):
        _draw_tiles(canvas, dice, colour, face)
        return
    across, step = min(ceil(most / tiers), len(dice)), size + 1 + size // 10
    bottom = 2 * canvas.height + (0 if face else 1)  # with a face, the last pixel is for the mat
    for index, die in enumerate(dice):
        tier, slot = divmod(index, across)
        left = (canvas.width - step * min(across, len(dice) - tier * across) + step - size) // 2
        y = bottom - (tier + 1) * (die_height(size) + 1)
        if face and not index:  # a mat, to tell one player's dice from the next
            canvas.draw(left, 2 * canvas.height - 1, block(step * across - step + size, 1, colour))
        paint = _body_colour(die, face)
        draw_die(canvas, left + slot * step, y, size, die, INK if face else colour, body=paint)


def rows_for_dice(canvas: Canvas, count: int) -> int:
    """Return the fewest of the canvas's rows in which this many dice lie abreast at full size."""
    choices = range(1, canvas.height + 1)
    return max(choices, key=lambda rows: _die_size(canvas.split_y(rows)[0], count, 1))


def _die_size(canvas: Canvas, count: int, tiers: int) -> int:
    """Return the size of each die in pixels, or 0 if even the smallest would not fit."""
    columns, rows = (canvas.width + 1) // ceil(count / tiers) - 1, canvas.height // tiers
    die_rows = min(rows - 1 if rows > 5 else rows, TALLEST_CUP // 3)
    size = largest_die(columns - columns // 11, die_rows)
    return size if columns >= min(SIZES) and die_height(size) <= 2 * rows else 0


def _body_colour(die: int | None, face: int) -> Colour:
    if not face or not die:
        return WHITE
    return CHEESE if matching([die], face) else theme.SHADOW


def _draw_tiles(canvas: Canvas, dice: Sequence[int | None], colour: Colour, face: int) -> None:
    """Draw dice as numerals, where spots would be too small. Those that count are bracketed."""
    across = canvas.width // TILE_COLUMNS
    if canvas.look.monochrome and face:  # the ground's dots would run one cup into the next
        canvas.fill()
    for index, die in enumerate(dice):
        tier, slot = divmod(index, across)
        left = (canvas.width + 1 - TILE_COLUMNS * min(across, len(dice) - tier * across)) // 2
        x, row = left + slot * TILE_COLUMNS, canvas.height - 2 - tier * TILE_ROWS
        paint = _body_colour(die, face)
        if not canvas.look.monochrome:
            canvas.draw(x, 2 * row - 1, block(3, 4, paint))
            if not tier:
                gap = 1 if slot else 0  # the mat runs on under the gap between two dice
                canvas.draw(x - gap, 2 * row + 3, block(3 + gap, 1, colour))
        text = f"[{die}]" if paint == CHEESE else f" {die or '?'} "
        dull = canvas.look.monochrome and paint == theme.SHADOW
        canvas.put(x, row, text, theme.DIM.on(theme.SPACE) if dull else Style(INK, True, paint))


def draw_cover(canvas: Canvas, progress: float) -> None:
    ground = max(canvas.height // 4, 3)
    draw_moon(canvas, ground)
    canvas.draw(1, 1, planet(canvas.height // 2, CHEESE, theme.RIND))
    table = canvas.split_y(2 - ground)[0]
    third = table.width // 3
    for slot, colour in enumerate((PLAYERS[0], PLAYERS[1], theme.ROBOT)):
        place = table.part(slot * third, 0, third, table.height)
        rise = 0.0
        if slot == 1:
            draw_dice(place.split_y(-max(place.height // 3, 4))[1], [5, 1], colour)
            rise = eased(progress) * max(place.height * 2 // 3, 8)
        draw_cup(place, colour, rise)

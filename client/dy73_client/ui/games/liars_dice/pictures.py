"""Draws the cups of Liar's Dice, and the dice under them."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from dy73.games.liars_dice import Bid, matching
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import crown, draw_crown
from dy73_client.ui.kit.art.dice import SIZES, die_height, draw_die, largest_die
from dy73_client.ui.kit.art.lettering import lettering
from dy73_client.ui.kit.art.space import draw_moon, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, block, sprite_from_function
from dy73_client.ui.kit.theme import CHEESE, INK, METAL, PLAYERS, SHADES, WHITE, Colour, Style

TILE_COLUMNS, TILE_ROWS = 4, 3
TALLEST_CUP, BANDED_CUP, SHORTEST_CUP = 34, 12, 5  # pixels
HEADROOM = 3  # pixels
EMPTY_CUP = 0.4  # the height that a cup would have with no dice, as a share of its full height
STUDS_ABREAST = 3
LARGE_BID = 17, 4  # columns and rows


@lru_cache(128)
def _cup(across: int, height: int, colour: Colour, dice: int, monochrome: bool) -> Sprite:
    """Make an upside-down cup, with a lip at the bottom and a white stud for each die in it."""
    lip, band = max(height // 7, 1), height // 5
    studs = _studs(across, height - lip, dice)

    def pixel(x: int, y: int) -> Pixel:
        aside = x - across // 2
        if y >= height - lip:
            return WHITE if aside < across // 4 else METAL
        reach = across * (0.28 + 0.2 * y / height)
        if abs(aside) > reach:
            return None
        if (x, y) in studs:
            return None if monochrome else WHITE
        if height >= BANDED_CUP and band <= y < band + height // 10:
            return None if monochrome else CHEESE
        return SHADES[colour] if aside > reach / 2 else colour

    return sprite_from_function(across, height, pixel)


def _studs(across: int, foot: int, dice: int) -> set[tuple[int, int]]:
    """Return the pixels of the studs, which are piled up from just above pixel row `foot`."""
    side = max(min(across // 7, foot // 5), 1)
    step, abreast = side + 1, min(dice, STUDS_ABREAST)
    pixels = set()
    for index in range(dice):
        tier, slot = divmod(index, abreast)
        left = (across + 1 - step * min(abreast, dice - tier * abreast)) // 2 + slot * step
        top = foot - (tier + 1) * step
        pixels |= {(left + x, top + y) for x in range(side) for y in range(side)}
    return pixels


class Cup(NamedTuple):
    """A cup, which shrinks as it loses its dice."""

    colour: Colour
    dice: int = 3
    full: int = 3  # the dice that it began with
    crowned: bool = False

    def _size(self, canvas: Canvas, headroom: int) -> tuple[int, int]:
        """Return the cup's width, which is odd so that it has a middle, and its height."""
        tallest = min(2 * canvas.height - headroom, (canvas.width - 2) * 8 // 7, TALLEST_CUP)
        share = 1 - (1 - EMPTY_CUP) * (1 - min(self.dice / self.full, 1))
        height = max(round(tallest * share), min(SHORTEST_CUP, tallest))
        return min(
            height + height // 7, round((canvas.width - 2) * (1 + share) / 2) - 1
        ) | 1, height

    def rows(self, canvas: Canvas) -> int:
        """Return how many rows the cup and its crown take up when they are at rest."""
        across, height = self._size(canvas, HEADROOM)
        return ceil((height + (crown(across * 3 // 5).height if self.crowned else 0)) / 2)

    def draw(
        self, canvas: Canvas, rise: float = 0, shaken: int = 0, headroom: int = HEADROOM
    ) -> None:
        """Draw the cup `rise` pixels above the bottom of the canvas, and `shaken` pixels aside.

        At rest, it leaves at least `headroom` pixels above it.
        """
        across, height = self._size(canvas, headroom)
        x, top = (canvas.width - across) // 2 + shaken, 2 * canvas.height - height
        lift = rise + abs(shaken)
        canvas.draw(
            x, top - lift, _cup(across, height, self.colour, self.dice, canvas.look.monochrome)
        )
        if self.crowned:
            size = across * 3 // 5
            draw_crown(canvas, x + across // 2, max(top, crown(size).height) - lift, size)


def draw_large_bid(canvas: Canvas, bid: Bid, colour: Colour) -> None:
    """Draw a bid as a numeral and a die, at the foot of a canvas no smaller than `LARGE_BID`."""
    numerals, size = lettering(str(bid["quantity"]), colour), min(SIZES)
    x, top = (canvas.width - numerals.width - size - 2) // 2, 2 * canvas.height - size - 1
    canvas.draw(x, top + 1, numerals)
    draw_die(canvas, x + numerals.width + 2, top, size, bid["face"], INK, body=colour)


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
        Cup(colour).draw(place, rise)

"""The top of a game's result: what it means for its reader, between two chequered flags."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from dy73_client.ui.kit.art.lettering import can_letter, draw_lettering, lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Pixel, Sprite, sprite_from_function
from dy73_client.ui.kit.text import ordinal, width
from dy73_client.ui.kit.theme import CHEESE, LINE, METAL, Colour, Style
from dy73_client.ui.table.board import Board

LETTERED_ROWS = 3  # for each step of the lettering's zoom
UNFURLED = 0.3  # how far into the animation the flags reach the words
RIPPLES = 12  # how often the flags move during the animation
RIPPLE_PER_SQUARE = 0.4  # in radians
SHORTEST_FLAG = 5  # squares


class Headline(NamedTuple):
    text: str
    colour: Colour
    brief: str = ""  # says the same, where `text` is too wide for large letters


def headline_of(board: Board[Any, Any]) -> Headline:
    """Tell a lone player at this device how they did. Tell anyone else who won."""
    view, seats = board.view, board.seats
    if len(view.seats) == 1:
        return Headline(board.solo_headline(), seats.colour(0))
    winners = list(filter(seats.has_won, range(len(view.seats))))
    drawn = not winners and not view.winners
    if len(view.mine) == 1:
        seat = view.mine[0]
        if seat in winners:
            return Headline("You win!", CHEESE)
        if drawn and seats.place(seat) == 1:
            return Headline("You drew", seats.colour(seat))
        place = ordinal(seats.place(seat))
        return Headline(f"You came {place}", seats.colour(seat), f"{place} place")
    if len(winners) == 1:
        return Headline(f"{seats.bare_name(winners[0])} wins", seats.colour(winners[0]))
    if winners:
        return Headline("Shared win", CHEESE)
    return Headline("A draw" if drawn else "The end", METAL)


def draw_banner(canvas: Canvas, headline: Headline, progress: float) -> None:
    """Draw the headline in large letters if it can be, and unfurl a flag on each side of it."""
    zoom = max(canvas.height // LETTERED_ROWS, 1)
    if text := _text_to_letter(canvas, headline):
        across = lettering(text, headline.colour).width
        words = canvas.middle(min(zoom, canvas.width // across) * across, canvas.height)
        draw_lettering(words, text, headline.colour)
    else:
        words = canvas.middle(width(headline.text) + 4, canvas.height - 1 | 1)
        style = Style(headline.colour, bold=True).inverse()
        words.lines(0, 0, [" " * words.width] * words.height, style)
        words.centre(words.height // 2, headline.text, style)
    reach = (canvas.width - words.width) // 2 - 2 * zoom
    if reach >= SHORTEST_FLAG * zoom:
        length = round(reach * eased(progress, 0, UNFURLED))
        draw_flag(canvas.split_x(length)[0], headline.colour, progress)
        draw_flag(canvas.split_x(canvas.width - length)[1], headline.colour, progress)


def draw_flag(canvas: Canvas, colour: Colour, progress: float) -> None:
    """Fill the canvas with a chequered flag. In ASCII it would be only noise, so there is none."""
    if canvas.width and canvas.height and not canvas.look.ascii_only:
        ripple = round(progress * RIPPLES)
        canvas.draw(
            0, 0, _flag(canvas.width, canvas.height, colour, ripple, canvas.look.monochrome)
        )


def _text_to_letter(canvas: Canvas, headline: Headline) -> str:
    """Return the wording that fits in large letters, or "" if there is none."""
    if canvas.height < LETTERED_ROWS or canvas.look.ascii_only:
        return ""
    for text in (headline.text, headline.brief):
        if can_letter(text) and lettering(text, headline.colour).width < canvas.width:
            return text
    return ""


@lru_cache(64)
def _flag(length: int, rows: int, colour: Colour, ripple: int, monochrome: bool) -> Sprite:
    """Make a chequered strip, which waves if it has the rows to."""
    square = 2 if rows > LETTERED_ROWS else 1
    swell = 2 * (rows // LETTERED_ROWS)  # the pixels that are left for the wave

    def pixel(x: int, y: int) -> Pixel:
        column = x // square
        top = round(swell * (1 + math.sin(column * RIPPLE_PER_SQUARE + ripple)) / 2)
        row = (y - top) // square
        if not 0 <= row < (2 * rows - swell) // square:
            return None
        return colour if (column + row) % 2 else None if monochrome else LINE

    return sprite_from_function(length, 2 * rows, pixel)

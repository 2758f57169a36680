"""Divides Bingo's board between the balls, the grid of ninety, the cards and what they need."""

from math import ceil
from typing import NamedTuple

from dy73_client.ui.games.bingo import card, pictures
from dy73_client.ui.games.bingo.card import CARD_COLUMNS, CARD_ROWS, LARGE_ROWS
from dy73_client.ui.games.bingo.cells import measure
from dy73_client.ui.kit.canvas import Canvas

BALL_ROWS, LARGE_BALL_ROWS = 9, 17
PLACE_ROWS = CARD_ROWS + 1  # for a name and the smallest card
SMALL_ROWS = 4  # for a name and a card as text
LEAST_NEEDS_ROWS = 2  # for three players to a row

ROOMY_NARROW, MOST_EXTRA_ROWS = 56, 6
WIDE_ENOUGH = 120  # for a card with pixel numerals, and the table of needs beside it


class BingoLayout(NamedTuple):
    balls: Canvas
    numbers: Canvas
    needs: Canvas  # empty if the cards have taken its place
    cards: Canvas
    places: list[Canvas]  # within `cards`, each with a row for the player's name


def lay_out(canvas: Canvas, seats: int, pinned: int, needs_columns: int) -> BingoLayout:
    """Make the `pinned` cards as large as they can be, and put the others under them if they fit.

    `needs_columns` is the least width of the table of needs.
    """
    if canvas.narrow:
        return _narrow(canvas, seats) if pinned == 1 else _narrow_and_shared(canvas, pinned)
    below = canvas.split_y(BALL_ROWS)[1]
    across = canvas.width // (CARD_COLUMNS + 1)
    pinned_rows = LARGE_ROWS + 1 if pinned == 1 else ceil(pinned / across) * (card.TALL_ROWS + 1)
    extras = seats - pinned + 1  # the other cards, and the table of needs
    extra_rows = max(min(ceil(extras / across), (below.height - pinned_rows) // PLACE_ROWS), 0)
    spare = below.height - pinned_rows - extra_rows * PLACE_ROWS
    number_columns = max(canvas.width // 2 - 8, 32)
    wide = canvas.width - number_columns >= pictures.LARGE_BALL_COLUMNS
    large_ball = wide and BALL_ROWS + spare >= LARGE_BALL_ROWS
    top, cards = canvas.split_y(LARGE_BALL_ROWS if large_ball else BALL_ROWS)
    balls, numbers = top.split_x(-number_columns)
    if extra_rows:
        ours, rest = cards.split_y(-extra_rows * PLACE_ROWS)
        count = min(extras, across * extra_rows)
        *others, needs = _tiles(rest, count, ceil(count / extra_rows))
        return BingoLayout(balls, numbers, needs, cards, _largest_tiles(ours, pinned) + others)
    if pinned > 1:
        ours, needs = cards, cards.part(0, 0, 0, 0)
    elif cards.height >= card.TALL_ROWS + 1 + LEAST_NEEDS_ROWS and cards.width < WIDE_ENOUGH:
        ours, needs = cards.split_y(-LEAST_NEEDS_ROWS)
    else:
        ours, needs = cards.split_x(-needs_columns)
    return BingoLayout(balls, numbers, needs, cards, _largest_tiles(ours, pinned))


def _narrow(canvas: Canvas, seats: int) -> BingoLayout:
    """Put one card right under the latest ball, since a player looks from one to the other."""
    spare = canvas.height - BALL_ROWS - LEAST_NEEDS_ROWS
    tall = spare > card.TALL_ROWS
    card_rows = 1 + (card.TALL_ROWS if tall else CARD_ROWS)
    spare -= card_rows
    # The grid goes under the card if it can, and leaves the balls the whole width.
    number_rows = pictures.FLAT_GRID_ROWS if spare >= pictures.FLAT_GRID_ROWS else 0
    needs_rows = min(LEAST_NEEDS_ROWS + spare - number_rows, seats + 1)
    if tall and canvas.width >= ROOMY_NARROW:  # a wider card can be taller too
        card_rows += min(spare - number_rows - needs_rows + LEAST_NEEDS_ROWS, MOST_EXTRA_ROWS)
    top, below = canvas.split_y(-card_rows - number_rows - needs_rows)
    cards, below = below.split_y(card_rows)
    numbers, needs = below.split_y(number_rows)
    balls, numbers = (top, numbers) if number_rows else _ball_and_grid(top)
    return BingoLayout(balls, numbers, needs, cards, [cards])


def _narrow_and_shared(canvas: Canvas, pinned: int) -> BingoLayout:
    top, cards = canvas.split_y(BALL_ROWS)
    places = _largest_tiles(cards, pinned)
    return BingoLayout(*_ball_and_grid(top), cards.part(0, 0, 0, 0), cards, places)


def _ball_and_grid(top: Canvas) -> tuple[Canvas, Canvas]:
    grid_columns = pictures.GRID_COLUMNS + (2 if top.width >= 50 else 0)
    return top.split_x(-grid_columns)


def small_places(room: Canvas, count: int) -> list[Canvas]:
    """Divide the room between the cards of everyone at a shared keyboard, drawn as text."""
    if room.narrow:
        across, card_columns = 2, card.PACKED_COLUMNS
        rows = min(room.height // ceil(count / across), card.TALL_ROWS)
    else:
        across, card_columns = ceil(count / (room.height // SMALL_ROWS)), card.SMALL_COLUMNS
        rows = SMALL_ROWS
    columns = max(room.width // across, card_columns)
    margin = (columns - card_columns) // 2 if room.narrow else 0
    return [
        room.part(margin + slot % across * columns, slot // across * rows, card_columns, rows)
        for slot in range(count)
    ]


def _largest_tiles(room: Canvas, count: int) -> list[Canvas]:
    """Return the places that make this many cards largest, or none if they cannot all fit."""

    def card_area(places: list[Canvas]) -> int:
        cells = measure(places[0].split_y(1)[1])
        return cells.across * cells.down

    ways = [_tiles(room, count, across) for across in range(1, count + 1)]
    fitting = [way for way in ways if way[0].width >= CARD_COLUMNS and way[0].height >= PLACE_ROWS]
    return max(fitting, key=card_area, default=[])


def _tiles(room: Canvas, count: int, across: int) -> list[Canvas]:
    """Divide the room into equal places. A last row that is not full is centred."""
    columns, rows = room.width // across, room.height // ceil(count / across)
    places = []
    for first in range(0, count, across):
        in_row = min(across, count - first)
        left, top = (room.width - in_row * columns) // 2, first // across * rows
        places += [room.part(left + slot * columns, top, columns, rows) for slot in range(in_row)]
    return places


def label_and_card(place: Canvas) -> tuple[Canvas, Canvas]:
    """Return the row for a card's name, and under it the largest card that the place holds."""
    cells = measure(place.split_y(1)[1])
    return place.middle(cells.columns, cells.rows + 1).split_y(1)

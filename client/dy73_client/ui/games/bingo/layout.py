"""Divides Bingo's board between the balls, the grid of ninety, the cards and what they need."""

from math import ceil
from typing import NamedTuple

from dy73_client.ui.games.bingo import card, pictures
from dy73_client.ui.games.bingo.card import CARD_COLUMNS, CARD_ROWS, LARGE_COLUMNS, LARGE_ROWS
from dy73_client.ui.kit.canvas import Canvas

BALL_ROWS = 9
SMALL_ROWS = 4  # for a name and a card as text
LEAST_NEEDS_ROWS = 2  # for three players to a row


class BingoLayout(NamedTuple):
    balls: Canvas
    numbers: Canvas
    needs: Canvas  # empty if the cards have taken its place
    cards: Canvas
    places: list[Canvas]  # within `cards`, each with a row for the player's name


def lay_out(canvas: Canvas, seats: int, pinned: int) -> BingoLayout:
    """`pinned` is the number of cards that must stay in sight."""
    if canvas.narrow:
        return _narrow(canvas, seats) if pinned == 1 else _narrow_and_shared(canvas)
    if canvas.width >= LARGE_COLUMNS + 54 and canvas.height >= 40:
        hall, cards = canvas.split_x(-LARGE_COLUMNS - 1, gap=2)
        balls, below = hall.split_y(18)
        numbers, needs = below.split_y(-8)
        return BingoLayout(balls, numbers, needs, cards, _stacked(cards, seats))
    top, cards = canvas.split_y(BALL_ROWS)
    balls, numbers = top.split_x(-max(top.width // 2 - 8, 32))
    grid = _grid(cards)
    # The table of needs takes the second place, unless a pinned card must have it.
    needs = grid.pop(1) if len(grid) > pinned else cards.part(0, 0, 0, 0)
    return BingoLayout(balls, numbers, needs, cards, [place.inset(1) for place in grid])


def _narrow(canvas: Canvas, seats: int) -> BingoLayout:
    """Put one card right under the latest ball, since a player looks from one to the other."""
    spare = canvas.height - BALL_ROWS - LEAST_NEEDS_ROWS
    tall = spare > card.TALL_ROWS
    card_rows = 1 + (card.TALL_ROWS if tall else CARD_ROWS)
    spare -= card_rows
    # The grid goes under the card if it can, and leaves the balls the whole width.
    number_rows = pictures.FLAT_GRID_ROWS if spare >= pictures.FLAT_GRID_ROWS else 0
    needs_rows = min(LEAST_NEEDS_ROWS + spare - number_rows, seats + 1)
    top, below = canvas.split_y(-card_rows - number_rows - needs_rows)
    cards, below = below.split_y(card_rows)
    numbers, needs = below.split_y(number_rows)
    balls, numbers = (top, numbers) if number_rows else _ball_and_grid(top)
    columns = card.narrow_columns(cards.width) if tall else CARD_COLUMNS
    return BingoLayout(balls, numbers, needs, cards, [cards.middle(columns, card_rows)])


def _narrow_and_shared(canvas: Canvas) -> BingoLayout:
    top, cards = canvas.split_y(BALL_ROWS)
    places = [place.middle(CARD_COLUMNS, place.height) for place in _grid(cards)]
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


def _grid(room: Canvas) -> list[Canvas]:
    """Divide the room into places for ordinary cards, each with a row for the player's name."""
    across, rows = max(room.width // (CARD_COLUMNS + 2), 1), CARD_ROWS + 1
    columns = room.width // across
    return [
        room.part(x * columns, y * rows, columns, rows)
        for y in range(room.height // rows)
        for x in range(across)
    ]


def _stacked(room: Canvas, count: int) -> list[Canvas]:
    """Lay out a large card, and more large ones for as long as the rest still fit below."""
    places: list[Canvas] = []
    while len(places) < count and card.fits_large(room.split_y(1)[1]):
        place, rest = room.split_y(LARGE_ROWS + 1)
        if places and len(places) + 1 + len(_grid(rest)) < count:
            break
        places, room = [*places, place], rest
    return places + _grid(room)

"""Divides the board of Liar's Dice among the cups, your own dice and the bid."""

from typing import NamedTuple

from dy73_client.ui.games.liars_dice.panel import BID_ROWS
from dy73_client.ui.games.liars_dice.pictures import rows_for_dice
from dy73_client.ui.kit.canvas import Canvas

WIDEST_PANEL = 130
LEAST_NARROW_ROWS = 21
SMALL_DICE_ROWS = 4
BIDDING_ROWS = 5  # at the least
MANY_SEATS = 5  # this many need three rows of places


class Areas(NamedTuple):
    cups: Canvas
    own_dice: Canvas
    bid: Canvas


def side_by_side(canvas: Canvas) -> Areas:
    """Put our own dice beside the bid, and both under the cups."""
    cups, below = canvas.split_y(-max(canvas.height // 3, 6))
    below = below.middle(min(below.width, WIDEST_PANEL), below.height)
    return Areas(cups, *below.split_x(-max(below.width * 2 // 5, 39), gap=1))


def stacked(canvas: Canvas, seats: int, own_dice: int) -> Areas:
    """Put one above another. Spare rows go to the faces' tiles, to a gap, and to our dice."""
    spare = canvas.height - LEAST_NARROW_ROWS + (0 if seats >= MANY_SEATS else 4)
    tile_rows, gap = 1 + min((spare + 1) // 3, 2), 1 if spare >= 4 else 0
    room_for_dice = canvas.inset(1).split_y(SMALL_DICE_ROWS + spare // 4)[0]
    own_rows = 1 + rows_for_dice(room_for_dice, own_dice)  # with their title
    return _split(canvas, own_rows, gap, BID_ROWS + tile_rows + (1 if spare >= 10 else 0))


def without_own_dice(canvas: Canvas, with_bidding: bool) -> Areas:
    """Put the cups above the bid, and perhaps the list of bids in place of our dice."""
    spare = canvas.height - LEAST_NARROW_ROWS
    bidding_rows = BIDDING_ROWS + spare // 8 if with_bidding else 0
    return _split(canvas, bidding_rows, 0, BID_ROWS + min((spare + 2) // 4, 2))


def _split(canvas: Canvas, own_rows: int, gap: int, bid_rows: int) -> Areas:
    cups, below = canvas.split_y(-own_rows - gap - bid_rows)
    own, bid = below.split_y(own_rows, gap)
    return Areas(cups, own, bid.inset(1))

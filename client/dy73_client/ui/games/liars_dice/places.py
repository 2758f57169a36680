"""Lays out the players' places, each with a cup, a name and what that player last said."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from dy73.games.liars_dice import Bid
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.pictures import (
    HEADROOM,
    LARGE_BID,
    TILE_ROWS,
    Cup,
    draw_dice,
    draw_large_bid,
)
from dy73_client.ui.kit.art.space import draw_burst, draw_moon, draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import DIM, PLAIN, SHADOW, Span

MOST_ABREAST = 3  # in a narrow window
UPRIGHT_ROWS = 2 * TILE_ROWS + 3  # for two tiers of dice, a bid, a name and a count
TALLEST_SPOT = 18  # in rows, for a cup or its dice
CUP_COLUMNS = 9  # of a cup that has its words beside it


class Place(NamedTuple):
    """One player's place, as far as any animation has got."""

    cup: Cup
    label: Callable[[int], list[Span]]  # returns the name, in at most this many columns
    dice_left: int
    said: list[Span]
    bid: Bid | None  # the one that `said` gives, while the bidding goes on
    to_beat: bool  # whether that is the latest bid
    dice: Sequence[int]  # empty unless they are in sight
    face: int  # the face that is being counted, or 0
    most: int  # the most dice that anyone has, so that everyone's are drawn at one size
    lifted: float  # how far the cup has been lifted, from 0 to 1, at which there is none
    shaken: int  # how many pixels the cup is aside
    burst: float | None  # the progress of a lost die's explosion

    def draw_upright(self, canvas: Canvas) -> None:
        """Draw the bid above the cup, and the name below it."""
        above, under = canvas.split_y(-2)
        # A narrow place has a small cup, and the bid stays close above it.
        most_rows = max(canvas.width // 2 - 1, 2 * TILE_ROWS) if canvas.narrow else TALLEST_SPOT
        spot = above.split_y(-min(above.height - 1, most_rows))[1]
        self._draw_dice(spot.inset(1) if spot.width > 14 else spot)
        self._draw_cup(spot)
        self._draw_burst(spot)
        taken = spot.height if self.lifted else min(self.cup.rows(spot) + 1, spot.height)
        sky, bubble = above.split_y(above.height - taken)[0].split_y(-1)
        bubble.centre_spans(0, self.said)
        columns, rows = LARGE_BID
        if self.bid and sky.width >= columns and sky.height >= rows and not sky.look.monochrome:
            draw_large_bid(sky, self.bid, self.cup.colour if self.to_beat else SHADOW)
        under.centre_spans(0, self.label(canvas.width - 1))
        under.centre_spans(1, [self._count_span])

    def draw_flat(self, canvas: Canvas) -> None:
        """Draw the words beside the cup. Once it is off, the dice need the whole width."""
        if self.dice and self.lifted == 1:
            canvas = canvas.middle(canvas.width, min(canvas.height, UPRIGHT_ROWS - 2))
            spot = canvas.inset(0, 1)
            self._draw_dice(spot)
            self._draw_burst(spot)
            canvas.centre_spans(0, self.label(canvas.width - 1))
            foot = [self._count_span, *([(" ", PLAIN), *self.said] if self.said else [])]
            canvas.row(-1).centre_spans(0, foot)
            return
        spot, text = canvas.middle(canvas.width, min(canvas.height, 4)).split_x(CUP_COLUMNS)
        self._draw_cup(spot, headroom=1)
        for y, line in enumerate([self.label(text.width - 1), [self._count_span], self.said]):
            text.spans(0, text.height - 3 + y, line)

    @property
    def _count_span(self) -> Span:
        return (words.dice_count(self.dice_left), PLAIN) if self.dice_left else ("out", DIM)

    def _draw_dice(self, spot: Canvas) -> None:
        draw_dice(spot, self.dice, self.cup.colour, self.face, self.most)

    def _draw_cup(self, spot: Canvas, headroom: int = HEADROOM) -> None:
        if self.lifted < 1:
            self.cup.draw(spot, 2 * spot.height * self.lifted, self.shaken, headroom)

    def _draw_burst(self, spot: Canvas) -> None:
        if self.burst is not None:
            x, y = spot.width / 2, spot.height * 1.4
            draw_burst(spot, x, y, spot.height, self.burst, [self.cup.colour])


def draw_places(canvas: Canvas, places: Sequence[Place]) -> None:
    """Stand the places side by side. A narrow window has two rows of them, or else flat ones."""
    count = len(places)
    tiers = ceil(count / MOST_ABREAST) if canvas.narrow else 1
    if tiers > 1 and canvas.height < tiers * UPRIGHT_ROWS:
        for place, part in zip(places, _grid(canvas, count, 2), strict=True):
            place.draw_flat(part)
        return
    parts = _grid(canvas, count, ceil(count / tiers))
    rows = canvas.height // tiers
    for tier in range(tiers):
        draw_moon(canvas.part(0, tier * rows, canvas.width, rows), 4)
    if rows > 24:
        draw_planets(canvas, 2 if rows > 32 else 1)
    for place, part in zip(places, parts, strict=True):
        place.draw_upright(part)


def _grid(canvas: Canvas, count: int, across: int) -> list[Canvas]:
    """Divide the canvas into `count` equal parts, with `across` in each row."""
    columns, rows = canvas.width // across, canvas.height // ceil(count / across)
    canvas = canvas.middle(columns * across, rows * ceil(count / across))
    return [
        canvas.part(n % across * columns, n // across * rows, columns, rows) for n in range(count)
    ]

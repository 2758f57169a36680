"""Beside your own dice: the bid that stands, the one that you are making, or the count."""

from functools import partial
from typing import NamedTuple

from dy73.games.liars_dice import FACES, Bid, Reveal, matching
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.choice import BidPicker
from dy73_client.ui.games.liars_dice.cups import draw_bid
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import (
    ALERT,
    BOLD,
    CHEESE,
    DIM,
    GOLD,
    PLAIN,
    RULED,
    SELECTED,
    Span,
    Style,
)
from dy73_client.ui.table.seats import Seats

TEXT_COLUMNS = 20


class Showdown(NamedTuple):
    reveal: Reveal
    lifted: float = 0  # how many of the cups, from the first
    judged: bool = False
    burst: float | None = None  # how far the lost die has gone

    @property
    def bid(self) -> Bid:
        reveal = self.reveal
        return Bid(
            kind="bid", seat=reveal["bidder"], quantity=reveal["quantity"], face=reveal["face"]
        )

    @property
    def found(self) -> int:
        cups = self.reveal["cups"][: int(self.lifted)]
        return sum(matching(cup, self.reveal["face"]) for cup in cups)


def draw_last_bid(canvas: Canvas, bid: Bid | None, seats: Seats) -> None:
    if bid:
        lines = [[_name(seats, bid["seat"]), (" bids", PLAIN)], [(words.bid_text(bid), BOLD)]]
        _draw(canvas, bid["quantity"], bid["face"], seats.colour(bid["seat"]), lines)
    else:
        canvas.centre(canvas.height // 2 - 1, "No bid yet.", DIM)


def draw_count(canvas: Canvas, showdown: Showdown, seats: Seats) -> None:
    reveal = showdown.reveal
    if showdown.judged and not showdown.lifted:
        canvas.centre(canvas.height // 2 - 1, "Shake, shake…", DIM)
        return
    said = words.bid_text(reveal)
    lines = [[_name(seats, reveal["bidder"]), (" bid", PLAIN)], [(said, BOLD)]]
    lines += [[(f"{showdown.found} found", GOLD)], []]
    if showdown.judged:
        true = reveal["loser"] == reveal["caller"]
        lines[-1] = [(" It is true! ", GOLD.inverse()) if true else (" A bluff! ", ALERT.inverse())]
    _draw(canvas, showdown.found, reveal["face"], CHEESE, lines)


def draw_picker(canvas: Canvas, picker: BidPicker, seat: int, seats: Seats) -> None:
    above, row = canvas.split_y(-1)
    last, lines = picker.last, []
    if picker.face:
        shown = Bid(kind="bid", seat=seat, quantity=picker.quantity, face=picker.face)
        lines += [[("Your bid", PLAIN)], _with_odds(picker, shown, BOLD)]
        if last:
            lines += [[_name(seats, last["seat"]), (" bid", DIM)], _with_odds(picker, last, PLAIN)]
    elif last:
        shown = last
        lines += [[("Call ", PLAIN), _name(seats, last["seat"]), ("'s", PLAIN)]]
        lines += [_with_odds(picker, last, BOLD)]
    else:
        return
    _draw(above, shown["quantity"], shown["face"], seats.colour(shown["seat"]), lines)
    _draw_options(row, picker)


def _with_odds(picker: BidPicker, bid: Bid, style: Style) -> list[Span]:
    percent = words.percent(picker.chance(bid["quantity"], bid["face"]))
    return [(words.bid_text(bid) + ":", style), (f" {percent}", GOLD), (" true", DIM)]


def _name(seats: Seats, seat: int) -> Span:
    return seats.name(seat, TEXT_COLUMNS - 8), seats.style(seat)


def _draw(canvas: Canvas, quantity: int, face: int, colour: int, lines: list[list[Span]]) -> None:
    picture, text = canvas.split_x(-TEXT_COLUMNS, gap=2)
    draw_bid(picture, quantity, face, colour)
    for y, spans in enumerate(lines, (text.height - len(lines) + 1) // 2):
        text.spans(0, y, spans)


def _draw_options(line: Canvas, picker: BidPicker) -> None:
    """A click on a face chooses it, and another makes the bid."""
    x = max((line.width - 36) // 2, 0)
    for face in (*FACES, None):
        chosen, allowed = face == picker.face, face in picker.options
        label = (f"{face}s" if face else "Liar!") if allowed else "--" * bool(face)
        style = SELECTED if chosen else RULED if not allowed else PLAIN if face else ALERT
        end = line.put(x, 0, f"{'▸' if chosen else ' '}{label} ", style)
        if allowed:
            key = "b" if not face else "enter" if chosen else str(face)
            line.part(x, 0, end - x, 1).on_click(partial(str, key))
        if chosen:
            line.point(x + 1, 0)
        x = end + 1

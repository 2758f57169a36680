"""The round's bids so far, with their odds, for someone who has no cup of their own to look at."""

from collections.abc import Sequence

from dy73.games.liars_dice import Bid, chance_of
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import BOLD, CHEESE, DIM, FLAME, GOLD, PLAIN, SKY, Colour
from dy73_client.ui.kit.widgets import draw_bar
from dy73_client.ui.table.seats import Seats

PERCENT_COLUMNS = 5
LIKELY, DOUBTFUL = 0.6, 0.3  # the chances at which a bid's bar changes colour
SPACED_FROM = 10  # rows


def draw_bidding(canvas: Canvas, bids: Sequence[Bid], total: int, seats: Seats) -> None:
    """List the latest bids, each with its chance of being true given only the number of dice."""
    spacing = 2 if canvas.height >= SPACED_FROM else 1
    canvas = canvas.inset(1, spacing - 1)
    canvas.spans(0, 0, [(words.dice_count(total), BOLD), (", ones are wild", DIM)])
    canvas.right(canvas.width, 0, "how likely" if bids else "", DIM)
    if not bids:
        expected = f"About {total / 3:.1f} of them should count for any face."
        canvas.paragraph(0, spacing, expected)
        return
    shown = bids[-((canvas.height - 1) // spacing) :]
    name_columns = min(max(width(seats.name(bid["seat"])) for bid in shown), canvas.width // 4)
    bid_columns = max(width(words.bid_text(bid)) for bid in shown)
    for number, bid in enumerate(shown, 1):
        line, latest = canvas.row(number * spacing), bid is bids[-1]
        chance = chance_of(bid["quantity"], total)
        line.put(0, 0, "▸" if latest else "", GOLD)
        line.put(2, 0, seats.name(bid["seat"], name_columns), seats.style(bid["seat"]))
        line.put(name_columns + 3, 0, words.bid_text(bid), BOLD if latest else PLAIN)
        line.right(line.width, 0, words.percent(chance), GOLD if latest else PLAIN)
        bar = line.split_x(name_columns + bid_columns + 4)[1].split_x(-PERCENT_COLUMNS)[0]
        draw_bar(bar, chance, _colour_for(chance))


def _colour_for(chance: float) -> Colour:
    return SKY if chance >= LIKELY else CHEESE if chance >= DOUBTFUL else FLAME

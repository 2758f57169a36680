"""What the result shows of Liar's Dice: the last call, and the order in which players went out."""

from dy73.games.liars_dice import LiarsEvent, Reveal
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.pictures import Cup, draw_dice
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import DIM
from dy73_client.ui.table.seats import Seats

DICE_ROWS = 12  # the most for the dice, or for the cup that has been lifted off them
TEXT_ROWS = 3  # for the names and the caption


def draw_last_call(canvas: Canvas, reveal: Reveal, seats: Seats) -> None:
    """Draw the bidder's dice and the caller's, under their cups if there is room."""
    cups, most = reveal["cups"], max(map(len, reveal["cups"]))
    canvas = canvas.middle(canvas.width, min(canvas.height, 2 * DICE_ROWS + TEXT_ROWS))
    picture, caption = canvas.split_y(1 - TEXT_ROWS)
    halves = picture.split_x(picture.width // 2)
    for place, seat in zip(halves, (reveal["bidder"], reveal["caller"]), strict=True):
        (room, name), colour, dice = place.split_y(-1), seats.colour(seat), cups[seat]
        above, below = room.inset(1).split_y(-min(room.height - 1, DICE_ROWS))
        draw_dice(below, dice, colour, reveal["face"], most)
        if above.height >= DICE_ROWS // 2:
            Cup(colour, len(dice), len(dice), seats.wears_crown(seat)).draw(above)
        name.centre(0, seats.name(seat, name.width - 2), seats.style(seat))
    truth = "a bluff" if reveal["loser"] == reveal["bidder"] else "true"
    caption.centre(0, f"The last bid, {words.bid_text(reveal)}, was {truth}", DIM)


def when_out(events: list[LiarsEvent], seat: int) -> str:
    """Say in which order, and in which round, the seat lost its last die."""
    reveals = [each for each in events if each["kind"] == "reveal"]
    knockouts = [
        (each["loser"], number)
        for number, each in enumerate(reveals, 1)
        if len(each["cups"][each["loser"]]) == 1
    ]
    for order, (loser, number) in zip(words.ORDER_OUT, knockouts, strict=False):
        if loser == seat:
            return f"out {order}, round {number}"
    return "out"  # a watcher who came after the end has no events

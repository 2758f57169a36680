"""Beside your own dice: the bid that stands, the one that you are making, or the count."""

from functools import partial
from typing import NamedTuple

from dy73.bids import FACES, matching
from dy73.events import Reveal
from dy73.states import LiarsState
from dy73_client.ui.games.liars_dice import words
from dy73_client.ui.games.liars_dice.choice import Choice
from dy73_client.ui.games.liars_dice.cups import draw_bid
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import ALERT, BOLD, CHEESE, DIM, GOLD, PLAIN, RULED, SELECTED, Span
from dy73_client.ui.table.seats import Seats

TEXT_COLUMNS = 20


class Showdown(NamedTuple):
    reveal: Reveal
    lifted: float = 0  # how many of the cups, from the first
    judged: bool = False
    burst: float | None = None  # how far the lost die has gone

    @property
    def found(self) -> int:
        cups = self.reveal["cups"][: int(self.lifted)]
        return sum(matching(cup, self.reveal["face"]) for cup in cups)


def draw_standing(canvas: Canvas, state: LiarsState, seats: Seats) -> None:
    if not state["bids"]:
        canvas.centre(canvas.height // 2 - 1, "No bid yet.", DIM)
        return
    seat, quantity, face = state["bids"][-1]
    lines = [[_name(seats, seat), (" bids", PLAIN)], [(words.so_many(quantity, face), BOLD)]]
    _draw(canvas, quantity, face, seats.colour(seat), lines)


def draw_count(canvas: Canvas, showdown: Showdown, seats: Seats) -> None:
    reveal = showdown.reveal
    if showdown.judged and not showdown.lifted:
        canvas.centre(canvas.height // 2 - 1, "Shake, shake…", DIM)
        return
    said = words.so_many(reveal["quantity"], reveal["face"])
    lines = [[_name(seats, reveal["bidder"]), (" bid", PLAIN)], [(said, BOLD)], []]
    if showdown.judged:
        true = reveal["loser"] == reveal["caller"]
        lines[-1] = [(" It is true! ", GOLD.inverse()) if true else (" A bluff! ", ALERT.inverse())]
    _draw(canvas, showdown.found, reveal["face"], CHEESE, lines)


def draw_choice(canvas: Canvas, choice: Choice, state: LiarsState, seats: Seats) -> None:
    above, row = canvas.split_y(-1)
    if choice.face:
        seat, quantity, face = state["turn"], choice.quantity, choice.face
        lines = [[("Your bid", PLAIN)]]
    else:
        seat, quantity, face = state["bids"][-1]
        lines = [[("Call ", PLAIN), _name(seats, seat), ("'s", PLAIN)]]
    lines += [[(words.so_many(quantity, face), BOLD), *_odds(choice, quantity, face)]]
    if choice.face and state["bids"]:
        last, *bid = state["bids"][-1]
        lines += [
            [_name(seats, last), (" bid", DIM)],
            [(words.so_many(*bid), PLAIN), *_odds(choice, *bid)],
        ]
    _draw(above, quantity, face, seats.colour(seat), lines)
    _draw_options(row, choice)


def _odds(choice: Choice, quantity: int, face: int) -> list[Span]:
    return [(f" {words.percent(choice.chance(quantity, face))}", GOLD), (" true", DIM)]


def _name(seats: Seats, seat: int) -> Span:
    return seats.name(seat, TEXT_COLUMNS - 8), seats.style(seat)


def _draw(canvas: Canvas, quantity: int, face: int, colour: int, lines: list[list[Span]]) -> None:
    picture, text = canvas.split_x(-TEXT_COLUMNS, gap=2)
    draw_bid(picture, quantity, face, colour)
    for y, spans in enumerate(lines, (text.height - len(lines) + 1) // 2):
        text.spans(0, y, spans)


def _draw_options(line: Canvas, choice: Choice) -> None:
    """A click on a face chooses it, and another makes the bid."""
    x = max((line.width - 36) // 2, 0)
    for face in (*FACES, None):
        chosen, allowed = face == choice.face, face in choice.options
        label = (f"{face}s" if face else "Bluff!") if allowed else "--" * bool(face)
        style = SELECTED if chosen else RULED if not allowed else PLAIN if face else ALERT
        end = line.put(x, 0, f"{'▸' if chosen else ' '}{label} ", style)
        if allowed:
            key = "b" if not face else "enter" if chosen else str(face)
            line.part(x, 0, end - x, 1).on_click(partial(str, key))
        if chosen:
            line.point(x + 1, 0)
        x = end + 1

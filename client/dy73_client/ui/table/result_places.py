"""Lists everyone's place in a finished game, with the figure that decided it and their points."""

from typing import Any, NamedTuple

from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.text import ordinal, width
from dy73_client.ui.kit.theme import ACCENT, CHEESE, DIM, GOLD, PANEL, PLAIN, Span, Style
from dy73_client.ui.table.board import Board
from dy73_client.ui.table.scoreboard import Gain, Scoreboard
from dy73_client.ui.table.seats import Seats

CARD_ROWS = 4  # for a place with large numerals, and the gap under it
ROW_CHOICES = (CARD_ROWS, 2, 1)  # that each place can be drawn on
TALLEST_CARD = 6
NUMERAL_COLUMNS = 5
NOTED_NAME = 12  # the fewest columns for a name with a note such as "(you)"
ROOMY_NAME = 18  # with fewer columns for a name and its margins, the figure goes underneath
LEFT = "did not finish"
LISTED, COUNTED = 0.3, 0.7  # how far into the animation all are listed, and the points counted


class Placing(NamedTuple):
    seat: int
    name: str
    figure: str


def placings_of(board: Board[Any, Any]) -> list[Placing]:
    """Return every seat, best first. Someone who left is last for that, whatever their score."""
    seats, names = board.seats, board.view.seats
    return [
        Placing(seat, names[seat], LEFT if seats.has_left(seat) else board.deciding_figure(seat))
        for seat in sorted(range(len(names)), key=seats.place)
    ]


class Places:
    """The list of places, for one frame."""

    def __init__(
        self, seats: Seats, placings: list[Placing], scoreboard: Scoreboard, progress: float
    ) -> None:
        self._seats, self._placings, self._gains = seats, placings, scoreboard.gains
        self._progress = progress
        self._indent = width(ordinal(len(placings))) + 1  # no place is longer than the last
        gains = [self._gains[each.name] for each in placings if each.name in self._gains]
        self._gain_columns = max((len(f" {gain.points:+}") for gain in gains), default=0)

    def has_room_for_reasons(self, columns: int, rows_each: int) -> bool:
        """Return whether everyone's reasons for their points fit beside their place."""
        if rows_each == CARD_ROWS:
            room = columns - NUMERAL_COLUMNS - 3
            return all(width(self._reasons(each)) <= room for each in self._placings)
        room = columns - 2 - self._indent
        longest = max(width(f"{each.figure}  {self._reasons(each)}") for each in self._placings)
        return rows_each > 1 and longest <= room

    def draw(self, canvas: Canvas, rows_each: int) -> None:
        """Draw the places, which appear from the last to the first."""
        count, with_reasons = (
            len(self._placings),
            self.has_room_for_reasons(canvas.width, rows_each),
        )
        if rows_each == CARD_ROWS:
            step = min(canvas.height // count, TALLEST_CARD)
        else:
            step = rows_each + (canvas.height >= count * (rows_each + 1))
            canvas.fill(PANEL)
            if not self._needs_two_rows(canvas.width, with_reasons):
                rows_each = 1
        canvas = canvas.middle(canvas.width, count * step - (step > rows_each))
        hidden = round(count * (1 - min(self._progress / LISTED, 1)))
        for rank, placing in list(enumerate(self._placings))[hidden:]:
            area = canvas.part(0, rank * step, canvas.width, step)
            reasons = self._reasons(placing) if with_reasons else ""
            if rows_each == CARD_ROWS:
                self._draw_card(
                    area.split_y(-1)[0] if area.height == step else area, placing, reasons
                )
            else:
                self._draw_lines(area.inset(1).split_y(rows_each)[0], placing, reasons)

    def _needs_two_rows(self, columns: int, with_reasons: bool) -> bool:
        figures = max(width(each.figure) for each in self._placings)
        squeezed = columns - self._indent - figures - self._gain_columns < ROOMY_NAME
        return squeezed or (with_reasons and any(map(self._reasons, self._placings)))

    def _draw_card(self, card: Canvas, placing: Placing, reasons: str) -> None:
        card.fill(PANEL)
        card = card.middle(card.width - 2, CARD_ROWS - 1)
        numeral, text = card.split_x(NUMERAL_COLUMNS, gap=1)
        place, style = self._place(placing)
        if (number := self._seats.place(placing.seat)) in range(1, 10):  # one digit fits
            colour = CHEESE if style == GOLD else self._seats.colour(placing.seat)
            draw_lettering(numeral, str(number), colour)
        text.right(text.width, 0, *self._gain(placing))
        x = text.put(0, 0, place, style) + 1
        text.spans(x, 0, self._label(placing, text.width - self._gain_columns - x))
        text.put(0, 1, placing.figure, self._figure_style(placing))
        text.put(0, 2, reasons, ACCENT)

    def _draw_lines(self, lines: Canvas, placing: Placing, reasons: str) -> None:
        """Draw a place on one row, or on two with the figure and the reasons underneath."""
        lines.right(self._indent - 1, 0, *self._place(placing))
        lines.right(lines.width, 0, *self._gain(placing))
        end, style = lines.width - self._gain_columns, self._figure_style(placing)
        if lines.height == 1:
            end = lines.right(end, 0, placing.figure, style) - 1
        else:
            lines.put(self._indent, 1, placing.figure, style)
            lines.right(lines.width, 1, reasons, ACCENT)
        lines.spans(self._indent, 0, self._label(placing, end - self._indent))

    def _label(self, placing: Placing, limit: int) -> list[Span]:
        """Return the seat's name. If there is no room for "(you)", it is highlighted instead."""
        seats, seat = self._seats, placing.seat
        if limit >= NOTED_NAME:
            return seats.label(seat, limit)
        style = seats.style(seat)
        return [(seats.name(seat, limit), style.inverse() if seats.mine == [seat] else style)]

    def _place(self, placing: Placing) -> Span:
        place = self._seats.place(placing.seat)
        return ordinal(place) if place else "–", GOLD if self._seats.has_won(placing.seat) else DIM

    def _figure_style(self, placing: Placing) -> Style:
        return GOLD if self._seats.has_won(placing.seat) else PLAIN

    def _gain(self, placing: Placing) -> Span:
        if (gain := self._gains.get(placing.name)) is None:
            return "", DIM
        counted = round(gain.points * eased(self._progress, LISTED, COUNTED))
        return f"{counted:+}", ACCENT if gain.points else DIM

    def _reasons(self, placing: Placing) -> str:
        return ", ".join(self._gains.get(placing.name, Gain(0)).reasons)

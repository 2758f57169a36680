"""The page that lists the balls drawn, in order and sorted, and every card with what it needs."""

from typing import Protocol

from dy73.games.bingo.types import PRIZES, BingoState, Prize
from dy73_client.ui.games.bingo import words
from dy73_client.ui.games.bingo.card import SMALL_COLUMNS, MarkedCard
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.questions import draw_sheet
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL
from dy73_client.ui.table.seats import Seats

CARD_COLUMNS, CARD_ROWS = 39, 4  # with its name and its needs
LEGEND = ("22* marked   ★ won", "√ reached later   – blank corner")


class ShownGame(Protocol):
    """The game as its board shows it, which goes on while this page is open."""

    state: BingoState
    seats: Seats

    @property
    def balls(self) -> int: ...
    def marked_card(self, seat: int) -> MarkedCard: ...
    def need_text(self, seat: int, prize: Prize) -> str: ...


class StatusPage(Screen[None]):
    def __init__(self, board: ShownGame) -> None:
        self._board = board
        self._narrow = False
        self._split = False  # some cards do not fit under the balls, and are on a second page
        self._turned = False  # to that page

    def draw(self, canvas: Canvas) -> None:
        drawn = self._board.state["drawn"]
        page = draw_header(canvas, "Bingo status", f"{len(drawn)} of {self._board.balls} drawn")
        self._narrow, self._split = canvas.narrow, False
        if canvas.narrow:
            self._draw_narrow(page)
            return
        page = draw_sheet(page, 80, 22)
        page.fill(PANEL)
        y = 0
        for label, lines in self._lists(68).items():
            page.put(1, y, label, DIM)
            y = page.lines(11, y, lines)
        top = y + 1 if y < 8 else y  # a blank row, if the cards leave room for it
        for seat in range(len(self._board.state["cards"])):
            x, y = 1 + seat % 2 * (CARD_COLUMNS + 1), top + seat // 2 * (CARD_ROWS + 1)
            self._draw_card(page.part(x, y, CARD_COLUMNS, CARD_ROWS), seat)

    def _draw_narrow(self, page: Canvas) -> None:
        lists, seats = self._lists(page.width - 2), range(len(self._board.state["cards"]))
        ball_rows = sum(len(lines) + 2 for lines in lists.values())
        room = page.height - len(LEGEND)
        fitting = (room - ball_rows) // (CARD_ROWS + 1)
        self._split = fitting < len(seats)
        if self._split and self._turned:
            lists, ball_rows, seats = {}, 0, seats[fitting:]
        else:
            seats = seats[:fitting]
        pitch = CARD_ROWS + 1 if len(seats) * (CARD_ROWS + 1) <= room else CARD_ROWS
        card_rows = len(seats) * pitch + len(LEGEND)
        sheet = draw_sheet(page, page.width, ball_rows + card_rows)
        sheet.fill(PANEL)
        y = 0
        for label, lines in lists.items():
            sheet.put(1, y, label, DIM)
            y = sheet.lines(1, y + 1, lines) + 1
        cards = sheet.split_y(y)[1].middle(CARD_COLUMNS, card_rows)
        for order, seat in enumerate(seats):
            self._draw_card(cards.part(0, order * pitch, CARD_COLUMNS, CARD_ROWS), seat)
        cards.lines(0, len(seats) * pitch, LEGEND, DIM)

    def _lists(self, columns: int) -> dict[str, list[str]]:
        """Return the lines of each list of the balls, by its label."""
        drawn = self._board.state["drawn"]
        return {
            label: wrap(" ".join(map(str, numbers)) or "none yet", columns)
            for label, numbers in (("In order", drawn), ("Ascending", sorted(drawn)))
        }

    def _draw_card(self, place: Canvas, seat: int) -> None:
        board = self._board
        place.spans(0, 0, board.seats.label(seat, 20))
        place.right(SMALL_COLUMNS, 0, "needs:", DIM)
        board.marked_card(seat).draw_small(place.part(0, 1, SMALL_COLUMNS, 3))
        for row, prize in enumerate(PRIZES):
            place.put(SMALL_COLUMNS + 1, row, words.SHORT_NAMES[prize], DIM)
            place.right(CARD_COLUMNS - 1, row, board.need_text(seat, prize), BOLD)

    def hints(self) -> Hints:
        back = Hint("Any key", "back", main=True)
        if self._split:
            return [back, Hint("Tab", "previous" if self._turned else "more")]
        return [back] if self._narrow else [back, Hint("", "  " + "   ".join(LEGEND))]

    def press(self, key: str) -> None:
        if key == "tab" and self._split:
            self._turned = not self._turned
        else:
            self.finish(None)

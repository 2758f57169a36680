"""Bingo's status page: the balls drawn, in order and sorted, and every card with what it needs."""

from dy73.games.bingo.types import BALLS, PRIZES, BingoEvent, BingoState
from dy73_client.ui.games.bingo.card import (
    SHORT_NAMES,
    MarkedCard,
    draw_small_card,
    marks_of,
    need_text,
)
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.pages import draw_sheet
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import BOLD, DIM, PANEL
from dy73_client.ui.table.board import Board


class StatusPage(Screen[None]):
    def __init__(self, board: Board[BingoState, BingoEvent]) -> None:
        self._board = board

    def draw(self, canvas: Canvas) -> None:
        board, state = self._board, self._board.state
        drawn = state["drawn"]
        page = draw_header(canvas, "Bingo status", f"{len(drawn)} of {BALLS} drawn")
        page = draw_sheet(page, 80, 22)
        page.fill(PANEL)
        y = 0
        for label, numbers in (("In order", drawn), ("Ascending", sorted(drawn))):
            page.put(1, y, label, DIM)
            y = page.lines(11, y, wrap(" ".join(map(str, numbers)) or "none yet", 68))
        top = y + 1 if y < 8 else y  # a blank row, if the cards leave room for it
        for seat, rows in enumerate(state["cards"]):
            place = page.part(1 + seat % 2 * 40, top + seat // 2 * 5, 39, 4)
            place.spans(0, 0, board.seats.label(seat, 20))
            place.right(27, 0, "needs:", DIM)
            card = MarkedCard(rows, board.seats.colour(seat), marks_of(state, seat))
            draw_small_card(place.part(0, 1, 27, 3), card)
            for row, prize in enumerate(PRIZES):
                place.put(28, row, SHORT_NAMES[prize], DIM)
                place.right(38, row, need_text(state, seat, prize), BOLD)

    def hints(self) -> Hints:
        return [
            ("Any key", "back"),
            ("", "  22* marked   ★ won   √ reached later   – blank corner"),
        ]

    def press(self, key: str) -> None:
        self.finish(None)


from dy73_client.ui.games.bingo.status import StatusPage as Status  # MOVED  # noqa

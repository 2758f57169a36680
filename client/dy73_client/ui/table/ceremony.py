"""The screen that ends a game: the podium, the winning moment, and everyone's place."""

import time
from collections.abc import Mapping
from typing import Any

from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.podium import Finisher, draw_podium
from dy73_client.ui.kit.art.space import draw_confetti, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import ordinal, width
from dy73_client.ui.kit.theme import ACCENT, CHEESE, DIM, GOLD, PANEL, PLAIN
from dy73_client.ui.table.board import Board

SECONDS = 2.6
PODIUM_STEPS = 3
SIDE_COLUMNS = (41, 94)  # the widths that boards draw their small and large highlights for


class Ceremony:
    """The verdict and the ranking are fixed at the start, even if a player leaves afterwards."""

    def __init__(self, board: Board[Any, Any]) -> None:
        self.verdict = board.verdict()
        if (winner := board.seats.winner_by_default) is not None:
            self.verdict = f"{board.seats.name(winner)} wins, as leaving counts as last."
        elif board.view.winners and not any(map(board.seats.has_won, board.view.winners)):
            self.verdict += " That counts for nobody."
        self._board = board
        self._seats = board.seats
        self._headline = board.headline()
        self._ranked = sorted(range(len(board.view.seats)), key=board.seats.place)
        self._began = time.perf_counter()

    def draw(self, canvas: Canvas, gains: Mapping[str, int]) -> None:
        """Draw the ceremony. `gains` holds the party points that each name has just won."""
        seats, progress = self._seats, canvas.clock.progress(self._began, SECONDS)
        side_columns = max(columns for columns in SIDE_COLUMNS if columns <= canvas.width * 3 // 5)
        stage, side = canvas.split_x(-max(side_columns, canvas.width // 2))
        draw_stars(canvas)
        banner, podium = stage.split_y(max(stage.height // 5, 3))
        if any(map(seats.has_won, self._ranked)):
            draw_confetti(podium, progress)
        draw_lettering(banner, self._headline, CHEESE)
        steps = [
            Finisher(seats.name(seat), seats.colour(seat), seats.place(seat), seats.has_won(seat))
            for seat in self._ranked[:PODIUM_STEPS]
        ]
        draw_podium(podium, steps, progress)
        spacing = 2 if canvas.height >= 30 else 1
        margin = 1 if len(self._ranked) < 5 or spacing > 1 else 0
        rows = spacing * (len(self._ranked) - 1) + 1
        highlight, places = side.split_y(-(rows + 2 * margin))
        self._board.draw_highlight(highlight)
        places.fill(PANEL)
        places = places.panel() if margin else places.inset(2)
        for rank, seat in enumerate(self._ranked):
            line = places.row(rank * spacing)
            if (gain := gains.get(self._board.view.seats[seat])) is not None:
                line, points = line.split_x(-4)
                points.right(points.width, 0, f"+{gain}", ACCENT if gain else DIM)
            self._draw_place(line, seat)

    def _draw_place(self, line: Canvas, seat: int) -> None:
        place, won = self._seats.place(seat), self._seats.has_won(seat)
        score = self._board.score(seat)
        line.put(0, 0, ordinal(place) if place else " –", GOLD if won else DIM)
        line.spans(4, 0, self._seats.label(seat, line.width - 5 - width(score)))
        line.right(line.width, 0, score, GOLD if won else PLAIN)

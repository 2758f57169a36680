"""Cheese Galaxy's board: 64 squares winding through four lanes, with the rockets above them."""

import random

from dy73.states import CHEESE, GOAL
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import ALERT, BOLD, DIM, GOLD, PLAIN, seat_style

LANES = 4
PER_LANE = GOAL // LANES
MARGINS = 13  # the launch pad on the left, and the bends


class Track:
    def __init__(self, columns: int, rows: int) -> None:
        self._cell = min((columns - MARGINS) // PER_LANE, 8)
        self._lane = min(rows // LANES, 4)
        self._left = (columns - PER_LANE * self._cell - MARGINS) // 2 + 9
        self.rows = self._lane * LANES

    def _row(self, lane: int) -> int:
        return (lane + 1) * self._lane - 1

    def _spot(self, square: int) -> tuple[int, int]:
        """Where the square's four cells begin."""
        lane, along = divmod(min(square, GOAL) - 1, PER_LANE) if square else (0, 0)
        column = PER_LANE - 1 - along if lane % 2 else along
        x = self._left + column * self._cell + (self._cell - 4) // 2 if square else self._left - 7
        return x, self._row(lane)

    def draw(self, canvas: Canvas, positions: list[int], blasts: dict[int, str]) -> None:
        self._draw_sky(canvas)
        self._draw_lanes(canvas)
        for square in range(1, GOAL):
            x, y = self._spot(square)
            # A rocket flies between two lanes, so its square takes its colour.
            lit = seat_style(positions.index(square)).inverse() if square in positions else None
            if square in CHEESE:
                canvas.put(x, y, f"[{square:>2}]", lit or GOLD.inverse())
            else:
                canvas.put(x + 1 + (square < 10), y, str(square), lit or PLAIN)
        x, y = self._spot(0)
        canvas.put(x - 1, y, " PAD 0", BOLD)
        x, y = self._spot(GOAL)
        canvas.put(x - 7, y, f" ★ GOAL {GOAL} ", GOLD.inverse())
        for square in set(positions):
            self._draw_rockets(
                canvas, square, [n for n, at in enumerate(positions) if at == square]
            )
        for square, frame in blasts.items():
            x, y = self._spot(square)
            canvas.put(x - 1, y - 1, f" {frame}  ", ALERT)

    def _draw_sky(self, canvas: Canvas) -> None:
        sky = random.Random(GOAL)
        for _ in range(canvas.width * self.rows // 25):
            x, y, star = sky.randrange(canvas.width), sky.randrange(self.rows), sky.choice("··+")
            if y % self._lane < self._lane - 2:  # never among the rockets
                canvas.put(x, y, star, DIM)

    def _draw_lanes(self, canvas: Canvas) -> None:
        left, right = self._left - 2, self._left + PER_LANE * self._cell + 1
        for lane in range(LANES):
            y = self._row(lane)
            canvas.put(left, y, "─" * (right - left), DIM)
        for lane in range(LANES - 1):
            x, top, bottom = (left, "╭", "╰") if lane % 2 else (right, "╮", "╯")
            canvas.lines(x, self._row(lane), [top, *"│" * (self._lane - 1), bottom], DIM)

    def _draw_rockets(self, canvas: Canvas, square: int, seats: list[int]) -> None:
        """Each is its player's number, with a nose and a flame if the square has room."""
        x, y = self._spot(square)
        westward = (min(square, GOAL) - 1) // PER_LANE % 2 and square
        nose = [("◄" if westward else "►", seat_style(seats[-1]))] * (len(seats) < 4)
        flame = [("=", GOLD)] * (len(seats) < 3)
        hulls = [(str(seat + 1), seat_style(seat).inverse()) for seat in seats]
        parts = [*nose, *hulls, *flame] if westward else [*flame, *hulls, *nose]
        canvas.spans(x + 4 - len(parts), y - 1, parts)

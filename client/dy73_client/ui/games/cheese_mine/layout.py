"""Divides the board between the mine and the panel, and says where each part of the mine is.

From the top, the mine has the sky, the names, rock, the roof, the chamber and the seam of cheese.
Each seat has a lane that runs down through them all.
"""

from math import ceil
from typing import NamedTuple

from dy73.games.cheese_mine import OUTCOMES, TOTALS, ways_to_roll
from dy73_client.ui.games.cheese_mine.figures import LARGE, MEDIUM, SMALL, TINY, Build
from dy73_client.ui.kit.canvas import Canvas

# For each build of miner, the fewest rows and columns of mine, and columns of lane, that it needs.
ROOM_FOR = {LARGE: (26, 92, 12), MEDIUM: (16, 0, 9), SMALL: (0, 0, 5.5), TINY: (0, 0, 0)}
LEAST_MINE_ROWS = 12
NAMED_LANE = 6  # the narrowest lane that has room for a name
ONE_LINE_LANE = 13  # the narrowest that has room for a name and a score side by side
WIDEST_LANE = 22  # at a zoom of 1
USUAL_DEPTH = 5  # the hauls that it takes to reach the bottom of the picture
LETTER_ROWS = 3  # for pixel letters


class Areas(NamedTuple):
    mine: Canvas
    roster: Canvas  # empty if the lanes have room for the names
    panel_rows: int


def divide(canvas: Canvas, seats: int) -> Areas:
    if canvas.narrow:
        panel_rows = 5 if canvas.height < 27 else 7
    else:
        panel_rows = 4 if canvas.height < 24 else 6 if canvas.height < 40 else 8
    mine = canvas.split_y(-panel_rows)[0]
    roster_rows = 0
    if (canvas.width - _shaft_columns(canvas, SMALL)) // seats < NAMED_LANE:
        in_two_columns = ceil(seats / 2)
        fits = mine.height - in_two_columns >= LEAST_MINE_ROWS
        roster_rows = in_two_columns if fits else ceil(seats / 3)
    return Areas(*mine.split_y(mine.height - roster_rows), panel_rows)


def _shaft_columns(canvas: Canvas, build: Build) -> int:
    return LARGE.width if build is LARGE else 5 if canvas.narrow else 7


def _has_room(canvas: Canvas, build: Build, seats: int) -> bool:
    if build is MEDIUM and canvas.look.ascii_only:  # where only a large one can be made out
        return False
    rows, columns, lane = ROOM_FOR[build]
    lanes = canvas.width - _shaft_columns(canvas, build)
    return canvas.height >= rows and canvas.width >= columns and lanes >= lane * seats


class Plan:
    """The mine's measurements, in columns and rows."""

    def __init__(self, canvas: Canvas, seats: int, depth: float) -> None:
        self.seats = seats
        self.build = next(build for build in ROOM_FOR if _has_room(canvas, build, seats))
        self.zoom = 2 if self.build is LARGE else 1  # of the scenery
        self._divide_columns(canvas)
        self._divide_rows(canvas, depth)

    def _divide_columns(self, canvas: Canvas) -> None:
        self.shaft = _shaft_columns(canvas, self.build)
        room = canvas.width - self.shaft
        spare = room - self.seats * (self.build.width + 4 * self.zoom)
        self.seam = min(max(spare // 2, 0), 2 if canvas.narrow else 7 * self.zoom)
        self.chamber = room - self.seam
        self.lane = min(self.chamber / self.seats, WIDEST_LANE * self.zoom)

    def _divide_rows(self, canvas: Canvas, depth: float) -> None:
        miner_rows, height = self.build.height // 2, canvas.height
        self.name_rows = 0 if self.lane < NAMED_LANE else 1 if self.lane >= ONE_LINE_LANE else 2
        self.surface = miner_rows + 1 + height // 20
        self.rock = self.surface + self.name_rows
        self.roof_rows = LETTER_ROWS if self.zoom > 1 else 1 if height < 20 else 2
        sign_rows = LETTER_ROWS + 1 if height >= 26 else 1 if height < 18 else 2
        self.chamber_rows = miner_rows + sign_rows
        # The rows that are left over are rock, down through which the chamber sinks.
        deepest = height - self.zoom - self.chamber_rows - self.roof_rows
        sunk = min(depth / USUAL_DEPTH, 1)
        self.roof = self.rock + round(max(deepest - self.rock, 0) * sunk)
        self.ceiling = self.roof + self.roof_rows
        self.floor = self.ceiling + self.chamber_rows

    def edge(self, seat: int) -> int:
        """Return the first column of the seat's lane."""
        margin = (self.chamber - self.lane * self.seats) / 2
        return self.shaft + int(margin + seat * self.lane)

    def middle(self, seat: int) -> int:
        return self.edge(seat) + int(self.lane) // 2

    def cell(self, canvas: Canvas, seat: int, row: int, rows: int = 1) -> Canvas:
        """Return some rows of the seat's lane."""
        return canvas.part(self.edge(seat), row, int(self.lane), rows)

    def stones(self) -> dict[int, range]:
        """Return the columns of each total's stone in the roof. A likelier total is wider."""
        digit_columns = 4 if self.zoom > 1 else 1
        least = [digit_columns * len(str(total)) + 2 for total in TOTALS]
        spare = self.chamber + self.seam - sum(least)
        ways = [ways_to_roll(total) for total in TOTALS]
        edges = [
            self.shaft + sum(least[:count]) + round(spare * sum(ways[:count]) / OUTCOMES)
            for count in range(len(TOTALS) + 1)
        ]
        return {total: range(edges[n], edges[n + 1] - 1) for n, total in enumerate(TOTALS)}

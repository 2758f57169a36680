"""Cheese Galaxy's board: 64 squares winding through four lanes, with the rockets above them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dy73.games.cheese_galaxy.rules import CHEESE, GOAL
from dy73_client.ui.games.cheese_galaxy.pictures import SHIPS, WEDGES, ship_sprite
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import draw_burst, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import ALERT, DIM, GOLD, RULED, Colour, Style

LANES = 4
PER_LANE = GOAL // LANES
CROWD_SPACING = ((7, 2), (9, 5))  # the pixels that a ship of each size needs in a crowd


class Rocket(NamedTuple):
    colour: Colour
    square: float  # between two while it flies
    burning: bool = False
    leap: tuple[float, float] | None = None  # across the lanes: to which square, and how far there


class Track:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._large = canvas.width >= 110 and canvas.height >= 28
        self._planet = min(canvas.width // 8, 2 * canvas.height // 3 + 2)
        self._square_columns = (canvas.width - self._planet - 4) // PER_LANE
        self._left = canvas.width - (PER_LANE - 1) * self._square_columns - 6 - 3 * self._large
        self._lane_rows = canvas.height // LANES

    def _row(self, lane: int) -> int:
        return (lane + 1) * self._lane_rows - 1

    def _spot(self, square: int) -> tuple[int, int]:
        """Its column, and the row of its lane."""
        if square <= 0:
            return self._left - self._square_columns, self._row(0)
        lane, along = divmod(min(square, GOAL) - 1, PER_LANE)
        column = PER_LANE - 1 - along if lane % 2 else along
        return self._left + column * self._square_columns, self._row(lane)

    def _point(self, square: float) -> tuple[float, float]:
        """The pixel of the lane that a rocket is over."""
        (x, y), (next_x, next_y) = self._spot(int(square)), self._spot(int(square) + 1)
        return x + (next_x - x) * (square % 1), 2 * (y + (next_y - y) * (square % 1))

    def draw(self, rockets: list[Rocket], blast: tuple[int, float] | None = None) -> None:
        """`blast` is a square, and how far its explosion has gone."""
        draw_stars(self._canvas)
        self._draw_lanes()
        resting = {int(one.square): one.colour for one in rockets[::-1] if not one.burning}
        self._draw_cheese(CHEESE - resting.keys())
        self._draw_rockets(rockets)
        self._draw_squares(resting)
        if blast:
            x, y = self._point(blast[0])
            reach = 14 if self._large else 7
            draw_burst(self._canvas, x, y - reach // 3, reach, blast[1])

    def _draw_lanes(self) -> None:
        canvas = self._canvas
        left = self._spot(1)[0] - self._square_columns // 2 - 1
        right = self._spot(PER_LANE)[0] + self._square_columns // 2 + 2
        for lane in range(LANES):
            start = left if lane else self._spot(0)[0]
            canvas.put(start, self._row(lane), "─" * (right - start), RULED)
        for lane in range(LANES - 1):
            x, top, bottom = (left, "┌", "└") if lane % 2 else (right, "┐", "┘")
            canvas.lines(x, self._row(lane), [top, *"│" * (self._lane_rows - 1), bottom], RULED)
        goal = planet(self._planet, theme.CHEESE, theme.RIND)
        canvas.draw(left + 1 - goal.width, 2 * self._row(LANES - 1) + 2 - goal.height, goal)

    def _draw_cheese(self, squares: Iterable[int]) -> None:
        canvas, picture = self._canvas, WEDGES[self._large]
        wedge = sprite(
            picture.replace("o", "y") if canvas.look.one_ink and not self._large else picture
        )
        for x, y in map(self._spot, squares):
            if canvas.look.ascii_only:
                canvas.put(x - 2, y - 1, "<o:]", GOLD)
            else:
                canvas.draw(x - wedge.width // 2, 2 * y - wedge.height, wedge)

    def _draw_squares(self, resting: dict[int, Colour]) -> None:
        """The number of a square is lit while a rocket rests on it."""
        for square in range(GOAL + 1):
            x, y = self._spot(square)
            cheesy = square in CHEESE or square == GOAL
            label, style = (f"[{square}]", GOLD) if cheesy else (str(square), DIM)
            if square in resting:
                style = Style(resting[square], bold=True).inverse()
            elif not cheesy and square % 4 and self._square_columns < 6:
                label, style = "•", Style(theme.SHADOW)
            self._canvas.put(x - len(label) // 2, y, label, style)

    def _draw_rockets(self, rockets: list[Rocket]) -> None:
        """Neighbours fly in formation, and shrink if need be, so that none hides another."""
        look, points = self._canvas.look, [self._place(rocket) for rocket in rockets]
        length = sprite(SHIPS[1 + self._large]).width
        taken: list[tuple[float, float]] = []
        for seat in sorted(range(len(rockets)), key=lambda seat: -rockets[seat].square):
            (x, y), rocket = points[seat], rockets[seat]
            leftwards = (max(math.ceil(min(rocket.square, GOAL)), 1) - 1) // PER_LANE % 2 == 1
            crowded = sum(abs(x - a) < length and abs(y - b) < 2 for a, b in points) > 1
            size = int(self._lane_rows >= 6) if crowded else 1 + self._large
            as_text = look.ascii_only or (look.one_ink and not size)
            if crowded:
                x, y = self._free_spot(
                    x, y, (3, 2) if as_text else CROWD_SPACING[size], leftwards, taken
                )
                taken.append((x, y))
            if as_text:
                self._draw_text_ship(round(x), round(y) // 2 - 1, seat, rocket, leftwards)
            else:
                flicker = int(x) % 2 if rocket.burning else None
                ship = ship_sprite(size, rocket.colour, flicker, leftwards)
                self._canvas.draw(x - ship.width // 2, y - ship.height, ship)

    def _free_spot(
        self,
        x: float,
        y: float,
        room: tuple[int, int],
        leftwards: bool,
        taken: list[tuple[float, float]],
    ) -> tuple[float, float]:
        """The first that is free and in sight: here, above, and then behind or ahead."""
        across, down = room
        behind = 1 if leftwards else -1
        spots = (
            (x + way * far * across, y - tier * down)
            for way in (behind, -behind)
            for far in range(len(taken) + 1)
            for tier in (0, 1)
        )
        free = (
            (a, b)
            for a, b in spots
            if across // 2 <= a <= self._canvas.width - across // 2
            and all(abs(a - c) >= across or abs(b - d) > 1 for c, d in taken)
        )
        return next(free, (x, y))

    def _place(self, rocket: Rocket) -> tuple[float, float]:
        x, y = self._point(rocket.square)
        if not rocket.leap:
            return x, y
        (far_x, far_y), along = self._point(rocket.leap[0]), rocket.leap[1]
        arc = math.sin(along * math.pi) * math.copysign(
            self._lane_rows, rocket.square - rocket.leap[0]
        )
        return x + (far_x - x) * along, y + (far_y - y) * along + arc

    def _draw_text_ship(self, x: int, y: int, seat: int, rocket: Rocket, leftwards: bool) -> None:
        """Its seat's number, between a flame and a nose."""
        hull = Style(rocket.colour, bold=True)
        parts = [("=", ALERT), (str(seat + 1), hull.inverse()), ("◄" if leftwards else "►", hull)]
        self._canvas.spans(x - 1, y, parts[::-1] if leftwards else parts)

"""Cheese Galaxy's board: 64 squares winding through four lanes, with the rockets above them."""

import math
from itertools import count
from typing import NamedTuple

from dy73.states import CHEESE, GOAL
from dy73_client.ui.games.cheese_galaxy.pictures import SHIPS, WEDGES, ship_sprite
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import draw_burst, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import ALERT, DIM, GOLD, RULED, Colour, Span, Style

LANES = 4
PER_LANE = GOAL // LANES


class Rocket(NamedTuple):
    colour: Colour
    square: float  # between two while it flies
    burning: bool = False
    leap: tuple[float, float] | None = None  # across the lanes: to which square, and how far there


class Track:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._large = canvas.width >= 140 and canvas.height >= 28
        self._planet = min(canvas.width // 8, 2 * canvas.height // 3 + 2)
        self._step = (canvas.width - self._planet - 4) // PER_LANE
        self._left = canvas.width - (PER_LANE - 1) * self._step - 6 - 3 * self._large
        self._pitch = canvas.height // LANES

    def _row(self, lane: int) -> int:
        return (lane + 1) * self._pitch - 1

    def _spot(self, square: int) -> tuple[int, int]:
        """Its column, and the row of its lane."""
        if square <= 0:
            return self._left - self._step - 1, self._row(0)
        lane, along = divmod(min(square, GOAL) - 1, PER_LANE)
        column = PER_LANE - 1 - along if lane % 2 else along
        return self._left + column * self._step, self._row(lane)

    def _point(self, square: float) -> tuple[float, float]:
        """The pixel of the lane that a rocket is over."""
        (x, y), (next_x, next_y) = self._spot(int(square)), self._spot(int(square) + 1)
        return x + (next_x - x) * (square % 1), 2 * (y + (next_y - y) * (square % 1))

    def draw(self, rockets: list[Rocket], blast: tuple[int, float] | None = None) -> None:
        """`blast` is a square, and how far its explosion has gone."""
        draw_stars(self._canvas)
        self._draw_lanes()
        self._draw_cheese()
        typed = self._draw_rockets(rockets)
        self._draw_squares()
        self._draw_tags(rockets, typed)
        if blast:
            x, y = self._point(blast[0])
            reach = 14 if self._large else 7
            draw_burst(self._canvas, x, y - reach // 3, reach, blast[1])

    def _draw_lanes(self) -> None:
        canvas = self._canvas
        left = self._spot(1)[0] - self._step // 2 - 1
        right = self._spot(PER_LANE)[0] + self._step // 2 + 2
        for lane in range(LANES):
            start = left if lane else self._spot(0)[0]
            canvas.put(start, self._row(lane), "─" * (right - start), RULED)
        for lane in range(LANES - 1):
            x, top, bottom = (left, "┌", "└") if lane % 2 else (right, "┐", "┘")
            canvas.lines(x, self._row(lane), [top, *"│" * (self._pitch - 1), bottom], RULED)
        goal = planet(self._planet, theme.CHEESE, theme.RIND)
        canvas.draw(left + 1 - goal.width, 2 * self._row(LANES - 1) + 2 - goal.height, goal)

    def _draw_cheese(self) -> None:
        canvas, picture = self._canvas, WEDGES[self._large]
        wedge = sprite(
            picture.replace("o", "y") if canvas.look.one_ink and not self._large else picture
        )
        for x, y in map(self._spot, CHEESE):
            if canvas.look.ascii_only:
                canvas.put(x - 2, y - 1, "<o:]", GOLD)
            else:
                canvas.draw(x - wedge.width // 2, 2 * y - wedge.height, wedge)

    def _draw_squares(self) -> None:
        canvas = self._canvas
        for square in range(GOAL + 1):
            x, y = self._spot(square)
            if square in CHEESE or square == GOAL:
                canvas.put(x - 1 - (square > 9), y, f"[{square}]", GOLD)
            elif square % 4 == 0 or self._step >= 6:
                canvas.put(x - (square > 9), y, str(square), DIM)
            else:
                canvas.put(x, y, "•", Style(theme.SHADOW))

    def _draw_rockets(self, rockets: list[Rocket]) -> set[int]:
        """Neighbours shrink, and fly in formation, so that none hides another.

        Returns the seats whose rockets show their numbers.
        """
        typed = set()
        points = [self._place(rocket) for rocket in rockets]
        length = sprite(SHIPS[self._large]).width
        taken: list[tuple[float, float]] = []
        for seat in sorted(range(len(rockets)), key=lambda seat: -rockets[seat].square):
            (x, y), rocket = points[seat], rockets[seat]
            west = (max(math.ceil(min(rocket.square, GOAL)), 1) - 1) // PER_LANE % 2 == 1
            crowded = sum(abs(x - a) < length and abs(y - b) < 2 for a, b in points) > 1
            if crowded:
                x, y = self._berth(x, y, west, taken)
                taken.append((x, y))
            size = self._large - crowded
            if size < 0 or self._canvas.look.ascii_only:
                self._type_ship(round(x), round(y) // 2 - 1, seat, rocket, west)
                typed.add(seat)
            else:
                ship = ship_sprite(
                    size, rocket.colour, int(x) % 2 if rocket.burning else None, west
                )
                self._canvas.draw(x - ship.width // 2, y - ship.height, ship)
        return typed

    def _berth(
        self, x: float, y: float, west: bool, taken: list[tuple[float, float]]
    ) -> tuple[float, float]:
        """The first that is free: here, above, and then further back."""
        across, down = (9, 5) if self._large else (3, 2)
        berths = (
            (x + back * across * (1 if west else -1), y - tier * down)
            for back in count()
            for tier in (0, 1)
        )
        return next(
            (a, b)
            for a, b in berths
            if all(abs(a - c) >= across or abs(b - d) > 1 for c, d in taken)
        )

    def _place(self, rocket: Rocket) -> tuple[float, float]:
        x, y = self._point(rocket.square)
        if not rocket.leap:
            return x, y
        (far_x, far_y), along = self._point(rocket.leap[0]), rocket.leap[1]
        arc = math.sin(along * math.pi) * math.copysign(self._pitch, rocket.square - rocket.leap[0])
        return x + (far_x - x) * along, y + (far_y - y) * along + arc

    def _type_ship(self, x: int, y: int, seat: int, rocket: Rocket, west: bool) -> None:
        """The smallest is its seat's number, between a flame and a nose."""
        hull = Style(rocket.colour, bold=True)
        parts = [("=", ALERT), (str(seat + 1), hull.inverse()), ("◄" if west else "►", hull)]
        self._canvas.spans(x - 1, y, parts[::-1] if west else parts)

    def _draw_tags(self, rockets: list[Rocket], numbered: set[int]) -> None:
        """Each square where rockets rest has an arrow, and the numbers that they do not show."""
        tags: dict[int, list[Span]] = {}
        for seat, rocket in enumerate(rockets):
            style = Style(rocket.colour, bold=True)
            if not rocket.burning:
                tag = tags.setdefault(int(rocket.square), [("▲", style)])
                tag += [(str(seat + 1), style.inverse())] * (seat not in numbered)
        for square, tag in tags.items():
            x, y = self._spot(square)
            self._canvas.put(x - 2, y, "─" * 4, RULED)
            self._canvas.spans(x - len(tag) // 2, y, tag)

"""Draws Cheese Galaxy: the track, the winner's arrival, and the menu's cover."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dy73.games.cheese_galaxy.rules import CHEESE, GOAL
from dy73_client.ui.games.cheese_galaxy.rockets import (
    LARGE,
    SMALL,
    Berth,
    Rocket,
    draw_rocket,
    hull_sprite,
    line_up,
)
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.crown import draw_crown
from dy73_client.ui.kit.art.dice import draw_die, largest_die
from dy73_client.ui.kit.art.space import draw_burst, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import BOLD, DIM, GOLD, PLAYERS, RULED, Colour, Style

Point = tuple[float, float]  # in pixels

LANE_ROWS = 3  # at the least: one for the squares, and two for what is on them

_WEDGES = (  # for a small board, and for a large one
    "...yy .yyoy yoyyy",
    """
    .......yy
    .....yyyy
    ...yyyyyy
    .yyyyyoyy
    yyoyyyyyy
    yyyyyoyyo
    ooooooooo
    """,
)


class Winding(NamedTuple):
    """How the squares are divided into lanes."""

    lanes: int
    per_lane: int
    first: int  # the square at the start of the first lane. If it is 1, square 0 lies before it


WIDE = Winding(4, 16, 1)
# These two leave the end of the last lane for the planet.
NARROW, TALL = Winding(5, 14, 0), Winding(7, 10, 0)


class Track:
    """The 64 squares, which wind to and fro: through four lanes, or more if it is narrow."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._large = canvas.width >= 110 and canvas.height >= 28
        self._hull = LARGE if self._large else SMALL
        if canvas.narrow:
            self._winding = TALL if canvas.height >= TALL.lanes * LANE_ROWS else NARROW
            steps = self._winding.per_lane - 1
            self._square_columns = (canvas.width - 5) // steps
            self._left = (canvas.width - steps * self._square_columns) // 2
        else:
            self._winding = WIDE
            self._square_columns = (canvas.width - _planet_size(canvas) - 4) // WIDE.per_lane
            margin = 9 if self._large else 6
            self._left = canvas.width - margin - (WIDE.per_lane - 1) * self._square_columns
        self._lane_rows = canvas.height // self._winding.lanes
        self._headroom = 2 * (self._lane_rows - 1)  # the pixels above each lane's squares

    def _row(self, lane: int) -> int:
        return (lane + 1) * self._lane_rows - 1

    def _place_of(self, square: int) -> tuple[int, int]:
        """Return the square's lane, and how many squares along that lane it is."""
        index = min(max(square, 0), GOAL) - self._winding.first
        return (0, index) if index < 0 else divmod(index, self._winding.per_lane)

    def _cell_of(self, square: int) -> tuple[int, int]:
        """Return the square's column and row."""
        lane, along = self._place_of(square)
        column = self._winding.per_lane - 1 - along if lane % 2 else along
        return self._left + column * self._square_columns, self._row(lane)

    def _pixel_of(self, square: float) -> Point:
        """Return the pixel for a square, or for a point between two squares."""
        (x, y), (next_x, next_y) = self._cell_of(int(square)), self._cell_of(int(square) + 1)
        return x + (next_x - x) * (square % 1), 2 * (y + (next_y - y) * (square % 1))

    def draw(self, rockets: list[Rocket], blast: tuple[int, float] | None = None) -> None:
        """Draw the track. `blast` is a square, and the progress of an explosion on it."""
        draw_stars(self._canvas)
        self._draw_lanes()
        berths = {seat: self._berth_of(rocket) for seat, rocket in enumerate(rockets)}
        resting = [seat for seat, rocket in enumerate(rockets) if not rocket.burning]
        crowd: dict[int, Berth] = {}
        for ground in {berths[seat].ground for seat in resting}:
            lane = {seat: berths[seat] for seat in resting if berths[seat].ground == ground}
            crowd |= line_up(self._canvas, lane, self._headroom)
        berths |= crowd
        self._draw_cheese(CHEESE - self._squares_under([berths[seat] for seat in resting], 2))
        for seat, berth in crowd.items():
            self._draw_pad(berth, rockets[seat].colour)
        for seat in sorted(berths, key=lambda seat: rockets[seat].burning):
            draw_rocket(self._canvas, rockets[seat], seat + 1, berths[seat], self._headroom)
        under_pads = self._squares_under(list(crowd.values()), 1)
        self._draw_squares([rockets[seat] for seat in resting], under_pads)
        if blast:
            x, y = self._pixel_of(blast[0])
            reach = 14 if self._large else 7
            draw_burst(self._canvas, x, y - reach // 3, reach, blast[1])

    def _draw_lanes(self) -> None:
        canvas, (lanes, per_lane, _) = self._canvas, self._winding
        overhang = self._square_columns // 2 + 1
        left = max(self._left - overhang, 0)
        right = self._left + (per_lane - 1) * self._square_columns + overhang + 1
        right = min(right, canvas.width - 1)
        goal_x, goal_y = self._cell_of(GOAL)
        for lane in range(lanes):
            start = left if lane else self._cell_of(0)[0]
            end = goal_x if canvas.narrow and lane == lanes - 1 else right
            canvas.put(start, self._row(lane), "─" * (end - start), RULED)
        for lane in range(lanes - 1):
            x, top, bottom = (left, "┌", "└") if lane % 2 else (right, "┐", "┘")
            canvas.lines(x, self._row(lane), [top, *"│" * (self._lane_rows - 1), bottom], RULED)
        if canvas.narrow:  # the planet rises from the bottom edge
            size = min(right - goal_x - 3, 5 * self._lane_rows)
            x, y = goal_x + 3, 2 * (goal_y + 1 - self._lane_rows)
        else:
            size = _planet_size(canvas)
            x, y = left + 1 - size, 2 * goal_y + 2 - size
        canvas.draw(x, y, planet(size, theme.CHEESE, theme.RIND))

    def _draw_cheese(self, squares: Iterable[int]) -> None:
        canvas, picture = self._canvas, _WEDGES[1 if self._large else 0]
        if canvas.look.monochrome and not self._large:
            picture = picture.replace("o", "y")  # no holes
        wedge = sprite(picture)
        for x, y in map(self._cell_of, squares):
            if canvas.look.ascii_only:
                canvas.put(x - 2, y - 1, "<o:]", GOLD)
            else:
                canvas.draw(x - wedge.width // 2, 2 * y - wedge.height, wedge)

    def _squares_under(self, berths: list[Berth], margin: int) -> set[int]:
        """Return the squares whose middles are within `margin` columns of these rockets."""
        cells = {square: self._cell_of(square) for square in range(GOAL + 1)}
        return {
            square
            for square, (x, y) in cells.items()
            for berth in berths
            if berth.ground == 2 * y
            and abs(berth.x - x) <= sprite(berth.hull.picture).width // 2 + margin
        }

    def _draw_pad(self, berth: Berth, colour: Colour) -> None:
        """Thicken the lane under a standing rocket, which joins a crowd to its square."""
        across = sprite(berth.hull.picture).width + 1
        x, y = round(berth.x) - across // 2, round(berth.ground) // 2
        self._canvas.put(x, y, "━" * (across + 1), Style(colour))

    def _draw_squares(self, resting: list[Rocket], under_pads: set[int]) -> None:
        """Number the squares. One takes the colour of its rocket, or is white if it has several."""
        for square in range(GOAL + 1):
            x, y = self._cell_of(square)
            cheesy = square in CHEESE or square == GOAL
            label, style = (f"[{square}]", GOLD) if cheesy else (str(square), DIM)
            if here := [rocket.colour for rocket in resting if rocket.square == square]:
                style = (BOLD if len(here) > 1 else Style(here[0], bold=True)).inverse()
            elif not cheesy and square in under_pads:
                continue
            elif not cheesy and not self._is_numbered(square):
                label, style = "•", Style(theme.SHADOW)
            self._canvas.put(x - len(label) // 2, y, label, style)

    def _is_numbered(self, square: int) -> bool:
        """Return whether a plain square has room to show its number."""
        if self._canvas.narrow:
            return square % 5 == 0 and not CHEESE & {square - 1, square + 1}
        return square % 4 == 0 or self._square_columns >= 6

    def _berth_of(self, rocket: Rocket) -> Berth:
        """Return where the rocket would be if it were alone."""
        x, y = self._pixel_of(rocket.square)
        if rocket.leap:
            target, along = rocket.leap
            far_x, far_y = self._pixel_of(target)
            arc = math.sin(along * math.pi) * math.copysign(self._lane_rows, rocket.square - target)
            x, y = x + (far_x - x) * along, y + (far_y - y) * along + arc
        half = sprite(self._hull.picture).width // 2  # which must stay on the canvas
        lane, _ = self._place_of(math.ceil(rocket.square))
        return Berth(min(max(x, half), self._canvas.width - half), y, self._hull, lane % 2 == 1)


def narrow_track_rows(board_rows: int) -> int:
    """Return how many of a narrow board's rows the track takes. It gets about two thirds."""
    rows = board_rows * 7 // 10
    lanes = TALL.lanes if rows >= TALL.lanes * LANE_ROWS else NARROW.lanes
    return lanes * max(rows // lanes, LANE_ROWS)


def _planet_size(canvas: Canvas) -> int:
    """Return the size of the planet that stands beside a wide track."""
    return min(canvas.width // 8, 2 * canvas.height // 3 + 2)


def draw_arrival(canvas: Canvas, colour: Colour, face: int | None, crowned: bool) -> None:
    """Draw the winner reaching the cheese, with the die that took them there."""
    stage = canvas.stage(40, 16)
    stage.draw(23, 0, planet(16, theme.CHEESE, theme.RIND))
    stage.draw(0, 0, hull_sprite(LARGE, colour, 0, False))
    if crowned:
        draw_crown(stage, 13, 3)
    zoom, unzoomed = stage.zoom, stage.inset(0)
    draw_die(unzoomed, 10 * zoom, 9 * zoom, largest_die(7 * zoom, 7 * zoom // 2), face, colour)


def draw_cover(canvas: Canvas, progress: float) -> None:
    draw_stars(canvas)
    if canvas.narrow and (canvas.width < 56 or canvas.height < 13):  # only two ships fit
        stage = canvas.stage(44, 22)
        stage.draw(23, 0, planet(21, theme.CHEESE, theme.RIND))
        ships = [(PLAYERS[0], 3, 1), (theme.ROBOT, 0, 12)]
    else:
        stage = canvas.stage(56, 26)
        stage.draw(35, 3, planet(21, theme.CHEESE, theme.RIND))
        for y in (1, 21):
            stage.draw(29, y, sprite(_WEDGES[0]))
        ships = [(PLAYERS[1], 0, 0), (PLAYERS[0], 15, 8), (theme.ROBOT, 2, 17)]
    for colour, x, y in ships:
        ship = hull_sprite(LARGE, colour, int(progress * 20) % 2, False)
        stage.draw(x - 34 * (1 - eased(progress)), y, ship)

"""Draws Cheese Galaxy: the track and its rockets, the winner's arrival, and the menu's cover."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dy73.games.cheese_galaxy.rules import CHEESE, GOAL
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.dice import draw_die, largest_die
from dy73_client.ui.kit.art.space import draw_burst, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Sprite, mirrored, sprite
from dy73_client.ui.kit.theme import ALERT, DIM, GOLD, PLAYERS, RULED, Colour, Style

Point = tuple[float, float]  # in pixels

LANE_ROWS = 3  # at the least: one for the squares, and two for what is on them
CROWD_SPACING = ((7, 2), (9, 5))  # pixels between the ships in a crowd, by size of ship

# Three sizes: for a crowded square on a small board, for a small board, and for a large one.
_SHIPS = (
    "x.ww.. XXXXXw",
    ".xx..... fXXXww.. yXXXXXXw .xx.....",
    """
    xxx...........
    .xxx..........
    .sXXXXXXXXX...
    .sXXXXXXbkXXw.
    .sXXXXXXbkXXww
    .sXXXXXXbkXXw.
    .sXXXXXXXXX...
    .xxx..........
    xxx...........
    """,
)
_FLAMES = (
    (".. fy", ".. .f"),
    (".ffy ffyy", "ffyy .ffy"),
    ("...ff .ffyy fyyww .ffyy ...ff", "..fff ..fyy .fyww ..fyy ..fff"),
)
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


@lru_cache(256)
def _ship_sprite(size: int, colour: Colour, flicker: int | None, leftwards: bool) -> Sprite:
    """Make a ship, with a flame unless `flicker` is None.

    It is padded in front by the length of the flame, so that the hull stays centred.
    """
    hull = sprite(_SHIPS[size], colour)
    flame = sprite(_FLAMES[size][flicker or 0])
    top, clear = (hull.height - flame.height) // 2, [None] * flame.width
    rows = []
    for y, row in enumerate(hull.rows):
        fire = clear if flicker is None else [flame.at(x, y - top) for x in range(flame.width)]
        rows.append([*fire, *row, *clear])
    return mirrored(Sprite(rows)) if leftwards else Sprite(rows)


class Rocket(NamedTuple):
    colour: Colour
    square: float  # fractional while the rocket flies between two squares
    burning: bool = False
    leap: tuple[float, float] | None = None  # in a jump across lanes: the target, and the progress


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
        self._ship_size = 2 if self._large else 1  # an index into `_SHIPS`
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
        resting = {int(one.square): one.colour for one in rockets[::-1] if not one.burning}
        self._draw_cheese(CHEESE - resting.keys())
        self._draw_rockets(rockets)
        self._draw_squares(resting)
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

    def _draw_squares(self, resting: dict[int, Colour]) -> None:
        """Number the squares. A square with a rocket resting on it takes that colour."""
        for square in range(GOAL + 1):
            x, y = self._cell_of(square)
            cheesy = square in CHEESE or square == GOAL
            label, style = (f"[{square}]", GOLD) if cheesy else (str(square), DIM)
            if square in resting:
                style = Style(resting[square], bold=True).inverse()
            elif not cheesy and not self._is_numbered(square):
                label, style = "•", Style(theme.SHADOW)
            self._canvas.put(x - len(label) // 2, y, label, style)

    def _is_numbered(self, square: int) -> bool:
        """Return whether a plain square has room to show its number."""
        if self._canvas.narrow:
            return square % 5 == 0 and not CHEESE & {square - 1, square + 1}
        return square % 4 == 0 or self._square_columns >= 6

    def _draw_rockets(self, rockets: list[Rocket]) -> None:
        """Draw the rockets. Close ones spread out, and may shrink, so that none is hidden."""
        look, points = self._canvas.look, [self._rocket_pixel(rocket) for rocket in rockets]
        length = sprite(_SHIPS[self._ship_size]).width
        crowded_size = 1 if self._lane_rows >= 6 else 0
        taken: list[Point] = []
        for seat in sorted(range(len(rockets)), key=lambda seat: -rockets[seat].square):
            (x, y), rocket = points[seat], rockets[seat]
            lane, _ = self._place_of(math.ceil(rocket.square))
            leftwards = lane % 2 == 1
            crowded = sum(abs(x - a) < length and abs(y - b) < 2 for a, b in points) > 1
            size = crowded_size if crowded else self._ship_size
            as_text = look.ascii_only or (look.monochrome and not size)
            if crowded:
                spacing = (3, 2) if as_text else CROWD_SPACING[size]
                x, y = self._free_spot(x, y, spacing, leftwards, taken)
                taken.append((x, y))
            if as_text:
                self._draw_text_ship(round(x), round(y) // 2 - 1, seat, rocket, leftwards)
            else:
                flicker = int(x) % 2 if rocket.burning else None
                ship = _ship_sprite(size, rocket.colour, flicker, leftwards)
                self._canvas.draw(x - ship.width // 2, y - ship.height, ship)

    def _free_spot(
        self, x: float, y: float, room: tuple[int, int], leftwards: bool, taken: list[Point]
    ) -> Point:
        """Return the first free spot on the canvas: here, above, then behind, then ahead."""
        across, down = room
        behind = 1 if leftwards else -1
        for way, steps, tier in product((behind, -behind), range(len(taken) + 1), (0, 1)):
            a, b = x + way * steps * across, y - tier * down
            on_canvas = across // 2 <= a <= self._canvas.width - across // 2
            if on_canvas and all(abs(a - c) >= across or abs(b - d) > 1 for c, d in taken):
                return a, b
        return x, y

    def _rocket_pixel(self, rocket: Rocket) -> Point:
        x, y = self._pixel_of(rocket.square)
        if rocket.leap:
            target, along = rocket.leap
            far_x, far_y = self._pixel_of(target)
            arc = math.sin(along * math.pi) * math.copysign(self._lane_rows, rocket.square - target)
            x, y = x + (far_x - x) * along, y + (far_y - y) * along + arc
        half_ship = sprite(_SHIPS[self._ship_size]).width // 2  # which must stay on the canvas
        return min(max(x, half_ship), self._canvas.width - half_ship), y

    def _draw_text_ship(self, x: int, y: int, seat: int, rocket: Rocket, leftwards: bool) -> None:
        """Draw a ship as its seat's number, between a flame and a nose."""
        hull = Style(rocket.colour, bold=True)
        parts = [("=", ALERT), (str(seat + 1), hull.inverse()), ("◄" if leftwards else "►", hull)]
        self._canvas.spans(x - 1, y, parts[::-1] if leftwards else parts)


def narrow_track_rows(board_rows: int) -> int:
    """Return how many of a narrow board's rows the track takes. It gets about two thirds."""
    rows = board_rows * 7 // 10
    lanes = TALL.lanes if rows >= TALL.lanes * LANE_ROWS else NARROW.lanes
    return lanes * max(rows // lanes, LANE_ROWS)


def _planet_size(canvas: Canvas) -> int:
    """Return the size of the planet that stands beside a wide track."""
    return min(canvas.width // 8, 2 * canvas.height // 3 + 2)


def draw_arrival(canvas: Canvas, colour: Colour, face: int | None) -> None:
    """Draw the winner reaching the cheese, with the die that took them there."""
    stage = canvas.stage(40, 16)
    stage.draw(23, 0, planet(16, theme.CHEESE, theme.RIND))
    stage.draw(0, 0, _ship_sprite(2, colour, 0, False))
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
        ship = _ship_sprite(2, colour, int(progress * 20) % 2, False)
        stage.draw(x - 34 * (1 - eased(progress)), y, ship)

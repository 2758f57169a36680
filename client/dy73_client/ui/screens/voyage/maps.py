"""The voyage's two maps: the strip above the party's vote, and the star map with every stop."""

from functools import partial
from typing import NamedTuple

from dy73.party import VOYAGE_STEPS
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, draw_face
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import WIDE_COLUMNS, Canvas
from dy73_client.ui.kit.hints import BACK, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.sprite import mirrored, sprite
from dy73_client.ui.kit.text import counted, wrap
from dy73_client.ui.kit.theme import DIM, GOLD, GREEN, PLAIN, RULED, SELECTED, Style
from dy73_client.ui.screens.voyage import pictures
from dy73_client.ui.screens.voyage.chapter import PICTURE_ROWS, Chapter
from dy73_client.ui.screens.voyage.crew import Crew, draw_crew
from dy73_client.ui.screens.voyage.pictures import EMBLEM_SIZE, HEIGHT, SHIP, SMALL_SHIP, WIDTH
from dy73_client.ui.screens.voyage.story import PLACES

STOPS_ACROSS, NARROW_STOPS_ACROSS = 4, 3
NARROW_NAME_COLUMNS = 12  # a longer name takes two rows
NARROW_MAP_ROWS = 23  # the fewest that hold every stop
SETTING_OUT = "Each errand that we finish takes us one stop nearer home."
CREW_COLUMNS = 23  # the fewest that hold a full party
_UNSEEN = "..X.. .XXX. XXXXX .XXX. ..X.."
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def draw_route(canvas: Canvas, flown: float) -> None:
    """Draw the route, with the ship `flown` stops along it."""
    flown = min(max(flown, 0), VOYAGE_STEPS)
    world = min(2 * canvas.height, canvas.width // (7 if canvas.width < WIDE_COLUMNS else 11))
    sun = max(world * 2 // 3, 4)
    world_x = canvas.width - world - sun - 2
    ship = SHIP if canvas.height >= 4 else SMALL_SHIP
    margin = ship.width // 2
    # Whole cells, to space the stops evenly.
    leg_columns = max((world_x - 2 * margin) // VOYAGE_STEPS, 2)
    start = max((world_x - VOYAGE_STEPS * leg_columns) // 2, margin)
    across = EMBLEM_SIZE[0]
    show_emblems = canvas.height >= 7 and leg_columns >= across + 2
    row = (canvas.height - 1) // 2 if show_emblems else canvas.height - 1
    ship_x = start + round(flown * leg_columns)

    draw_stars(canvas.split_x(world_x)[0])
    canvas.put(start, row, "─" * (world_x - start - 1), RULED)
    lit = ship_x + 1 if flown < VOYAGE_STEPS else world_x - 1
    canvas.put(start, row, "━" * (lit - start), GREEN)
    for step in range(1, VOYAGE_STEPS + 1):
        x = start + step * leg_columns
        if step > flown:
            canvas.put(x, row, "○", GOLD if step - 1 <= flown else DIM)
            continue
        canvas.put(x, row, "●", GREEN)
        if show_emblems:
            canvas.draw(x - across // 2, 2 * row + 2, pictures.EMBLEMS[step - 1])

    if canvas.look.ascii_only and canvas.height < 7:  # small sprites are a blur in ASCII
        canvas.put(ship_x - 3, row - 1, pictures.ASCII_SHIPS[0], GREEN.strong())
        canvas.lines(world_x, row - 2, (" .--. ", "( ~~ )", " '--' "), Style(theme.SKY))
        canvas.lines(world_x + 7, row - 2, ("\\|/", "-*-", "/|\\"), Style(theme.VIOLET))
        return
    canvas.draw(world_x + world + 1, 0, pictures.violet_sun(sun))
    canvas.draw(
        world_x, canvas.height - world // 2, pictures.home_world(world, canvas.look.monochrome)
    )
    canvas.draw(ship_x - margin, 2 * row - ship.height, ship)


def _grid_cell(step: int, columns: int) -> tuple[int, int]:
    """Return a stop's column and row. The path winds, so every other row runs leftwards."""
    row, along = divmod(step - 1, columns)
    return columns - 1 - along if row % 2 else along, row


class StopArea(NamedTuple):
    """The area for a stop's picture. The stop's name goes below it."""

    x: int  # the middle column
    top: int
    across: int
    rows: int
    zoom: int  # how much to enlarge the ship and the stars

    @property
    def y(self) -> int:
        return self.top + self.rows // 2


def _stop_areas(sky: Canvas, columns: int) -> list[StopArea]:
    """Lay out the stops: full pictures in a large window, and emblems in a smaller one."""
    lines = VOYAGE_STEPS // columns
    margin, name_rows = (1, 2) if sky.narrow else (2, 1)
    wide, tall = (sky.width - 2 * margin) // columns, (sky.height + 1) // lines
    if wide > WIDTH + 2 and tall >= HEIGHT // 2 + 2:
        across, rows, zoom = WIDTH, HEIGHT // 2, 2
    else:
        zoom = 2 if wide >= 28 and tall >= 9 else 1
        across, rows = EMBLEM_SIZE[0] * zoom, EMBLEM_SIZE[1] * zoom // 2
    spare = tall - rows - name_rows - 1
    drop = min(spare, zoom)  # every other column is lowered, to look less like a grid
    needed = (lines - 1) * tall + drop + rows + name_rows
    top = (sky.height - needed + 1) // 2
    left = margin + wide // 2
    return [
        StopArea(left + column * wide, top + row * tall + column % 2 * drop, across, rows, zoom)
        for column, row in (_grid_cell(step, columns) for step in range(1, VOYAGE_STEPS + 1))
    ]


def _draw_path(sky: Canvas, start: StopArea, end: StopArea, flown: bool) -> None:
    flat, upright, corners = ("━", "┃", "┏┓┗┛") if flown else ("─", "│", "╭╮╰╯")
    style = GREEN if flown else RULED
    margin = 0 if sky.narrow else 1
    edge = margin if start.x < sky.width // 2 else sky.width - 1 - margin
    # Between rows, the path goes out to the edge so that it misses the stop's name.
    bend = edge if start.x == end.x else (start.x + end.x) // 2
    high, low = sorted((start.y, end.y))
    sky.lines(bend, high, upright * (low - high), style)
    for area in (start, end):
        sky.put(min(area.x, bend), area.y, flat * (abs(area.x - bend) + 1), style)
        if high != low:
            sky.put(bend, area.y, corners[2 * (area.y == low) + (area.x < bend)], style)


def _draw_ship(sky: Canvas, area: StopArea, leftwards: bool) -> None:
    """Draw the ship approaching this stop."""
    ship = SHIP if area.zoom > 1 else SMALL_SHIP
    gap = 3 if sky.narrow else 4 * area.zoom
    y = 2 * area.y - ship.height // 2
    if sky.look.ascii_only and area.zoom == 1:
        drawing = pictures.ASCII_SHIPS[leftwards]
        x = min(area.x + (3 if leftwards else -8), sky.width - len(drawing))
        sky.put(x, area.y, drawing, GREEN.strong())
    elif leftwards:
        sky.draw(min(area.x + gap, sky.width - ship.width), y, mirrored(ship))
    else:
        sky.draw(max(area.x - gap + 1 - ship.width, 0), y, ship)


class StarMap(Screen[None]):
    def __init__(self, app: App, steps: int, crew: Crew) -> None:
        self._app = app
        self._crew = crew
        self._reached = min(steps, VOYAGE_STEPS)
        self._chosen = self._reached  # 0 while there is nothing to choose
        self._columns = STOPS_ACROSS  # as last drawn, so that the arrows go where they point

    def draw(self, canvas: Canvas) -> None:
        left = VOYAGE_STEPS - self._reached
        status = f"{counted(left, 'stop')} from home" if left else "home"
        page = draw_header(canvas, "The way home", status)
        sky, foot = page.split_y(-FACE_ROWS)
        draw_stars(sky)
        if sky.narrow and self._chosen and sky.height >= NARROW_MAP_ROWS + PICTURE_ROWS:
            sky, view = sky.split_y(-PICTURE_ROWS)
            pictures.PLACE_PICTURES[self._chosen - 1](view.stage(WIDTH, HEIGHT), 1)
        self._columns = NARROW_STOPS_ACROSS if sky.narrow else STOPS_ACROSS
        areas = _stop_areas(sky, self._columns)
        for step in range(1, VOYAGE_STEPS):
            _draw_path(sky, areas[step - 1], areas[step], flown=step < self._reached)
        for step, area in enumerate(areas, 1):
            self._draw_stop(sky, area, step)
        self._draw_foot(foot.inset(1))

    def _draw_foot(self, foot: Canvas) -> None:
        """Draw DY-73's note on the chosen stop, and the whole crew."""
        if foot.narrow:
            words, seats = foot.split_y(2)
        else:
            face, rest = foot.split_x(FACE_COLUMNS, 2)
            draw_face(face, "glad" if self._reached == VOYAGE_STEPS else "calm")
            words, seats = rest.split_x(-max(rest.width * 2 // 5, CREW_COLUMNS), gap=2)
            words = words.split_y(1)[1]
        words.paragraph(0, 0, PLACES[self._chosen - 1].note if self._chosen else SETTING_OUT, GREEN)
        draw_crew(seats, self._crew)

    def _draw_stop(self, sky: Canvas, area: StopArea, step: int) -> None:
        room = sky.part(area.x - area.across // 2, area.top, area.across, area.rows)
        reached, coming = step <= self._reached, step == self._reached + 1
        if sky.look.ascii_only and area.rows == EMBLEM_SIZE[1] // 2:
            room.centre(1, f"({step})" if reached else "( )", GOLD if coming else PLAIN)
        elif reached and area.across == WIDTH:
            pictures.PLACE_PICTURES[step - 1](room, 1)
        elif reached:
            room.fill()
            room.stage(*EMBLEM_SIZE).draw(0, 0, pictures.EMBLEMS[step - 1])
        else:
            star = sprite(_UNSEEN, theme.CHEESE if coming else theme.MOON)
            star = (pictures.violet_sun(6) if step == VOYAGE_STEPS else star).scaled(area.zoom)
            room.draw_centred(room.width // 2, room.height, star)
        if coming:
            _draw_ship(sky, area, leftwards=_grid_cell(step, self._columns)[1] % 2 == 1)
        if reached or coming:
            self._draw_name(sky, area, step)

    def _draw_name(self, sky: Canvas, area: StopArea, step: int) -> None:
        title = PLACES[step - 1].title
        lines = wrap(title, NARROW_NAME_COLUMNS) if sky.narrow else [title]
        columns = max(map(len, lines))
        x, y = area.x - columns // 2, area.top + area.rows
        padded = [f" {line.center(columns)} " for line in lines]
        if step == self._chosen:
            sky.lines(x - 1, y, padded, SELECTED)
            sky.put(x - 1, y, "▸", SELECTED)
            sky.point(x, y)
        else:
            sky.lines(x - 1, y, padded, PLAIN if step <= self._reached else GOLD)
        if step <= self._reached:
            across = max(area.across, columns)
            target = sky.part(area.x - across // 2, area.top, across, area.rows + len(lines))
            target.on_click(partial(self._click, step))

    def _click(self, step: int) -> str | None:
        """Select the stop, or open it if it is selected already."""
        again, self._chosen = step == self._chosen, step
        return "enter" if again else None

    def hints(self) -> Hints:
        choose = [Hint("Arrows", "choose")] if self._reached > 1 else []
        read = [Hint("Enter", "read it again", main=True)] if self._reached else []
        return [*choose, *read, BACK]

    def press(self, key: str) -> None:
        if key == "esc":
            self.finish(None)
        elif self._chosen and key == "enter":
            self._app.show(Chapter(self._app, self._chosen, self._crew))
        elif self._chosen and (way := direction(key)):
            (column, row), (across, down) = _grid_cell(self._chosen, self._columns), _MOVES[way]
            for step in range(1, VOYAGE_STEPS + 1):
                if _grid_cell(step, self._columns) == (column + across, row + down):
                    self._chosen = min(step, self._reached)

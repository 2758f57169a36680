"""The cards that teach Snake's three modes."""

from dy73_client.ui.games.snake.classic import STAR_COLOURS
from dy73_client.ui.games.snake.field import STEPS, DrawnSnake, FieldPainter
from dy73_client.ui.kit.sketch import Sketch
from dy73_client.ui.kit.theme import CLASSIC_GREY, PLAYERS, ROBOT, Colour, Style
from dy73_client.ui.table.lesson import Control, Lesson, Panel

YOU, RIVAL = PLAYERS[0], ROBOT
CELL = 2  # pixels, which makes the field 11 cells by 7
COLUMNS = 11
KEYS = [Control("Arrows", "or"), Control("WASD", "steer")]
BUTTONS = [Control("◄ ▲ ▼ ►", "or swipe to steer")]
Cell = tuple[int, int]


def _route(start: Cell, moves: str, progress: float) -> list[tuple[Cell, str]]:
    """Return each cell visited so far, the latest first, and the heading into it."""
    route = [(start, "right")]
    for move in moves[: round(len(moves) * progress)]:
        heading = next(way for way in STEPS if way[0] == move)
        (x, y), (across, down) = route[0][0], STEPS[heading]
        route.insert(0, ((x + across, y + down), heading))
    return route


def _snake(
    start: Cell, moves: str, progress: float, colour: Colour, length: int | None = None
) -> DrawnSnake:
    """Return a snake part of the way along its moves. With no `length`, it leaves a trail."""
    route = _route(start, moves, progress)
    body = [cell for cell, _ in route[:length]]
    return DrawnSnake(body, route[0][1], colour, mine=colour == YOU, trail=length is None)


def _field(sketch: Sketch) -> FieldPainter:
    sketch.unzoomed.fill()
    field = FieldPainter(sketch.unzoomed, CELL * sketch.zoom)
    field.draw_floor()
    return field


def _under_way(sketch: Sketch) -> float:
    """Return a progress that starts halfway, so that a snake has a body from the first frame."""
    return 0.5 + sketch.during(0, 0.7) / 2


def _eat(sketch: Sketch) -> None:
    field, eaten = _field(sketch), sketch.progress > 0.5
    field.draw_food([(9, 2)] if eaten else [(5, 2), (9, 2)])
    field.draw_snake(_snake((0, 5), "rrruuurrrr", _under_way(sketch), YOU, 8 if eaten else 5))


def _crash(sketch: Sketch) -> None:
    field, along = _field(sketch), _under_way(sketch)
    field.draw_snake(_snake((7, 6), "uuuuurrr", along, RIVAL, 9))
    field.draw_snake(_snake((0, 5), "ruurrrrr", along, YOU, 6))
    sketch.burst(14, 7, sketch.during(0.7, 1))


def _walls_close(sketch: Sketch) -> None:
    field = _field(sketch)
    (field.draw_rock if sketch.progress < 0.5 else field.draw_warning)((1, 1, 9, 5))
    field.draw_snake(_snake((2, 4), "rrruurrr", _under_way(sketch), YOU, 6))


def _leave_a_trail(sketch: Sketch) -> None:
    _field(sketch).draw_snake(_snake((0, 5), "rruuuurrrddddrrruuurr", _under_way(sketch), YOU))


def _hit_a_trail(sketch: Sketch) -> None:
    field, along = _field(sketch), _under_way(sketch)
    field.draw_snake(_snake((10, 6), "llluuuuurrr", along, RIVAL))
    field.draw_snake(_snake((0, 6), "ruuurrrrr", along, YOU))
    sketch.burst(14, 7, sketch.during(0.7, 1))


def _box_in(sketch: Sketch) -> None:
    field, along = _field(sketch), _under_way(sketch)
    field.draw_snake(_snake((0, 3), "rrrrr", along, RIVAL))
    field.draw_snake(_snake((0, 1), "rrrrrrrrddddllllll", along, YOU))


def _draw_stars(sketch: Sketch, start: Cell, moves: str) -> None:
    """Draw Classic's star with its trail, to show where it has been."""
    sketch.unzoomed.fill(CLASSIC_GREY)
    for (x, y), heading in _route(start, moves, sketch.progress):
        style = Style(STAR_COLOURS[heading], background=CLASSIC_GREY)
        sketch.text(x % COLUMNS * CELL + 1, y * CELL, "*", style)


ARENA = Lesson(
    "snake-arena",
    "Survive!",
    "Be the last snake alive.",
    (
        Panel("Eat cheese to grow and score.", _eat),
        Panel("Snakes and walls kill.", _crash),
        Panel("Walls may close in. Keep clear!", _walls_close),
    ),
    KEYS,
    BUTTONS,
    {"mode": "arena"},
)
TRAILS = Lesson(
    "snake-trails",
    "Trap them",
    "Be the last one moving.",
    (
        Panel("Your trail stays for ever.", _leave_a_trail),
        Panel("Trails and walls kill.", _hit_a_trail),
        Panel("Box the others in.", _box_in),
    ),
    KEYS,
    BUTTONS,
    {"mode": "trails"},
)
CLASSIC = Lesson(
    "snake-classic",
    "Wander",
    "Steer one star. There is nothing to win.",
    (
        Panel("It never stops.", lambda sketch: _draw_stars(sketch, (1, 3), "rrrrrrr")),
        Panel(
            "Each turn changes its colour.",
            lambda sketch: _draw_stars(sketch, (1, 5), "rrrrrrruuuullllldd"),
        ),
        Panel("The edges wrap round.", lambda sketch: _draw_stars(sketch, (7, 3), "rrrrrr")),
    ),
    [Control("Arrows", "steer"), Control("Esc", "stop")],
    BUTTONS,
    {"mode": "classic"},
)

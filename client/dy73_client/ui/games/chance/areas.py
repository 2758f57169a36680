"""A area for each player's dice, on the ground of a moon."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dy73_client.ui.kit.art.dice import die_height, draw_die, in_flight, largest_die
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_planets, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import BOLD, CHEESE, PLAYERS, RIND, ROBOT, Colour, Span, Style

TEXT_ROWS = 3
ROOMY_ROWS = 12


class DiceArea(NamedTuple):
    label: Callable[[int], list[Span]]  # in this many columns
    colour: Colour
    faces: Sequence[int | None]
    flights: Sequence[float]  # for each die: under 1 while it is in the air
    caption: tuple[str, str] = ("", "")
    large_number: str = ""  # in large numerals, over a pair
    deciding: bool = False  # so the last die spins on the spot, clear of the one that has landed


def draw_areas(canvas: Canvas, areas: list[DiceArea]) -> None:
    """In one row or two, whichever makes the dice larger. Each row has ground of its own."""

    def room(tiers: int) -> Canvas:
        return canvas.part(0, 0, canvas.width // -(-len(areas) // tiers), canvas.height // tiers)

    tiers = max((1, 2), key=lambda tiers: _die_size(room(tiers), len(areas[0].faces)))
    columns, rows, across = room(tiers).width, room(tiers).height, -(-len(areas) // tiers)
    for tier in range(tiers):
        sky = canvas.part(0, canvas.height - (tiers - tier) * rows, canvas.width, rows)
        if rows > ROOMY_ROWS:
            draw_moon(sky, TEXT_ROWS + 2)
        else:
            draw_stars(sky.split_y(-TEXT_ROWS)[0])
        if rows >= 40:
            draw_planets(sky, 2)
        here = areas[tier * across : (tier + 1) * across]
        left = (sky.width - columns * len(here)) // 2
        for slot, area in enumerate(here):
            draw_area(sky.part(left + slot * columns, 0, columns, rows), area, sky)


def _die_size(area: Canvas, count: int) -> int:
    """Where there is room, the dice have a margin, and a pair has a large_number above it."""
    roomy = area.height > ROOMY_ROWS
    above = roomy * (1 + (count > 1) * (3 * _number_zoom(area) + 1))
    across = area.width // count
    return largest_die(across - 1 - roomy * (across // 6), area.height - TEXT_ROWS - above)


def _number_zoom(area: Canvas) -> int:
    return max(area.height // 16, 1)


def draw_area(canvas: Canvas, area: DiceArea, sky: Canvas | None = None) -> None:
    """Dice in the air may cross the rest of the `sky`."""
    count, roomy, sky = len(area.faces), canvas.height > ROOMY_ROWS, sky or canvas
    size, zoom = _die_size(canvas, count), _number_zoom(canvas)
    step = size + 1 + size // 10
    left = (canvas.width - step * count + step - size) // 2
    top = 2 * (canvas.height - TEXT_ROWS) - die_height(size) - roomy
    if roomy and count > 1 and min(area.flights) == 1 and area.large_number:
        above = canvas.part(0, top // 2 - 3 * zoom - 1, canvas.width, 3 * zoom)
        draw_lettering(above, area.large_number, area.colour)
    for index, (face, flight) in enumerate(zip(area.faces, area.flights, strict=True)):
        x = canvas.origin[0] - sky.origin[0] + left + index * step
        if index and area.deciding:
            x += x - in_flight(x, top, size, flight)[0]
        draw_die(sky, x, top, size, face, area.colour, flight)
    words = canvas.split_y(-TEXT_ROWS)[1]
    words.centre_spans(0, area.label(words.width - 1))
    words.centre(1, area.caption[0], BOLD)
    words.centre(2, area.caption[1], Style(area.colour))


def draw_cover(mine: list[int], theirs: list[int], canvas: Canvas, progress: float) -> None:
    draw_moon(canvas, max(canvas.height // 4, 3))
    canvas.draw(1, 1, planet(canvas.height // 2, CHEESE, RIND))
    dice = [*((face, PLAYERS[0]) for face in mine), *((face, ROBOT) for face in theirs)]
    size = largest_die(canvas.width // len(dice) - 3, canvas.height * 3 // 4)
    step = size + 1 + size // 10
    gap = size // 3 if theirs else 0
    left = (canvas.width - step * len(dice) - gap) // 2 + 1
    top = 2 * canvas.height - size - max(canvas.height // 3, 4)
    for index, (face, colour) in enumerate(dice):
        x = left + index * step + gap * (index >= len(mine))
        flight = min(progress * (1 + 0.2 * (len(dice) - 1 - index)), 1)
        draw_die(canvas, x, top, size, face, colour, flight)

"""Draws each player's dice, name and score in an area of their own, on the surface of a moon."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from dy73_client.ui.kit.art.dice import die_height, draw_die, in_flight, largest_die
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_planets, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import BOLD, CHEESE, PLAYERS, RIND, ROBOT, Colour, Span, Style

TEXT_ROWS = 3  # under the dice: the name, and two lines of caption
ROOMY_ROWS = 12  # a taller area also has ground, margins and a large number


class DiceArea(NamedTuple):
    label: Callable[[int], list[Span]]  # returns the player's name, fitted to a width
    colour: Colour
    faces: Sequence[int | None]
    flights: Sequence[float]  # how far each die has flown, from 0 to 1
    caption: tuple[str, str] = ("", "")
    large_number: str = ""  # shown above a pair of dice
    deciding: bool = False  # if so, the second die spins in place, clear of the first


def draw_areas(canvas: Canvas, areas: list[DiceArea]) -> None:
    """Draw the areas in one row or two, whichever makes the dice larger."""

    def room(tiers: int) -> Canvas:
        return canvas.part(0, 0, canvas.width // ceil(len(areas) / tiers), canvas.height // tiers)

    tiers = max((1, 2), key=lambda tiers: _die_size(room(tiers), len(areas[0].faces)))
    columns, rows, across = room(tiers).width, room(tiers).height, ceil(len(areas) / tiers)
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
    columns, rows = area.width // count, area.height - TEXT_ROWS
    if area.height > ROOMY_ROWS:
        columns, rows = columns - columns // 6, rows - 1  # a margin
        if count > 1:
            rows -= 3 * _number_zoom(area) + 1
    return largest_die(columns - 1, rows)


def _number_zoom(area: Canvas) -> int:
    return max(area.height // 16, 1)


def draw_area(canvas: Canvas, area: DiceArea, sky: Canvas | None = None) -> None:
    """Draw one player's area. Dice in the air may leave it, and cross the rest of `sky`."""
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
    text = canvas.split_y(-TEXT_ROWS)[1]
    text.centre_spans(0, area.label(text.width - 1))
    text.centre(1, area.caption[0], BOLD)
    text.centre(2, area.caption[1], Style(area.colour))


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

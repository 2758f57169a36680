"""Draws each player's dice in an area of their own, on the surface of a moon."""

from collections.abc import Iterator
from math import ceil

from dy73_client.ui.kit.art.dice import die_height, draw_die, in_flight, largest_die
from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_planets, draw_stars, planet
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import CHEESE, PLAYERS, RIND, ROBOT, Colour

Die = tuple[int | None, float]  # its face once thrown, and how far it has flown, from 0 to 1

TEXT_ROWS = 3  # under the dice: the name, and two lines of caption
SKY_ROWS = 8  # the rows above the dice in which a narrow window has planets
ROOMY_ROWS = 12  # a taller area also has ground, margins and a large number


def lay_out(canvas: Canvas, seats: int, dice: int) -> Iterator[tuple[Canvas, Canvas]]:
    """Draw the scenery, and yield each seat's area with the strip of sky that it is part of.

    The areas are in one row or two, or three in a narrow window: whichever makes the dice largest.
    """

    def area(tiers: int) -> Canvas:
        return canvas.part(0, 0, canvas.width // ceil(seats / tiers), canvas.height // tiers)

    most_tiers = min(seats, 3) if canvas.narrow else 2
    tiers = max(range(1, most_tiers + 1), key=lambda tiers: _die_size(area(tiers), dice))
    columns, rows, across = area(tiers).width, area(tiers).height, ceil(seats / tiers)
    below = text_rows(canvas, dice)
    headroom = rows - below - die_height(_die_size(area(tiers), dice)) // 2
    for tier in range(tiers):
        sky = canvas.part(0, canvas.height - (tiers - tier) * rows, canvas.width, rows)
        if rows > ROOMY_ROWS:
            draw_moon(sky, below + 2)
        else:
            draw_stars(sky.split_y(-below)[0])
        if rows >= 40:
            draw_planets(sky, 2)
        elif canvas.narrow and headroom >= SKY_ROWS:
            draw_planets(sky, 1)
        count = min(across, seats - tier * across)
        left = (sky.width - columns * count) // 2
        for slot in range(count):
            yield sky.part(left + slot * columns, 0, columns, rows), sky


def text_rows(area: Canvas, count: int) -> int:
    """A single die has only one line of caption, and a narrow window gives it the other row."""
    return TEXT_ROWS - 1 if area.narrow and count == 1 else TEXT_ROWS


def _die_size(area: Canvas, count: int) -> int:
    columns, rows = area.width // count, area.height - text_rows(area, count)
    if area.height > ROOMY_ROWS and area.narrow:
        rows -= 1  # for the ground. The dice matter more than margins and the large number
    elif area.height > ROOMY_ROWS:
        columns, rows = columns - columns // 6, rows - 1  # a margin
        if count > 1:
            rows -= 3 * _number_zoom(area) + 1
    return largest_die(columns - 1, rows)


def _number_zoom(area: Canvas) -> int:
    return max(area.height // 16, 1)


def draw_dice(
    area: Canvas, sky: Canvas, dice: list[Die], colour: Colour, number: str, deciding: bool
) -> None:
    """Draw one player's dice, which may cross the rest of `sky`, and `number` above a pair."""
    count, roomy = len(dice), area.height > ROOMY_ROWS
    size, zoom = _die_size(area, count), _number_zoom(area)
    step = size + 1 + size // 10
    left = area.origin[0] - sky.origin[0] + (area.width - step * count + step - size) // 2
    top = 2 * (area.height - text_rows(area, count)) - die_height(size) - (1 if roomy else 0)
    number_row = top // 2 - 3 * zoom - 1
    landed = all(flight == 1 for _, flight in dice)
    if roomy and count > 1 and number and landed and number_row >= 0:
        draw_lettering(area.part(0, number_row, area.width, 3 * zoom), number, colour)
    for index, (face, flight) in enumerate(dice):
        x = left + index * step
        if index and deciding:  # the second die spins in place, clear of the first
            x += x - in_flight(x, top, size, flight)[0]
        draw_die(sky, x, top, size, face, colour, flight)


def draw_cover(mine: list[int], theirs: list[int], canvas: Canvas, progress: float) -> None:
    draw_moon(canvas, max(canvas.height // 4, 3))
    canvas.draw(1, 1, planet(canvas.height // 2, CHEESE, RIND))
    if canvas.narrow and len(mine) > 1:  # one large pair looks better than two tiny ones
        theirs = []
    dice = [*((face, PLAYERS[0]) for face in mine), *((face, ROBOT) for face in theirs)]
    size = largest_die(canvas.width // len(dice) - 3, canvas.height * 3 // 4)
    step = size + 1 + size // 10
    gap = size // 3 if theirs else 0
    left = (canvas.width - step * len(dice) - gap) // 2 + 1
    top = 2 * canvas.height - size - max(canvas.height // 3, 4)
    for index, (face, colour) in enumerate(dice):
        x = left + index * step + (gap if index >= len(mine) else 0)
        flight = min(progress * (1 + 0.2 * (len(dice) - 1 - index)), 1)
        draw_die(canvas, x, top, size, face, colour, flight)

"""The strip across the top of the party's room: how far DY-73 has come."""

from dy73.party import VOYAGE_LEGS
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import DIM, GOLD, GREEN, RULED, Style
from dy73_client.ui.screens.voyage.pictures import (
    ASCII_SHIPS,
    EMBLEM_SIZE,
    EMBLEMS,
    SHIP,
    SMALL_SHIP,
    home_world,
    violet_sun,
)


def draw_route(canvas: Canvas, flown: float) -> None:
    """Draw the route, with the ship `flown` legs along it."""
    flown = min(max(flown, 0), VOYAGE_LEGS)
    world = min(2 * canvas.height, canvas.width // 11)
    sun = max(world * 2 // 3, 4)
    world_x = canvas.width - world - sun - 2
    ship = SHIP if canvas.height >= 4 else SMALL_SHIP
    margin = ship.width // 2
    leg_columns = (world_x - 2 * margin) // VOYAGE_LEGS  # whole cells, to space the stops evenly
    start = (world_x - VOYAGE_LEGS * leg_columns) // 2
    across = EMBLEM_SIZE[0]
    show_emblems = canvas.height >= 7 and leg_columns >= across + 2
    row = (canvas.height - 1) // 2 if show_emblems else canvas.height - 1
    ship_x = start + round(flown * leg_columns)

    draw_stars(canvas.split_x(world_x)[0])
    canvas.put(start, row, "─" * (world_x - start - 1), RULED)
    lit = ship_x + 1 if flown < VOYAGE_LEGS else world_x - 1
    canvas.put(start, row, "━" * (lit - start), GREEN)
    for step in range(1, VOYAGE_LEGS + 1):
        x = start + step * leg_columns
        if step > flown:
            canvas.put(x, row, "○", GOLD if step - 1 <= flown else DIM)
            continue
        canvas.put(x, row, "●", GREEN)
        if show_emblems:
            canvas.draw(x - across // 2, 2 * row + 2, EMBLEMS[step - 1])

    if canvas.look.ascii_only and canvas.height < 7:
        _draw_ascii(canvas, ship_x, row, world_x)
        return
    canvas.draw(world_x + world + 1, 0, violet_sun(sun))
    canvas.draw(world_x, canvas.height - world // 2, home_world(world, canvas.look.monochrome))
    canvas.draw(ship_x - margin, 2 * row - ship.height, ship)


def _draw_ascii(canvas: Canvas, ship_x: int, row: int, world_x: int) -> None:
    """Draw the ship, the planet and its sun as text, since small sprites are a blur in ASCII."""
    canvas.put(ship_x - 3, row - 1, ASCII_SHIPS[0], GREEN.strong())
    canvas.lines(world_x, row - 2, (" .--. ", "( ~~ )", " '--' "), Style(theme.SKY))
    canvas.lines(world_x + 7, row - 2, ("\\|/", "-*-", "/|\\"), Style(theme.VIOLET))

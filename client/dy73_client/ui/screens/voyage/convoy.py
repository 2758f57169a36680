"""A picture of DY-73's ship on its way to the next stop, with everyone's rocket behind it."""

import math

from dy73_client.ui.kit import theme
from dy73_client.ui.kit.art.lettering import draw_lettering, lettering
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import Sprite, block, sprite
from dy73_client.ui.kit.theme import CHEESE, GOLD, GREEN
from dy73_client.ui.screens.voyage.crew import Crew
from dy73_client.ui.screens.voyage.errand import next_stop
from dy73_client.ui.screens.voyage.pictures import (
    ASCII_SHIPS,
    EMBLEM_SIZE,
    EMBLEMS,
    SHIP,
    home_world,
    noise,
)

_ROCKETS = (".xx..... fyXXXbXw .xx.....", ".x... fXXXw .x...", "XXw", "X")  # from the largest
LETTERING_ROWS = 3
LEAST_SKY_ROWS = 6  # under a name in large letters
CELLS_PER_STREAK = 45


def draw_convoy(canvas: Canvas, steps: int, aboard: Crew, progress: float) -> None:
    """Draw the flight that follows `steps` stops, under the name of the place that it leads to."""
    stop = next_stop(steps)
    sky = _draw_name(canvas, stop)
    _draw_streaks(sky, progress)
    zoom = max(min(sky.width // 70, sky.height // 6), 1)
    goal_zoom = max(min(2 * sky.height // EMBLEM_SIZE[1], sky.width // 22, 3 * zoom), 1)
    goal = EMBLEMS[steps].scaled(goal_zoom) if stop else _home(sky, goal_zoom)
    way_in = 1 - eased(progress)
    goal_x = sky.width - goal.width - sky.width // 20
    sky.draw(goal_x + way_in * goal.width / 2, sky.height - goal.height // 2, goal)
    ship = SHIP.scaled(zoom)
    ship_x = goal_x - ship.width - sky.width // 14
    behind = round(way_in * sky.width / 3)
    if sky.look.ascii_only and zoom == 1:
        sky.put(ship_x + 3 - behind, sky.height // 2, ASCII_SHIPS[0], GREEN.strong())
    else:
        sky.draw(ship_x - behind, sky.height - ship.height // 2, ship)
    _draw_rockets(sky.split_x(ship_x - 1)[0], aboard, zoom, behind)


def _home(sky: Canvas, zoom: int) -> Sprite:
    return home_world(EMBLEM_SIZE[1] * zoom, sky.look.monochrome)


def _draw_name(canvas: Canvas, stop: str | None) -> Canvas:
    """Draw the name at the top, in large letters if there is room, and return the rest."""
    name = stop or "Home"
    zoom = min(
        (canvas.width - 2) // lettering(name, CHEESE).width,
        canvas.height // (LETTERING_ROWS + LEAST_SKY_ROWS),
    )
    title, sky = canvas.split_y(max(LETTERING_ROWS * zoom, 1))
    if zoom:
        draw_lettering(title, name, CHEESE)
    else:
        title.centre(0, f"Next stop: {stop}" if stop else name, GOLD)
    return sky


def _draw_streaks(sky: Canvas, progress: float) -> None:
    """Draw stars that rush past, and shorten as the ship slows."""
    colour = theme.DUST if sky.look.shaded and not sky.look.ascii_only else theme.LINE
    length = 2 + round(5 * (1 - eased(progress)))
    for star in range(sky.width * sky.height // CELLS_PER_STREAK):
        speed = 0.5 + noise(star, 3)
        x = (noise(star, 1) - speed * eased(progress)) % 1 * sky.width
        sky.draw(x, int(noise(star, 2) * 2 * sky.height), block(length + star % 2, 1, colour))


def _draw_rockets(sky: Canvas, aboard: Crew, most_zoom: int, behind: int) -> None:
    """Draw a rocket for everyone, in ranks, as large as they all fit. The first is in front."""
    sizes = [(_ROCKETS[0], zoom) for zoom in range(most_zoom, 1, -1)]
    for picture, zoom in [*sizes, *((each, 1) for each in _ROCKETS)]:
        rocket = sprite(picture).scaled(zoom)
        across, down = rocket.width + zoom, rocket.height + zoom
        most_in_rank, most_ranks = (2 * sky.height + zoom) // down, (sky.width + zoom) // across
        if most_in_rank * most_ranks >= len(aboard):
            break
    per_rank = max(math.ceil(len(aboard) / max(most_ranks, 1)), min(most_in_rank, 2), 1)
    for index, (_, style) in enumerate(aboard):
        rank, file = divmod(index, per_rank)
        in_rank = min(per_rank, len(aboard) - rank * per_rank)
        spacing = min(2 * sky.height // in_rank, 2 * down) if in_rank < most_in_rank else down
        y = sky.height + (2 * file - in_rank + 1) * spacing // 2 - rocket.height // 2
        x = sky.width + zoom - (rank + 1) * across - behind * (1 + noise(index, 7))
        if sky.look.ascii_only and zoom == 1 and rocket.height > 1:
            sky.put(round(x), (y + 1) // 2, f"}}{'=' * (rocket.width - 3)}>", style)
        else:
            sky.draw(x, y, sprite(picture, style.colour).scaled(zoom))

"""Draws the winner's five dives, for the result."""

import math

from dy73.games.cheese_mine import DIVES, MineEvent
from dy73_client.ui.games.cheese_mine import scenery
from dy73_client.ui.games.cheese_mine.figures import LARGE, SMALL, miner_of
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import (
    ALERT,
    DIM,
    GOLD,
)
from dy73_client.ui.table.seats import Seats

LARGE_ROWS = 14  # for large pictures and their captions
PORTRAIT_ROWS = 8  # the fewest for the winner, above the dives
HOARD = 22, 14  # the size of the cheese beside the winner, in pixels


def takings(events: list[MineEvent], seat: int) -> dict[int, int]:
    """Return what the seat banked in each dive. What it lost in a cave-in is negative."""
    dive, carried, results = 0, 0, {}
    for event in events:
        if event["kind"] == "haul":
            carried = event["share"] + (carried if event["dive"] == dive else 0)
            dive = event["dive"]
        elif seat in event["seats"]:
            results[dive] = carried if event["kind"] == "climbed" else -carried
    return results


def draw_dives(canvas: Canvas, events: list[MineEvent], seats: Seats, seat: int) -> None:
    """Draw each of the seat's dives, as a wedge of its size or as a head in the rubble."""
    if not (results := takings(events, seat)):  # a watcher who came after the end has no events
        return
    if canvas.height >= LARGE_ROWS + PORTRAIT_ROWS:
        portrait, canvas = canvas.split_y(-LARGE_ROWS)
        _draw_portrait(portrait, seats, seat)
    zoom = 2 if canvas.width >= DIVES * LARGE.width and canvas.height >= LARGE_ROWS else 1
    canvas = canvas.middle(min(canvas.width, 55 * zoom), min(canvas.height, 6 * zoom + 4))
    name = (seats.name(seat), seats.style(seat))
    canvas.centre_spans(canvas.height - 1, [name, (", dive by dive", DIM)])
    columns, best = canvas.width // DIVES, max([*results.values(), 1])
    for dive, cheese in results.items():
        column = canvas.part((dive - 1) * columns, 0, columns, canvas.height - 2)
        picture, caption = column.split_y(-1)
        bottom = 2 * picture.height
        if cheese >= 0:
            size = math.sqrt(cheese / best)
            height = max(round(size * min(bottom - 1, columns)), 2)
            wedge = scenery.wedge(min(height * 3 // 2, columns - 1), height)
            picture.draw((columns - wedge.width) // 2, bottom - height, wedge)
            caption.centre(0, f"+{cheese}", GOLD)
        else:
            build = LARGE if zoom > 1 else SMALL
            x, y = (columns - build.width) // 2, bottom - 2 * zoom - build.chin
            miner_of(seats, seat, build).draw_head(picture, x, y)
            for x, grey in ((-4, theme.SHADOW), (-1, theme.MOON)):
                rubble = scenery.boulder(3 * zoom, grey)
                picture.draw(columns // 2 + x * zoom, bottom - rubble.height, rubble)
            caption.centre(0, "buried", ALERT)


def _draw_portrait(canvas: Canvas, seats: Seats, seat: int) -> None:
    """Draw the miner cheering beside their cheese, with a pixel above for a crown."""
    across, down = HOARD
    stage = canvas.stage(across + 1 + LARGE.width, down + 1)
    stage.draw(0, 1, scenery.wedge(across, down))
    miner_of(seats, seat, LARGE).draw(stage, across + 1, 1, "cheer")

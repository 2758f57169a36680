"""The round of High Die that DY-73 rolls for those who are level at the top."""

import math

from dy73.party import DecidingRoll, PartyListing
from dy73_client.ui.kit.art.dice import SIZES, die_height, draw_die
from dy73_client.ui.kit.art.space import draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import BOLD, CHEESE, GOLD, WHITE
from dy73_client.ui.screens.ceremony.running_order import Moment
from dy73_client.ui.session import members

FLIGHT = 0.45  # the part of a round for which each die is in the air
LANDED = 0.62  # by this point in the round, they have all landed
WIDEST_PLACE = 40  # columns for one die
LIST_COLUMNS = 14  # for each name, if there are too many for dice


def draw_roll_off(canvas: Canvas, party: PartyListing, moment: Moment) -> None:
    rolls = party["decider"][moment.number]
    colours = {step["name"]: step["colour"] for step in party["podium"] or []}
    best, landed = max(roll["face"] for roll in rolls), moment.progress >= LANDED
    draw_stars(canvas)
    caption, table = canvas.split_y(2)
    caption.centre(1, _caption(rolls, moment, caption.width - 2), GOLD)
    size, places = _lay_out(table, len(rolls))
    for index, (roll, place) in enumerate(zip(rolls, places, strict=True)):
        thrown_at = (LANDED - FLIGHT) * index / len(rolls)
        flight = min(max((moment.progress - thrown_at) / FLIGHT, 0), 1)
        colour, is_best = colours.get(roll["name"]), landed and roll["face"] == best
        mark = "★" if is_best else ""
        if size:
            x, y = place.origin[0] - table.origin[0], place.origin[1] - table.origin[1]
            x, y = x + (place.width - size) // 2, 2 * (y + place.height - 1) - die_height(size)
            body = CHEESE if is_best else WHITE
            draw_die(table, x, y, size, roll["face"], members.colour_of(colour), flight, body)
            name = shorten(roll["name"], place.width - 2), members.style_of(colour)
            place.centre_spans(place.height - 1, [(mark, GOLD), name])
        else:
            face = f"[{roll['face'] if flight == 1 else '?'}]{mark or ' '}"
            name = shorten(roll["name"], place.width - width(face) - 1), members.style_of(colour)
            place.spans(0, 0, [(face, GOLD if is_best else BOLD), name])


def _caption(rolls: list[DecidingRoll], moment: Moment, columns: int) -> str:
    if moment.progress < LANDED:
        return "Again!" if moment.number else "DY-73 rolls High Die for the crown."
    best = max(roll["face"] for roll in rolls)
    names = [roll["name"] for roll in rolls if roll["face"] == best]
    ending = f" has the high die, a {best}!" if len(names) == 1 else f" tie on {best}!"
    return members.names_within(names, columns - width(ending)) + ending


def _lay_out(table: Canvas, count: int) -> tuple[int, list[Canvas]]:
    """Return the largest size of die that fits, and a place for each. Size 0 means a list."""
    for size in sorted(SIZES, reverse=True):
        across = min(table.width // (size + max(size // 4, 1)), count)
        rows = math.ceil(die_height(size) / 2) + 1 + size // 10
        if across and rows * math.ceil(count / across) <= table.height:
            return size, _grid(table, count, across, rows)
    return 0, _grid(table, count, table.width // LIST_COLUMNS, 1)


def _grid(table: Canvas, count: int, most_across: int, rows: int) -> list[Canvas]:
    lines = math.ceil(count / most_across)
    across = math.ceil(count / lines)
    columns = min(table.width // across, WIDEST_PLACE)
    grid = table.middle(columns * across, rows * lines)
    return [
        grid.part(index % across * columns, index // across * rows, columns, rows)
        for index in range(count)
    ]

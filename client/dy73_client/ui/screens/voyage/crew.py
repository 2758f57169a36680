"""The people who are aboard the ship in the voyage's pictures."""

import math

from dy73.party import PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.theme import Span
from dy73_client.ui.session import members

Crew = list[Span]  # the names of the party's people, in their colours, with the leg's best first
Size = tuple[int, int]

_TRAVELLER = ".XXX. XkkbX XkkkX .XXX. xXXXx .x.x."
_SMALLER_TRAVELLERS = (".X. XbX XXX xXx x.x", ".X. XXX x.x", "Xb XX xx", "X x", "X")
_ASCII_TRAVELLERS = ((" O ", "/|\\", "/ \\"), ("O", "A"), ("i",))


def crew(party: PartyListing) -> Crew:
    """Return the people present, in the last podium's order."""
    order = [step["name"] for step in party["podium"] or ()]
    aboard = [member for member in members.people(party) if member["presence"] != "away"]
    aboard.sort(key=lambda m: order.index(m["name"]) if m["name"] in order else len(order))
    return list(members.name_styles(aboard).items()) or [("friend", members.style_of(0))]


def draw_crew(area: Canvas, aboard: Crew) -> None:
    """Draw everyone, as large as they all fit, standing at the foot of the area."""
    if area.look.ascii_only:
        _draw_ascii_crew(area, aboard)
        return
    sizes = [(_TRAVELLER, zoom) for zoom in range(area.height // 3, 1, -1)]
    for picture, zoom in [*sizes, *((each, 1) for each in (_TRAVELLER, *_SMALLER_TRAVELLERS))]:
        figure = sprite(picture).scaled(zoom)
        size = figure.width + zoom, figure.height + 1
        if places := _places(len(aboard), size, (area.width + zoom, 2 * area.height + 1)):
            for (x, y), (_, style) in zip(places, aboard, strict=True):
                area.draw(x, y, sprite(picture, style.colour).scaled(zoom))
            return


def _draw_ascii_crew(area: Canvas, aboard: Crew) -> None:
    for figure in _ASCII_TRAVELLERS:
        size = len(figure[0]) + 1, len(figure)
        if places := _places(len(aboard), size, (area.width + 1, area.height)):
            for (x, y), (_, style) in zip(places, aboard, strict=True):
                area.lines(x, y, figure, style)
            return


def _places(count: int, each: Size, room: Size) -> list[Size]:
    """Return the top left corners of this many figures in even rows, or [] if they do not fit."""
    rows = math.ceil(count / max(room[0] // each[0], 1))
    if each[0] > room[0] or rows * each[1] > room[1]:
        return []
    across = math.ceil(count / rows)
    top = room[1] - rows * each[1]
    return [(n % across * each[0], top + n // across * each[1]) for n in range(count)]

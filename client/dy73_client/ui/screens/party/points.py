"""Tonight's points in the party's room: a rocket for each member, or a list for a crowd."""

import math

from dy73.party import MemberListing, PartyListing
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import BOLD, DIM, GREEN, Colour, Style
from dy73_client.ui.session import members

_ABSENCES = {"away": "away", "out": "resting", "elsewhere": "busy"}


def draw_points(panel: Canvas, party: PartyListing, progress: float, pings: dict[str, int]) -> None:
    """Draw each member's points as a rocket, which grows by what they won in the last game."""
    ranked = members.ranked(party)
    if len(ranked) > panel.height:
        _draw_crowd(panel, party, ranked)
        return
    spacing = max(min(panel.height // max(len(ranked), 1), 4), 1)
    names = min(max((width(m["name"]) for m in ranked), default=0), panel.width // 3)
    most = max([8, *(member["points"] for member in ranked)])
    for index, member in enumerate(ranked):
        place = panel.part(0, index * spacing + (spacing > 2), panel.width, min(spacing, 2))
        line, points = place.row(-1), member["points"]
        line.put(0, 0, shorten(member["name"], names), members.style_of(member["colour"]))
        usual = "voted" if member["vote"] else "you" if member is members.me(party) else ""
        status = _ABSENCES.get(member["presence"], usual)
        line.right(line.width, 0, status, GREEN if status == "voted" else DIM)
        if member["name"] in pings and (place.height > 1 or not status):
            place.right(place.width, 0, members.ping(pings[member["name"]]), DIM)
        shown = max(points - min(member["gained"], points) * (1 - eased(progress)), 0)
        track = place.part(names + 1, 0, place.width - names - 12, place.height)
        length = _draw_rocket(track, shown / most, members.colour_of(member["colour"]))
        line.put(names + 2 + length, 0, str(round(shown)), BOLD)


def _draw_rocket(track: Canvas, share: float, colour: Colour) -> int:
    """Draw a rocket lying along this share of the track, and return its length."""
    body = round((track.width - 7) * share)
    if track.height < 2 or track.look.monochrome:
        return track.put(0, track.height - 1, "█" * (body + 1) + "►", Style(colour))
    hull = "X" * body
    track.draw(0, 1, sprite(f".xx{hull}XX.. fyX{hull}XbXw .xx{hull}XX..", colour))
    return body + 7


def _draw_crowd(panel: Canvas, party: PartyListing, ranked: list[MemberListing]) -> None:
    """List the members in two columns, when there are too many for a rocket each."""
    capacity = 2 * panel.height
    shown = ranked if len(ranked) <= capacity else ranked[: capacity - 1]
    if (own := members.me(party)) and own not in shown:
        shown = [*shown[:-1], own]
    columns = panel.split_x(panel.width // 2 - 1, gap=2)
    rows = min(panel.height, math.ceil(len(ranked) / 2))
    for index, member in enumerate(shown):
        line = columns[index // rows].row(index % rows)
        mark = "√" if member["vote"] else "·" if member["presence"] == "here" else " "
        line.put(0, 0, mark, GREEN if member["vote"] else DIM)
        line.put(2, 0, shorten(member["name"], line.width - 5), members.style_of(member["colour"]))
        line.right(line.width, 0, str(member["points"]), BOLD)
    if len(shown) < len(ranked):
        columns[1].row(-1).put(2, 0, f"and {len(ranked) - len(shown)} more", DIM)

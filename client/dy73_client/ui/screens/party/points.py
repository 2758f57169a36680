"""This leg's points in the party's room, under its twist: a rocket each, or a list for a crowd."""

import math
from collections import Counter

from dy73.party import MemberListing, PartyListing
from dy73_client.ui.kit.art.crown import CROWN_MARK, draw_crown
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.sections import Line, wrapped
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import (
    BOLD,
    CHEESE,
    DIM,
    GOLD,
    GREEN,
    INK,
    LINE,
    OLD_PAPER,
    PAPER,
    PLAIN,
    Colour,
    Span,
    Style,
)
from dy73_client.ui.session import members

TWIST = Style(OLD_PAPER)
TWIST_TITLE = Style(PAPER, bold=True)
ROLES = TWIST.inverse(), Style(PLAIN.colour).inverse()  # the second is for a second team
NO_TWIST = "This leg", "A point for everyone you beat."
FULL_TRACK_POINTS = 8  # until someone has more
MARK_COLUMNS = 2  # before a name, to show who has voted
SHORTEST_NAME = 5  # columns. To keep them in a crowd, a role is cut to its first letter
NOSE_TO_CROWN = 5  # pixels
BLINK_EVERY, BLINK_SECONDS = 5.0, 0.15
_ABSENCES = {"away": "away", "out": "resting", "elsewhere": "busy"}
# By the rows that each takes, with {0} for a stretch of its hull and {1} for the same of nothing.
_ROCKETS = {
    1: ".xX{0}b.. fyX{0}XXw",
    2: ".{1}...... .xx{0}XX.. fyX{0}XbXw .xx{0}XX..",
    3: ".{1}........ .xx{1}...... .sX{0}XXX... fyX{0}XbkXXw .sX{0}XXX... .xx{1}......",
}


def twist_lines(party: PartyListing, columns: int) -> list[Line]:
    title, sentence = party["twist_title"] or NO_TWIST[0], party["twist"] or NO_TWIST[1]
    return wrapped(columns, (f"{title}:", TWIST_TITLE), (sentence, TWIST))


def draw_points(panel: Canvas, party: PartyListing, growth: float, pings: dict[str, int]) -> None:
    """Draw the twist, and under it each member's points, which grow by their latest gain."""
    twist, ranked = twist_lines(party, panel.width), members.ranked(party)
    for y, line in enumerate(twist):
        panel.spans(0, y, line)
    area = panel.split_y(len(twist))[1]
    if len(ranked) > area.height:
        _draw_crowd(area, party, ranked)
    elif ranked:
        _draw_race(area, party, growth, pings)


def _draw_race(area: Canvas, party: PartyListing, growth: float, pings: dict[str, int]) -> None:
    """Give each member a lane: their name, their rocket, and then their role."""
    ranked = members.ranked(party)
    spacing = min(area.height // len(ranked), max(_ROCKETS) + 1)
    rows = spacing - 1 if spacing > 2 else spacing
    top = 1 if area.height > spacing * len(ranked) or spacing > rows else 0
    name_limit = area.width * 2 // 5
    name_columns = max(line_width(_name(party, each, name_limit)) for each in ranked)
    note_columns = max(line_width(_notes(party, each, pings)) for each in ranked)
    most = max(FULL_TRACK_POINTS, ranked[0]["points"])
    for index, member in enumerate(ranked):
        lane = area.part(0, top + index * spacing, area.width, rows)
        y, points = min(rows - 1, 1), member["points"]
        lane.spans(0, y, _name(party, member, name_limit))
        notes = _notes(party, member, pings)
        lane.spans(lane.width - line_width(notes), y, notes)
        track = lane.part(name_columns + 1, 0, lane.width - name_columns - note_columns - 1, rows)
        shown = max(points - member["gained"] * (1 - eased(growth)), 0)
        if party["points_hidden"]:
            _draw_in_the_dark(track, y, members.colour_of(member["colour"]))
            continue
        room = track.split_x(-len(str(most)) - 1)[0]
        length = _draw_rocket(room, y, shown / most, members.colour_of(member["colour"]))
        track.put(length + 1, y, str(round(shown)), BOLD)
        if member["name"] == party["crowned"] and rows > 1 and not area.look.monochrome:
            x = name_columns + 1 + length - NOSE_TO_CROWN
            hull = 2 * (top + index * spacing) + rows - 1  # in pixels
            if spacing > rows:
                draw_crown(area, x, hull)
            else:  # a small one sits low, to keep off the rocket above
                draw_crown(area, x, hull + 1, across=3)


def _draw_rocket(track: Canvas, y: int, share: float, colour: Colour) -> int:
    """Draw a rocket lying along this share of the track, and return its length."""
    picture = _ROCKETS[track.height]
    shortest = sprite(picture.format("", "")).width
    hull = max(round((track.width - shortest) * share), 0)
    if track.look.monochrome:
        return track.put(0, y, "█" * (hull + 1) + "►", Style(colour))
    track.draw(0, 0, sprite(picture.format("X" * hull, "." * hull), colour))
    return shortest + hull


def _draw_in_the_dark(track: Canvas, y: int, colour: Colour) -> None:
    """Draw an unlit lane, with only the member's eyes to be seen in it."""
    track.fill(INK)
    if not track.look.shaded:
        track.put(0, y, "░" * track.width, Style(LINE))
    eyes = " –– " if track.clock.pulse(BLINK_EVERY, BLINK_SECONDS) else " ●● "
    end = track.right(track.width, y, " ? ", BOLD)
    # The colour's number scatters the eyes, in a way that says nothing about the points.
    track.put(colour % max(end - width(eyes), 1), y, eyes, Style(colour))


def _draw_crowd(area: Canvas, party: PartyListing, ranked: list[MemberListing]) -> None:
    """List the members in two columns, when there are too many for a lane each."""
    shown, capacity = ranked, 2 * area.height
    if len(ranked) > capacity:
        always = [*party["mine"][:1], party["crowned"]]
        holders = Counter(member["role"] for member in ranked)

        def may_be_left_out(member: MemberListing) -> tuple[bool, bool]:
            singled_out = member["role"] and holders[member["role"]] == 1
            return member["name"] not in always, not singled_out

        kept = sorted(ranked, key=may_be_left_out)[: capacity - 1]
        shown = [member for member in ranked if member in kept]
    columns = area.split_x(area.width // 2, gap=1)
    rows = min(area.height, math.ceil(len(ranked) / 2))
    for index, member in enumerate(shown):
        line = columns[index // rows].row(index % rows)
        points = (" ?" if party["points_hidden"] else f" {member['points']}", BOLD)
        role, fixed = _role(party, member), MARK_COLUMNS + line_width([*_crowns(member), points])
        if role and line.width - fixed - line_width(role) < min(
            width(member["name"]), SHORTEST_NAME
        ):
            role = [role[0], (role[1][0][:1].upper(), role[1][1])]
        after = [*role, points]
        line.spans(0, 0, _name(party, member, line.width - line_width(after)))
        line.spans(line.width - line_width(after), 0, after)
    if len(shown) < len(ranked):
        columns[1].row(-1).put(MARK_COLUMNS, 0, f"and {len(ranked) - len(shown)} more", DIM)


def _name(party: PartyListing, member: MemberListing, columns: int) -> list[Span]:
    """Return the member's name within these columns, between the crown they wear and those won."""
    voted, here = member["vote"], member["presence"] == "here"
    mark = ("√", GREEN) if voted else ("·" if here else " ", DIM)
    crown = (CROWN_MARK if member["name"] == party["crowned"] else " ", GOLD)
    crowns = _crowns(member)
    room = max(columns - MARK_COLUMNS - line_width(crowns), members.SHORTEST_NAME)
    return [
        mark,
        crown,
        (shorten(member["name"], room), members.style_of(member["colour"])),
        *crowns,
    ]


def _crowns(member: MemberListing) -> list[Span]:
    return [(f" {member['crowns']}{CROWN_MARK}", Style(CHEESE))] if member["crowns"] else []


def _role(party: PartyListing, member: MemberListing) -> list[Span]:
    if not (role := member["role"]):
        return []
    roles = sorted({each["role"] for each in party["members"] if each["role"]})
    return [(" ", PLAIN), (role, ROLES[roles.index(role) % len(ROLES)])]


def _notes(party: PartyListing, member: MemberListing, pings: dict[str, int]) -> list[Span]:
    """Return what ends a lane: the member's role or absence, or else something less pressing."""
    role, name = _role(party, member), member["name"]
    if absence := _ABSENCES.get(member["presence"]):
        return [(f" {absence}", DIM), *role]
    if role:
        return role
    if member is members.me(party):
        return [(" you", DIM)]
    return [(f" {members.ping(pings[name])}", DIM)] if name in pings else []

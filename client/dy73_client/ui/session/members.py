"""The colours, order and wording with which every screen shows the party's members."""

import math
from collections.abc import Callable
from itertools import chain

from dy73.party import LEG_GAMES, MemberListing, PartyListing
from dy73.text import COMPUTER_NAME, join_names
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import MEMBERS, PANEL, ROBOT, SMALL_TABLE, Colour, Span, Style

SHORT_NAME = 10  # columns


def colour_of(number: int | None) -> Colour:
    return ROBOT if number is None else MEMBERS[number % len(MEMBERS)]


def style_of(number: int | None) -> Style:
    return Style(colour_of(number), bold=True)


def name_styles(members: list[MemberListing]) -> dict[str, Style]:
    return {member["name"]: style_of(member["colour"]) for member in members}


def ranked(party: PartyListing) -> list[MemberListing]:
    return sorted(party["members"], key=lambda member: -member["points"])


def points_for_header(party: PartyListing) -> list[Span]:
    """Return everyone's points. The header may be cut short, so the player comes near the start."""
    members, own = ranked(party), me(party)
    ahead = 1 if len(members) > SMALL_TABLE else 2  # a crowd's points are wider
    if own and own in members[ahead:]:
        members.insert(ahead, members.pop(members.index(own)))
    # On the panel's grey, because the header's own is too light behind some colours.
    return [
        (f" {shorten(each['name'], 8)} {each['points']} ", style_of(each["colour"]).on(PANEL))
        for each in members
    ]


def me(party: PartyListing) -> MemberListing | None:
    return next((m for m in party["members"] if m["name"] in party["mine"][:1]), None)


def is_sitting_out(party: PartyListing) -> bool:
    own = me(party)
    return own is not None and own["presence"] == "out"


def people(party: PartyListing) -> list[MemberListing]:
    return [member for member in party["members"] if member["name"] != COMPUTER_NAME]


def names_within(names: list[str], columns: int) -> str:
    """List the names in this many columns: whole, or shortened, or with the last ones counted."""
    short = [shorten(name, SHORT_NAME) for name in names]
    counted = (
        [*short[:kept], f"{len(names) - kept} more"] for kept in range(len(names) - 1, 0, -1)
    )
    lists = map(join_names, chain([names, short], counted))
    return next((each for each in lists if width(each) <= columns), f"{len(names)} people")


def names_at_table(
    names: list[str], columns: int, join: Callable[[list[str]], str] = ", ".join
) -> str:
    """List a table's players in this many columns. Those of a crowd who do not fit are counted."""
    if len(names) > SMALL_TABLE:
        return names_within(names, columns)
    return shorten(join(names), columns)


def game_of_leg(number: int) -> str:
    return "final, points ×2" if number == LEG_GAMES else f"game {number} of {LEG_GAMES}"


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def ping(milliseconds: int) -> str:
    return f"{min(milliseconds, 9999)} ms" if milliseconds > 0 else "<1 ms"

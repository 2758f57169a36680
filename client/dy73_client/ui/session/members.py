"""The party's members, in the colours and words that every screen uses."""

import math

from dy73.party import LEG_GAMES, MemberListing, PartyListing
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.text import shorten
from dy73_client.ui.kit.theme import MEMBERS, PANEL, ROBOT, Colour, Span, Style


def colour_of(number: int | None) -> Colour:
    return ROBOT if number is None else MEMBERS[number % len(MEMBERS)]


def style_of(number: int | None) -> Style:
    return Style(colour_of(number), bold=True)


def chip(member: MemberListing) -> Span:
    """For a header, whose own grey is too light behind some colours."""
    text = f" {shorten(member['name'], 8)} {member['points']} "
    return text, style_of(member["colour"]).on(PANEL)


def name_styles(party: PartyListing) -> dict[str, Style]:
    return {member["name"]: style_of(member["colour"]) for member in party["members"]}


def ranked(party: PartyListing) -> list[MemberListing]:
    return sorted(party["members"], key=lambda member: -member["points"])


def headline_order(party: PartyListing) -> list[MemberListing]:
    """For a row that may be cut short: this keyboard's player is no later than third."""
    members, own = ranked(party), me(party)
    if own and own in members[3:]:
        members.insert(2, members.pop(members.index(own)))
    return members


def me(party: PartyListing) -> MemberListing | None:
    return next((m for m in party["members"] if m["name"] in party["mine"][:1]), None)


def awaited(party: PartyListing) -> list[str]:
    """Who has yet to vote. This keyboard is "you", and comes first."""
    names = [m["name"] for m in party["members"] if m["presence"] == "here" and not m["vote"]]
    others = [name for name in names if name not in party["mine"]]
    return ["you"] * (others != names) + others


def people(party: PartyListing) -> list[MemberListing]:
    return [member for member in party["members"] if member["name"] != COMPUTER_NAME]


def game_of_leg(number: int) -> str:
    return "final, points ×2" if number == LEG_GAMES else f"game {number} of {LEG_GAMES}"


def clock_face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def ping(milliseconds: int) -> str:
    return f"{min(milliseconds, 9999)} ms" if milliseconds > 0 else "<1 ms"

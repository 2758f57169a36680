"""The colours, order and wording with which every screen shows the party's members."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from dy73.party import LEG_GAMES, MemberListing, PartyListing
from dy73.text import COMPUTER_NAME, MAX_NAME, join_names
from dy73_client.ui.kit.art.crown import CROWN_MARK
from dy73_client.ui.kit.text import line_width, shorten, width
from dy73_client.ui.kit.theme import DIM, MEMBERS, PANEL, ROBOT, SMALL_TABLE, Colour, Span, Style

SHORT_NAME, HEADER_NAME = 10, 8  # columns
WHOLE_NAME = 2 * MAX_NAME  # columns, which is more than a name with a number and a crown takes
SHORTEST_NAME = 3  # columns of a shortened name, with its ellipsis


def colour_of(number: int | None) -> Colour:
    return ROBOT if number is None else MEMBERS[number % len(MEMBERS)]


def style_of(number: int | None) -> Style:
    return Style(colour_of(number), bold=True)


def name_styles(members: list[MemberListing]) -> dict[str, Style]:
    return {member["name"]: style_of(member["colour"]) for member in members}


def ranked(party: PartyListing) -> list[MemberListing]:
    return sorted(party["members"], key=lambda member: -member["points"])


def with_crown(name: str, crowned: str | None, limit: int = WHOLE_NAME) -> str:
    """Return the name within `limit` columns, after a crown if it is the `crowned` one."""
    mark = crown_mark(name, crowned, limit)
    return mark + shorten(name, limit - len(mark))


def crown_mark(name: str, crowned: str | None, limit: int) -> str:
    """Return the crown for the `crowned` name, unless it would leave too little of the name."""
    fits = limit > min(width(name), SHORTEST_NAME)
    return CROWN_MARK if name == crowned and fits else ""


@dataclass(frozen=True)
class HeaderPoints:
    """Everyone's points, best first, for a header to fit into the columns that it has."""

    party: PartyListing

    def __call__(self, columns: int) -> list[Span]:
        """Return as many of the leaders as fit. The player is there even if nothing fits."""
        members, own = ranked(self.party), me(self.party)
        for leaders in range(len(members), -1, -1):
            spans = [self._entry(member) for member in members[:leaders]]
            if own and own in members[leaders:]:
                skipped = leaders and own is not members[leaders]
                spans += [("…", DIM.on(PANEL))] if skipped else []
                spans.append(self._entry(own))
            if line_width(spans) <= columns:
                return spans
        return [self._entry(own, "You")] if own else []

    def _entry(self, member: MemberListing, name: str = "") -> Span:
        name = name or with_crown(member["name"], self.party["crowned"], HEADER_NAME)
        # On the panel's grey, because the header's own is too light behind some colours.
        return f" {name} {member['points']} ", style_of(member["colour"]).on(PANEL)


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


def game_of_leg(number: int, worth: int) -> str:
    """Say which game of the leg this is, and what its points are multiplied by."""
    if worth > 1:
        return f"{'final' if number == LEG_GAMES else f'game {number}'}, points ×{worth}"
    return f"game {number} of {LEG_GAMES}"


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def ping(milliseconds: int) -> str:
    return f"{min(milliseconds, 9999)} ms" if milliseconds > 0 else "<1 ms"

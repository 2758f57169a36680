"""What the party adds to a table's screen: the points in the header, and what a game earned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dy73.party import LEG_GAMES, ErrandListing, PartyFacts, PartyListing
from dy73_client.api.view import View
from dy73_client.ui.kit.screen import Extras, no_extras
from dy73_client.ui.kit.theme import Style
from dy73_client.ui.session import members

ERRAND_MARK = "◉"
FINAL_WORTH = 2  # in a game that does not say what it is worth


class Gain(NamedTuple):
    """The points that one member got from a game."""

    points: int
    reasons: Sequence[str] = ()  # what went into them besides the member's place


class Scoreboard(NamedTuple):
    """What a room keeps from game to game. It is empty at an ordinary table and in a replay."""

    caption: str = ""  # for the header, such as "game 2 of 5"
    totals: Extras = no_extras  # for the header
    # The rest is for the result, and is empty until the party has scored the game.
    gains: Mapping[str, Gain] = {}  # by name. It stays empty if the points are hidden
    backs: Mapping[str, str] = {}  # each backer's name, with the name of the one they backed
    styles: Mapping[str, Style] = {}  # for each member's name
    mine: Sequence[str] = ()  # the members at this device
    crowned: str | None = None
    errand: ErrandListing | None = None
    moved_on: bool = False  # whether this game ended a leg whose errand was complete


def party_scoreboard(party: PartyListing | None, view: View) -> Scoreboard:
    """Make the scoreboard for one of the party's tables."""
    facts = view.party
    if not (party and facts and facts["game"]):  # the dice table scores nothing
        return Scoreboard()
    leg_is_over = party["legs"] >= facts["leg"]
    scoreboard = Scoreboard(caption_of(facts))
    if not (leg_is_over or party["points_hidden"]):  # the podium reveals a leg's last totals
        scoreboard = scoreboard._replace(totals=members.HeaderPoints(party))
    if not (leg_is_over or party["played"] >= facts["game"]):
        return scoreboard
    everyone, moved_on = party["members"], leg_is_over and party["moved_on"]
    gains = {each["name"]: Gain(each["gained"], each["reasons"]) for each in everyone}
    return scoreboard._replace(
        gains={} if party["points_hidden"] else gains,
        backs={each["name"]: each["backs"] for each in everyone if each["backs"]},
        styles=members.name_styles(everyone),
        mine=party["mine"],
        crowned=facts.get("crowned"),
        errand=None if moved_on else party["errand"],  # by then it is the next stop's
        moved_on=moved_on,
    )


def caption_of(facts: PartyFacts) -> str:
    """Say which game of the leg a table is, and what its points are multiplied by."""
    usual = FINAL_WORTH if facts["game"] == LEG_GAMES else 1
    return members.game_of_leg(facts["game"], facts.get("worth", usual))

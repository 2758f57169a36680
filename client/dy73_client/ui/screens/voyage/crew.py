"""The people who are aboard the ship in the voyage's pictures."""

from dy73.party import PartyListing
from dy73_client.ui.kit.theme import Span
from dy73_client.ui.session import members

Crew = list[Span]  # the names of the party's people, in their colours, with the leg's best first


def crew(party: PartyListing) -> Crew:
    """Return the people present, in the last podium's order."""
    order = [step["name"] for step in party["podium"] or ()]
    aboard = [member for member in members.people(party) if member["presence"] != "away"]
    aboard.sort(key=lambda m: order.index(m["name"]) if m["name"] in order else len(order))
    return list(members.name_styles(aboard).items()) or [("friend", members.style_of(0))]

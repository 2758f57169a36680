"""The screens that the party's flow shows now and then: a leg's end and start, and the night's.

When the party's next game starts, an exception closes any of them.
"""

from dy73.party import PartyListing
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.screens.voyage.crew import crew
from dy73_client.ui.screens.voyage.maps import StarMap
from dy73_client.ui.session.client_session import ClientSession


def show_leg_end(session: ClientSession, party: PartyListing) -> None:
    """Show the podium, the scene at any stop that was reached, and the next leg's briefing."""
    show_podium(session, party)
    if party["moved_on"]:
        session.app.show(Chapter(session.app, party["steps"], crew(party)))
    show_briefing(session, party)


def show_podium(session: ClientSession, party: PartyListing) -> None:
    session.app.show(LegEndScreen(session, party))


def show_star_map(session: ClientSession, party: PartyListing) -> None:
    session.app.show(StarMap(session.app, party["steps"], crew(party)))


def show_briefing(session: ClientSession, party: PartyListing) -> None:
    """Show where the ship is going, with this leg's twist and errand."""
    errand = party["errand"]["text"] if party["errand"] else None
    if words := " ".join(filter(None, [party["briefing"], party["twist"], errand])):
        session.app.notify(words)


def show_last_time(session: ClientSession) -> None:
    """Show the party's latest night to a player who has just joined."""
    if recap := session.fetch(session.player.recap):
        session.app.notify(f"Games last time: {recap['games']}.")


def show_night(session: ClientSession, party: PartyListing | None = None) -> None:
    """Show tonight to a player who is leaving. `party` is the last listing that they had."""
    if (recap := session.fetch(session.player.recap)) and not recap["over"]:
        session.app.notify(f"Games tonight: {recap['games']}.")

"""The screens that the party's flow shows now and then: a leg's end and start, and the night's.

When the party's next game starts, an exception closes any of them.
"""

from dy73.party import PartyListing, Recap
from dy73.refusal import Refused
from dy73_client.local.last_seen import LAST_RECAP
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.recap import RecapScreen
from dy73_client.ui.screens.voyage.briefing import BriefingScreen
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.screens.voyage.crew import crew
from dy73_client.ui.screens.voyage.maps import StarMap
from dy73_client.ui.session.client_session import ClientSession

RECAP_WAIT_SECONDS = 1.5  # a server that takes longer to describe the night is not waited for


def show_leg_end(session: ClientSession, party: PartyListing) -> None:
    """Show the podium, the scene at any stop that was reached, and the next leg's briefing."""
    show_podium(session, party)
    if party["moved_on"]:
        session.app.show(Chapter(session.app, party["steps"], crew(party)))
    show_briefing(session, party)


def show_podium(session: ClientSession, party: PartyListing) -> None:
    if party["podium"]:
        session.app.show(LegEndScreen(session, party))


def show_star_map(session: ClientSession, party: PartyListing) -> None:
    session.app.show(StarMap(session.app, party["steps"], crew(party)))


def show_briefing(session: ClientSession, party: PartyListing) -> None:
    """Show where the ship is going, with this leg's twist and errand, if it has either."""
    if party["twist"] or party["errand"]:
        session.app.show(BriefingScreen(session.app, party))


def show_last_time(session: ClientSession) -> bool:
    """Show the party's latest night on a session's first arrival, unless a game is on or near.

    Return whether it was shown. It includes this leg's twist and errand.
    """
    first_arrival, session.has_arrived = not session.has_arrived, True
    party = session.player.party_news
    if not (first_arrival and party) or party["under_way"] or party["seconds"] is not None:
        return False
    if not (recap := _fetch_recap(session)):
        return False
    if session.by_browser:  # a phone gets a new session whenever it wakes
        if not recap["over"] or LAST_RECAP.was_seen(recap["date"]):
            return False
        LAST_RECAP.mark_seen(recap["date"])
    session.app.show(RecapScreen(session.app, recap, party, leaving=False))
    return True


def show_recap(session: ClientSession, party: PartyListing) -> None:
    """Show the party's latest night to a player who has asked for it."""
    if (answer := session.fetch(lambda: [session.player.recap()])) is None:
        return
    if recap := answer[0]:
        session.app.show(RecapScreen(session.app, recap, party, leaving=False))
    else:
        session.app.notify("The party has not finished a game yet.")


def show_night(session: ClientSession, party: PartyListing | None) -> None:
    """Show tonight to a player who is leaving. `party` is the last listing that they had."""
    if (recap := _fetch_recap(session)) and not recap["over"]:
        session.plan.night = []  # it need not be printed as well
        session.app.show(RecapScreen(session.app, recap, party, leaving=True))


def _fetch_recap(session: ClientSession) -> Recap | None:
    """Return None if there has been no night, or the server does not answer soon."""
    if not session.player.connected:
        return None
    job = session.app.start(session.player.recap, in_order=False)
    try:
        return job.result() if job.ended.wait(RECAP_WAIT_SECONDS) else None
    except (Refused, ConnectionError):
        return None

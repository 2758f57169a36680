"""Decides which of the invitation's screens a player sees."""

from dy73_client.ui.session import members
from dy73_client.ui.session.client_session import ClientSession
from dy73_client.ui.session.invitation.choices import InviteScreen
from dy73_client.ui.session.invitation.phones import PhonesScreen
from dy73_client.ui.session.invitation.routes import route_is_stale


def invite_friends(session: ClientSession) -> None:
    """Show the QR code if the browser door is open, and otherwise the other ways to invite."""
    ways_in = session.player.ways_in
    # The foot of the screen has then sent the host here to read about the relay.
    relay_comes_first = route_is_stale(session) or bool(ways_in and ways_in["warning"])
    door_is_open = session.player.browser_link is not None
    _show_until_done(session, session.by_browser or (door_is_open and not relay_comes_first))


def greet_host_with_qr_code(session: ClientSession) -> None:
    """Show the QR code to a host who is alone in the party, unless they have seen it already."""
    party = session.player.party_news
    alone = party is not None and len(members.people(party)) <= len(party["mine"])
    if session.is_host and session.player.browser_link and alone and not session.plan.qr_code_seen:
        _show_until_done(session, phones=True)


def _show_until_done(session: ClientSession, phones: bool) -> None:
    """Show one screen or the other. Each finishes with True if the player asks for the other."""
    while True:
        session.plan.qr_code_seen |= phones
        if not session.app.show(PhonesScreen(session) if phones else InviteScreen(session)):
            return
        phones = not phones

"""Tells the player how friends can join: at the foot of a screen, and on screens of its own.

A guest who came by the browser door is never shown the game's invite. They get only the door's link
to pass on, because plain http would give the invite away to anyone who listens on the network.
"""

from dy73_client.ui.session.invitation.flow import greet_host_with_qr_code, invite_friends
from dy73_client.ui.session.invitation.foot import (
    HOW_TO_INVITE,
    INVITE_HINT,
    INVITE_KEY,
    draw_invitation,
    invitation_rows,
)
from dy73_client.ui.session.invitation.relay import ask_for_relay

__all__ = [
    "HOW_TO_INVITE",
    "INVITE_HINT",
    "INVITE_KEY",
    "ask_for_relay",
    "draw_invitation",
    "greet_host_with_qr_code",
    "invitation_rows",
    "invite_friends",
]

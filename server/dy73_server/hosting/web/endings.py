"""What the door tells a page that it refuses or sends away."""

import json
from typing import NamedTuple

from dy73_server.hosting.doors.limits import MAX_GUESTS


class Ending(NamedTuple):
    kind: str  # the page decides by this whether to try again
    text: str

    @property
    def line(self) -> str:
        return json.dumps({"end": self.kind, "text": self.text})


WRONG = Ending(
    "wrong", "This link is wrong, or the host has replaced it. Scan the host's QR code again."
)
LOCKED = Ending(
    "locked", "Too many wrong links have come from your address. Wait a minute, then try again."
)
TOO_OFTEN = Ending("locked", "You have come in too often. Wait a few seconds, then try again.")
FULL = Ending(
    "full", f"The game is at its limit of {MAX_GUESTS} browsers. Try again when someone has left."
)
MALFORMED = Ending("malformed", "The game did not understand this page. Reload it.")
ELSEWHERE = Ending("elsewhere", "You have opened the game in another tab. Carry on there.")
MISBEHAVED = Ending(
    "misbehaved", "This page sent too much, or something that makes no sense. Reload it."
)
CRASHED = Ending(
    "crashed", "The game stopped after a fault. Reload to go back in. The host's log says more."
)
STOPPED = Ending(
    "stopped",
    "The host has stopped the server. Ask them to start it again, and keep this page open.",
)

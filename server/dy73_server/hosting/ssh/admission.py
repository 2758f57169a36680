"""Who may come in by the ssh door: the code, and the limits that docs/hosting.md states."""

import hmac
import time
from collections.abc import Callable

from dy73.invite import InviteError, parse_code, parse_invite
from dy73_server.hosting.doors.limits import LOCKED_OUT, MAX_GUESTS, Strangers, WrongCodes

PENDING_LOGINS = 64  # connections that have not logged in yet
PENDING_FROM_ONE_ORIGIN = 10
PENDING_FROM_RELAY = 64  # counted separately; the oldest is dropped to make room

WRONG_CODE = "That is not this server's code. Ask the host for the current ssh line."
FULL = f"The ssh door is at its limit of {MAX_GUESTS} users. Try later, or use dy73 join."


class Admission:
    def __init__(self, invite: str, clock: Callable[[], float] = time.perf_counter) -> None:
        self.invite = invite
        self.ssh_users = 0
        self.pending = Strangers(PENDING_LOGINS, PENDING_FROM_ONE_ORIGIN, PENDING_FROM_RELAY)
        self._wrong_codes = WrongCodes("ssh", clock)

    def is_code(self, text: str) -> bool:
        try:
            return hmac.compare_digest(parse_code(text), parse_invite(self.invite).code)
        except InviteError:
            return False

    def refusal_reason(self, origin: str, code: str) -> str | None:
        """The reason to refuse this login, or None to allow it. Wrong codes are counted here."""
        if self._wrong_codes.locks_out(origin):
            return LOCKED_OUT
        if not self.is_code(code):
            self._wrong_codes.count(origin)
            return WRONG_CODE
        return FULL if self.ssh_users >= MAX_GUESTS else None

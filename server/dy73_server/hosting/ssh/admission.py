"""Who may come in by the ssh door: the code, and the limits that docs/hosting.md states."""

import hmac
import ipaddress
import time
from collections import Counter
from collections.abc import Callable

from dy73.invite import InviteError, parse_code, parse_invite

SSH_USERS = 32  # each costs a process
PENDING_LOGINS = 64  # connections that have not logged in yet
PENDING_FROM_ONE_ORIGIN = 10
WRONG_CODES = 5  # from one origin, within the next number
WRONG_CODE_SECONDS = 60.0
REMEMBERED_ORIGINS = 4096

WRONG_CODE = "That is not this server's code. Ask the host for the current ssh line."
LOCKED_OUT = "Too many wrong codes have come from your address. Wait a minute, then try again."
FULL = f"The ssh door is at its limit of {SSH_USERS} users. Try later, or use dy73 join."


def origin_of(address: str) -> str:
    """What the limits count by. With IPv6 one household has a whole /64 to pick from."""
    number = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(number, ipaddress.IPv4Address):
        return str(number)
    return str(number.ipv4_mapped or ipaddress.ip_network((number, 64), strict=False))


class Admission:
    def __init__(self, invite: str, clock: Callable[[], float] = time.monotonic) -> None:
        self.invite = invite
        self.ssh_users = 0
        self._clock = clock
        self._pending: Counter[str] = Counter()
        self._wrong_codes: dict[str, list[float]] = {}

    def add_pending(self, origin: str) -> bool:
        if (
            self._pending.total() >= PENDING_LOGINS
            or self._pending[origin] >= PENDING_FROM_ONE_ORIGIN
        ):
            return False
        self._pending[origin] += 1
        return True

    def drop_pending(self, origin: str) -> None:
        self._pending -= Counter([origin])

    def is_code(self, text: str) -> bool:
        try:
            return hmac.compare_digest(parse_code(text), parse_invite(self.invite).code)
        except InviteError:
            return False

    def objection(self, origin: str, code: str) -> str | None:
        """Why this connection may not come in now, if there is a reason."""
        now = self._clock()
        wrong = [at for at in self._wrong_codes.get(origin, ()) if now - at < WRONG_CODE_SECONDS]
        if len(wrong) >= WRONG_CODES:
            return LOCKED_OUT  # whatever the code, or the answer would tell a guesser
        if not self.is_code(code):
            self._wrong_codes.pop(origin, None)
            self._wrong_codes[origin] = [*wrong, now]
            if len(self._wrong_codes) > REMEMBERED_ORIGINS:
                del self._wrong_codes[next(iter(self._wrong_codes))]
            return WRONG_CODE
        return FULL if self.ssh_users >= SSH_USERS else None

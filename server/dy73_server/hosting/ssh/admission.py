"""Who may come in by the ssh door: the code, and the limits that docs/hosting.md states."""

import hmac
import ipaddress
import logging
import time
from collections.abc import Callable

from dy73.invite import InviteError, parse_code, parse_invite

log = logging.getLogger("dy73")

SSH_USERS = 32  # each costs a process
PENDING_LOGINS = 64  # connections that have not logged in yet
PENDING_FROM_ONE_ORIGIN = 10
PENDING_FROM_RELAY = 64  # counted separately; the oldest is dropped to make room
WRONG_CODES = 5  # from one origin within WRONG_CODE_SECONDS, before it is locked out
WRONG_CODE_SECONDS = 60.0
REMEMBERED_ORIGINS = 4096

RELAY = "the relay"  # the shared origin of every relayed connection
WRONG_CODE = "That is not this server's code. Ask the host for the current ssh line."
LOCKED_OUT = "Too many wrong codes have come from your address. Wait a minute, then try again."
FULL = f"The ssh door is at its limit of {SSH_USERS} users. Try later, or use dy73 join."

Abort = Callable[[], None]


def origin_of(address: str) -> str:
    """The key that limits are counted by: an IPv4 address, or an IPv6 household's whole /64."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))


class Admission:
    def __init__(self, invite: str, clock: Callable[[], float] = time.perf_counter) -> None:
        self.invite = invite
        self.ssh_users = 0
        self._clock = clock
        self._pending: dict[Abort, str] = {}  # the origin of each, oldest first
        self._wrong_codes: dict[str, list[float]] = {}

    def add_pending(self, origin: str, abort: Abort) -> None:
        """Count a connection that has yet to log in.

        If there are too many, abort this one, or the oldest one if they come through the relay.
        """
        same_origin = [each for each, other in self._pending.items() if other == origin]
        direct = sum(other != RELAY for other in self._pending.values())
        self._pending[abort] = origin
        if origin == RELAY:
            unwanted = same_origin[0] if len(same_origin) >= PENDING_FROM_RELAY else None
        else:
            full = direct >= PENDING_LOGINS or len(same_origin) >= PENDING_FROM_ONE_ORIGIN
            unwanted = abort if full else None
        if unwanted:
            self.drop_pending(unwanted)
            unwanted()

    def drop_pending(self, abort: Abort) -> None:
        self._pending.pop(abort, None)

    def is_code(self, text: str) -> bool:
        try:
            return hmac.compare_digest(parse_code(text), parse_invite(self.invite).code)
        except InviteError:
            return False

    def refusal_reason(self, origin: str, code: str) -> str | None:
        """The reason to refuse this login, or None to allow it. Wrong codes are counted here."""
        now = self._clock()
        wrong = [at for at in self._wrong_codes.get(origin, ()) if now - at < WRONG_CODE_SECONDS]
        if len(wrong) >= WRONG_CODES and origin != RELAY:
            return LOCKED_OUT  # even for the right code, so that guessing reveals nothing
        if not self.is_code(code):
            if len(wrong) < WRONG_CODES:
                log.info("ssh: a wrong code came from %s", origin)
                self._wrong_codes.pop(origin, None)
                self._wrong_codes[origin] = [*wrong, now]
            if len(self._wrong_codes) > REMEMBERED_ORIGINS:
                del self._wrong_codes[next(iter(self._wrong_codes))]
            return WRONG_CODE
        return FULL if self.ssh_users >= SSH_USERS else None

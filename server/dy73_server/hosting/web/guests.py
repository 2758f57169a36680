"""Who may come in by the browser door, who is in, and the tickets that their pages hold."""

import asyncio
import contextlib
import hashlib
import hmac
import logging
import secrets
from functools import partial
from http import HTTPStatus

from dy73_server.hosting.doors.guest_environment import KeptHomes
from dy73_server.hosting.doors.limits import MAX_GUESTS, WrongCodes
from dy73_server.hosting.web.allowance import Allowance
from dy73_server.hosting.web.endings import FULL, LOCKED, STOPPED, TOO_OFTEN, WRONG, Ending
from dy73_server.hosting.web.guest import Guest, Visit
from dy73_server.hosting.web.guest_process import GuestProcess

log = logging.getLogger("dy73")

# Starting a client takes about half a second of a core. A whole party may share one address.
STARTS_BY_ONE_GUEST = 10
STARTS_FROM_ONE_ORIGIN = 2 * MAX_GUESTS
STARTS_PER_SECOND = 0.5  # once either burst is used up
TICKETS_PER_GUEST = 4  # an older ticket is kept so that its page can learn why it has ended
LAST_POLL_SECONDS = 10.0  # how long a ticket outlasts its client, for the same reason
GOODBYE_SECONDS = 1.0  # how long pages have to learn that the server is stopping
TICKET_BYTES = 18


class Refused(Exception):
    def __init__(self, status: HTTPStatus, ending: Ending) -> None:
        self.status, self.ending = status, ending


class Guests:
    """A guest is known by their identity, which their browser made up and keeps."""

    def __init__(self, homes: KeptHomes, invite: str, secret: str) -> None:
        self.invite, self.secret = invite, secret
        self._homes = homes
        self._wrong_codes = WrongCodes("browser")
        self._starts: dict[str, Allowance] = {}  # by identity, and by origin
        self._guests: dict[str, Guest] = {}  # by identity
        self._stays: dict[Guest, asyncio.Task[None]] = {}
        self._tickets: dict[Guest, list[str]] = {}  # oldest first
        self._visits: dict[str, Visit] = {}  # by ticket
        self._is_closed = False

    async def enter(self, origin: str, secret: str, identity: str) -> str:
        """Start the guest's client unless it is running, and return a ticket. Raises `Refused`."""
        self._check_secret(origin, secret)
        if self._is_closed:
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, STOPPED)
        guest = self._guests.get(identity)
        if not guest or guest.is_leaving:
            guest = self._admit(origin, identity, after=guest)
        ticket = self._new_ticket(guest)
        await guest.started.wait()
        return ticket

    def visit(self, ticket: object) -> Visit | None:
        return self._visits.get(ticket) if isinstance(ticket, str) else None

    async def close(self) -> None:
        """Tell every page that the server is stopping, and wait for every client to exit."""
        self._is_closed = True
        staying = [guest for guest in self._guests.values() if not guest.is_leaving]
        for guest in staying:
            guest.leave(STOPPED)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS):
                for guest in staying:
                    await guest.outbox.finished.wait()
        await asyncio.gather(*self._stays.values())

    def _check_secret(self, origin: str, secret: str) -> None:
        if self._wrong_codes.locks_out(origin):
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, LOCKED)
        offered = secret.encode(errors="replace")
        if not hmac.compare_digest(offered, self.secret.encode()):
            # Phones with an old link retry by themselves, and that is not guessing.
            self._wrong_codes.count(origin, guess=hashlib.sha256(offered).digest())
            raise Refused(HTTPStatus.FORBIDDEN, WRONG)

    def _admit(self, origin: str, identity: str, after: Guest | None) -> Guest:
        """Begin a stay. `after` is the same guest's last one, if its client has yet to exit."""
        if not after and len(self._guests) >= MAX_GUESTS:
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, FULL)
        if not (
            self._may_start(identity, STARTS_BY_ONE_GUEST)
            and self._may_start(origin, STARTS_FROM_ONE_ORIGIN)
        ):
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, TOO_OFTEN)
        log.info("browser: a guest came in from %s", origin)
        start = partial(self._start_client, identity, self._stays[after] if after else None)
        guest = self._guests[identity] = Guest()
        self._stays[guest] = asyncio.create_task(guest.stay(start))
        self._stays[guest].add_done_callback(lambda _: self._forget(identity, guest))
        return guest

    def _may_start(self, who: str, burst: int) -> bool:
        self._starts = {key: each for key, each in self._starts.items() if not each.is_whole}
        return self._starts.setdefault(who, Allowance(burst, STARTS_PER_SECOND)).spend()

    async def _start_client(self, identity: str, after: asyncio.Task[None] | None) -> GuestProcess:
        if after:
            await after  # two clients cannot share a folder
        return await GuestProcess.start(self.invite, self._homes.home_for(identity.encode()))

    def _new_ticket(self, guest: Guest) -> str:
        ticket = secrets.token_urlsafe(TICKET_BYTES)
        self._visits[ticket] = guest.new_visit()
        tickets = self._tickets.setdefault(guest, [])
        tickets.append(ticket)
        if len(tickets) > TICKETS_PER_GUEST:
            del self._visits[tickets.pop(0)]
        return ticket

    def _forget(self, identity: str, guest: Guest) -> None:
        del self._stays[guest]
        if self._guests[identity] is guest:
            del self._guests[identity]
        for ticket in self._tickets.pop(guest):
            asyncio.get_running_loop().call_later(LAST_POLL_SECONDS, self._visits.pop, ticket)

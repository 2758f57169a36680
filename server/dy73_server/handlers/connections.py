"""Players arriving and going: the greeting, and falling silent."""

import hmac
import logging
from dataclasses import dataclass

from dy73.notices import Closing, Goodbye, Welcome
from dy73.party import PARTY_EDITION
from dy73.refusal import Refused
from dy73.requests import EDITION, MAX_TOKEN, Hello
from dy73.text import human_name
from dy73_server import limits
from dy73_server.handlers.arrivals import Arrivals
from dy73_server.handlers.invitations import Invitations
from dy73_server.handlers.people import People
from dy73_server.handlers.replies import Replies
from dy73_server.party.members import terminals
from dy73_server.party.progress import Progress
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions, player_id
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.store.journal import Journal
from dy73_server.tables.options import TooOld
from dy73_server.tables.reconnections import Reconnections

log = logging.getLogger("dy73")

ELSEWHERE = "You have connected from elsewhere."
REMOVED = "The host has removed you from this server."


@dataclass
class Connections:
    _journal: Journal
    _router: Router
    _timers: Timers
    _sessions: Sessions
    _reconnections: Reconnections
    _party: Progress
    _replies: Replies
    _people: People
    _arrivals: Arrivals
    _host_key: str
    _invitations: Invitations

    def __post_init__(self) -> None:
        self._silence_check = Alarm()
        self._closed_for: list[tuple[int, int]] = []  # hosts, and requests of theirs

    def greet(self, peer: bytes, hello: Hello) -> Session | None:
        if peer in self._sessions.by_peer:
            raise Refused("This connection has already said hello.")
        if not 0 < len(hello.login) <= MAX_TOKEN:
            raise Refused(f"A login has 1 to {MAX_TOKEN} characters.", "malformed")
        asked, player = human_name(hello.name), player_id(hello.login)
        host = hello.host_key is not None
        if host and not hmac.compare_digest(
            (hello.host_key or "").encode(), self._host_key.encode()
        ):
            raise Refused("That is not this server's host key.", "forbidden")
        if self._journal.is_removed(player) and not host:
            raise Refused(REMOVED, "forbidden")
        where = self._journal.whereabouts(player)
        if hello.edition < EDITION:
            self._check_can_resume(player, where.table, hello.edition)
        old = self._sessions.by_player.get(player)
        if not (old or host) and self._is_closed():
            self._router.post(peer, Goodbye("The invite is being replaced.", False))
            return None
        if old and hello.returning and hello.run != old.run:  # it moved on while this was cut off
            raise Refused(ELSEWHERE, "forbidden")
        if len(self._sessions.by_peer) >= limits.PLAYERS and not (old or host):
            raise Refused(f"This server is at its limit of {limits.PLAYERS:,} players.", "limit")
        in_play = hello.returning or self._reconnections.may_not_become(player, where.table, asked)
        # A client that is coming back by itself has nobody to put a question to.
        claim = "assume" if hello.returning else hello.claim
        asked, name = self._people.name_for(player, asked, claim, in_play)

        rival = self._people.free_name(name, player)
        if old:
            self._supersede(old, hello)
        now = self._timers.now()
        session = Session(peer, player, name, host, hello.run, now, where.request, hello.edition)
        self._sessions.add(session)
        self._people.register(session, asked)
        if self._silence_check.callback is None:
            self._timers.after(self._silence_check, 1, self._drop_the_silent)
        self.welcome(session, where.table)
        if rival:
            self.welcome(rival, self._journal.whereabouts(rival.player).table)
        self._arrivals.connected(session, rival)
        log.info("%s connected", session.name)
        return session

    def admit_nobody_new_during(self, host: Session, request: int) -> None:
        """Until it has been answered, whoever was removed could return and get the new code."""
        self._closed_for.append((host.player, request))

    def welcome(self, session: Session, table: int | None) -> None:
        used = max(session.last_request, self._replies.deferred(session.player) or 0)
        welcome = Welcome(session.name, used, session.host, self._invitations.invite, EDITION)
        self._router.post(session.peer, welcome)
        self._arrivals.welcomed(session)
        self._invitations.show(session)
        self._party.show(session)
        self._reconnections.reconnect(session, table)

    def drop(self, session: Session, goodbye: Goodbye | None = None, quit: bool = False) -> None:
        if goodbye:
            self._router.post(session.peer, goodbye)
        self._sessions.remove(session)
        self._reconnections.disconnect(session, on_purpose=quit)
        log.info("%s disconnected", session.name)

    def close(self) -> None:
        self._router.post_to_all(self._sessions.by_peer, Closing())

    def lose(self, peer: bytes) -> None:
        if session := self._sessions.by_peer.get(peer):
            self.drop(session)

    def _is_closed(self) -> bool:
        deferred = self._replies.deferred
        self._closed_for = [each for each in self._closed_for if deferred(each[0]) == each[1]]
        return bool(self._closed_for)

    def _check_can_resume(self, player: int, number: int | None, edition: int) -> None:
        """The token may last have been used by a newer client, whose place is kept for it."""
        if edition < PARTY_EDITION and player in terminals(self._party.record):
            raise TooOld("the party that you are in")
        if number is not None:
            self._reconnections.check_edition(number, edition)

    def _supersede(self, old: Session, hello: Hello) -> None:
        """The same player on a new connection: to the others at the table, they never left."""
        # From the same run, this may be a late hello on a line that the client has given up.
        self._router.post(old.peer, Goodbye(ELSEWHERE, hello.run != old.run))
        self._sessions.remove(old)

    def _drop_the_silent(self) -> None:
        now, sessions = self._timers.now(), self._sessions.by_peer.values()
        if sessions:
            self._timers.after(self._silence_check, 1, self._drop_the_silent)
        since = now - limits.SILENCE_SECONDS
        for session in [
            each for each in sessions if each.last_heard + each.download_seconds < since
        ]:
            self.drop(session, Goodbye("You were silent for too long.", False))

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
from dy73_server.handlers.invitations import Invitations
from dy73_server.handlers.replies import Replies
from dy73_server.party.members import terminals
from dy73_server.party.progress import Progress
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions, player_id
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.store.journal import Journal
from dy73_server.tables.options import TooOld
from dy73_server.tables.returns import Returns

log = logging.getLogger("dy73")

ELSEWHERE = "You have connected from elsewhere."
REMOVED = "The host has removed you from this server."


@dataclass
class Connections:
    _journal: Journal
    _router: Router
    _timers: Timers
    _sessions: Sessions
    _returns: Returns
    _party: Progress
    _replies: Replies
    _host_key: str
    _invitations: Invitations

    def __post_init__(self) -> None:
        self._roll_call = Alarm()

    def greet(self, peer: bytes, hello: Hello) -> Session:
        if peer in self._sessions.by_peer:
            raise Refused("This connection has already said hello.")
        if not 0 < len(hello.login) <= MAX_TOKEN:
            raise Refused(f"A login has 1 to {MAX_TOKEN} characters.", "malformed")
        name, player = human_name(hello.name), player_id(hello.login)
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
        # Saved seats and standings go by name, so a number stays with the player who got it.
        usual = self._journal.numbered_name(player, name) or name
        if old := self._sessions.by_player.get(player):
            self._supersede(old, hello)
        elif len(self._sessions.by_peer) >= limits.PLAYERS and not host:
            raise Refused(f"This server is at its limit of {limits.PLAYERS:,} players.", "limit")
        now = self._timers.now()
        session = Session(peer, player, usual, host, hello.run, now, where.request, hello.edition)
        self._sessions.add(session)
        if self._roll_call.ring is None:
            self._timers.after(self._roll_call, 1, self._call_roll)
        self.welcome(session, where.table)
        if session.name != usual:
            self._journal.save_numbered_name(player, name, session.name)
        log.info("%s connected", session.name)
        return session

    def welcome(self, session: Session, table: int | None) -> None:
        used = max(session.last_request, self._replies.deferred(session.player) or 0)
        welcome = Welcome(session.name, used, session.host, self._invitations.invite, EDITION)
        self._router.post(session.peer, welcome)
        self._invitations.show(session)
        self._party.show(session)
        self._returns.reconnect(session, table)

    def drop(self, session: Session, goodbye: Goodbye | None = None) -> None:
        if goodbye:
            self._router.post(session.peer, goodbye)
        self._sessions.remove(session)
        self._returns.disconnect(session)
        log.info("%s disconnected", session.name)

    def close(self) -> None:
        self._router.post_to_all(self._sessions.by_peer, Closing())

    def lose(self, peer: bytes) -> None:
        if session := self._sessions.by_peer.get(peer):
            self.drop(session)

    def _check_can_resume(self, player: int, number: int | None, edition: int) -> None:
        """The token may last have been used by a newer client, whose place is kept for it."""
        if edition < PARTY_EDITION and player in terminals(self._party.record):
            raise TooOld("the party that you are in")
        if number is not None:
            self._returns.check_edition(number, edition)

    def _supersede(self, old: Session, hello: Hello) -> None:
        """The same player on a new connection: to the others at the table, they never left."""
        # From the same run, this may be a late hello on a line that the client has given up.
        elsewhere = hello.run != old.run
        if elsewhere and hello.returning:  # the token has moved on while this client was cut off
            raise Refused(ELSEWHERE, "forbidden")
        self._router.post(old.peer, Goodbye(ELSEWHERE, elsewhere))
        self._sessions.remove(old)

    def _call_roll(self) -> None:
        now, sessions = self._timers.now(), self._sessions.by_peer.values()
        if sessions:
            self._timers.after(self._roll_call, 1, self._call_roll)
        since = now - limits.SILENCE_SECONDS
        for session in [each for each in sessions if each.heard + each.excused < since]:
            self.drop(session, Goodbye("You were silent for too long.", False))

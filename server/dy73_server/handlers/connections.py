"""Players connecting and disconnecting: the greeting, pings, and dropping those who fall silent."""

import hmac
import logging

from dy73.notices import Done, Goodbye, Pong, Welcome
from dy73.refusal import Refused
from dy73.requests import EDITION, MAX_TOKEN, Hello, Ping
from dy73.text import human_name
from dy73_server import limits
from dy73_server.handlers.handovers import Handovers
from dy73_server.handlers.invitations import Endpoints, Invitations
from dy73_server.handlers.invite_guard import refuse_if_it_has_code
from dy73_server.handlers.people import People
from dy73_server.handlers.replies import Replies
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session, player_id
from dy73_server.runtime.timers import Alarm
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError
from dy73_server.tables.tables import Tables

log = logging.getLogger("dy73")

ELSEWHERE = "You have connected from elsewhere."
REMOVED = "The host has removed you from this server."
LONGEST_PING_MS = 9999
SILENCE_CHECK_SECONDS = 1


class Connections:
    def __init__(
        self, runtime: Runtime, store: Store, tables: Tables, rooms: Rooms, endpoints: Endpoints
    ) -> None:
        self._router, self._sessions = runtime.router, runtime.sessions
        self._journal, self._data_dir = store.journal, store.data_dir
        self._timers, self._tables, self._rooms = runtime.timers, tables, rooms
        self.replies = Replies(runtime, store.journal)
        self.people = People(runtime.sessions, store, tables, rooms)
        self.handovers = Handovers(runtime, tables, rooms)
        self.invitations = Invitations(runtime, self.replies, endpoints)
        self._silence_check = Alarm()
        # Nobody new may connect until these requests are answered. Each is a host and an id.
        self.closed_during: set[tuple[int, int]] = set()

    def prove(self, peer: bytes, number: int) -> None:
        """Show the client that this is the server that made its invite."""
        self._router.post(peer, self._data_dir.key.proof_for(self._router.sender_key()))
        if number:
            self._router.post(peer, Done(number, None))

    def greet(self, peer: bytes, hello: Hello) -> None:
        try:
            self._greet(peer, hello)
        except JournalError as error:  # a client gives up on a refusal, and this fault may pass
            self._router.post(peer, Goodbye(str(error), False))

    def _greet(self, peer: bytes, hello: Hello) -> None:
        if peer in self._sessions.by_peer:
            raise Refused("This connection has already said hello.")
        if not 0 < len(hello.login) <= MAX_TOKEN:
            raise Refused(f"A login has 1 to {MAX_TOKEN} characters.", "malformed")
        asked, player = human_name(hello.name), player_id(hello.login)
        refuse_if_it_has_code("Your name", asked, self._data_dir.code)
        is_host = self._is_host(hello)
        if self._journal.is_removed(player) and not is_host:
            raise Refused(REMOVED, "forbidden")
        where, old = self._journal.player_state(player), self._sessions.by_player.get(player)
        self.closed_during &= self.replies.deferred.items()
        if self.closed_during and not (old or is_host):
            self._router.post(peer, Goodbye("The invite is being replaced.", False))
            return
        if old and hello.returning and hello.run != old.run:  # another client has taken over
            raise Refused(ELSEWHERE, "forbidden")
        if len(self._sessions.by_peer) >= limits.PLAYERS and not (old or is_host):
            raise Refused(f"This server is at its limit of {limits.PLAYERS:,} players.", "limit")
        asked, name = self.people.name_for(player, asked, hello, where.table)

        renamed = self.people.free_name(name, player)
        if old:
            # The others at the table see no break. If both connections are from the same run, this
            # may be a late hello on one that the client has given up, so it is free to come back.
            self._router.post(old.peer, Goodbye(ELSEWHERE, hello.run != old.run))
            self._sessions.remove(old)
        session = Session(peer, player, name, is_host, hello.run, self._timers.now(), where.request)
        self._sessions.add(session)
        self.people.register(session, asked)
        if not self._silence_check.is_set:
            self._timers.after(self._silence_check, SILENCE_CHECK_SECONDS, self._drop_the_silent)
        self.welcome(session, where.table)
        if renamed:
            self.welcome(renamed, self._journal.player_state(renamed.player).table)
        self.handovers.consider(session, wants_seat=False)
        for each in filter(None, (renamed, session)):
            self.people.replace_lost_names(each)
        self._rooms.party.readmit(session)
        self._rooms.party.send_history(session)
        log.info("%s connected", session.name)

    def _is_host(self, hello: Hello) -> bool:
        if hello.host_key is None:
            return False
        if not hmac.compare_digest(hello.host_key.encode(), self._data_dir.host_key.encode()):
            raise Refused("That is not this server's host key.", "forbidden")
        return True

    def welcome(self, session: Session, table: int | None) -> None:
        """Send the player everything that they need to carry on, and put them at their table."""
        last = max(session.last_request, self.replies.deferred.get(session.player, 0))
        invite, link = self.invitations.invite, self.invitations.browser_link
        welcome = Welcome(session.name, last, session.host, invite, EDITION, link)
        self._router.post(session.peer, welcome)
        self.handovers.forget_sent(session)
        self.invitations.show(session)
        self._rooms.party.welcome(session)
        self._tables.reconnections.reconnect(session, table)

    def handle_arrivals(self) -> None:
        """Give seats and names to those who have come to a table in this batch."""
        attendance = self._tables.attendance
        for session, wants_seat in attendance.take_arrivals().items():
            table = attendance.table_of(session.player)
            if table is None or not self._sessions.is_connected(session):
                continue
            if table.clock.held:  # the journal has just failed, so try again after a later batch
                attendance.note_arrival(session, wants_seat)
            else:
                self.handovers.consider(session, wants_seat)
                self.people.replace_lost_names(session)
        self.handovers.publish()

    def answer_ping(self, session: Session, ping: Ping) -> None:
        """Round trips are only ever shown, so a client gains nothing by misreporting its own."""
        session.ping = None if ping.ms is None else min(max(ping.ms, 0), LONGEST_PING_MS)
        pings = self._pings(session) if ping.mark else None
        self._router.post(session.peer, Pong(ping.mark, pings))

    def _pings(self, session: Session) -> dict[str, int]:
        connected = self._sessions.by_player
        return {
            each.name: ms
            for each in self._rooms.of(session).members_with(session)
            if each.player in connected and (ms := connected[each.player].ping) is not None
        }

    def drop(self, session: Session, goodbye: Goodbye | None = None, quit: bool = False) -> None:
        if goodbye:
            self._router.post(session.peer, goodbye)
        self._sessions.remove(session)
        self._tables.reconnections.disconnect(session, quit)
        log.info("%s disconnected", session.name)

    def drop_peer(self, peer: bytes) -> None:
        if session := self._sessions.by_peer.get(peer):
            self.drop(session)

    def _drop_the_silent(self) -> None:
        sessions = list(self._sessions.by_peer.values())
        if sessions:
            self._timers.after(self._silence_check, SILENCE_CHECK_SECONDS, self._drop_the_silent)
        deadline = self._timers.now() - limits.SILENCE_SECONDS
        for session in sessions:
            if session.last_heard + session.download_seconds < deadline:
                self.drop(session, Goodbye("You were silent for too long.", False))

"""The server's one thread. It handles a batch of requests, commits once, and only then replies.

If the commit fails, it undoes the batch by reloading what changed from the journal (the database).
"""

import logging
import math
import time
from collections.abc import Callable

import zmq

from dy73.notices import Goodbye, ServerStopping
from dy73_server.errors import ServerError
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.invitations import Endpoints
from dy73_server.handlers.routes import make_dispatch
from dy73_server.rooms.party_table import PartyHouseRules
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.store.records import TableRecord
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.tables import Tables

log = logging.getLogger("dy73")

# A batch reads requests until the next timer is due, but for a time within these bounds, in
# seconds. The limit keeps a flood of requests from making a tick or a reply late.
SHORTEST_BATCH, LONGEST_BATCH = 0.001, 0.006
_READABLE = int(zmq.POLLIN)


class Loop:
    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        endpoints: Endpoints,
        invite_replaced: Callable[[], None],
        seed: int | None,
    ) -> None:
        def house_rules(record: TableRecord) -> HouseRules:
            return PartyHouseRules() if record.party else HouseRules()

        self._tables = tables = Tables(runtime, store, house_rules, seed)
        self._rooms = rooms = Rooms(runtime, store, tables, seed)
        self._connections = connections = Connections(runtime, store, tables, rooms, endpoints)
        self._dispatch = make_dispatch(runtime, store, tables, rooms, connections, invite_replaced)
        self._router, self._timers, self._worker = runtime.router, runtime.timers, runtime.worker
        self._sessions, self._store = runtime.sessions, store
        self._peers_to_drop: list[bytes] = []  # they have gone, or have stopped reading
        self._stopping = False

    def announce_invite(self) -> None:
        """Tell the players that the invite may have changed. Safe to call from any thread."""
        self._worker.call_in_loop(self._connections.invitations.announce)

    def stop(self) -> None:
        """Make `run` return after the current batch. Safe to call from any thread."""
        self._stopping = True
        self._worker.call_in_loop(lambda: None)  # wakes the loop if it is waiting

    def run(self) -> None:
        """Serve until `stop` is called. Raises `ServerError` if the server cannot go on."""
        wakeup = self._worker.wakeup.fileno(), _READABLE
        while not self._stopping:
            wait = 0 if self._peers_to_drop else self._timers.seconds_to_wait()
            # ZeroMQ waits in whole milliseconds. Rounding up keeps it from waking early to spin.
            milliseconds = max(0, math.ceil(wait * 1000))
            ready = zmq.zmq_poll([(self._router.socket, _READABLE), wakeup], milliseconds)
            self._run_batch(self._handle_requests_and_timers)
            if wakeup in ready:
                self._run_batch(self._worker.take_callback())
        self._router.post_to_all(self._sessions.by_peer, ServerStopping())
        self._router.flush()

    def _handle_requests_and_timers(self) -> None:
        while self._peers_to_drop:
            self._connections.drop_peer(self._peers_to_drop.pop())
        seconds = min(max(self._timers.seconds_to_wait(), SHORTEST_BATCH), LONGEST_BATCH)
        now = self._timers.now()
        for peer, body in self._router.receive(time.perf_counter() + seconds):
            self._dispatch.receive(peer, body, now)
        until = time.perf_counter() + 2 * SHORTEST_BATCH
        for callback in self._timers.due_callbacks():
            callback()
            if time.perf_counter() > until:
                break

    def _run_batch(self, work: Callable[[], None]) -> None:
        """Do the work and commit it. Nobody is told of it until the journal holds it."""
        try:
            work()
            self._rooms.handle_reports()  # so that a game's end and its points are one commit
            self._connections.handle_arrivals()
            self._rooms.handle_reports()  # seating the arrivals may have made more reports
        except ServerError:
            raise
        except JournalError:
            pass  # the commit will fail too
        except Exception:
            log.exception("A fault outside any table")
        try:
            self._store.transaction.commit()
        except JournalError as error:
            self._undo_batch(error)
        self._connections.replies.in_batch.clear()
        self._peers_to_drop += self._router.flush()

    def _undo_batch(self, error: JournalError) -> None:
        """Reload what the batch changed. This only reads, so it works on a full disk."""
        log.error("The journal cannot be written: %s", error.why)
        transaction, router = self._store.transaction, self._router
        reconnections, party = self._tables.reconnections, self._rooms.party
        table_ids, players = transaction.rollback()
        party.roll_back()
        stale = {}
        for table_id in table_ids:
            stale[table_id], present = reconnections.discard(table_id)
            players.update(present)
        for peer in router.peers_with_mail() - self._sessions.by_peer.keys():
            router.discard(peer)  # an unsent notice may announce a removal that is now undone
        try:
            for table_id, table in stale.items():
                reconnections.reload(table_id, table)
            for player in players:
                self._welcome_again(player, error)
            party.resend()
            transaction.commit()
        except Exception as reload_error:
            log.error("The tables cannot be put back as the journal has them: %r", reload_error)
            for table_id in transaction.rollback()[0]:
                reconnections.discard(table_id)
            party.roll_back()
            self._disconnect_everyone(players, str(error))
        else:
            self._connections.replies.refuse_all(players, error)

    def _welcome_again(self, player: int, error: JournalError) -> None:
        """Replace the player's unsent notices with a new welcome that matches the journal."""
        stored = self._store.journal.player_state(player)
        self._sessions.undo_requests(player, stored.request)
        if session := self._sessions.by_player.get(player):
            self._router.discard(session.peer)
            if self._connections.people.is_registered(session):
                self._connections.welcome(session, stored.table)
                self._rooms.party.send_history(session)
            else:  # their client says hello again, and is given a name afresh
                self._connections.drop(session, Goodbye(str(error), False))

    def _disconnect_everyone(self, players: set[int], reason: str) -> None:
        """Drop every connection. Clients then reconnect, and are shown what the journal has."""
        self._connections.replies.deferred.clear()
        for player in players | self._sessions.by_player.keys():
            self._sessions.undo_requests(player, 0)
        for peer in self._sessions.by_peer:
            self._router.discard(peer)
            self._router.post(peer, Goodbye(reason, False))
        self._peers_to_drop += self._sessions.by_peer

"""Undoes a batch whose commit has failed, by making memory match the journal again."""

import logging
from dataclasses import dataclass

from dy73.notices import Goodbye
from dy73_server.handlers.connections import Connections
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError
from dy73_server.tables.tables import Tables

log = logging.getLogger("dy73")


@dataclass
class Rollback:
    """It only reads, so it works while the disk is still full. Other tables are not affected."""

    _runtime: Runtime
    _store: Store
    _tables: Tables
    _rooms: Rooms
    _connections: Connections

    def undo_batch(self, error: JournalError) -> list[bytes]:
        """Undo the batch, and return the peers that must be dropped."""
        log.error("The journal cannot be written: %s", error.why)
        transaction, router = self._store.transaction, self._runtime.router
        reconnections, party = self._tables.reconnections, self._rooms.party
        numbers, players = transaction.rollback()
        party.roll_back()
        stale = {}
        for number in numbers:
            stale[number], present = reconnections.discard(number)
            players.update(present)
        for peer in router.peers_with_mail() - self._runtime.sessions.by_peer.keys():
            router.discard(peer)  # their mail may tell of a removal that has been undone
        try:
            for number, table in stale.items():
                reconnections.reload(number, table)
            for player in players:
                self._welcome_again(player, error)
            party.resend()
            transaction.commit()
        except Exception as worse:
            log.error("The tables cannot be put back as the journal has them: %r", worse)
            for number in transaction.rollback()[0]:
                reconnections.discard(number)
            party.roll_back()
            return self._disconnect_everyone(players, str(error))
        self._connections.replies.refuse_all(players, error)
        return []

    def _welcome_again(self, player: int, error: JournalError) -> None:
        sessions, where = self._runtime.sessions, self._store.journal.player_state(player)
        sessions.undo_requests(player, where.request)
        if session := sessions.by_player.get(player):
            self._runtime.router.discard(session.peer)  # that may include their first welcome
            if self._connections.people.is_registered(session):
                self._connections.welcome(session, where.table)
                self._rooms.party.send_history(session)
            else:  # their client says hello again, and is given a name afresh
                self._connections.drop(session, Goodbye(str(error), False))

    def _disconnect_everyone(self, players: set[int], reason: str) -> list[bytes]:
        """Clients come back by themselves, as after a restart, and are shown what is stored."""
        sessions, router = self._runtime.sessions, self._runtime.router
        self._connections.replies.forget_deferred()
        for player in players | sessions.by_player.keys():
            sessions.undo_requests(player, 0)
        for peer in sessions.by_peer:
            router.discard(peer)
            router.post(peer, Goodbye(reason, False))
        return list(sessions.by_peer)

"""When the journal cannot be written, the batch never happened: memory goes back to match."""

import logging
from dataclasses import dataclass

from dy73.notices import Goodbye
from dy73_server.handlers.chat import Chat
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.people import People
from dy73_server.handlers.replies import Replies
from dy73_server.party.progress import Progress
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Sessions
from dy73_server.store.journal import Journal
from dy73_server.store.transaction import JournalError, Transaction
from dy73_server.tables.reconnections import Reconnections

log = logging.getLogger("dy73")


@dataclass
class Rollback:
    """It only reads, so it works while the disk is still full. Other tables notice nothing."""

    _transaction: Transaction
    _journal: Journal
    _router: Router
    _sessions: Sessions
    _reconnections: Reconnections
    _party: Progress
    _replies: Replies
    _connections: Connections
    _chat: Chat
    _people: People

    def undo_batch(self, error: JournalError) -> list[bytes]:
        """Returns the peers that must be dropped."""
        log.error("The journal cannot be written: %s", error.why)
        numbers, players = self._transaction.rollback()
        self._party.undo()
        stale = {}
        for number in numbers:
            stale[number], present = self._reconnections.discard(number)
            players.update(present)
        for peer in self._router.peers_with_mail() - self._sessions.by_peer.keys():
            self._router.discard(peer)  # it may tell of a removal that is now undone
        try:
            for number, table in stale.items():
                self._reconnections.reload(number, table)
            for player in players:
                self._put_back(player, error)
            self._party.retell()
            self._transaction.commit()
        except Exception as worse:
            log.error("The tables cannot be put back as the journal has them: %r", worse)
            for number in self._transaction.rollback()[0]:
                self._reconnections.discard(number)
            self._party.undo()
            return self._send_everyone_away(players, str(error))
        self._replies.refuse_all(players, error)
        return []

    def _put_back(self, player: int, error: JournalError) -> None:
        where = self._journal.whereabouts(player)
        self._sessions.undo_requests(player, where.request)
        if session := self._sessions.by_player.get(player):
            self._router.discard(session.peer)  # their first welcome may be among it
            if self._people.is_registered(session):
                self._connections.welcome(session, where.table)
                self._chat.catch_up(session)
            else:  # they say hello again, and their name is settled afresh
                self._connections.drop(session, Goodbye(str(error), False))

    def _send_everyone_away(self, players: set[int], reason: str) -> list[bytes]:
        """As after a restart, clients come back by themselves and are shown the journal."""
        self._replies.forget_deferred()
        for player in players | self._sessions.by_player.keys():
            self._sessions.undo_requests(player, 0)
        for peer in self._sessions.by_peer:
            self._router.discard(peer)
            self._router.post(peer, Goodbye(reason, False))
        return list(self._sessions.by_peer)

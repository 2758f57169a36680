"""When the journal cannot be written, the batch never happened: memory goes back to match."""

import logging
import sqlite3

from dy73.notices import Goodbye, NoTable
from dy73.refusal import Refused
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")


class Rollback:
    """It only reads, so it works while the disk is still full. Other tables notice nothing."""

    def __init__(
        self, services: Services, replies: Replies, greeter: Connections, lobby: Lobby
    ) -> None:
        self._journal = services.journal
        self._router = services.router
        self._roster = services.roster
        self._replies = replies
        self._greeter = greeter
        self._lobby = lobby
        self._floor = lobby.floor

    def undo_batch(self, error: sqlite3.Error) -> list[bytes]:
        """Returns the peers that must be dropped."""
        log.error("The journal cannot be written: %s", error)
        refusal = Refused(f"The server could not record that ({error}). Tell the host.", "storage")
        numbers, players = self._journal.rollback()
        spoiled = {number: self._floor.forget(number) for number in numbers}
        for peer in self._router.addressees() - self._roster.by_peer.keys():
            self._router.discard(peer)  # it may tell of a removal that is now undone
        try:
            for number, table in spoiled.items():
                players |= self._journal.players_at(number)
                self._rebuild(number, table)
            for player in players:
                self._roster.forget_request(player)
                if session := self._roster.by_player.get(player):
                    self._put_back(session)
        except Exception as worse:
            log.error("The tables cannot be put back as the journal has them: %r", worse)
            return self._send_everyone_away(str(refusal))
        self._replies.refuse_all(players, refusal)
        return []

    def _rebuild(self, number: int, spoiled: Table | None) -> None:
        if table := self._floor.find(number):
            if spoiled:
                table.chat, table.paused = spoiled.chat, spoiled.paused
            self._floor.hold(table)

    def _put_back(self, session: Session) -> None:
        where, session.last_request = self._journal.whereabouts(session.player)
        if session.table_id != where:
            self._lobby.disconnect(session)
        self._router.discard(session.peer)
        self._greeter.welcome(session)  # the first may have been among what is discarded
        if where is not None and (table := self._floor.find(where)):
            table.arrive(session)
            self._floor.referee.announcer.changed(table, session)
        else:
            self._router.post(session.peer, NoTable())

    def _send_everyone_away(self, reason: str) -> list[bytes]:
        """As after a restart, clients come back by themselves and are shown the journal."""
        self._replies.pending.clear()
        self._roster.forget_requests()
        for peer in self._roster.by_peer:
            self._router.discard(peer)
            self._router.post(peer, Goodbye(reason, False))
        return list(self._roster.by_peer)

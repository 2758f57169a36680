"""Tells the players at a table what has changed about it, and the journal first."""

import time

from dy73.notices import Changed, Snapshot
from dy73_server.journal import Journal
from dy73_server.roster import Roster, Session
from dy73_server.switchboard import Switchboard
from dy73_server.table import Table

# Comings and goings raise `seq` without being journalled. A restored table skips this far ahead,
# and a running one is saved before it gets half as far, so `seq` never goes back.
SEQ_LEAP = 1000


class Announcer:
    def __init__(self, journal: Journal, switchboard: Switchboard, roster: Roster) -> None:
        self._journal = journal
        self._switchboard = switchboard
        self._roster = roster

    def save(self, table: Table) -> None:
        if not table.over:
            self._journal.save_table(table.id, table.record())
            table.saved_seq = table.seq

    def changed(self, table: Table, newcomer: Session | None = None) -> None:
        """A newcomer gets the whole table, and the others only its facts."""
        table.seq += 1
        if table.seq - table.saved_seq > SEQ_LEAP // 2:
            self.save(table)
        facts, actions, seconds = table.facts(), table.actions(), self._seconds(table)
        for session in table.present.values():
            if session is not newcomer:
                mine = table.seats_of(session.player)
                self._switchboard.post(
                    session.peer, Changed(table.seq, facts, mine, actions, seconds)
                )
        if newcomer:
            self.show(table, newcomer)
        self._roster.lobby_changed()

    def show(self, table: Table, session: Session) -> None:
        play = table.play
        snapshot = Snapshot(
            table.seq,
            table.facts(),
            table.seats_of(session.player),
            table.actions(),
            self._seconds(table),
            play.length if play else 0,
            list(table.steps),
            dict(play.game.state()) if play and play.length else {},
        )
        self._switchboard.post(session.peer, snapshot)
        for line in table.chat:
            self._switchboard.post(session.peer, line)

    @staticmethod
    def _seconds(table: Table) -> float | None:
        return None if table.deadline is None else max(table.deadline - time.monotonic(), 0.0)

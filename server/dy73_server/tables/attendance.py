"""Tracks which table each connected player is at.

`move` and `leave` also write to the journal, which remembers a player's table while they are
disconnected. `arrive` and `depart` change only what is in memory.
"""

import time
from collections.abc import Mapping

from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.store.journal import Journal
from dy73_server.tables.reports import PlayerMoved, Report
from dy73_server.tables.table import Table

# The sessions at a table, including watchers, by player id and in order of arrival.
Present = Mapping[int, Session]

NOT_READY = "The table is still being restored. Try again in a moment."
_NOBODY: Present = {}


class Attendance:
    def __init__(self, journal: Journal, reports: list[Report]) -> None:
        self._reports = reports
        self._journal = journal
        self._tables: dict[int, Table] = {}  # by player
        self._present: dict[int, dict[int, Session]] = {}  # by table
        # The table id and session of each player whose table is still being restored.
        self._returning: dict[int, tuple[int, Session]] = {}
        self._arrivals: dict[Session, bool] = {}  # see `take_arrivals`

    def table_of(self, player: int) -> Table | None:
        return self._tables.get(player)

    def id_of(self, player: int) -> int | None:
        """Return the id of the player's table, even if it is still being restored."""
        if returning := self._returning.get(player):
            return returning[0]
        return self._tables[player].id if player in self._tables else None

    def at(self, table: Table) -> Present:
        return self._present.get(table.id, _NOBODY)

    def move(self, session: Session, table: Table) -> None:
        old = self.table_of(session.player)
        self._journal.move_player(session.player, old.id if old else None, table.id)
        self.arrive(session, table)

    def ask_for_rematch(self, player: int, table: Table) -> None:
        self._journal.record_rematch_request(player, table.id)
        table.rematch.append(player)

    def restore_rematch_request(self, player: int, table: Table) -> None:
        """Restore the player's rematch request from the journal, if they made it recently."""
        if table.over and player not in table.rematch:
            asked_at = self._journal.player_state(player).rematch
            if time.time() - asked_at < limits.REMATCH_KEPT_SECONDS:
                table.rematch.append(player)

    def leave(self, player: int, table: Table) -> None:
        self._journal.move_player(player, table.id, None)
        self.depart(player)

    def arrive(self, session: Session, table: Table) -> None:
        """Put a connected player at the table where the journal already has them."""
        self.depart(session.player)
        self._tables[session.player] = table
        self._present.setdefault(table.id, {})[session.player] = session
        self.note_arrival(session, wants_seat=False)

    def note_arrival(self, session: Session, wants_seat: bool) -> None:
        """Queue the player to be given a seat or a name at the end of this batch of requests."""
        self._arrivals[session] = wants_seat or self._arrivals.get(session, False)

    def take_arrivals(self) -> dict[Session, bool]:
        """Return who has come to a table since the last call, and whether they asked for a seat."""
        arrivals, self._arrivals = self._arrivals, {}
        return arrivals

    def depart(self, player: int, quit: bool = False) -> Table | None:
        """Take the player away from their table in memory only, and return that table."""
        self._reports.append(PlayerMoved(player, quit))
        self._returning.pop(player, None)
        if table := self._tables.pop(player, None):
            del self._present[table.id][player]
            if not self._present[table.id]:
                del self._present[table.id]
        return table

    def wait_for(self, session: Session, table: Table) -> None:
        """Note that the player is waiting for their table to be restored."""
        self._returning[session.player] = table.id, session

    def waiting_for(self, table_id: int) -> list[Session]:
        """Return the sessions that are waiting for this table to be restored."""
        return [session for awaited, session in self._returning.values() if awaited == table_id]

    def is_returning(self, player: int) -> bool:
        return player in self._returning

    def check_arrived(self, player: int) -> None:
        """Raise `Refused` if the player's table is still being restored."""
        if player in self._returning:
            raise Refused(NOT_READY, "too-fast")

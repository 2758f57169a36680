"""Puts players back at their tables after a disconnection, a restart or a rollback."""

from dataclasses import dataclass
from functools import partial

from dy73.notices import NoTable
from dy73_server.runtime.sessions import Session
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.seating import ON_PURPOSE
from dy73_server.tables.starter import Starter
from dy73_server.tables.table import Table


@dataclass
class Reconnections:
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry
    _referee: Referee
    _starter: Starter

    def restore(self, number: int, stale: Table | None = None) -> Table | None:
        return self._registry.find(number, self._restored, stale)

    def wake(self, table: Table) -> None:
        self._registry.wake(table, self._restored)

    def reconnect(self, session: Session, number: int | None) -> None:
        """Put a player back where the journal says they are."""
        self._attendance.depart(session.player)
        if table := None if number is None else self.restore(number):
            self.wake(table)
            table = self.restore(table.id)  # None, if it could not be played again
        if table is None:
            self._broadcast.tell(session, NoTable())
        elif not self._registry.is_ready(table):
            self._attendance.wait_for(session, table)
        else:
            self._attendance.arrive(session, table)
            self._attendance.restore_rematch_request(session.player, table)
            self._referee.attendance_changed(table, session)
            if not table.clock.held:
                self._starter.resume(table, session)

    def disconnect(self, session: Session, quit: bool) -> None:
        """Mark the player as away. Their seat is kept for them."""
        if table := self._attendance.depart(session.player, quit):
            if not table.over:
                table.seating.note_gone(session.player, ON_PURPOSE if quit else session.last_heard)
            self._referee.attendance_changed(table)
            self._registry.release(table)

    def discard(self, number: int) -> tuple[Table | None, list[int]]:
        """Drop a table that no longer matches the journal. Return it and who was at it."""
        table = self._registry.forget(number)
        if table and table.commit_reveal:
            table.commit_reveal.finish()  # or the request to start would never be answered
        players = list(self._attendance.at(table)) if table else []
        players += [session.player for session in self._attendance.waiting_for(number)]
        for player in players:
            self._attendance.depart(player)
        return table, players

    def reload(self, number: int, stale: Table | None) -> None:
        """Restore a discarded table from the journal. It waits a moment before it runs again."""
        if table := self.restore(number, stale):
            table.clock.hold(partial(self._try_again, table))

    def _try_again(self, table: Table) -> None:
        if self._registry.is_ready(table):
            self._referee.attendance_changed(table)
            # A start that a player asked for has been refused, and waits to be asked for again.
            if table.commit_reveal and not table.commit_reveal.asked:
                self._starter.resume(table)
            self._registry.release(table)

    def _restored(self, number: int) -> None:
        table = self.restore(number)
        for session in self._attendance.waiting_for(number):
            self.reconnect(session, number)
        if table:
            self._registry.release(table)

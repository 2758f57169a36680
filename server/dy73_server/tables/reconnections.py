"""Players coming back to their tables, and tables coming back from the journal."""

from dataclasses import dataclass
from functools import partial

from dy73.notices import NoTable
from dy73.refusal import Refused
from dy73.text import appearance
from dy73_server.runtime.sessions import Session
from dy73_server.tables.absence import ON_PURPOSE
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.options import check_edition
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.rematches import Rematches
from dy73_server.tables.starter import Starter
from dy73_server.tables.table import Table


@dataclass
class Reconnections:
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry
    _referee: Referee
    _starter: Starter
    _rematches: Rematches

    def restore(self, number: int, stale: Table | None = None) -> Table | None:
        return self._registry.find(number, self._restored, stale)

    def may_not_become(self, player: int, number: int | None, name: str) -> bool:
        """Whether their seat at that table keeps them from taking a new name.

        It does once the game has begun, and before that if another seat has the name.
        """
        table = None if number is None else self._registry.open.get(number)
        if table is None or not table.seating.of(player):
            return False
        return table.stage != "waiting" or appearance(name) in map(appearance, table.seating.names)

    def wake(self, table: Table) -> None:
        self._registry.wake(table, self._restored)

    def check_edition(self, number: int, edition: int) -> None:
        if table := self.restore(number):
            try:
                check_edition(edition, table.rules.outline, table.options)
            except Refused:
                self._registry.release(table)
                raise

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
            self._rematches.recover_secrets(table, session.player)
            self._referee.attendance_changed(table, session)
            if not table.clock.held:
                self._starter.resume(table, session)
                self._rematches.consider(table)

    def disconnect(self, session: Session, on_purpose: bool) -> None:
        """The seat is kept."""
        if table := self._attendance.depart(session.player):
            if not table.over:
                table.seating.note_gone(
                    session.player, ON_PURPOSE if on_purpose else session.last_heard
                )
            self._referee.attendance_changed(table)
            self._rematches.consider(table)
            self._registry.release(table)

    def discard(self, number: int) -> tuple[Table | None, list[int]]:
        """Drop a table whose memory is wrong. Also returns who was at it, and is now nowhere."""
        table = self._registry.forget(number)
        if table and table.commit_reveal:
            table.commit_reveal.finish()  # or a starter who is away would wait for this object for ever
        players = list(self._attendance.at(table)) if table else []
        players += [session.player for session in self._attendance.waiting_for(number)]
        for player in players:
            self._attendance.depart(player)
        return table, players

    def reload(self, number: int, stale: Table | None) -> None:
        """As the journal has it. It keeps still for a moment, as the journal has just failed."""
        if table := self.restore(number, stale):
            table.clock.hold(partial(self._try_again, table))

    def _try_again(self, table: Table) -> None:
        if self._registry.is_ready(table):
            self._referee.attendance_changed(table)
            # A start that a player asked for has been refused, and waits to be asked for again.
            if table.commit_reveal and not table.commit_reveal.asked:
                self._starter.resume(table)
            self._rematches.consider(table)
            self._registry.release(table)

    def _restored(self, number: int) -> None:
        table = self.restore(number)
        for session in self._attendance.waiting_for(number):
            self.reconnect(session, number)
        if table:
            self._registry.release(table)

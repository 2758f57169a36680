"""The tables that are in memory: bringing them back from the journal, and clearing them away."""

import logging
import sqlite3
import time
from functools import partial

from dy73.notices import NoTable
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.games.game import Game, Options
from dy73_server.runtime.timers import Alarm
from dy73_server.services import Services
from dy73_server.tables.referee import Referee
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")

# Comings and goings raise `seq` without being journalled. So a restored table skips ahead to the
# time in microseconds, which no table can outrun; or, if the clock was set back, by this much.
SEQ_LEAP = 1000


class Registry:
    def __init__(self, services: Services, referee: Referee) -> None:
        self._journal = services.journal
        self._router = services.router
        self._timers = services.timers
        self.referee = referee
        self.open: dict[int, Table] = {}
        self._finished: dict[int, Table] = {}  # only while someone is looking at the result
        self._unplayable: set[int] = set()
        self._forgotten_seq = 0  # the highest of any table that has left memory
        self._sweep_alarm = Alarm()
        referee.on_finish = self._retire

    def restore(self) -> None:
        for number in self._journal.running_tables():
            self.find(number)
        self._sweep()

    def new_table(self, rules: type[Game], options: Options, opener: int) -> Table:
        table = Table(self._journal.new_table(), rules, options, opener)
        self.open[table.id] = table
        return table

    def check_room(self) -> None:
        if len(self.open) >= limits.TABLES:
            raise Refused(f"This server is at its limit of {limits.TABLES:,} tables.", "limit")

    def open_table(self, number: int) -> Table:
        if number not in self.open:
            raise Refused(f"There is no open table {number}.", "missing")
        return self.open[number]

    def find(self, number: int) -> Table | None:
        """A table in memory, or else one that the journal can bring back."""
        table = self.open.get(number) or self._finished.get(number)
        if table or number in self._unplayable:
            return table
        try:
            stored = self._journal.running_table(number) or self._journal.finished_table(number)
            if stored is None:
                return None
            table = Table.restored(number, stored)
            self.referee.look_up_best(table)
        except sqlite3.Error:
            raise
        except Exception as error:
            log.error("Table %d cannot be replayed, and stays in the journal: %s", number, error)
            self._unplayable.add(number)
            return None
        table.seq = max(table.seq + SEQ_LEAP, self._forgotten_seq, time.time_ns() // 1000)
        if table.over:
            for seat in table.seats:
                if seat.player is not None:
                    seat.left |= self._journal.whereabouts(seat.player)[0] != number
        (self._finished if table.over else self.open)[number] = table
        return table

    def forget(self, number: int) -> Table | None:
        """Drop a table from memory only. Those who were at it are then nowhere."""
        table = self.open.pop(number, None) or self._finished.pop(number, None)
        if table:
            table.alarm.cancel()
            table.hold.cancel()
            self._forgotten_seq = max(self._forgotten_seq, table.seq)
            for session in list(table.present.values()):
                table.depart(session)
        return table

    def hold(self, table: Table) -> None:
        """Let a table that was just restored wait a little before it runs, or is released."""
        due = time.monotonic() + limits.RETRY_SECONDS
        self._timers.set(table.hold, due, partial(self._end_hold, table))

    def _end_hold(self, table: Table) -> None:
        if not table.over:
            self.referee.attendance_changed(table)
        self.release(table)

    def release(self, table: Table) -> None:
        if table.over and not table.present:
            self.forget(table.id)

    def _retire(self, table: Table) -> None:
        del self.open[table.id]
        self._finished[table.id] = table
        if sealing := table.sealing:
            table.sealing = None
            sealing.done()
        if not table.pledges:  # it never began, so there is no result to look at
            self._router.post_to_all(table.peers, NoTable())
            self.forget(table.id)
        self.release(table)

    def _sweep(self) -> None:
        now = time.monotonic()
        self._timers.set(self._sweep_alarm, now + limits.SWEEP_SECONDS, self._sweep)
        for table in list(self.open.values()):
            grace = (
                limits.DESERTED_PLAYING_SECONDS if table.play else limits.DESERTED_WAITING_SECONDS
            )
            if table.attended:
                table.deserted_since = None
            elif table.deserted_since is None:
                table.deserted_since = now
            elif now - table.deserted_since >= grace:
                self.referee.close(table, "Nobody came back to the table.")

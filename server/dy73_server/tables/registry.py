"""Holds the tables that are in memory. It creates them, stores them and restores them."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from dy73.games.catalogue import rules_for
from dy73.games.game import Game
from dy73.games.outline import Options
from dy73.party import PartyFacts
from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.runtime.slices import next_slice
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.store.journal import StoredTable
from dy73_server.store.records import TableRecord
from dy73_server.store.store import Store
from dy73_server.store.transaction import JournalError
from dy73_server.tables.attendance import NOT_READY, Attendance
from dy73_server.tables.clock import Clock
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.table import Table

log = logging.getLogger("dy73")

# A table's `seq` must never go down, but not every rise is journalled. So a restored table jumps to
# the time in microseconds, or by this much if the system clock has been set back.
SEQ_LEAP = 1000


@dataclass
class Registry:
    _store: Store
    _timers: Timers
    _attendance: Attendance
    _house_rules: Callable[[TableRecord], HouseRules]
    _repeatable: bool
    _on_wait_expired: Callable[[Table], None]

    def __post_init__(self) -> None:
        self._journal = self._store.journal
        self.open: dict[int, Table] = {}
        self._finished: dict[int, Table] = {}  # only while someone is looking at the result
        self._restoring: set[Table] = set()
        self._unplayable: set[int] = set()
        self._forgotten_seq = 0  # the highest of any table that has left memory

    def new_table(
        self,
        rules: type[Game],
        options: Options,
        opener: int,
        reserved: Sequence[str] = (),
        party: PartyFacts | None = None,
    ) -> Table:
        name = rules.outline.name
        record = TableRecord(name, rules_for(name, options).version, options, opener, [], "waiting")
        record.reserved, record.repeatable, record.party = list(reserved), self._repeatable, party
        number = self._journal.new_table_id()
        self.open[number] = self._table_from(number, record)
        return self.open[number]

    def _table_from(self, number: int, record: TableRecord) -> Table:
        clock, house_rules = Clock(self._timers), self._house_rules(record)
        return Table(number, record, clock, house_rules, self._on_wait_expired)

    def save(self, table: Table) -> None:
        self._journal.save_table(table.id, table.record())
        table.unsaved = False

    def retire(self, table: Table) -> None:
        """Archive a table that is over, or delete it if its game never began."""
        if table.pledges:
            self._journal.archive_table(table.id, table.record())
        else:
            self._journal.discard_table(table.id)
        self._finished[table.id] = self.open.pop(table.id)

    def load_best_score(self, table: Table) -> None:
        if table.play and table.play.game.scores() is not None:
            table.best = self._store.standings.best_score(table.rules.outline.name)

    def open_table(self, number: int) -> Table:
        if number not in self.open:
            raise Refused(f"There is no open table {number}.", "missing")
        if not self.is_ready(self.open[number]):
            raise Refused(NOT_READY, "too-fast")
        return self.open[number]

    def in_memory(self, number: int) -> Table | None:
        return self.open.get(number) or self._finished.get(number)

    def is_ready(self, table: Table) -> bool:
        """False while the table is being restored."""
        return table not in self._restoring

    def find(
        self, number: int, later: Callable[[int], None], stale: Table | None = None
    ) -> Table | None:
        """Return a table from memory, or else restore it from the journal.

        A long game is restored in slices, and `later` is called when that has ended.
        """
        table = self.in_memory(number)
        if table or number in self._unplayable:
            return table
        try:
            if (stored := self._stored(number)) is None:
                return None
            table = self._table_from(number, stored.record)
            table.seq = max(stored.seq + SEQ_LEAP, self._forgotten_seq, time.time_ns() // 1000)
        except JournalError:
            raise
        except Exception as error:
            self._give_up(number, error)
            return None
        if stale:
            table.reuse(stale)
        (self._finished if table.over else self.open)[number] = table
        self._restore_a_slice(table, self._restoration(table, stored), later, first=True)
        return self.in_memory(number)

    def wake(self, table: Table, later: Callable[[int], None]) -> None:
        """Bring back a dormant table's history. As with `find`, that may end later."""
        if table.dormant and self.is_ready(table) and (stored := self._stored(table.id)):
            table.wake()
            self._restore_a_slice(table, table.replay(stored, skipping=True), later, first=True)
            self._unload_history_soon(table)

    def _stored(self, number: int) -> StoredTable | None:
        return self._journal.running_table(number) or self._journal.finished_table(number)

    def release(self, table: Table) -> None:
        """If nobody is at the table, drop it from memory if it is over, or make it dormant."""
        if self._finished.get(table.id) is not table:
            self._unload_history_soon(table)
        elif not self._is_wanted(table):
            self.forget(table.id)

    def _unload_history_soon(self, table: Table) -> None:
        def unless_wanted() -> None:
            if not self._is_wanted(table):
                table.unload_history()

        if table.rules.independent_steps and not table.dormant:
            self._timers.after(table.dormancy_alarm, limits.DORMANT_SECONDS, unless_wanted)

    def _is_wanted(self, table: Table) -> bool:
        return bool(self._attendance.at(table) or table.clock.held or not self.is_ready(table))

    def forget(self, number: int) -> Table | None:
        """Drop a table from memory only."""
        table = self.open.pop(number, None) or self._finished.pop(number, None)
        if table:
            table.cancel_alarms()
            self._restoring.discard(table)
            self._forgotten_seq = max(self._forgotten_seq, table.seq)
        return table

    def _restoration(self, table: Table, stored: StoredTable) -> Iterator[object]:
        yield from table.replay(stored, skipping=True)
        self.load_best_score(table)
        for player in table.seating.players if table.over else ():
            if self._journal.player_state(player).table == table.id:
                self._attendance.restore_rematch_request(player, table)
            else:
                table.seating.give_up(player)

    def _restore_a_slice(
        self, table: Table, work: Iterator[object], later: Callable[[int], None], first: bool
    ) -> None:
        if first:
            self._restoring.add(table)
        elif self.is_ready(table):  # it has left memory since the last slice
            return
        try:
            if next_slice(work)[1]:
                again = partial(self._restore_a_slice, table, work, later, first=False)
                self._timers.after(Alarm(), 0, again)
                return
            self._restoring.remove(table)
        except JournalError:
            self.forget(table.id)
            if first:
                raise
            self._timers.after(Alarm(), limits.RETRY_SECONDS, partial(later, table.id))
            return
        except Exception as error:
            self.forget(table.id)
            self._give_up(table.id, error)
        if not first:
            later(table.id)

    def _give_up(self, number: int, error: Exception) -> None:
        log.error("Table %d cannot be replayed, and stays in the journal: %s", number, error)
        self._unplayable.add(number)

"""Puts together the parts that run every table."""

from collections.abc import Callable

from dy73_server.runtime.runtime import Runtime
from dy73_server.store.records import TableRecord
from dy73_server.store.store import Store
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.house_rules import HouseRules
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.reconnections import Reconnections
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.reports import Report
from dy73_server.tables.starter import Starter
from dy73_server.tables.table import Table


class Tables:
    def __init__(
        self,
        runtime: Runtime,
        store: Store,
        house_rules: Callable[[TableRecord], HouseRules],
        seed: int | None,
    ) -> None:
        self.reports: list[Report] = []
        timers, repeatable = runtime.timers, seed is not None
        self.attendance = attendance = Attendance(store.journal, self.reports)
        self.broadcast = broadcast = Broadcast(runtime, attendance, self.reports)
        self.registry = registry = Registry(
            store, timers, attendance, house_rules, repeatable, self._on_wait_expired
        )
        self.referee = referee = Referee(store, attendance, broadcast, registry)
        self.starter = Starter(attendance, broadcast, registry, referee, seed)
        self.reconnections = Reconnections(attendance, broadcast, registry, referee, self.starter)
        self.lobby = Lobby(
            attendance, broadcast, registry, referee, self.reconnections, runtime.sessions, timers
        )
        self.lobby.sweep()
        for number in store.journal.running_tables():
            self.reconnections.restore(number)

    def _on_wait_expired(self, table: Table) -> None:
        self.referee.attendance_changed(table)

"""Finds the room that a player or a table is in, and passes the tables' reports to the rooms."""

import random

from dy73.refusal import Refused
from dy73.text import checked_chat
from dy73_server.rooms.party_room import PartyRoom
from dy73_server.rooms.room import Room, TableRoom
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.store import Store
from dy73_server.tables.reports import TableChanged
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


class Rooms:
    def __init__(self, runtime: Runtime, store: Store, tables: Tables, seed: int | None) -> None:
        self._runtime, self._tables = runtime, tables
        self.party = PartyRoom(runtime, store, tables, random.Random(seed))

    def at(self, table: Table | None) -> Room:
        """Return the room that a table belongs to. The lobby, with no table, is the party's."""
        if table is None or table.party:
            return self.party
        return TableRoom(self._runtime, self._tables, table)

    def of(self, session: Session) -> Room:
        return self.at(self._tables.attendance.table_of(session.player))

    def say(self, session: Session, text: str) -> None:
        text, room = checked_chat(text), self.of(session)
        if not session.may_chat(self._runtime.timers.now()):
            raise Refused("You are talking too fast. Wait a second.", "limit")
        room.say(session.name, text)
        if room is self.party:
            self.party.answer_later(session.player, text)

    def handle_reports(self) -> None:
        """Let each room react to what has happened. That may cause more reports in turn."""
        pending = self._tables.reports
        while pending:
            reports = dict.fromkeys(pending)  # without repeats
            pending.clear()
            for report in reports:
                if isinstance(report, TableChanged) and self._awaits_rematch(report.table):
                    TableRoom(self._runtime, self._tables, report.table).start_rematch_if_agreed()
            self.party.receive(reports)

    def _awaits_rematch(self, table: Table) -> bool:
        # A rollback replaces a table, and holds the new one until the disk may have recovered.
        is_current = self._tables.registry.in_memory(table.id) is table
        return bool(table.rematch) and is_current and not table.clock.held

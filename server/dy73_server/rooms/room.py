"""A room has members, a chat, a current table, and a rule for what to play next.

There are two kinds. In `PartyRoom` the next game is chosen by a vote, and in `TableRoom` it is
a rematch.
"""

import itertools
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence

from dy73.notices import ChatLine
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.records import Member
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables

# Someone who hears a room's chat, and the table that their client expects its lines to name.
Listener = tuple[Session, int | None]


class ChatLines:
    """Numbers lines of chat and sends them. Clients use the numbers to skip lines they have."""

    def __init__(self, runtime: Runtime) -> None:
        self._router = runtime.router
        self._numbers = itertools.count(time.time_ns() // 1000)  # still growing after a restart

    def new(self, table: int | None, name: str, text: str) -> ChatLine:
        return ChatLine(next(self._numbers), table, name, text)

    def send(self, line: ChatLine, listeners: Iterable[Listener]) -> None:
        for session, table in listeners:
            self._router.post(session.peer, ChatLine(line.line, table, line.name, line.text))


class Room(ABC):
    """By default, a request is about the table that the player is at."""

    def __init__(
        self, tables: Tables, lines: ChatLines, history: deque[ChatLine], chat_table: int | None
    ) -> None:
        self._tables = tables
        self._lines = lines
        self._history = history
        self._chat_table = chat_table

    @abstractmethod
    def listeners(self) -> Iterable[Listener]: ...

    @abstractmethod
    def ask_for_rematch(self, session: Session) -> None: ...

    def say(self, name: str, text: str) -> None:
        self._history.append(line := self._lines.new(self._chat_table, name, text))
        self._lines.send(line, self.listeners())

    def members_with(self, session: Session) -> Sequence[Member | Seat]:
        """Return everyone that the player is playing with."""
        table = self._tables.attendance.table_of(session.player)
        return table.seating.taken if table else []

    def names_taken(self, session: Session) -> list[str]:
        """Return the names that a new guest of this player may not have."""
        seats = self._tables.lobby.seated_table(session).seating.seats
        return [seat.name for seat in seats if not seat.free]

    def add_guest(self, session: Session, name: str) -> None:
        self._tables.lobby.add_guest(session, name)

    def add_computer(self, session: Session) -> None:
        self._tables.lobby.add_computer(session)

    def _move_to(self, table: Table, sessions: Sequence[Session]) -> None:
        """Move everyone to a new table whose seats are arranged, and start it if it has enough."""
        tables = self._tables
        vacated = {tables.attendance.table_of(session.player) for session in sessions}
        for session in sessions:
            tables.attendance.move(session, table)
        for session in sessions:
            tables.broadcast.show(table, session)
        for old in filter(None, vacated):
            tables.registry.release(old)
        if len(table.seating.seats) >= table.seating.fewest:
            tables.starter.start(table, requester=None)
        else:
            tables.registry.save(table)
            tables.referee.attendance_changed(table)

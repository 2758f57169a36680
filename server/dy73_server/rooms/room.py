"""A room has members, a chat, a current table, and a rule for what to play next.

There are two kinds. In `PartyRoom` the next game is chosen by a vote. In `TableRoom`, the room of
those at an ordinary table, it is a rematch.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.runtime.chat_lines import new_line
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.records import Member
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


@dataclass
class Room(ABC):
    """By default, a request is about the table that the player is at."""

    _runtime: Runtime
    _tables: Tables

    @abstractmethod
    def say(self, name: str, text: str) -> None: ...

    @abstractmethod
    def ask_for_rematch(self, session: Session) -> None: ...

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
            tables.referee.seats_changed(table)


@dataclass
class TableRoom(Room):
    """The room at an ordinary table. Its state is all in the table, so one is made when needed."""

    _table: Table

    def say(self, name: str, text: str) -> None:
        self._table.chat.append(line := new_line(self._table.id, name, text))
        present = self._tables.attendance.at(self._table).values()
        self._runtime.router.post_to_all([session.peer for session in present], line)

    def ask_for_rematch(self, session: Session) -> None:
        """A watcher may ask too, if there will be a seat for them."""
        table, seating = self._table, self._table.seating
        if not table.over:
            raise Refused("The game is not over yet.")
        staying = sum(not seat.left for seat in seating.seats) + len(self._watchers_asking())
        has_asked = session.player in table.rematch
        if staying >= seating.most and not (has_asked or seating.of(session.player)):
            raise seating.full()
        self._tables.lobby.make_room(session.host)
        if not has_asked:
            self._tables.attendance.ask_for_rematch(session.player, table)
            self._tables.broadcast.changed(table)
        self.start_rematch_if_agreed()

    def start_rematch_if_agreed(self, overdue: bool = False) -> None:
        """Start it once everyone has asked or left, or after a short wait for the rest.

        A player who is away is waited for too, as they may be about to reconnect.
        """
        table, opener = self._table, self._table.seating.opener
        seated, present = table.seating.players, self._tables.attendance.at(table)
        asking = [each for each in table.rematch if each in present]
        if seated:
            asking = [each for each in asking if each in seated]
        if asking and (overdue or len(asking) >= len(seated)):
            self._start_rematch(opener if opener in asking else asking[0])
        elif asking and not table.rematch_alarm.is_set:
            later = partial(self.start_rematch_if_agreed, overdue=True)
            self._runtime.timers.after(table.rematch_alarm, limits.REMATCH_SECONDS, later)

    def _start_rematch(self, opener: int) -> None:
        old, watchers = self._table, self._watchers_asking()
        rules, present = rules_named(old.rules.outline.name), self._tables.attendance.at(old)
        table = self._tables.registry.new_table(rules, carried_options(rules, old.options), opener)
        # A watcher who has a seat's name is its player on another device, and replaces it.
        replaced = [old.seating.namesake(watcher.player, watcher.name) for watcher in watchers]
        seats = [
            Seat(seat.name, seat.player, seat.computer, borrowed=seat.borrowed)
            for seat in old.seating.seats
            if (seat.computer or (seat.player in present and not seat.left))
            and seat not in replaced
        ]
        for seat in seats + [Seat(watcher.name, watcher.player) for watcher in watchers]:
            if table.seating.fits():
                table.seating.add(seat)
        table.chat.extend(old.chat)
        self._move_to(table, list(present.values()))

    def _watchers_asking(self) -> list[Session]:
        table, present = self._table, self._tables.attendance.at(self._table)
        return [present[p] for p in table.rematch if p in present and not table.seating.of(p)]

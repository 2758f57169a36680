"""The room at an ordinary table. Its members are those at the table, and they play a rematch."""

from functools import partial

from dy73.refusal import Refused
from dy73_server import limits
from dy73_server.rooms.room import ChatLines, Listener, Room
from dy73_server.runtime.sessions import Session
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


class TableRoom(Room):
    """It keeps all its state in the table, so one is made whenever it is needed."""

    def __init__(self, tables: Tables, lines: ChatLines, table: Table) -> None:
        super().__init__(tables, lines, table.chat, table.id)
        self._table = table

    def listeners(self) -> list[Listener]:
        present = self._tables.attendance.at(self._table).values()
        return [(session, self._table.id) for session in present]

    def ask_for_rematch(self, session: Session) -> None:
        """A watcher may ask too, if there will be a seat for them."""
        table, seating = self._table, self._table.seating
        if not table.over:
            raise Refused("The game is not over yet.")
        staying = sum(not seat.left for seat in seating.seats) + len(self._watchers_asking())
        counted = seating.of(session.player) or session.player in table.rematch
        if not counted and staying >= seating.most:
            raise seating.full()
        self._tables.abandoned.make_room(session.host)
        self._tables.lobby.ask_for_rematch(table, session.player)

    def start_rematch_if_agreed(self, overdue: bool = False) -> None:
        """Start it once everyone has asked or left, or after a short wait for the rest.

        A player who is away is waited for too, as they may be about to reconnect.
        """
        table = self._table
        if table.clock.held or self._tables.registry.in_memory(table.id) is not table:
            return
        seated, present = table.seating.players, self._tables.attendance.at(table)
        asking = [each for each in table.rematch if each in present]
        if seated:
            asking = [each for each in asking if each in seated]
        if asking and (overdue or len(asking) >= len(seated)):
            self._start_rematch(
                table.seating.opener if table.seating.opener in asking else asking[0]
            )
        elif asking and not table.rematch_alarm.is_set:
            later = partial(self.start_rematch_if_agreed, overdue=True)
            table.clock.timers.after(table.rematch_alarm, limits.REMATCH_SECONDS, later)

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

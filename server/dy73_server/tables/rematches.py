"""Playing on: a company moves together from a finished table to a new one."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.timers import Timers
from dy73_server.store.journal import Journal
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.seating import Seat
from dy73_server.tables.starter import Starter
from dy73_server.tables.table import Table


@dataclass
class Rematches:
    _journal: Journal
    _timers: Timers
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry
    _referee: Referee
    _starter: Starter

    def ask(self, table: Table, player: int) -> None:
        if player not in table.rematch:
            self._journal.note_rematch(player, table.id)
            table.want_rematch(player)
            self._broadcast.changed(table)
        self.consider(table)

    def recover_secrets(self, table: Table, player: int) -> None:
        """A watcher is back. A restored table knows only what its seats had asked."""
        if table.over and player not in table.rematch and not table.seating.of(player):
            asked = self._journal.whereabouts(player).rematch
            if time.time() - asked < limits.REMATCH_KEPT_SECONDS:
                table.want_rematch(player)

    def has_room(self, table: Table) -> bool:
        """For one more, if all who are seated or have asked play again."""
        seating, present = table.seating, self._attendance.at(table)
        watchers = [each for each in table.rematch if each in present and not seating.of(each)]
        return sum(not seat.left for seat in seating.seats) + len(watchers) < seating.most

    def consider(self, table: Table, overdue: bool = False) -> None:
        """It starts once everyone has asked or left, or after a short wait for the rest.

        Someone who is away is waited for too, as their connection may only have blinked.
        """
        company, present = table.seating.players, self._attendance.at(table)
        asking = [player for player in table.rematch if player in present]
        keen = [player for player in asking if player in company] if company else asking
        if keen and (overdue or len(keen) >= len(company)):
            self._begin(table, table.seating.opener if table.seating.opener in keen else keen[0])
        elif keen and table.rematch_alarm.callback is None:
            late = partial(self.consider, table, overdue=True)
            self._timers.after(table.rematch_alarm, limits.REMATCH_SECONDS, late)

    def _begin(self, old: Table, opener: int) -> None:
        rules, present = rules_named(old.rules.outline.name), dict(self._attendance.at(old))
        table = self._registry.new_table(rules, carried_options(rules, old.options), opener, [])
        watchers = [present[p] for p in old.rematch if p in present and not old.seating.of(p)]
        taken_over = [old.seating.namesake(each.player, each.name) for each in watchers]
        for seat in old.seating.seats:
            staying = seat.computer or (seat.player in present and not seat.left)
            if staying and seat not in taken_over and table.seating.fits():
                table.seating.add(
                    Seat(seat.name, seat.player, seat.computer, borrowed=seat.borrowed)
                )
        for watcher in watchers:
            if table.seating.fits():
                table.seating.add(Seat(watcher.name, watcher.player))
        table.hear(*old.chat)
        self.move_company(table, list(present.values()))

    def move_company(self, table: Table, company: Sequence[Session]) -> None:
        """To a new table whose seats are arranged. It starts by itself if they are enough."""
        vacated = {self._attendance.table_of(session.player) for session in company}
        for session in company:
            self._attendance.move(session, table)
        for session in company:
            self._broadcast.show(table, session)
        for old in filter(None, vacated):
            self._registry.release(old)
        if len(table.seating.seats) >= table.seating.fewest:
            self._starter.start(table, starter=None)
        else:
            self._registry.save(table)
            self._referee.attendance_changed(table)

"""Playing again: a finished table's company moves together to a new one."""

import time
from functools import partial

from dy73_server import limits
from dy73_server.services import Services
from dy73_server.tables.registry import Registry
from dy73_server.tables.seating import Seat, arranged
from dy73_server.tables.seeding import Seeding
from dy73_server.tables.table import Table


class Rematches:
    def __init__(self, services: Services, floor: Registry, sealer: Seeding) -> None:
        self._journal = services.journal
        self._timers = services.timers
        self._floor = floor
        self._announcer = floor.referee.announcer
        self._sealer = sealer

    def ask(self, table: Table, player: int) -> None:
        self._floor.check_room()
        self._journal.touched.add(table.id)
        if player not in table.rematch:
            table.rematch.append(player)
            self._announcer.changed(table)
        self.consider(table)

    def consider(self, table: Table, overdue: bool = False) -> None:
        """It starts once everyone has asked or left, or after a short wait for the rest.

        Someone who is away is waited for too, as their connection may only have blinked.
        """
        company = table.terminals
        keen = [player for player in table.rematch if player in company and player in table.present]
        if keen and (overdue or len(keen) == len(company)):
            self._begin(table, table.opener if table.opener in keen else keen[0])
        elif keen and table.alarm.ring is None:
            due = time.monotonic() + limits.REMATCH_SECONDS
            self._timers.set(table.alarm, due, partial(self.consider, table, True))

    def _begin(self, old: Table, opener: int) -> None:
        self._journal.touched.add(old.id)
        options = {key: value for key, value in old.options.items() if key not in ("load", "saved")}
        table = self._floor.new_table(old.rules, options, opener)
        staying = [s for s in old.seats if s.computer or (s.player in old.present and not s.left)]
        table.seats = arranged([Seat(s.name, s.player, s.computer) for s in staying], [])
        table.repeatable = self._sealer.seed is not None
        table.chat = old.chat
        self._announcer.save(table)
        for player in old.present:
            self._journal.save_player(player, table.id, self._journal.whereabouts(player)[1])
        for session in list(old.present.values()):
            old.depart(session)
            table.arrive(session)
        for session in table.present.values():
            self._announcer.show(table, session)
        self._floor.release(old)
        if len(table.seats) >= table.rules.seat_range(options)[0]:
            self._sealer.start(table, lambda: None, starter=[])
        else:
            self._announcer.changed(table)

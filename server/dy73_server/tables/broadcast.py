"""Tells the players at a table what has changed about it, and the journal first."""

import time

import msgpack

from dy73.notices import Changed, Snapshot, Step
from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.tables.table import Table


class Broadcast:
    def __init__(self, services: Services) -> None:
        self._journal = services.journal
        self._router = services.router
        self._roster = services.roster

    def save(self, table: Table) -> None:
        if not table.over:
            self._journal.save_table(table.id, table.record())

    def changed(self, table: Table, newcomer: Session | None = None) -> None:
        """A newcomer gets the whole table, and the others only its facts."""
        table.seq += 1
        facts, actions, seconds = table.facts(), table.actions(), self._seconds(table)
        for session in table.present.values():
            if session is not newcomer:
                mine = table.seats_of(session.player)
                self._router.post(session.peer, Changed(table.seq, facts, mine, actions, seconds))
        if newcomer:
            self.show(table, newcomer)
        self._roster.lobby_changed()

    def show(self, table: Table, session: Session) -> None:
        play = table.play
        snapshot = Snapshot(
            table.seq,
            table.facts(),
            table.seats_of(session.player),
            table.actions(),
            self._seconds(table),
            play.length if play else 0,
            _latest_steps(table),
            dict(play.game.state()) if play and play.length else {},
        )
        self._router.post(session.peer, snapshot)
        for line in table.chat:
            self._router.post(session.peer, line)

    @staticmethod
    def _seconds(table: Table) -> float | None:
        return None if table.deadline is None else max(table.deadline - time.monotonic(), 0.0)


def _latest_steps(table: Table) -> list[Step]:
    """A snapshot too large for its peer's queue would never arrive, and huge rolls can make one."""
    steps, room, pack = [], limits.SNAPSHOT_BYTES, msgpack.Packer().pack
    for step in reversed(table.steps):
        room -= len(pack(step))
        if room < 0:
            break
        steps.append(step)
    return steps[::-1]

"""Everything that a table tells those at it. Each is shown only what their seats may see."""

from dataclasses import dataclass
from typing import Any

import msgspec

from dy73.notices import Changed, Moved, Notice, Snapshot
from dy73_server import limits
from dy73_server.games.play import Play
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.facts import facts
from dy73_server.tables.table import Table


@dataclass
class Broadcast:
    _router: Router
    _sessions: Sessions
    _attendance: Attendance

    def moved(self, table: Table, play: Play, seconds: float | None) -> None:
        """Tell of the latest step. One that cannot be encoded raises before it is counted."""
        present = self._attendance.at(table).values()
        parts: Any = (table.seq + 1, *play.latest, play.game.changes(), _actions(table), seconds)
        if play.has_secrets:
            for session in present:
                seen = play.seen_by(table.seating.of(session.player), parts)
                self._router.post(session.peer, Moved._make(seen))
        else:
            self._router.post_to_all([session.peer for session in present], Moved._make(parts))
        table.count_change()

    def changed(self, table: Table, newcomer: Session | None = None) -> None:
        """A newcomer gets the whole table, and the others only its facts."""
        table.count_change()
        present = self._attendance.at(table)
        shown, actions, seconds = facts(table, present), _actions(table), table.clock.seconds_left()
        for session in present.values():
            if session is not newcomer:
                mine = table.seating.of(session.player)
                seen = table.play.seen_by(mine, actions) if table.play else actions
                self._router.post(session.peer, Changed(table.seq, shown, mine, seen, seconds))
        if newcomer:
            self.show(table, newcomer)
        self._sessions.lobby_changed()

    def show(self, table: Table, session: Session) -> None:
        mine, play = table.seating.of(session.player), table.play
        actions, state = _actions(table), {}
        if play and play.length:
            actions, state = play.seen_by(mine, (actions, dict(play.game.state())))
        snapshot = Snapshot(
            table.seq,
            facts(table, self._attendance.at(table)),
            mine,
            actions,
            table.clock.seconds_left(),
            play.length if play else 0,
            _latest_steps(play, mine) if play else [],
            state,
        )
        self.tell(session, snapshot, *table.chat)

    def tell(self, session: Session, *notices: Notice) -> None:
        for notice in notices:
            self._router.post(session.peer, notice)


def _actions(table: Table) -> list[Any]:
    play, seats = table.play, len(table.seating.seats)
    if play is None or table.stage != "playing" or play.game.winners is not None:
        return [()] * seats
    return play.shown_actions(seats)


def _latest_steps(play: Play, mine: list[int]) -> list[Any]:
    """A snapshot too large for its peer's queue would never arrive, and huge rolls can make one."""
    steps, room = [], limits.SNAPSHOT_BYTES
    for step in reversed(play.history):
        packed = msgspec.msgpack.encode(play.seen_by(mine, step))
        room -= len(packed)
        if room < 0:
            break
        steps.append(msgspec.Raw(packed))
    return steps[::-1]

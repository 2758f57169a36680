"""Answering a ping, with how far away the player's company are."""

from collections.abc import Sequence
from dataclasses import dataclass

from dy73.notices import Pong
from dy73.requests import Ping
from dy73_server.party.party import Party
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.store.records import Member
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.seating import Seat

LONGEST_MS = 9999


@dataclass
class Pings:
    _router: Router
    _sessions: Sessions
    _attendance: Attendance
    _party: Party

    def answer(self, session: Session, ping: Ping) -> None:
        """A ping is only ever shown, so a client gains nothing by misreporting its own."""
        session.ping = ping.ms and min(max(ping.ms, 0), LONGEST_MS)
        self._router.post(session.peer, Pong(ping.mark, self._of(session) if ping.mark else None))

    def _of(self, session: Session) -> dict[str, int]:
        table, connected = self._attendance.table_of(session.player), self._sessions.by_player
        company: Sequence[Member | Seat] = self._party.company(session)
        if table and not company:
            company = table.seating.taken
        return {
            each.name: ms
            for each in company
            if each.player in connected and (ms := connected[each.player].ping) is not None
        }

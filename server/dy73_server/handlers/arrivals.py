"""Bringing seats and places in the party into line with names, when someone arrives."""

from dataclasses import dataclass

from dy73_server.handlers.handovers import Handovers
from dy73_server.handlers.people import People
from dy73_server.party.party import Party
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table


@dataclass
class Arrivals:
    _sessions: Sessions
    _attendance: Attendance
    _lobby: Lobby
    _party: Party
    _people: People
    _handovers: Handovers

    def __post_init__(self) -> None:
        self._put_off: dict[Session, bool] = {}

    def welcomed(self, session: Session) -> None:
        self._handovers.forget_told(session)

    def connected(self, session: Session, rival: Session | None) -> None:
        """`rival` is the keyboard that the session has just taken its name back from."""
        self._handovers.consider(session, wants_seat=False)
        for each in filter(None, (rival, session)):
            self._follow_names(each)
        self._party.readmit(session)

    def review(self) -> None:
        """After each batch, for those who have come to a table in it."""
        arrivals, self._put_off = self._put_off | self._attendance.take_arrivals(), {}
        for session, wants_seat in arrivals.items():
            table = self._attendance.table_of(session.player)
            if table is None or self._sessions.by_player.get(session.player) is not session:
                continue
            if table.clock.held:  # the journal has just failed, and this may write
                self._put_off[session] = wants_seat
            else:
                self._handovers.consider(session, wants_seat)
                self._follow_names(session)
        self._handovers.publish()

    def _follow_names(self, session: Session) -> None:
        """Whoever at this keyboard has lost their name goes on under another."""
        members = self._party.members_at(session.player)
        table = self._attendance.table_of(session.player)
        seats = _seats_of(session, table)
        names = list(dict.fromkeys([m.name for m in members] + [seat.name for seat in seats]))
        lost = [name for name in names if self._people.has_lost(session, name)]
        renamed = {m.name: session.name for m in members[:1] if m.name != session.name}
        if table and session.name not in table.seating.names:
            own = [seat.name for seat in seats if self._people.was_called(session, seat.name)]
            renamed |= dict.fromkeys(own[:1], session.name)
        for name in [name for name in lost if name not in renamed]:
            taken = [*names, *renamed.values()]
            renamed[name] = self._people.guest_name(session, name, "assume", taken)
            self._people.register_guest(session, renamed[name])

        sitters = table.seating.names if table else []
        wanted = {seat: renamed.get(seat.name, seat.name) for seat in seats}
        changes = {seat: name for seat, name in wanted.items() if name not in sitters}
        if table and table.over:
            if not table.party and any(seat.name in lost for seat in seats):
                self._lobby.leave(session)  # a rematch would carry the name on
        elif table and changes:
            self._lobby.rename(table, changes)
        if any(member.name in renamed for member in members):
            self._party.rename(session, renamed)


def _seats_of(session: Session, table: Table | None) -> list[Seat]:
    if table is None or (table.party and table.over):
        return []
    seats = (table.seating.seats[number] for number in table.seating.of(session.player))
    return [seat for seat in seats if not seat.borrowed]

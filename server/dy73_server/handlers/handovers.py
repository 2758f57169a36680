"""A seat follows its owner to another device, once someone who can vouch for them agrees."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from dy73.notices import SeatRequest, SeatRequests
from dy73.refusal import Refused
from dy73.text import appearance
from dy73_server.handlers.chat import Chat
from dy73_server.party.party import Party
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table


@dataclass
class Handovers:
    _router: Router
    _sessions: Sessions
    _attendance: Attendance
    _lobby: Lobby
    _party: Party
    _chat: Chat

    def __post_init__(self) -> None:
        self._askers: dict[Session, int] = {}  # each with their table
        self._told: WeakKeyDictionary[Session, list[SeatRequest]] = WeakKeyDictionary()

    def consider(self, session: Session, wants_seat: bool) -> None:
        """They have come to a table. If a seat there is theirs, they get it or ask for it."""
        if (found := self._seat_of(session)) is None:
            return
        table, seat = found
        if session.player in seat.former_players:
            self._hand_over(table, seat, session, "has their seat back on their earlier device.")
        elif seat.left and not wants_seat:
            return
        elif session.host or (table.takes_new_players and not table.holds_secrets(seat)):
            self._hand_over(table, seat, session, "has taken their seat on another device.")
        else:
            self._askers[session] = table.id

    def answer(self, decider: Session, name: str, agreed: bool) -> None:
        for asker, table, seat in self._pending():
            if appearance(seat.name) != appearance(name):
                continue
            if decider not in self._deciders(table, asker):
                raise Refused(
                    "That is for the host to agree to, or for a player at that table if no host"
                    " is connected.",
                    "forbidden",
                )
            del self._askers[asker]
            if agreed:
                how = f"has taken their seat on another device. {decider.name} agreed."
                self._hand_over(table, seat, asker, how)
            else:
                self._chat.announce(
                    table, f"{decider.name} did not give {seat.name}'s seat to the other device."
                )
            return
        raise Refused(f"Nobody called {name[:40]!a} is waiting for a seat.", "missing")

    def publish(self) -> None:
        """Tell each asker and decider of any change to the requests that concern them."""
        if not (self._askers or self._told):
            return
        news: dict[Session, list[SeatRequest]] = {session: [] for session in self._told}
        for asker, table, seat in self._pending():
            deciders = self._deciders(table, asker)
            request = SeatRequest(
                table=table.id,
                game=table.rules.outline.name,
                name=seat.name,
                deciders=[decider.name for decider in deciders],
            )
            for session in (asker, *deciders):
                news.setdefault(session, []).append(request)
        for session, requests in news.items():
            if requests != self._told.get(session, []) and self._is_connected(session):
                self._router.post(session.peer, SeatRequests(requests))
        self._told = WeakKeyDictionary({each: told for each, told in news.items() if told})

    def forget_told(self, session: Session) -> None:
        """A welcome has cleared their list."""
        self._told.pop(session, None)

    def _pending(self) -> list[tuple[Session, Table, Seat]]:
        """A request ends when its asker goes, the game ends, or the seat stops being theirs."""
        pending = []
        for asker, number in list(self._askers.items()):
            found = self._seat_of(asker) if self._is_connected(asker) else None
            if found and found[0].id == number:
                pending.append((asker, *found))
            else:
                del self._askers[asker]
        return pending

    def _seat_of(self, session: Session) -> tuple[Table, Seat] | None:
        table = self._attendance.table_of(session.player)
        if table is None or table.over:
            return None
        guests = self._party.members_at(session.player)[1:] if table.party else []
        for name in (session.name, *(guest.name for guest in guests)):
            seat = table.seating.namesake(session.player, name)
            if seat and table.seating.has_room_for(seat):
                return table, seat
        return None

    def _deciders(self, table: Table, asker: Session) -> list[Session]:
        hosts = [session for session in self._sessions.by_peer.values() if session.host]
        present = self._attendance.at(table)
        seated = [present[each] for each in table.seating.players if each in present]
        return [each for each in hosts or seated if each is not asker]

    def _hand_over(self, table: Table, seat: Seat, session: Session, how: str) -> None:
        self._lobby.hand_over(table, seat, session)
        self._chat.announce(table, f"{seat.name} {how}")
        self._attendance.note_arrival(session, wants_seat=False)  # a guest's seat may be next

    def _is_connected(self, session: Session) -> bool:
        return self._sessions.by_peer.get(session.peer) is session

"""Moves a seat to its owner's other device, once the host or a player at the table agrees."""

from weakref import WeakKeyDictionary

from dy73.notices import SeatRequest, SeatRequests
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, lookalike_key
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


class Handovers:
    def __init__(self, runtime: Runtime, tables: Tables, rooms: Rooms) -> None:
        self._router, self._sessions = runtime.router, runtime.sessions
        self._attendance, self._lobby = tables.attendance, tables.lobby
        self._rooms = rooms
        self._askers: dict[Session, int] = {}  # those who wait for a seat, and at which table
        self._sent: WeakKeyDictionary[Session, list[SeatRequest]] = WeakKeyDictionary()

    def consider(self, session: Session, wants_seat: bool) -> None:
        """If a seat at the player's table has their name, give it to them or ask for it."""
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
            if lookalike_key(seat.name) != lookalike_key(name):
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
                news = f"{decider.name} did not give {seat.name}'s seat to the other device."
                self._rooms.at(table).say(COMPUTER_NAME, news)
            return
        raise Refused(f"Nobody called {name[:40]!a} is waiting for a seat.", "missing")

    def publish(self) -> None:
        """Tell each asker and decider of any change to the requests that concern them."""
        if not (self._askers or self._sent):
            return
        news: dict[Session, list[SeatRequest]] = {session: [] for session in self._sent}
        for asker, table, seat in self._pending():
            deciders = self._deciders(table, asker)
            game, names = table.rules.outline.name, [decider.name for decider in deciders]
            request = SeatRequest(table=table.id, game=game, name=seat.name, deciders=names)
            for session in (asker, *deciders):
                news.setdefault(session, []).append(request)
        for session, requests in news.items():
            if requests != self._sent.get(session, []) and self._sessions.is_connected(session):
                self._router.post(session.peer, SeatRequests(requests))
        self._sent = WeakKeyDictionary({each: sent for each, sent in news.items() if sent})

    def forget_sent(self, session: Session) -> None:
        """Call this on sending a welcome, which makes a client forget its seat requests."""
        self._sent.pop(session, None)

    def _pending(self) -> list[tuple[Session, Table, Seat]]:
        """Return the open requests. Drop any whose asker, game or seat has gone."""
        pending = []
        for asker, number in list(self._askers.items()):
            found = self._seat_of(asker) if self._sessions.is_connected(asker) else None
            if found and found[0].id == number:
                pending.append((asker, *found))
            else:
                del self._askers[asker]
        return pending

    def _seat_of(self, session: Session) -> tuple[Table, Seat] | None:
        """Find a seat that another device plays under the name of this player or their guest."""
        table = self._attendance.table_of(session.player)
        if table is None or table.over:
            return None
        guests = self._rooms.party.members_at(session.player)[1:] if table.party else []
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
        self._rooms.at(table).say(COMPUTER_NAME, f"{seat.name} {how}")
        self._attendance.note_arrival(session, wants_seat=False)  # a guest's seat may be next

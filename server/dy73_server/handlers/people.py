"""Who is who: on one server, a name is one person.

The party, the leaderboard and the host's controls all go by name, while a connection has only a
login, which stands for a device. This module decides which name a device or a guest gets:

- A name that someone connected is using is not given out. The newcomer gets a number.
- The name of someone who is not connected goes to whoever says that they are that person.
- Of two devices that have had a name, the earlier takes it back, and the later is numbered.
"""

from collections.abc import Collection
from typing import get_args

from dy73.refusal import Refused
from dy73.requests import AddGuest, Claim, Hello
from dy73.text import human_name, lookalike_key, name_key
from dy73_server.handlers.invite_guard import refuse_if_it_has_code
from dy73_server.party.members import named
from dy73_server.party.voyage import points_are_hidden
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.store.names import DeviceName
from dy73_server.store.store import Store
from dy73_server.tables.seating import Seat
from dy73_server.tables.tables import Tables


class People:
    def __init__(self, sessions: Sessions, store: Store, tables: Tables, rooms: Rooms) -> None:
        self._sessions, self._tables, self._rooms = sessions, tables, rooms
        self._names, self._standings = store.names, store.standings
        self._data_dir = store.data_dir

    def name_for(self, player: int, asked: str, hello: Hello, table: int | None) -> DeviceName:
        """Choose a device's name. Nothing changes until `free_name` and `register` are called."""
        # A client that is reconnecting by itself has no person to put a question to.
        claim = "assume" if hello.returning else hello.claim
        _check(claim)
        in_play = hello.returning or self._seat_fixes_name(player, table, asked)
        last = self._names.device_name(player)
        if last and (in_play or self._keeps_its_name(player, last, asked, claim)):
            return last._replace(given=self._if_not_in_use(last.given, last.given, player))

        person = self._names.find(asked)
        respelled = person and person.player == player and name_key(person.name) == name_key(asked)
        name = asked if person is None or respelled else person.name
        if self._user_of(name) not in (None, player):
            return DeviceName(asked, self._if_not_in_use(name, asked, player))
        # A device that has been numbered is asked again, even if it has said yes before.
        has_number = last is not None and _is_numbered(last, asked)
        is_known = player in self._names.devices(name) and not has_number
        if person and person.player != player and not is_known:
            self._check_claim(name, claim)
        return DeviceName(asked, name)

    def free_name(self, name: str, player: int) -> Session | None:
        """Take the name from the connected device that is using it, and return that session."""
        user = self._user_of(name)
        if user is None or user == player:
            return None
        other = self._sessions.by_player[user]
        if lookalike_key(other.name) == lookalike_key(name):
            last = self._names.device_name(user)
            self._sessions.rename(other, self._numbered(name, user, {lookalike_key(name)}))
            self.register(other, last.asked if last else name)
        return other

    def register(self, session: Session, asked: str) -> None:
        self._names.set_device_name(session.player, DeviceName(asked, session.name))

    def is_registered(self, session: Session) -> bool:
        """Whether the journal has the session's name, which a failed write may have undone."""
        last = self._names.device_name(session.player)
        if last and last.given != session.name:
            return False
        return not self._names.taken_by_another_device(session.name, session.player)

    def add_guest(self, session: Session, request: AddGuest) -> None:
        room, asked = self._rooms.of(session), human_name(request.name)
        refuse_if_it_has_code("That name", asked, self._data_dir.code)
        name = self._guest_name(session, asked, request.claim, room.names_taken(session))
        room.add_guest(session, name)
        self._names.give(name, session.player)
        # The guest may have a seat already, from another device.
        self._tables.attendance.note_arrival(session, wants_seat=False)

    def replace_lost_names(self, session: Session) -> None:
        """Rename the seats and members at this keyboard whose names have gone to other devices."""
        player, party = session.player, self._rooms.party
        table, seats = self._tables.attendance.table_of(player), self._own_seats(player)
        members = [member.name for member in party.members_at(player)]
        names = list(dict.fromkeys(members + [seat.name for seat in seats]))
        is_taken = self._names.taken_by_another_device
        lost = [name for name in names if name != session.name and is_taken(name, player)]

        # The player's own member and seat take the session's name, and guests are numbered.
        new_names = {name: session.name for name in members[:1] if name != session.name}
        if table and session.name not in table.seating.names:
            own = [seat.name for seat in seats if player in self._names.devices(seat.name)]
            new_names |= dict.fromkeys(own[:1], session.name)
        for name in [name for name in lost if name not in new_names]:
            taken = [*names, *new_names.values()]
            new_names[name] = self._guest_name(session, name, "assume", taken)
            self._names.give(new_names[name], player)

        if table and not table.over:
            wanted = {seat: new_names.get(seat.name, seat.name) for seat in seats}
            taken = table.seating.names
            if changes := {seat: name for seat, name in wanted.items() if name not in taken}:
                self._tables.lobby.rename(table, changes)
        elif any(seat.name in lost for seat in seats):
            self._tables.lobby.leave(session)  # or a rematch would carry the lost name on
        if any(name in new_names for name in members):
            party.rename(session, new_names)

    def _guest_name(self, friend: Session, asked: str, claim: Claim, taken: Collection[str]) -> str:
        """Choose a guest's name, which differs from those `taken`. This changes nothing."""
        _check(claim)
        person = self._names.find(asked)
        name = asked if person is None else person.name
        in_use = {lookalike_key(each) for each in (friend.name, *taken)}
        if lookalike_key(name) in in_use or self._user_of(name) not in (None, friend.player):
            return self._numbered(asked, friend.player, in_use, guest=True)
        if person and person.player != friend.player:
            self._check_claim(name, claim)
        return name

    def _own_seats(self, player: int) -> list[Seat]:
        """Return the seats that are named after the player or their guests, and still matter."""
        table = self._tables.attendance.table_of(player)
        if table is None or (table.party and table.over):
            return []
        seats = (table.seating.seats[number] for number in table.seating.of(player))
        return [seat for seat in seats if not seat.borrowed]

    def _seat_fixes_name(self, player: int, number: int | None, name: str) -> bool:
        """A seated player cannot change name once the game has begun, or to another seat's."""
        table = None if number is None else self._tables.registry.open.get(number)
        if table is None or not table.seating.of(player):
            return False
        is_taken = lookalike_key(name) in map(lookalike_key, table.seating.names)
        return is_taken or table.stage != "waiting"

    def is_in_use(self, name: str) -> bool:
        return self._user_of(name) is not None

    def _keeps_its_name(self, player: int, last: DeviceName, asked: str, claim: Claim) -> bool:
        if _is_numbered(last, asked):  # they may be the same person after all
            return claim not in ("ask", "yes") or self.is_in_use(asked)
        return self._rooms.party.has(player)

    def _if_not_in_use(self, name: str, spelling: str, player: int) -> str:
        """Return the name, with a number if someone who had it earlier is using it."""
        user, devices = self._user_of(name), self._names.devices(name)
        if user is None or user == player:
            return name
        came_first = player in devices and user not in devices[: devices.index(player)]
        return name if came_first else self._numbered(spelling, player, {lookalike_key(name)})

    def _user_of(self, name: str) -> int | None:
        """Return the connected device that goes by the name, or has a guest who does."""
        if session := self._sessions.named(name):
            return session.player
        person = self._names.find(name)
        if person and person.player in self._sessions.by_player:
            return person.player if self._has_guest(person.player, name) else None
        return None

    def _has_guest(self, player: int, name: str) -> bool:
        guests = [member.name for member in self._rooms.party.members_at(player)[1:]]
        own_name = self._sessions.by_player[player].name
        guests += [seat.name for seat in self._own_seats(player) if seat.name != own_name]
        return lookalike_key(name) in map(lookalike_key, guests)

    def _numbered(self, name: str, player: int, taken: Collection[str], guest: bool = False) -> str:
        """Add a number to the name: the one that it had here before if that is free."""
        for known in self._names.numbered_names_used_by(name, player):
            was_a_guests = player not in self._names.devices(known)
            free = lookalike_key(known) not in taken and self._user_of(known) in (None, player)
            if free and was_a_guests == guest:
                return known
        unused = self._names.unused_numbered_names(name)
        unused = (each for each in unused if lookalike_key(each) not in taken)
        return next(each for each in unused if not self._sessions.named(each))

    def _check_claim(self, name: str, claim: Claim) -> None:
        """Check that the player says they are the person with this name, who is not connected."""
        if claim == "ask":
            raise Refused(f"Are you the {name} who {self._known_for(name)}?", "name")
        if claim == "no":
            raise Refused(f"Someone else here is called {name}. Choose another name.", "name")

    def _known_for(self, name: str) -> str:
        record = self._rooms.party.party.record
        member = named(record, name)
        played, wins = self._standings.career(name)
        if member and member.points and not points_are_hidden(record):
            return f"has {_count(member.points, 'point')}"
        if wins or played:
            return f"has {'won' if wins else 'played'} {_count(wins or played, 'game')} here"
        return "was here before"


def _is_numbered(last: DeviceName, asked: str) -> bool:
    """Whether the device was given another name, the last time that it asked for this one."""
    return lookalike_key(last.asked) == lookalike_key(asked) != lookalike_key(last.given)


def _check(claim: str) -> None:
    if claim not in get_args(Claim):
        raise Refused(f"A claim is one of: {', '.join(get_args(Claim))}.", "malformed")


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"

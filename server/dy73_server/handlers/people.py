"""Who is who: on one server, a name is one person.

The party, the leaderboard and the host's controls all go by name, while a connection has only a
login, which stands for a device. This module decides which name a device or a guest gets:

- A name that someone connected is using is not given out. The newcomer gets a number.
- The name of someone who is not connected goes to whoever says that they are that person.
- Of two devices that have had a name, the earlier takes it back, and the later is numbered.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from dy73.refusal import Refused
from dy73.requests import Claim
from dy73.text import appearance, likeness
from dy73_server.party.party import Party
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.store.names import LastName, Names
from dy73_server.store.standings import Standings
from dy73_server.tables.attendance import Attendance


@dataclass
class People:
    _names: Names
    _standings: Standings
    _sessions: Sessions
    _attendance: Attendance
    _party: Party

    def name_for(self, player: int, asked: str, claim: Claim, in_play: bool) -> LastName:
        """The name that a device gets. While it is `in_play`, what it asks for makes no difference.

        Nothing changes until `make_way` and `register`.
        """
        _check(claim)
        last = self._names.last_name(player)
        if last and (in_play or self._keeps_its_name(player, last, asked, claim)):
            return last._replace(given=self._if_not_in_use(last.given, last.given, player))

        person = self._names.find(asked)
        respelled = person and person.player == player and likeness(person.name) == likeness(asked)
        name = asked if person is None or respelled else person.name
        if self._user_of(name) not in (None, player):
            return LastName(asked, self._if_not_in_use(name, asked, player))
        # A device that has been numbered is asked again, even if it has said yes before.
        has_number = last is not None and _is_numbered(last, asked)
        is_known = player in self._names.devices(name) and not has_number
        if person and person.player != player and not is_known:
            self._check_claim(name, claim)
        return LastName(asked, name)

    def free_name(self, name: str, player: int) -> Session | None:
        """Number the connected player who has this name. Returns them, or the guest's friend."""
        user = self._user_of(name)
        if user is None or user == player:
            return None
        other = self._sessions.by_player[user]
        if appearance(other.name) == appearance(name):
            last = self._names.last_name(user)
            self._sessions.rename(other, self._numbered(name, user, {appearance(name)}))
            self.register(other, last.asked if last else name)
        return other

    def register(self, session: Session, asked: str) -> None:
        self._names.name_device(session.player, LastName(asked, session.name))

    def is_registered(self, session: Session) -> bool:
        """False if a failed write has undone what gave them their name."""
        last = self._names.last_name(session.player)
        if last and last.given != session.name:
            return False
        return not self._names.has_passed_from(session.name, session.player)

    def guest_name(self, friend: Session, asked: str, claim: Claim, taken: Collection[str]) -> str:
        """The name that a guest gets, beside these. Nothing changes until `register_guest`."""
        _check(claim)
        person = self._names.find(asked)
        name = asked if person is None else person.name
        beside = {appearance(each) for each in (friend.name, *taken)}
        if appearance(name) in beside or self._user_of(name) not in (None, friend.player):
            return self._numbered(asked, friend.player, beside, guest=True)
        if person and person.player != friend.player:
            self._check_claim(name, claim)
        return name

    def register_guest(self, friend: Session, name: str) -> None:
        self._names.give(name, friend.player)

    def has_lost(self, session: Session, name: str) -> bool:
        """Whether a name that was used at this keyboard is now another device's."""
        return name != session.name and self._names.has_passed_from(name, session.player)

    def was_called(self, session: Session, name: str) -> bool:
        """Whether the name has been this device's own, and not only a guest's."""
        return session.player in self._names.devices(name)

    def is_in_use(self, name: str) -> bool:
        return self._user_of(name) is not None

    def forget_device(self, player: int) -> None:
        self._names.forget_device(player)

    def _keeps_its_name(self, player: int, last: LastName, asked: str, claim: Claim) -> bool:
        if _is_numbered(last, asked):  # they may be the same person after all
            return claim not in ("ask", "yes") or self.is_in_use(asked)
        return self._party.has(player)

    def _if_not_in_use(self, name: str, spelling: str, player: int) -> str:
        """The name, unless it is being used by someone who had it earlier. Then, with a number."""
        user, devices = self._user_of(name), self._names.devices(name)
        if user is None or user == player:
            return name
        came_first = player in devices and user not in devices[: devices.index(player)]
        return name if came_first else self._numbered(spelling, player, {appearance(name)})

    def _user_of(self, name: str) -> int | None:
        """The connected device that goes by the name, or has a guest who does."""
        if session := self._sessions.named(name):
            return session.player
        person = self._names.find(name)
        if person and person.player in self._sessions.by_player:
            return person.player if self._has_guest(person.player, name) else None
        return None

    def _has_guest(self, player: int, name: str) -> bool:
        guests = [member.name for member in self._party.members_at(player)[1:]]
        if (table := self._attendance.table_of(player)) and not (table.party and table.over):
            seats = [table.seating.seats[number] for number in table.seating.of(player)]
            own = self._sessions.by_player[player].name
            guests += [seat.name for seat in seats if not seat.borrowed and seat.name != own]
        return appearance(name) in map(appearance, guests)

    def _numbered(self, name: str, player: int, taken: Collection[str], guest: bool = False) -> str:
        """The number that this device or its guest had before, if it is free, or else a new one."""
        for known in self._names.numbered_for(name, player):
            was_a_guests = player not in self._names.devices(known)
            free = appearance(known) not in taken and self._user_of(known) in (None, player)
            if free and was_a_guests == guest:
                return known
        unused = self._names.unused_numbers(name)
        return next(n for n in unused if appearance(n) not in taken and not self._sessions.named(n))

    def _check_claim(self, name: str, claim: Claim) -> None:
        """The name is that of someone who is not connected."""
        if claim == "ask":
            raise Refused(f"Are you the {name} who {self._known_for(name)}?", "name")
        if claim == "no":
            raise Refused(f"Someone else here is called {name}. Choose another name.", "name")

    def _known_for(self, name: str) -> str:
        member, (played, wins) = self._party.member_named(name), self._standings.career(name)
        if member and member.points:
            return f"has {_count(member.points, 'point')}"
        if wins or played:
            return f"has {'won' if wins else 'played'} {_count(wins or played, 'game')} here"
        return "was here before"


def _is_numbered(last: LastName, asked: str) -> bool:
    """Whether the device was given another name, the last time that it asked for this one."""
    return appearance(last.asked) == appearance(asked) != appearance(last.given)


def _check(claim: str) -> None:
    if claim not in get_args(Claim):
        raise Refused(f"A claim is one of: {', '.join(get_args(Claim))}.", "malformed")


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"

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

    def name_for(self, player: int, asked: str, claim: Claim, in_play: bool) -> str:
        """The name that a device gets. It keeps its last one while it is `in_play`.

        Nothing changes until `make_way` and `register`.
        """
        _check(claim)
        last = self._names.last_name(player)
        kept = last.given if last and not self._names.has_passed_from(last.given, player) else None
        same_request = last is not None and appearance(last.asked) == appearance(asked)
        numbered = kept if kept and same_request and appearance(kept) != appearance(asked) else None
        # Someone with a number may be asked again, as they could be the same person after all.
        in_party = self._party.has(player) and not (numbered and claim in ("ask", "yes"))
        if kept and (in_play or in_party) and self._user_of(kept) in (None, player):
            return kept

        person = self._names.find(asked)
        respelled = person and person.player == player and likeness(person.name) == likeness(asked)
        name = asked if person is None or respelled else person.name
        devices, user = self._names.devices(name), self._user_of(name)
        if user not in (None, player) or self._has_guest(player, name):
            return name if _is_earlier(player, user, devices) else self._numbered(asked, player)
        is_first = devices[:1] == [player]
        if person is None or is_first or (player in devices and not numbered):
            return name
        if person.player == player and not numbered:  # a guest has taken over their keyboard
            return name
        return self._as_claimed(name, claim, numbered)

    def make_way(self, name: str, player: int) -> Session | None:
        """Number the connected player who has this name. Returns them, or the guest's friend."""
        user = self._user_of(name)
        if user is None or user == player:
            return None
        other = self._sessions.by_player[user]
        if appearance(other.name) == appearance(name):
            last = self._names.last_name(user)
            self._sessions.rename(other, self._numbered(name, user))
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
            return self._numbered(asked, friend.player, beside)
        if person is None or person.player == friend.player:
            return name
        return self._as_claimed(name, claim, None)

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

    def _numbered(self, name: str, player: int, beside: Collection[str] = ()) -> str:
        """The number that this device had before, if it is free, or else a new one."""
        for known in self._names.numbered_for(name, player):
            # A guest may be one person in the party and at a table. A device may not be its guest.
            taken = appearance(known) in beside if beside else self._has_guest(player, known)
            if not taken and self._user_of(known) in (None, player):
                return known
        unused = self._names.unused_numbers(name)
        return next(
            n for n in unused if appearance(n) not in beside and not self._sessions.named(n)
        )

    def _as_claimed(self, name: str, claim: Claim, numbered: str | None) -> str:
        """The name is that of someone who is not connected. `numbered` is the asker's own."""
        if claim == "ask":
            raise Refused(f"Are you the {name} who {self._known_for(name)}?", "name")
        if claim == "no" and not numbered:
            raise Refused(f"Someone else here is called {name}. Choose another name.", "name")
        return numbered if numbered and claim != "yes" else name

    def _known_for(self, name: str) -> str:
        member, (played, wins) = self._party.member_named(name), self._standings.career(name)
        if member and member.points:
            return f"has {_count(member.points, 'point')}"
        if wins or played:
            return f"has {'won' if wins else 'played'} {_count(wins or played, 'game')} here"
        return "was here before"


def _is_earlier(player: int, user: int | None, devices: list[int]) -> bool:
    """Whether the player's device had the name before its user did. A guest never came first."""
    if player not in devices or user == player:
        return False
    return user not in devices or devices.index(player) < devices.index(user or 0)


def _check(claim: str) -> None:
    if claim not in get_args(Claim):
        raise Refused(f"A claim is one of: {', '.join(get_args(Claim))}.", "malformed")


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"

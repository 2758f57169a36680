"""The party: what its members may ask of it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from dy73.notices import PartyChanged
from dy73.outlines import Options
from dy73.party import PARTY_EDITION, PartyListing
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, appearance
from dy73_server import limits
from dy73_server.party import answers, ballots, members
from dy73_server.party.announcer import Host
from dy73_server.party.party_tables import PartyTables
from dy73_server.party.presence import Presence
from dy73_server.party.progress import Progress
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.names import Names
from dy73_server.store.records import Member, PartyRecord
from dy73_server.tables.options import TooOld


@dataclass
class Party:
    _names: Names
    _router: Router
    _worker: Worker
    _timers: Timers
    _sessions: Sessions
    _presence: Presence
    _tables: PartyTables
    _host: Host
    _talk: Talk
    _progress: Progress

    # Questions

    def has(self, player: int) -> bool:
        return player in members.terminals(self._progress.record)

    def includes(self, session: Session) -> bool:
        """Whether they are a member, and not at a table of their own."""
        return self.has(session.player) and not self._presence.is_elsewhere(session.player)

    def company(self, session: Session) -> list[Member]:
        """Everyone in it, for a member who is not at a table of their own."""
        aboard = (member for member in self._progress.record.members if member.aboard)
        return list(aboard) if self.includes(session) else []

    def members_at(self, player: int) -> list[Member]:
        """The player and then their guests."""
        return members.at_terminal(self._progress.record, player)

    def member_named(self, name: str) -> Member | None:
        """Whether they are in it now, or have left."""
        return members.named(self._progress.record, name)

    def absent(self) -> list[tuple[str, int]]:
        """The name and device of each member who is not connected. Guests are left out."""
        away = self._presence.who_is(self._progress.record, "away")
        connected = self._sessions.by_player
        return [
            (m.name, m.player)
            for m in away
            if m.player and m.player not in connected and not m.guest
        ]

    def listing(self, session: Session) -> PartyListing:
        self._progress.tend()
        return self._progress.listing(session)

    # Requests

    def join(self, session: Session) -> None:
        if session.edition < PARTY_EDITION:
            raise TooOld("the party")
        record = self._current()
        self._tables.check_ready(record)
        if not self.has(session.player):
            self._enter(record, session)
        self._talk.catch_up(session, member=True)
        self._progress.bring(session, asked=True)
        self._progress.changed()

    def readmit(self, session: Session) -> None:
        """A device whose place went to another while it was away is in the party again."""
        if session.player in self._progress.record.displaced and session.edition >= PARTY_EDITION:
            with suppress(Refused):  # it is full
                self._enter(self._current(), session)
                self._talk.catch_up(session, member=True)
            self._progress.show_colours(session)
            self._progress.changed()

    def rename(self, session: Session, names: Mapping[str, str]) -> None:
        """Those at this keyboard who have one of the old names start afresh under the new one.

        The points stay with the old name.
        """
        record = self._current()
        for member in self.members_at(session.player):
            if member.aboard and member.name in names:
                member.aboard, member.dismissed = False, True
                try:
                    self._admit(record, session, names[member.name], member.guest).out = member.out
                except Refused:  # it is full
                    if not member.guest:
                        members.see_off(record, session.player)
                        self._router.post(session.peer, PartyChanged(None))
        self._progress.show_colours(session)
        self._progress.changed()

    def leave(self, session: Session) -> None:
        record = self._current()
        if own := members.at_terminal(record, session.player):
            hearers = self._presence.connected(record)  # they hear their own goodbye
            self._host.see_off(record, own[0])
            for line in self._host.take_lines():
                self._talk.announce(line, hearers)
            self._tables.leave(session)
            self.remove(session.player)
            self._router.post(session.peer, PartyChanged(None))

    def remove(self, player: int) -> None:
        record = self._progress.record
        if self.has(player) or player in record.displaced:
            members.see_off(record, player)
            record.displaced = [each for each in record.displaced if each != player]
            self._progress.changed()

    def excuse(self, player: int) -> None:
        self._presence.excuse(player)

    def vote(self, session: Session, game: str | None, options: Options) -> None:
        record, own = self._current(), self._members_at(session)
        ballot = None if game is None else ballots.checked_ballot(game, options)
        if ballot and self._presence.is_playing_elsewhere(session.player):
            raise Refused("You are at a table of your own. Leave it first.")
        ballots.withdraw(record, session.player)
        if ballot:
            record.votes.append((session.player, ballot))
            for member in own:
                member.out = False
        self._progress.changed()

    def sit_out(self, session: Session, out: bool) -> None:
        record = self._current()
        for member in self._members_at(session):
            member.out = out
        if out:
            ballots.withdraw(record, session.player)
        self._progress.changed()

    def add_guest(self, session: Session, name: str) -> None:
        record, (friend, *guests) = self._current(), self._members_at(session)
        if len(guests) >= limits.GUESTS:
            raise Refused(f"One keyboard can bring at most {limits.GUESTS} guests.", "limit")
        self._admit(record, session, name, guest=True).out = friend.out
        self._progress.changed()

    def keep_computer(self) -> None:
        self._current().keeps_computer = True
        members.computer(self._progress.record)
        self._progress.changed()

    def dismiss(self, session: Session, name: str) -> None:
        record = self._current()
        guests = {appearance(guest.name): guest for guest in self._members_at(session)[1:]}
        if appearance(name) == appearance(COMPUTER_NAME):
            record.keeps_computer = False
        elif guest := guests.get(appearance(name)):
            guest.aboard, guest.dismissed = False, True
            self._host.see_off(record, guest)
        else:
            raise Refused(f"You have no guest called {name[:40]!a}.", "missing")
        self._progress.changed()

    def say(self, session: Session, text: str) -> None:
        record = self._progress.record
        own = members.at_terminal(record, session.player)
        self._talk.say(session.name, text, members.terminals(record))
        if own and answers.subject(text):
            # The answer is journalled. In a batch of its own, a full disk cannot refuse the line.
            self._worker.call_in_loop(partial(self._answer, session.player, text))

    def announce(self, text: str) -> None:
        """In DY-73's name, to the party and whoever watches it."""
        self._talk.say(COMPUTER_NAME, text, members.terminals(self._progress.record))

    def _answer(self, player: int, text: str) -> None:
        record = self._current()
        own, playing = members.at_terminal(record, player), self._progress.game_under_way()
        if own and self._host.answer(record, own[0], text, playing):
            self._progress.changed()

    def _current(self) -> PartyRecord:
        """A game that has ended in this batch is counted first, and an old evening ended."""
        self._progress.tend()
        return self._progress.record

    def _enter(self, record: PartyRecord, session: Session) -> None:
        self._admit(record, session, session.name, guest=False)
        for guest in members.former_guests(record, session.player):
            if not self._names.has_passed_from(guest.name, session.player):
                guest.aboard, guest.out = True, False
        record.active = record.active or self._timers.date()

    def _admit(self, record: PartyRecord, session: Session, name: str, guest: bool) -> Member:
        met, alone = members.named(record, name) is not None, not self._presence.connected(record)
        room = met or members.make_room(record, self._presence.may_make_way)
        if not room and (guest or not session.host):
            raise Refused(f"The party is at its limit of {limits.MEMBERS} members.", "limit")
        member = members.admit(record, session.player, name, guest)
        late = self._tables.must_watch(record, member)
        self._host.greet(record, member, met=met, late=late, first=alone)
        return member

    def _members_at(self, session: Session) -> list[Member]:
        if not (own := members.at_terminal(self._progress.record, session.player)):
            raise Refused("You are not in the party. Join it first.")
        return own

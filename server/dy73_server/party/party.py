"""The party: what its members may ask of it."""

from dataclasses import dataclass
from functools import partial

from dy73.notices import PartyChanged
from dy73.outlines import Options
from dy73.party import PARTY_EDITION, PartyListing
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, appearance, distinct, human_name
from dy73_server.party import answers, ballots, members
from dy73_server.party.host import Host
from dy73_server.party.party_tables import PartyTables
from dy73_server.party.presence import Presence
from dy73_server.party.progress import Progress
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.runtime.worker import Worker
from dy73_server.store.records import Member, PartyRecord
from dy73_server.tables.options import TooOld


@dataclass
class Party:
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

    def player_named(self, name: str) -> int | None:
        """Of a member who is not a guest, connected or not."""
        aboard = [m for m in self._progress.record.members if m.aboard and not m.guest]
        return next((m.player for m in aboard if appearance(m.name) == appearance(name)), None)

    def listing(self, session: Session) -> PartyListing:
        self._progress.tend()
        return self._progress.listing(session)

    # Requests

    def join(self, session: Session) -> None:
        if session.edition < PARTY_EDITION:
            raise TooOld("the party")
        record, player = self._current(), session.player
        if not self.has(player):
            self._admit(record, player, session.name, guest=False)
            members.bring_guests(record, player)
            record.active = record.active or self._timers.date()
        self._talk.catch_up(session, member=True)
        self._progress.bring(session, asked=True)
        self._progress.changed()

    def leave(self, session: Session) -> None:
        record = self._current()
        if own := members.at_terminal(record, session.player):
            hearers = self._presence.connected(record)  # they hear their own goodbye
            self._host.see_off(record, own[0])
            for line in self._host.take_lines():
                self._talk.announce(line, hearers)
            self._tables.get_up(session)
            self.remove(session.player)
            self._router.post(session.peer, PartyChanged(None))

    def remove(self, player: int) -> None:
        if self.has(player):
            members.see_off(self._progress.record, player)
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
        record, friend = self._current(), self._members_at(session)[0]
        name = distinct(human_name(name), {appearance(m.name) for m in record.members if m.aboard})
        self._admit(record, session.player, name, guest=True).out = friend.out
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
        """An outsider must not pass for a member who is away, or for a guest."""
        record = self._progress.record
        own = members.at_terminal(record, session.player)
        taken = {appearance(member.name) for member in record.members if member.aboard}
        name = own[0].name if own else distinct(session.name, taken)
        self._talk.say(name, text, members.terminals(record))
        if own and answers.subject(text):
            # The answer is journalled. In a batch of its own, a full disk cannot refuse the line.
            self._worker.call_in_loop(partial(self._answer, session.player, text))

    def _answer(self, player: int, text: str) -> None:
        record = self._current()
        own, playing = members.at_terminal(record, player), self._progress.game_under_way()
        if own and self._host.answer(record, own[0], text, playing):
            self._progress.changed()

    def _current(self) -> PartyRecord:
        """A game that has ended in this batch is counted first, and an old evening ended."""
        self._progress.tend()
        return self._progress.record

    def _admit(self, record: PartyRecord, player: int, name: str, guest: bool) -> Member:
        before, alone = record.members[:], not self._presence.connected(record)
        member = members.admit(record, player, name, self._sessions.by_player, guest)
        late = self._tables.must_watch(record, member)
        self._host.greet(record, member, met=member in before, late=late, first=alone)
        return member

    def _members_at(self, session: Session) -> list[Member]:
        if not (own := members.at_terminal(self._progress.record, session.player)):
            raise Refused("You are not in the party. Join it first.")
        return own

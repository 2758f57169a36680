"""The party's room. It connects the `Party` state machine to sockets, tables and the journal.

Players in the lobby, and those who watch the party's table, share its chat without being members.
"""

import random
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf

from dy73.notices import ChatLine, PartyChanged
from dy73.party import PartyListing, Recap
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME
from dy73_server import limits
from dy73_server.party import members, messages, subjects
from dy73_server.party.listing import party_listing, recap
from dy73_server.party.party import Party
from dy73_server.rooms.party_table import bring, open_table, results_of, show_colours, status_of
from dy73_server.rooms.room import Room
from dy73_server.runtime.chat_lines import as_sent_now, new_line
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.timers import Alarm
from dy73_server.store.records import Member
from dy73_server.store.store import Store
from dy73_server.tables.attendance import NOT_READY
from dy73_server.tables.reports import PlayerMoved, Report, TableFinished
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables

RESTORE_CHECK_SECONDS = 1.0


class PartyRoom(Room):
    def __init__(self, runtime: Runtime, store: Store, tables: Tables, rng: random.Random) -> None:
        super().__init__(runtime, tables)
        self._router, self._timers, self._store = runtime.router, runtime.timers, store
        self._connected = runtime.sessions.by_player
        situation = messages.Situation(self._timers.now(), self._timers.date(), {})
        self._party = Party(store.standings, store.guide, rng, situation)
        self._loaded = False
        self._table: Table | None = None  # kept here, as a finished one may leave the registry
        self._chat: deque[ChatLine] = deque(maxlen=limits.CHAT_BACKLOG)
        self._announcements: deque[ChatLine] = deque(maxlen=limits.CHAT_BACKLOG)  # for members only
        self._last_sent: tuple[PartyListing, float] | None = None
        self._alarm = Alarm()
        self._timers.after(self._alarm, 0, self.update)

    @property
    def party(self) -> Party:
        """The party is read from the journal when first needed, and again after a failed write."""
        if not self._loaded:
            self._party.restore(self._store.party.load())
            self._store.party.treat_as_stored(self._party.record)
            self._loaded = True
        return self._party

    @contextmanager
    def changing(self) -> Iterator[Party]:
        """Give an up-to-date party to a request, then store and announce whatever changed."""
        self.update()
        yield self.party
        self.update()

    # Members

    def has(self, player: int) -> bool:
        return player in members.players(self.party.record)

    def members_at(self, player: int) -> list[Member]:
        return members.at_keyboard(self.party.record, player)

    def absent(self) -> list[tuple[str, int]]:
        """Return the name and player of each member who is not connected, but not of guests."""
        away = [each for each in members.players(self.party.record) if each not in self._connected]
        return [(self.members_at(player)[0].name, player) for player in away]

    def members_with(self, session: Session) -> Sequence[Member | Seat]:
        if self.has(session.player):
            return [member for member in self.party.record.members if member.aboard]
        return super().members_with(session)

    def names_taken(self, session: Session) -> list[str]:
        names = [member.name for member in self.members_at(session.player)]
        return names or super().names_taken(session)

    def add_guest(self, session: Session, name: str) -> None:
        if not self.has(session.player):
            return super().add_guest(session, name)
        with self.changing() as party:
            return party.add_guest(session.player, name)

    def add_computer(self, session: Session) -> None:
        if not self.has(session.player):
            return super().add_computer(session)
        with self.changing() as party:
            return party.add_computer()

    def join(self, session: Session) -> None:
        with self.changing():
            if table := self._current_table():
                self._tables.reconnections.wake(table)
                if not self._tables.registry.is_ready(table):
                    raise Refused(NOT_READY, "too-fast")
            if not self.has(session.player):
                self._admit(session)
            self.send_history(session)
            self._bring(session, wants_seat=True)

    def readmit(self, session: Session) -> None:
        """Let a device back in, if its member moved to another device while it was away."""
        if session.player in self.party.record.displaced:
            with self.changing(), suppress(Refused):  # the party may be full
                self._admit(session)
                show_colours(self._tables, self._table, self.members_at(session.player))

    def rename(self, session: Session, new_names: Mapping[str, str]) -> None:
        with self.changing() as party:
            party.rename(session.player, new_names, session.host)
            show_colours(self._tables, self._table, self.members_at(session.player))
            if not self.has(session.player):
                self._router.post(session.peer, PartyChanged(None))

    def leave(self, session: Session) -> None:
        if self.has(session.player):
            with self.changing() as party:
                listeners = self._member_sessions()  # so that they hear their own goodbye
                party.leave(session.player)
                self._announce(listeners)
                if self._location(session.player) == "party":
                    self._tables.lobby.leave(session)
            self._router.post(session.peer, PartyChanged(None))

    def _admit(self, session: Session) -> None:
        is_lost = partial(self._store.names.taken_by_another_device, player=session.player)
        self.party.join(session.player, session.name, session.host, is_lost)

    def _member_sessions(self) -> list[Session]:
        players = members.players(self.party.record)
        return [self._connected[player] for player in players if player in self._connected]

    # Chat

    def say(self, name: str, text: str) -> None:
        self._chat.append(line := new_line(None, name, text))
        self._send_chat([line], self._connected.values())

    def send_history(self, session: Session) -> None:
        self._send_chat(self._chat, [session])
        if self.has(session.player):
            is_struck = self.party.quotations.is_struck
            standing = [line for line in self._announcements if not is_struck(line.text)]
            self._send_chat(standing, [session])

    def answer_later(self, player: int, text: str) -> None:
        """Have DY-73 answer in a batch of its own, so that a full disk cannot refuse the line."""

        def answer() -> None:
            with self.changing() as party:
                party.answer(player, text)

        if self.has(player) and subjects.subject(text):
            self._runtime.worker.call_in_loop(answer)

    def _send_chat(self, lines: Iterable[ChatLine], sessions: Iterable[Session]) -> None:
        """Send the lines to those of these players who share the party's chat."""
        players, attendance = set(members.players(self.party.record)), self._tables.attendance
        peers = defaultdict[int | None, list[bytes]](list)  # by the table that a line must name
        for session in sessions:
            if session.player in players or attendance.id_of(session.player) is None:
                peers[None].append(session.peer)
            elif (table := attendance.table_of(session.player)) and table.party:
                peers[table.id].append(session.peer)
        for line in lines:
            for number, group in peers.items():
                self._router.post_to_all(group, as_sent_now(line, number))

    def _announce(self, sessions: list[Session]) -> None:
        for text in self.party.announcer.take_lines():
            line = new_line(None, COMPUTER_NAME, text)
            self._announcements.append(line)
            self._router.post_to_all([session.peer for session in sessions], line)

    # The current table

    def ask_for_rematch(self, session: Session) -> None:
        self._tables.lobby.current_table(session)  # which refuses a player in the lobby
        raise Refused("The party votes on what it plays next.")

    def _current_table(self) -> Table | None:
        """Return the table of the game under way. It is None too if it cannot be restored."""
        if (game := self.party.record.under_way) is None:
            self._table = None
        elif not (self._table and self._table.over):
            self._table = self._tables.reconnections.restore(game.table)
        return self._table

    def _bring(self, session: Session, wants_seat: bool) -> None:
        table = self._current_table()
        if table and not table.over and self._location(session.player) == "party":
            bring(self._tables, table, session, self.members_at(session.player)[0], wants_seat)

    # Running the state machine

    def receive(self, reports: Iterable[Report]) -> None:
        """Update the party if any of the reports is about its table or its members."""
        concerned = False
        for report in reports:
            if isinstance(report, PlayerMoved):
                concerned |= self.has(report.player)
                if report.quit:
                    self.party.presence.note_quit(report.player, self._timers.now())
            elif report.table is self._table:
                concerned = True
            elif isinstance(report, TableFinished):
                concerned |= any(map(self.has, self._tables.attendance.at(report.table)))
        if concerned:
            self.update()

    def update(self) -> None:
        """Tell the party how things stand, do what it decides, then store and announce that."""
        party, table = self._observe(), self._table
        if not party.record.active:  # nobody has ever joined
            return
        players = members.players(party.record)
        if table and not table.over and party.presence.newly_connected(players, party.situation):
            self._tables.reconnections.wake(table)  # as they are about to be shown it
        if table and not self._tables.registry.is_ready(table):
            self._timers.after(self._alarm, RESTORE_CHECK_SECONDS, self.update)
        else:
            if table and table.over:
                party.game_ended(table.rules.outline.name, results_of(table))
            elif party.record.under_way and table is None:
                party.game_ended("", [])  # its table cannot be restored
            for command in party.decide():
                self._carry_out(command)
        self._publish()

    def _observe(self) -> Party:
        """Bring the party's `situation` up to date, and return the party."""
        party, table, timers = self.party, self._current_table(), self._timers
        players = {member.player or 0 for member in party.record.members} & self._connected.keys()
        locations = {player: self._location(player) for player in players}
        game = status_of(table) if table else None
        party.situation = messages.Situation(timers.now(), timers.date(), locations, game)
        return party

    def _location(self, player: int) -> messages.Location:
        if self._tables.attendance.is_returning(player):
            return "restoring"
        table = self._tables.attendance.table_of(player)
        if table is None or table.party:
            return "party"
        return "own result" if table.over else "own game"

    def _carry_out(self, command: messages.Command) -> None:
        match command:
            case messages.StartGame():
                sessions = [self._connected[player] for player in command.players]
                self._table = open_table(self._tables, command, sessions)
                self.party.game_started(command, status_of(self._table))
                self._move_to(self._table, sessions)
                self._observe().count_votes()  # which ends the countdown before anyone is told
            case messages.CloseGame(reason) if self._table and not self._table.over:
                self._tables.referee.close(self._table, reason)
            case messages.EndEvening():
                self._announcements.clear()
                self._carry_out(messages.CloseGame("Nobody came back to the party's game."))
            case messages.BringToGame(player):
                self._bring(self._connected[player], wants_seat=False)
            case messages.WakeAt(time):
                self._timers.set(self._alarm, time, self.update)

    def _publish(self) -> None:
        party, sessions = self.party, self._member_sessions()
        self._store.party.save_if_changed(party.record, [session.player for session in sessions])
        listing = party_listing(party)
        if (listing, party.countdown.announced) != self._last_sent:
            self._last_sent = listing, party.countdown.announced
            for session in sessions:
                self._router.post(session.peer, PartyChanged(self._personal(listing, session)))
        self._announce(sessions)

    def listing_for(self, session: Session) -> PartyListing:
        self.update()  # a game may have ended earlier in this batch
        return self._personal(party_listing(self.party), session)

    def recap_for(self, session: Session) -> Recap | None:
        self.update()
        self._store.transaction.involve(session.player)  # as a failed write could yet undo it
        return recap(self.party.record, self._store.guide)

    def _personal(self, listing: PartyListing, session: Session) -> PartyListing:
        """Add the names at the player's keyboard, and the seconds left to vote."""
        mine = [member.name for member in self.members_at(session.player)]
        seconds = max(self.party.countdown.announced - self._timers.now(), 0.0)
        return {**listing, "mine": mine, "seconds": None if seconds == inf else seconds}

    def welcome(self, session: Session) -> None:
        """Show the party to a member who has connected. This writes nothing to the journal."""
        if self.has(session.player):
            listing = self._personal(party_listing(self._observe()), session)
            self._router.post(session.peer, PartyChanged(listing))
            self._last_sent = None  # they have yet to reach their table, which may alter it

    # After a failed write

    def roll_back(self) -> None:
        """Forget the party in memory, and start nothing until the disk may have recovered."""
        self._loaded, self._table, self._last_sent = False, None, None
        self._announcements.clear()
        self._party.paused_until = self._timers.now() + limits.RETRY_SECONDS
        self._timers.set(self._alarm, self._party.paused_until, self.update)

    def resend(self) -> None:
        """Show everyone the party as the journal has it. This writes nothing."""
        self._observe().count_votes()
        self._publish()

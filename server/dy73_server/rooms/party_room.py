"""The party's room. It connects the `Party` state machine to sockets, tables and the journal.

Players in the lobby, and those who watch the party's table, share its chat without being members.
"""

import random
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf

from dy73.notices import ChatLine, PartyChanged
from dy73.party import PartyListing
from dy73.refusal import Refused
from dy73.requests import StandIn
from dy73.text import COMPUTER_NAME
from dy73_server import limits
from dy73_server.party import answers, members
from dy73_server.party.messages import (
    BringToGame,
    CloseGame,
    Command,
    EndEvening,
    Location,
    Situation,
    StartGame,
    WakeAt,
)
from dy73_server.party.party import Party
from dy73_server.rooms.party_table import results_of, status_of
from dy73_server.rooms.room import ChatLines, Listener, Room
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.timers import Alarm
from dy73_server.store.records import Member
from dy73_server.store.store import Store
from dy73_server.tables.attendance import NOT_READY
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.reports import PlayerMoved, Report, TableFinished
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables

RESTORE_CHECK_SECONDS = 1.0


class PartyRoom(Room):
    def __init__(
        self, runtime: Runtime, store: Store, tables: Tables, lines: ChatLines, rng: random.Random
    ) -> None:
        super().__init__(tables, lines, deque(maxlen=limits.CHAT_BACKLOG), chat_table=None)
        self._runtime = runtime
        self._store = store
        self._connected = runtime.sessions.by_player
        timers = runtime.timers
        self._party = Party(store.standings, rng, Situation(timers.now(), timers.date(), {}))
        self._loaded = False
        self._table: Table | None = None  # kept here, as a finished one may leave the registry
        self._announcements: deque[ChatLine] = deque(maxlen=limits.CHAT_BACKLOG)  # for members only
        self._last_sent: tuple[PartyListing, float] | None = None
        self._alarm = Alarm()
        timers.after(self._alarm, 0, self.update)

    @property
    def party(self) -> Party:
        """The party is read from the journal when first needed, and again after a failed write."""
        if not self._loaded:
            self._party.restore(self._store.party.load())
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
                self._show_colours(self.members_at(session.player))

    def rename(self, session: Session, new_names: Mapping[str, str]) -> None:
        with self.changing() as party:
            party.rename(session.player, new_names, session.host)
            self._show_colours(self.members_at(session.player))
            if not self.has(session.player):
                self._runtime.router.post(session.peer, PartyChanged(None))

    def leave(self, session: Session) -> None:
        if self.has(session.player):
            with self.changing() as party:
                listeners = self._member_sessions()  # so that they hear their own goodbye
                party.leave(session.player)
                self._announce(listeners)
                if self._location(session.player) == "party":
                    self._tables.lobby.leave(session)
            self._runtime.router.post(session.peer, PartyChanged(None))

    def _admit(self, session: Session) -> None:
        is_lost = partial(self._store.names.taken_by_another_device, player=session.player)
        self.party.join(session.player, session.name, session.host, is_lost)

    def _member_sessions(self) -> list[Session]:
        players = members.players(self.party.record)
        return [self._connected[player] for player in players if player in self._connected]

    # Chat

    def listeners(self) -> list[Listener]:
        players = set(members.players(self.party.record))
        found = (self._as_listener(s, s.player in players) for s in self._connected.values())
        return [listener for listener in found if listener]

    def send_history(self, session: Session) -> None:
        is_member = self.has(session.player)
        if listener := self._as_listener(session, is_member):
            for line in (
                *self._history,
                *(self._announcements if is_member else ()),
            ):
                self._lines.send(line, [listener])

    def answer_later(self, player: int, text: str) -> None:
        """Have DY-73 answer in a batch of its own, so that a full disk cannot refuse the line."""

        def answer() -> None:
            with self.changing() as party:
                party.answer(player, text)

        if self.has(player) and answers.subject(text):
            self._runtime.worker.call_in_loop(answer)

    def _as_listener(self, session: Session, is_member: bool) -> Listener | None:
        attendance = self._tables.attendance
        if is_member or attendance.id_of(session.player) is None:
            return session, None
        table = attendance.table_of(session.player)
        return (session, table.id) if table and table.party else None

    def _announce(self, sessions: list[Session]) -> None:
        for text in self.party.announcer.take_lines():
            self._announcements.append(line := self._lines.new(None, COMPUTER_NAME, text))
            self._lines.send(line, [(session, None) for session in sessions])

    # The current table

    def ask_for_rematch(self, session: Session) -> None:
        self._tables.lobby.current_table(session)
        raise Refused("The party votes on what it plays next.")

    def stand_in(self, session: Session, request: StandIn) -> None:
        """Have DY-73 take the turn of a player who is away."""
        table = self._tables.lobby.seated_table(session)
        if not table.party:
            raise Refused("Only at the party's tables can a turn be handed to DY-73.")
        if not table.play or (table.id, table.play.length) != (request.table, request.step):
            raise Refused("The game has moved on since you asked for that.", "stale")
        awaited = [table.seating.seats[number].player for number in table.seats_to_act()]
        anyone_here = any(player in self._tables.attendance.at(table) for player in awaited)
        if anyone_here or not (awaited and table.rules.outline.turn_based):
            raise Refused("The game is not waiting for anyone who is away.")
        self._tables.referee.end_turn(table, table.play)

    def _current_table(self) -> Table | None:
        """Return the table of the game under way. It is None too if it cannot be restored."""
        if (game := self.party.record.under_way) is None:
            self._table = None
        elif not (self._table and self._table.over):
            self._table = self._tables.reconnections.restore(game.table)
        return self._table

    def _start(self, start: StartGame) -> None:
        tables, sessions = self._tables, [self._connected[player] for player in start.players]
        for session in sessions:
            # A table of the party's can still be running here, if the party's record was damaged.
            if (old := tables.attendance.table_of(session.player)) and not (old.party and old.over):
                tables.lobby.leave(session)
        tables.abandoned.make_room(for_host=True)
        rules, opener = rules_named(start.ballot.game), start.seated[0].player or 0
        options = carried_options(rules, start.ballot.options)
        self._table = table = tables.registry.new_table(rules, options, opener, party=start.facts)
        for member in start.seated:
            table.seating.add(Seat(member.name, member.player, computer=member.player is None))
        self.party.game_started(start, status_of(table))
        self._move_to(table, sessions)

    def _bring(self, session: Session, wants_seat: bool) -> None:
        """Have a member watch the game under way, or with `wants_seat` sit in it if they can."""
        table, player = self._current_table(), session.player
        if table is None or table.over or self._location(player) != "party":
            return
        seating, member = table.seating, self.members_at(player)[0]
        had_seat = seating.name_of(player) is not None
        if seating.of(player) or (had_seat and not wants_seat):
            return
        self._show_colours([member])
        if on_other_device := seating.namesake(player, session.name):
            can_sit = seating.has_room_for(on_other_device)
        else:
            may_sit = had_seat or (table.takes_new_players and not member.out)
            can_sit = may_sit and seating.fits(player)
        with suppress(Refused):  # with no room, they wait for the next game
            if wants_seat and can_sit:
                self._tables.lobby.join(session, table.id)
            elif self._tables.attendance.table_of(player) is not table:
                self._tables.lobby.watch(session, table.id)

    def _show_colours(self, arrivals: list[Member]) -> None:
        table = self._current_table()
        if table and table.party and not table.over and self._tables.registry.is_ready(table):
            new = {member.name: member.colour for member in arrivals if member.colour is not None}
            if (colours := table.party["colours"] | new) != table.party["colours"]:
                table.party = {**table.party, "colours": colours}
                self._tables.registry.save(table)
                self._tables.referee.attendance_changed(table)

    # Running the state machine

    def receive(self, reports: Iterable[Report]) -> None:
        """Update the party if any of the reports is about its table or its members."""
        concerned = False
        for report in reports:
            if isinstance(report, PlayerMoved):
                concerned |= self.has(report.player)
                if report.quit:
                    self.party.presence.note_quit(report.player, self._runtime.timers.now())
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
            self._tables.reconnections.wake(table)
        if table and not self._tables.registry.is_ready(table):
            self._runtime.timers.after(self._alarm, RESTORE_CHECK_SECONDS, self.update)
        else:
            if table and table.over:
                party.game_ended(table.rules.outline.name, results_of(table))
            elif party.record.under_way and table is None:
                party.game_ended("", [])
            for command in party.decide():
                self._carry_out(command)
        self._publish()

    def _observe(self) -> Party:
        party, table, timers = self.party, self._current_table(), self._runtime.timers
        players = {member.player or 0 for member in party.record.members} & self._connected.keys()
        locations = {player: self._location(player) for player in players}
        game = status_of(table) if table else None
        party.situation = Situation(timers.now(), timers.date(), locations, game)
        return party

    def _location(self, player: int) -> Location:
        if self._tables.attendance.is_returning(player):
            return "restoring"
        table = self._tables.attendance.table_of(player)
        if table is None or table.party:
            return "party"
        return "own result" if table.over else "own game"

    def _carry_out(self, command: Command) -> None:
        table = self._table if self._table and not self._table.over else None
        match command:
            case StartGame():
                self._start(command)
                self._observe().count_votes()  # which ends the countdown before anyone is told
            case CloseGame(reason) if table:
                self._tables.referee.close(table, reason)
            case EndEvening():
                self._announcements.clear()
                if table:
                    self._tables.referee.close(table, "Nobody came back to the party's game.")
            case BringToGame(player):
                self._bring(self._connected[player], wants_seat=False)
            case WakeAt(time):
                self._runtime.timers.set(self._alarm, time, self.update)

    def _publish(self) -> None:
        party, sessions = self.party, self._member_sessions()
        self._store.party.save_if_changed(party.record, [session.player for session in sessions])
        listing = party.listing()
        if (listing, party.vote_ends) != self._last_sent:
            self._last_sent = listing, party.vote_ends
            for session in sessions:
                self._runtime.router.post(
                    session.peer, PartyChanged(self._personal(listing, session))
                )
        self._announce(sessions)

    def listing_for(self, session: Session) -> PartyListing:
        return self._personal(self._observe().listing(), session)

    def _personal(self, listing: PartyListing, session: Session) -> PartyListing:
        mine = [member.name for member in self.members_at(session.player)]
        seconds = max(self.party.vote_ends - self._runtime.timers.now(), 0.0)
        return {**listing, "mine": mine, "seconds": None if seconds == inf else seconds}

    def welcome(self, session: Session) -> None:
        """Show the party to a member who has connected. This writes nothing to the journal."""
        if self.has(session.player):
            self._runtime.router.post(session.peer, PartyChanged(self.listing_for(session)))
            self._last_sent = None  # they have yet to reach their table, which may alter it

    # After a failed write

    def roll_back(self) -> None:
        """Forget the party in memory, and start nothing until the disk may have recovered."""
        self._loaded, self._table, self._last_sent = False, None, None
        self._announcements.clear()
        retry = self._runtime.timers.now() + limits.RETRY_SECONDS
        self._party.pause_until(retry)
        self._runtime.timers.set(self._alarm, retry, self.update)

    def resend(self) -> None:
        """Show everyone the party as the journal has it. This writes nothing."""
        if self.party.record.active:
            self._observe().count_votes()
            self._publish()

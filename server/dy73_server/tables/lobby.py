"""What players do with tables outside the game itself: open, join, watch, leave and close."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dy73.games.game import Game
from dy73.games.outline import SEATS_EVER, Options
from dy73.notices import LobbyListing, NoTable, PlayerListing, TableListing
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME
from dy73_server import limits
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.reconnections import Reconnections
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table


@dataclass
class Lobby:
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry
    _referee: Referee
    _reconnections: Reconnections
    _sessions: Sessions
    _timers: Timers

    def open(
        self,
        session: Session,
        rules: type[Game],
        options: Options,
        reserved: Sequence[str] = (),
        computers: Sequence[int] = (),
    ) -> None:
        """Open a table. A loaded game has `reserved` names, and `computers` are DY-73's seats."""
        self._check_free_to_go(session)
        self.make_room(session.host)
        self.leave(session)
        table = self._registry.new_table(rules, options, session.player, reserved)
        table.seating.add(Seat(session.name, session.player), self._expected(table))
        for number in computers:
            if table.seating.fits():
                table.seating.add(Seat(reserved[number], computer=True))
        self._attendance.move(session, table)
        self._referee.seats_changed(table, session)

    def join(self, session: Session, number: int) -> None:
        """Seat the player. If their seat is on another device, they watch until it is moved."""
        table = self._awake_table(number)
        if seat := table.seating.namesake(session.player, session.name):
            if not table.seating.has_room_for(seat):
                raise table.seating.full()
            self._go_to(table, session)
            self._attendance.note_arrival(session, wants_seat=True)
            self._referee.attendance_changed(table, session)
            return
        returning = table.seating.name_of(session.player) is not None
        self._check_room(table, session.player if returning else None)
        held = self._expected(table)
        if not returning and self._is_held_from(session, table):
            raise Refused(f"The seats that are left are held for {', '.join(held)}.", "limit")
        self._go_to(table, session)
        if returning:
            table.seating.take_back(session.player)
            self._attendance.note_arrival(session, wants_seat=True)
        else:
            table.seating.add(Seat(session.name, session.player), held)
        self._referee.seats_changed(table, session)

    def watch(self, session: Session, number: int) -> None:
        table = self._awake_table(number)
        present = self._attendance.at(table)
        if session.player in present:
            if table.seating.of(session.player):
                raise Refused("You have a seat at this table. Leave it first to watch.")
            return
        if len(present.keys() - table.seating.players) >= limits.WATCHERS:
            raise Refused(f"A table can have at most {limits.WATCHERS} watchers.", "limit")
        self._go_to(table, session)
        self._referee.attendance_changed(table, session)

    def leave(self, session: Session) -> None:
        if table := self._attendance.table_of(session.player):
            self._broadcast.tell(session, NoTable())
            self.unseat(table, session.player)

    def unseat(self, table: Table, player: int) -> None:
        """Take the player off the table. In a running game, DY-73 plays on until they rejoin."""
        self._attendance.leave(player, table)
        table.seating.give_up(player)
        if table.stage == "waiting":
            table.seating.remove_left_seats()
        stays_open = table.house_rules.stays_open_for_secrets and table.seating.has_hidden_moves
        if table.over:
            self._broadcast.changed(table)
            self._registry.release(table)
        elif table.seating.players or (stays_open and not self._owns_the_secrets(table, player)):
            table.seating.ensure_opener()
            self._referee.seats_changed(table)
            self._registry.release(table)
        else:
            self._referee.close(table, "Everyone left the table.")

    def hand_over(self, table: Table, seat: Seat, session: Session) -> None:
        """Give the seat to its owner's other device, which is at the table."""
        old_device = self._attendance.at(table).get(seat.player or 0)
        table.seating.hand_over(seat, session.player)
        self._referee.seats_changed(table, session)
        if old_device:  # a new snapshot, without the seat's secrets
            self._broadcast.show(table, old_device)

    def rename(self, table: Table, names: Mapping[Seat, str]) -> None:
        for seat, name in names.items():
            seat.name = name
        self._referee.seats_changed(table)

    def add_computer(self, session: Session) -> None:
        table = self._table_led_by(session)
        if (outline := table.rules.outline).people_only:
            raise Refused(f"DY-73 takes no seat in {outline.title}. Add a guest, or wait.")
        self._check_room(table, None)
        table.seating.add(Seat(COMPUTER_NAME, computer=True), self._expected(table))
        self._referee.seats_changed(table)

    def add_guest(self, session: Session, name: str) -> None:
        table, seat = self.seated_table(session), Seat(name, session.player)
        self._check_room(table, None)
        table.seating.add(seat, self._expected(table))
        sees_more = table.play and table.play.has_secrets  # so they need a new snapshot
        self._referee.seats_changed(table, session if sees_more else None)

    def table_to_start(self, session: Session) -> Table:
        """Return the player's table, or refuse if they cannot start it now."""
        table = self._table_led_by(session)
        if table.stage not in ("waiting", "starting"):
            raise Refused("The game has already started.")
        if len(table.seating.seats) < (fewest := table.seating.fewest):
            who = "a guest" if table.rules.outline.people_only else "DY-73 or a guest"
            raise Refused(f"This game needs {fewest} players. Add {who}, or wait.")
        return table

    def pause(self, session: Session, paused: bool) -> None:
        table = self.seated_table(session)
        if paused and (table.stage != "playing" or len(table.seating.players) > 1):
            raise Refused("Only a running game on one device can be paused.")
        if paused != (table.clock.paused_by is not None):
            table.clock.paused_by = session.run if paused else None
            self._referee.attendance_changed(table)

    def set_reading(self, session: Session, number: int, reading: bool) -> None:
        """Have a game that is starting wait for this player, or stop waiting for them."""
        table = self.seated_table(session)
        if table.id != number:
            raise Refused("You are not at that table.", "stale")
        if reading == (session.player in table.readers):
            return
        if not reading:
            table.readers.remove(session.player)
        elif table.stage == "starting":
            table.readers.add(session.player)
            table.reading_wait.start(limits.READING_SECONDS)
        else:
            raise Refused("Time to read can be asked for only as a game starts.")
        self._referee.attendance_changed(table)

    def hurry(self, session: Session) -> None:
        table = self.seated_table(session)
        if not table.clock.ticking or not table.only_computers_play():
            raise Refused("The clock can be hurried only when every person is out of the round.")
        table.clock.hurried = True

    def close_table(self, session: Session, number: int) -> None:
        table = self._registry.open_table(number)
        own = table.seating.opener == session.player and (
            table.rules.outline.drop_in or table.seating.players == [session.player]
        )
        if table.seating.has_hidden_moves:
            if not (session.host or self._owns_the_secrets(table, session.player)):
                has_master = table.rules.game_master(table.options) is not None
                who = "the game master" if has_master else "someone who made them all"
                raise Refused(
                    f"Closing this table shows the dice of its hidden rolls, so only {who} or the"
                    " host can.",
                    "forbidden",
                )
        elif not (session.host or own):
            raise Refused("Only the host can close that table.", "forbidden")
        self._referee.close(table, f"{session.name} closed the table.")

    def listing(self, session: Session) -> LobbyListing:
        self._sessions.note_lobby_read(session)
        players = [
            PlayerListing(name=each.name, table=self._attendance.id_of(each.player), host=each.host)
            for each in self._sessions.by_peer.values()
        ]
        tables = [self._table_listing(table, session) for table in self._registry.open.values()]
        return {"tables": tables, "players": players}

    def _table_listing(self, table: Table, asker: Session) -> TableListing:
        seating, player = table.seating, asker.player
        has_free_seat = table.takes_new_players and not self._is_held_from(asker, table)
        may_sit = (has_free_seat or seating.name_of(player) is not None) and seating.fits(player)
        namesake = seating.namesake(player, asker.name)
        return {
            "table": table.id,
            "game": table.rules.outline.name,
            "stage": table.stage,
            "seats": [seat.name for seat in seating.taken],
            "watchers": len(self._attendance.at(table).keys() - seating.players),
            "open": seating.has_room_for(namesake) if namesake else may_sit,
        }

    def absent(self) -> Iterator[tuple[str, int, Table]]:
        """Yield the name, player and table of each who holds a seat but is not connected."""
        for table in filter(self._registry.is_ready, self._registry.open.values()):
            for player in table.seating.players:
                name = table.seating.name_of(player)
                if name and player not in self._sessions.by_player:
                    yield name, player, table

    def _owns_the_secrets(self, table: Table, player: int) -> bool:
        """Whether the player is the game master, or if there is none, made every hidden move."""
        seats, master = table.seating.seats, table.rules.game_master(table.options)
        if master is not None:
            return seats[master].player == player
        return all(seat.player == player for seat in seats if seat.has_hidden_moves)

    def _awake_table(self, number: int) -> Table:
        self._reconnections.wake(self._registry.open_table(number))
        return self._registry.open_table(number)  # which refuses, if it is still waking

    def current_table(self, session: Session) -> Table:
        table = self._attendance.table_of(session.player)
        if table is None:
            raise Refused("You are not at a table.")
        return table

    def seated_table(self, session: Session) -> Table:
        table = self.current_table(session)
        if not table.seating.of(session.player):
            raise Refused("You are only watching this table.", "forbidden")
        return table

    def _table_led_by(self, session: Session) -> Table:
        table = self.seated_table(session)
        if not table.is_led_by(session.player, self._attendance.at(table)):
            name = table.seating.name_of(table.seating.opener)
            raise Refused(f"Only {name}, who leads this table, can do that.", "forbidden")
        return table

    def _check_free_to_go(self, session: Session) -> None:
        table = self._attendance.table_of(session.player)
        if table and table.stage in ("starting", "playing") and table.seating.of(session.player):
            raise Refused("You are in the middle of a game. Leave that table first.")

    def _go_to(self, table: Table, session: Session) -> None:
        if self._attendance.table_of(session.player) is not table:
            self._check_free_to_go(session)
            self.leave(session)
            self._attendance.move(session, table)

    def _check_room(self, table: Table, returning: int | None) -> None:
        """Refuse unless there is room for a returning player's seats, or else for a new seat."""
        if returning is None and not table.takes_new_players:
            raise Refused("That game has already started. Newcomers can only watch.")
        if returning is None and len(table.seating.seats) >= SEATS_EVER:
            raise Refused(f"This table has had {SEATS_EVER} players. Open another.", "limit")
        if not table.seating.fits(returning):
            raise table.seating.full()

    def _expected(self, table: Table) -> list[str]:
        """Return the reserved names whose owners are connected but have not sat down yet."""
        seating = table.seating
        owners = ((name, self._sessions.named(name)) for name in seating.unclaimed)
        return [name for name, owner in owners if owner and not seating.of(owner.player)]

    def _is_held_from(self, session: Session, table: Table) -> bool:
        """Whether every seat that is left is being kept for somebody else."""
        if not (expected := self._expected(table)):
            return False
        stranger = all(self._sessions.named(name) is not session for name in expected)
        return stranger and len(table.seating.taken) + len(expected) >= table.seating.most

    # Tables that nobody is playing at

    def make_room(self, for_host: bool) -> None:
        """Make sure that one more table fits, by closing the empty one with the fewest steps."""
        if len(self._registry.open) < limits.TABLES:
            return
        if deserted := self._deserted():
            table = min(deserted, key=lambda t: (t.play.length if t.play else 0, deserted[t]))
            self._referee.close(table, "Nobody was at the table, and its room was needed.")
        elif not for_host:
            raise Refused(f"This server is at its limit of {limits.TABLES:,} tables.", "limit")

    def _deserted(self) -> dict[Table, float]:
        """Return each table with no connected player, and the time when the last one went."""
        return {
            table: since
            for table in self._registry.open.values()
            if (since := table.clock.deserted_since) is not None and self._registry.is_ready(table)
        }

    def sweep(self) -> None:
        """Close the tables that have long been empty, now and at intervals from now on."""
        self._timers.after(Alarm(), limits.SWEEP_SECONDS, self.sweep)
        for table, since in self._deserted().items():
            waiting, playing = limits.DESERTED_WAITING_SECONDS, limits.DESERTED_PLAYING_SECONDS
            if self._timers.now() - since >= (playing if table.play else waiting):
                self._referee.close(table, "Nobody came back to the table.")

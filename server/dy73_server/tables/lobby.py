"""Opening tables, sitting down and getting up."""

from dy73.notices import LobbyListing, NoTable, PlayerListing
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, distinct, human_name, likeness
from dy73_server import limits
from dy73_server.games.game import Game, Options
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services
from dy73_server.tables.registry import Registry
from dy73_server.tables.rematches import Rematches
from dy73_server.tables.seating import Seat, arranged
from dy73_server.tables.seeding import Seeding
from dy73_server.tables.table import Table


class Lobby:
    def __init__(self, services: Services, floor: Registry, sealer: Seeding) -> None:
        self._journal = services.journal
        self._router = services.router
        self._roster = services.roster
        self.floor = floor
        self.sealer = sealer
        self._referee = floor.referee
        self._announcer = floor.referee.announcer
        self._rematches = Rematches(services, floor, sealer)

    # Connections

    def reconnect(self, session: Session, number: int | None) -> None:
        """Put a player back where the journal says they were."""
        table = None if number is None else self.floor.find(number)
        if table is None:
            self._router.post(session.peer, NoTable())
            return
        table.arrive(session)
        self._referee.attendance_changed(table, session)
        self.sealer.ask(table, session.player)
        self._rematches.consider(table)

    def disconnect(self, session: Session) -> None:
        """The seat is kept."""
        if table := session.table:
            table.depart(session)
            if session.player in table.terminals:
                table.paused, table.deserted_since = False, None
            self._referee.attendance_changed(table)
            self._rematches.consider(table)
            self.floor.release(table)

    # Requests

    def open(self, session: Session, rules: type[Game], options: Options) -> None:
        self.floor.check_room()
        self._move_on(session)
        table = self.floor.new_table(rules, options, session.player)
        table.repeatable = self.sealer.seed is not None
        self._sit(table, Seat(session.name, session.player))
        for number in options.get("saved", {}).get("computers", ()):
            if table.has_room:
                self._sit(table, Seat(table.reserved[number], computer=True))
        table.arrive(session)
        self._seats_changed(table, session)

    def join(self, session: Session, number: int) -> None:
        table = self.floor.open_table(number)
        own = [seat for seat in table.seats if seat.player == session.player]
        if not own:
            self._check_seat_free(table)
        elif not table.keeps_place_for(session.player):
            self._check_room(table)
        if session.table is not table:
            self._move_on(session)
        for seat in own:
            seat.left = seat.covered = False
        if not own:
            self._sit(table, Seat(session.name, session.player))
        table.arrive(session)
        self._seats_changed(table, session)

    def watch(self, session: Session, number: int) -> None:
        table = self.floor.open_table(number)
        if session.table is table:
            if table.seats_of(session.player):
                raise Refused("You have a seat at this table. Leave it first to watch.")
            return
        if len(table.present.keys() - table.terminals) >= limits.WATCHERS:
            raise Refused(f"A table can have at most {limits.WATCHERS} watchers.", "limit")
        self._move_on(session)
        table.arrive(session)
        self._referee.attendance_changed(table, session)

    def leave(self, session: Session) -> None:
        """DY-73 takes over any seat in a running game, until its player joins again."""
        table = session.table
        if table is None:
            return
        self._journal.touched.add(table.id)
        table.depart(session)
        self._router.post(session.peer, NoTable())
        for number in table.seats_of(session.player):
            table.seats[number].left = True
        if table.stage == "waiting":
            staying = [seat for seat in table.seats if not seat.left and not seat.free]
            table.seats = arranged(staying, table.reserved)
        if table.over:
            self._announcer.changed(table)
            self._rematches.consider(table)
            self.floor.release(table)
        elif not table.terminals:
            self._referee.close(table, "Everyone left the table.")
        else:
            if table.opener not in table.terminals:
                table.opener = table.terminals[0]
            self._seats_changed(table)

    def add_computer(self, session: Session) -> None:
        self._add(self._led_by(session), Seat(COMPUTER_NAME, computer=True))

    def add_guest(self, session: Session, name: str) -> None:
        self._add(self._seated(session), Seat(human_name(name), session.player))

    def ready_table(self, session: Session) -> Table:
        """The table, if this player may start it now."""
        table = self._led_by(session)
        if table.stage != "waiting":
            raise Refused("The game has already started.")
        fewest = table.rules.seat_range(table.options)[0]
        if len(table.seats) < fewest:
            raise Refused(f"This game needs {fewest} players. Add DY-73 or a guest, or wait.")
        return table

    def pause(self, session: Session, paused: bool) -> None:
        table = self._seated(session)
        if paused and (table.stage != "playing" or len(table.terminals) > 1):
            raise Refused("Only a running game on one terminal can be paused.")
        if paused != table.paused:
            table.paused = paused
            self._referee.attendance_changed(table)

    def hurry(self, session: Session) -> None:
        table = self._seated(session)
        if not table.tick_seconds or not table.only_computers_play:
            raise Refused("The clock can be hurried only when every person is out of the round.")
        table.hurried = True

    def close_table(self, session: Session, number: int) -> None:
        table = self.floor.open_table(number)
        own = table.opener == session.player and (
            table.rules.drop_in or table.terminals == [session.player]
        )
        if not (session.host or own):
            raise Refused("Only the host can close that table.", "forbidden")
        self._referee.close(table, f"{session.name} closed the table.")

    def rematch(self, session: Session) -> None:
        table = self._seated(session)
        if not table.over:
            raise Refused("The game is not over yet.")
        self._rematches.ask(table, session.player)

    def listing(self, session: Session) -> LobbyListing:
        self._roster.curious.add(session.peer)
        return {
            "tables": [table.listing(session.player) for table in self.floor.open.values()],
            "players": [
                PlayerListing(name=each.name, table=each.table_id, host=each.host)
                for each in self._roster.by_peer.values()
            ],
        }

    # Checks and steps that those share

    def _seated(self, session: Session) -> Table:
        if session.table is None:
            raise Refused("You are not at a table.")
        if not session.table.seats_of(session.player):
            raise Refused("You are only watching this table.", "forbidden")
        return session.table

    def _led_by(self, session: Session) -> Table:
        table = self._seated(session)
        if session.player != table.opener and table.opener in table.present:
            opener = table.name_of(table.opener)
            raise Refused(f"Only {opener}, who leads this table, can do that.", "forbidden")
        return table

    def _move_on(self, session: Session) -> None:
        table = session.table
        if table and table.stage in ("starting", "playing") and table.seats_of(session.player):
            raise Refused("You are in the middle of a game. Leave that table first.")
        self.leave(session)

    def _check_seat_free(self, table: Table) -> None:
        if not table.admits:
            raise Refused("That game has already started. Newcomers can only watch.")
        if len(table.seats) >= limits.VISITORS:
            raise Refused(f"This table has had {limits.VISITORS} players. Open another.", "limit")
        self._check_room(table)

    def _check_room(self, table: Table) -> None:
        if not table.has_room:
            most = table.rules.seat_range(table.options)[1]
            raise Refused(f"The table is full: it seats {most}.", "limit")

    def _add(self, table: Table, seat: Seat) -> None:
        self._check_seat_free(table)
        self._sit(table, seat)
        self._seats_changed(table)

    def _sit(self, table: Table, seat: Seat) -> None:
        sitters = [other for other in table.seats if not other.free]
        seat.name = distinct(seat.name, {likeness(other.name) for other in sitters})
        table.seats = arranged([*sitters, seat], table.reserved)

    def _seats_changed(self, table: Table, newcomer: Session | None = None) -> None:
        if len(table.terminals) > 1:
            table.paused = False
        self._announcer.save(table)
        self._referee.attendance_changed(table, newcomer)

"""The party's table: opening it, bringing members to it, and reading its result."""

import contextlib
from dataclasses import dataclass

from dy73.party import PartyFacts
from dy73.refusal import Refused
from dy73_server.party import members, places
from dy73_server.party.points import Finisher
from dy73_server.runtime.sessions import Session
from dy73_server.store.records import Ballot, Member, PartyGame, PartyRecord
from dy73_server.tables.abandoned import AbandonedTables
from dy73_server.tables.attendance import NOT_READY, Attendance
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.options import carried_options, rules_named
from dy73_server.tables.reconnections import Reconnections
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.rematches import Rematches
from dy73_server.tables.seating import Seat
from dy73_server.tables.table import Table

FEWEST_SEATS = 2  # even in Snake, as points need somebody to beat


@dataclass
class PartyTables:
    _attendance: Attendance
    _registry: Registry
    _referee: Referee
    _rematches: Rematches
    _reconnections: Reconnections
    _abandoned: AbandonedTables
    _lobby: Lobby
    _table: Table | None = None  # held, as one that ends may leave the registry at once

    def current(self, record: PartyRecord) -> Table | None:
        """The game under way, or just over. None too if it cannot be brought back."""
        if record.under_way is None:
            self._table = None
        elif not (self._table and self._table.over):
            self._table = self._reconnections.restore(record.under_way.table)
        return self._table

    def forget(self) -> None:
        self._table = None

    def is_ready(self, table: Table) -> bool:
        return self._registry.is_ready(table)

    def wake(self, table: Table) -> None:
        self._reconnections.wake(table)

    def check_ready(self, record: PartyRecord) -> None:
        """Refuse for now, if the game under way could not be shown to a newcomer yet."""
        if table := self.current(record):
            self.wake(table)
            if not self.is_ready(table):
                raise Refused(NOT_READY, "too-fast")

    def begin(
        self, record: PartyRecord, ballot: Ballot, present: list[Member], company: list[Session]
    ) -> tuple[Table, list[Member]]:
        """`company` go there, to play or to watch. Also returns those for whom there is no room."""
        rules = rules_named(ballot.game)
        outline, options = rules.outline, carried_options(rules, ballot.options)
        most = outline.seat_range(options)[1]
        seated, benched = places.deal(present, most, outline.at_one_keyboard)
        wanted = record.keeps_computer or len(seated) < FEWEST_SEATS
        if wanted and len(seated) < most and not outline.drop_in:
            seated.append(members.computer(record))
        facts = PartyFacts(
            leg=record.legs + 1,
            game=0 if outline.drop_in else len(record.played) + 1,
            colours={m.name: m.colour for m in record.members if m.aboard and m.colour is not None},
        )
        for session in company:
            # One of the party's can still be running if the party's record was lost.
            if (own := self._attendance.table_of(session.player)) and not (own.party and own.over):
                self._lobby.leave(session)
        self._abandoned.make_room(host=True)
        table = self._registry.new_table(rules, options, seated[0].player or 0, [], facts)
        for member in seated:
            table.seating.add(Seat(member.name, member.player, computer=member.player is None))
        seated[0].went_first = table.id
        record.under_way = PartyGame(table.id, [m.id for m in seated], [m.id for m in benched])
        self._table = table
        self._rematches.move_company(table, company)
        return table, benched

    def bring(self, session: Session, member: Member, table: Table, asked: bool) -> None:
        """To watch. One who `asked` also gets back a seat that they left, or takes a free one."""
        here = self._attendance.table_of(session.player)
        had_seat = table.seating.name_of(session.player) is not None
        if table.over or table.seating.of(session.player) or (had_seat and not asked):
            return
        self.show_colour(member, table)
        with contextlib.suppress(Refused):  # with no room, they wait for the next game
            free = asked and table.takes_new_players and not member.out
            own = table.seating.namesake(session.player, session.name) if asked else None
            fits = table.seating.has_room_for(own) if own else table.seating.fits(session.player)
            if (own or had_seat or free) and fits:
                self._lobby.join(session, table.id)
            elif here is not table:
                self._lobby.watch(session, table.id)

    def show_colour(self, member: Member, table: Table) -> None:
        if member.colour is not None and table.give_colour(member.name, member.colour):
            self._registry.save(table)
            self._referee.attendance_changed(table)

    def must_watch(self, record: PartyRecord, member: Member) -> bool:
        """Whether a game is under way that has no seat for one who has just joined."""
        table, game = self.current(record), record.under_way
        if table is None or game is None or member.id in game.seated:
            return False
        return member.guest or not (table.takes_new_players and table.seating.fits())

    def leave(self, session: Session) -> None:
        if (table := self._attendance.table_of(session.player)) and table.party:
            self._lobby.leave(session)

    def close(self, table: Table, reason: str) -> None:
        self._referee.close(table, reason)


def finishers(table: Table, seated: list[Member]) -> list[Finisher]:
    """What DY-73 did in a leaver's seat is not theirs."""
    feats = table.play.game.feats if table.play else {}
    left = table.seating.where(lambda seat: seat.leaver)
    return [
        Finisher(
            member,
            table.placings[number],
            table.outcomes[number] == "won",
            number in left,
            {feat: n for (by, feat), n in feats.items() if by == number and by not in left},
            member.streak,
        )
        for number, member in enumerate(seated)
    ]

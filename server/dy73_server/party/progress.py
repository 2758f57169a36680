"""How the party moves from one game to the next, and how its members hear of it."""

from dataclasses import dataclass
from math import inf

from dy73.notices import PartyChanged
from dy73.party import LEG_GAMES, PartyListing
from dy73_server import limits
from dy73_server.party import ballots, members, places, points
from dy73_server.party.announcer import FIRST_PROPOSAL, Host
from dy73_server.party.countdown import Countdown
from dy73_server.party.listing import listing
from dy73_server.party.party_tables import PartyTables, finishers
from dy73_server.party.presence import Presence
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.store.party_store import PartyStore
from dy73_server.store.records import PartyRecord
from dy73_server.tables.table import Table

ACTIVE_SECONDS = 600.0  # between two notes that a long game is still being played
GLANCE_SECONDS = 1.0


@dataclass
class Progress:
    """It follows the tables, which know nothing of it: `tend` looks at them after each batch."""

    _store: PartyStore
    _router: Router
    _timers: Timers
    _sessions: Sessions
    _presence: Presence
    _tables: PartyTables
    _host: Host
    _talk: Talk

    def __post_init__(self) -> None:
        self._loaded: PartyRecord | None = None
        self._countdown = Countdown()
        self._alarm = Alarm()
        self._unsaved = False
        self._seen: int | None = None  # the count of changes when it last looked
        self._told: object = None  # what the members last heard
        self._held_until = -inf

    @property
    def record(self) -> PartyRecord:
        """Whoever alters it then calls `changed`."""
        if self._loaded is None:
            self._loaded = self._store.load() or PartyRecord(FIRST_PROPOSAL)
            self._loaded.votes = ballots.still_offered(self._loaded.votes)
        return self._loaded

    def changed(self) -> None:
        self._unsaved, self._seen = True, None
        self.tend()

    def tend(self) -> None:
        """Catch up with the tables and the connections, journal any change, and tell of it."""
        if self._seen == self._sessions.changes:
            return
        try:
            if self.record.active:
                self._advance(self.record)
                self._publish(self.record)
        finally:  # a bug is not to be met again with every move at every table
            self._seen = self._sessions.changes

    def undo(self) -> None:
        """The journal has failed. It is read again, and nothing starts for a moment."""
        self._loaded, self._unsaved, self._seen = None, False, self._sessions.changes
        self._told = None
        self._tables.forget()
        self._host.take_lines()
        self._talk.forget_remarks()
        self._held_until = self._timers.now() + limits.RETRY_SECONDS
        self._timers.set(self._alarm, self._held_until, self._stir)

    def retell(self) -> None:
        """Once a rollback has put everyone back. It writes nothing."""
        self._count(self.record)
        self._publish(self.record)

    def show(self, session: Session) -> None:
        """To a new connection. It writes nothing, so it works during a rollback."""
        if session.player in members.terminals(self.record):
            self._router.post(session.peer, PartyChanged(self.listing(session)))
            self._told = None  # they have yet to reach their table, which may alter it

    def listing(self, session: Session) -> PartyListing:
        return self._for(session, self._listing())

    def game_under_way(self) -> str | None:
        table = self._tables.current(self.record)
        return table.rules.outline.name if table else None

    def bring(self, session: Session, asked: bool) -> None:
        """To the game under way, unless they are at a table of their own."""
        table = self._tables.current(self.record)
        if table and not self._presence.is_elsewhere(session.player):
            member = members.at_terminal(self.record, session.player)[0]
            self._tables.bring(session, member, table, asked)

    def show_colours(self, session: Session) -> None:
        """Have the game under way show those at this keyboard in their colours."""
        if (table := self._tables.current(self.record)) and self._tables.is_ready(table):
            for member in [] if table.over else members.at_terminal(self.record, session.player):
                self._tables.show_colour(member, table)

    def _stir(self) -> None:
        self._seen = None

    def _advance(self, record: PartyRecord) -> None:
        now, table = self._timers.now(), self._tables.current(record)
        if table and not table.over and self._presence.is_anyone_back(record):
            self._tables.wake(table)
        if table and not self._tables.is_ready(table):
            self._timers.after(self._alarm, GLANCE_SECONDS, self._stir)
            return
        if record.under_way and (table is None or table.over):
            self._note_result(record, table)
        if now >= self._held_until:
            self._note_the_date(record)
            self._follow_members(record)
        cast = self._count(record)
        due = max(self._countdown.due, self._presence.settled_at, self._held_until)
        if self._timers.now() < due:
            # Moves do not stir it, so it has to look whether a game has stalled.
            watchful = now < self._held_until or (cast and record.under_way)
            look = now + (GLANCE_SECONDS if watchful else limits.SWEEP_SECONDS)
            self._timers.set(self._alarm, min(due, look), self._stir)
        else:
            self._begin(record, cast)
            self._advance(record)  # it may have ended already, and the countdown is over

    def _count(self, record: PartyRecord) -> list[ballots.Cast]:
        present, table = self._presence.who_is(record, "here"), self._tables.current(record)
        cast = ballots.cast_by(record, present)
        self._countdown.update(self._timers.now(), len(cast), len(present), table)
        return cast

    def _begin(self, record: PartyRecord, cast: list[ballots.Cast]) -> None:
        ballot, present = ballots.winner(cast), self._presence.who_is(record, "here")
        company = self._presence.sessions(record, "here", "out")
        if table := self._tables.current(record):
            self._tables.close(table, "The party has voted for another game.")
        table, benched = self._tables.begin(record, ballot, present, company)
        record.votes, record.active, self._unsaved = [], self._timers.date(), True
        self._host.open(record, ballot.game, not table.rules.outline.drop_in, benched)

    def _note_result(self, record: PartyRecord, table: Table | None) -> None:
        game, record.under_way = record.under_way, None
        record.active, self._unsaved = self._timers.date(), True
        present = self._presence.who_is(record, "here", "out")
        name, results = table.rules.outline.name if table else "", []
        for member in record.members:
            member.gained = 0
        if game and table and not table.closed:
            seated, benched = (members.by_id(record, ids) for ids in (game.seated, game.benched))
            # A seat counts for the name that it has now: its player may have been numbered.
            names = zip(table.seating.names, seated, strict=True)
            seated = [members.named(record, seat) or member for seat, member in names]
            results = finishers(table, seated)
            points.count_game(record, name, results, benched, self._timers.date())
            places.take_turns(record.members, seated, benched)
        if len(record.played) == LEG_GAMES:
            points.end_leg(record, present)
        self._host.propose(record, name, len(present))
        self._host.sum_up(record, results)

    def _note_the_date(self, record: PartyRecord) -> None:
        date, table = self._timers.date(), self._tables.current(record)
        if date - record.active >= limits.LEG_KEPT_SECONDS:
            if table:
                self._tables.close(table, "Nobody came back to the party's game.")
            record.under_way, record.votes = None, []
            members.end_evening(record, self._sessions.by_player)
            points.start_leg(record)
            self._talk.forget_remarks()
        elif date - record.active < ACTIVE_SECONDS or not self._is_being_played(table):
            return
        record.active, self._unsaved = date, True

    def _is_being_played(self, table: Table | None) -> bool:
        if table is None or not table.clock.running:
            return False
        return self._timers.now() - self._countdown.still_since < ACTIVE_SECONDS

    def _follow_members(self, record: PartyRecord) -> None:
        for session in self._presence.call_roll(record):
            self.bring(session, asked=False)
        votes = [vote for vote in record.votes if not self._presence.is_playing_elsewhere(vote[0])]
        if len(votes) < len(record.votes):
            record.votes, self._unsaved = votes, True

    def _publish(self, record: PartyRecord) -> None:
        hearers = self._presence.connected(record)
        if self._unsaved:
            self._store.save(record, [session.player for session in hearers])
            self._unsaved = False
        shown = self._listing()
        if (news := (shown, self._due)) != self._told:
            self._told = news
            for session in hearers:
                self._router.post(session.peer, PartyChanged(self._for(session, shown)))
        for line in self._host.take_lines():
            self._talk.announce(line, hearers)

    @property
    def _due(self) -> float:
        return self._countdown.due if self._countdown.certain else inf

    def _listing(self) -> PartyListing:
        return listing(self.record, self._presence, self.game_under_way())

    def _for(self, session: Session, shown: PartyListing) -> PartyListing:
        mine = [member.name for member in members.at_terminal(self.record, session.player)]
        seconds = None if self._due == inf else max(self._due - self._timers.now(), 0.0)
        return {**shown, "mine": mine, "seconds": seconds}

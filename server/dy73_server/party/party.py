"""The party: what its members may ask, and how it moves from one game to the next."""

from dataclasses import dataclass
from math import inf

from dy73.notices import PartyChanged
from dy73.outlines import Options
from dy73.party import LEG_GAMES, PartyListing
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, appearance, distinct, human_name
from dy73_server import limits
from dy73_server.party import ballots, members, places, points
from dy73_server.party.countdown import Countdown
from dy73_server.party.host import FIRST_PROPOSAL, Host
from dy73_server.party.listing import listing
from dy73_server.party.party_tables import PartyTables, finishers
from dy73_server.party.presence import Presence
from dy73_server.party.talk import Talk
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Alarm, Timers
from dy73_server.store.party_store import PartyStore
from dy73_server.store.records import Member, PartyRecord

ACTIVE_SECONDS = 600.0  # between two notes that a long game is still being played


@dataclass
class Party:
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
    def _record(self) -> PartyRecord:
        self._loaded = self._loaded or self._store.load() or PartyRecord(FIRST_PROPOSAL)
        return self._loaded

    # Questions

    def has(self, player: int) -> bool:
        return player in members.terminals(self._record)

    def includes(self, session: Session) -> bool:
        """Whether they are a member, and not at a table of their own."""
        return self.has(session.player) and not self._presence.is_elsewhere(session.player)

    def listing(self, session: Session) -> PartyListing:
        self.tend()
        return self._for(session, self._listing())

    def show(self, session: Session) -> None:
        """To a new connection. It writes nothing, so it works during a rollback."""
        if self.has(session.player):
            self._router.post(session.peer, PartyChanged(self._for(session, self._listing())))

    # Requests

    def join(self, session: Session) -> None:
        self.tend()  # an old evening ends before they arrive
        record, player = self._record, session.player
        if not self.has(player):
            member = members.admit(record, player, session.name, self._sessions.by_player)
            record.active = record.active or self._timers.date()
            self._host.greet(record, member, first=len(self._presence.sessions(record)) == 1)
        self._talk.catch_up(session, member=True)
        self._bring(session, asked=True)
        self._changed()

    def leave(self, session: Session) -> None:
        if own := members.at_terminal(self._record, session.player):
            self._host.see_off(self._record, own[0])
            self._changed()  # they hear it too
            self._tables.get_up(session)
            self.remove(session.player)
            self._router.post(session.peer, PartyChanged(None))

    def remove(self, player: int) -> None:
        if self.has(player):
            members.see_off(self._record, player)
            self._changed()

    def excuse(self, player: int) -> None:
        self._presence.excuse(player)

    def vote(self, session: Session, game: str | None, options: Options) -> None:
        self.tend()  # a game that ended in this batch is counted first
        record, own = self._record, self._members_at(session)
        ballot = None if game is None else ballots.checked_ballot(game, options)
        if ballot and self._presence.is_playing_elsewhere(session.player):
            raise Refused("You are at a table of your own. Leave it first.")
        record.votes = [vote for vote in record.votes if vote[0] != session.player]
        if ballot:
            record.votes.append((session.player, ballot))
            for member in own:
                member.out = False
        self._changed()

    def sit_out(self, session: Session, out: bool) -> None:
        for member in self._members_at(session):
            member.out = out
        if out:
            self._record.votes = [vote for vote in self._record.votes if vote[0] != session.player]
        self._changed()

    def add_guest(self, session: Session, name: str) -> None:
        record, friend = self._record, self._members_at(session)[0]
        name = distinct(human_name(name), {appearance(m.name) for m in record.members if m.aboard})
        guest = members.admit(record, session.player, name, self._sessions.by_player, guest=True)
        guest.out = friend.out
        self._host.greet(record, guest, first=False)
        self._changed()

    def keep_computer(self, session: Session) -> None:
        members.computer(self._record)
        self._record.keeps_computer = True
        self._changed()

    def dismiss(self, session: Session, name: str) -> None:
        guests = {appearance(guest.name): guest for guest in self._members_at(session)[1:]}
        if appearance(name) == appearance(COMPUTER_NAME):
            self._record.keeps_computer = False
        elif guest := guests.get(appearance(name)):
            guest.aboard = False
            self._host.see_off(self._record, guest)
        else:
            raise Refused(f"You have no guest called {name[:40]!a}.", "missing")
        self._changed()

    def say(self, session: Session, text: str) -> None:
        """An outsider must not pass for a member who is away, or for a guest."""
        record = self._record
        own = members.at_terminal(record, session.player)
        taken = {appearance(member.name) for member in record.members if member.aboard}
        name = own[0].name if own else distinct(session.name, taken)
        self._talk.say(name, text, members.terminals(record))
        if own and self._host.answer(record, own[0], text, self._game_under_way()):
            self._changed()

    # The server's own business

    def tend(self) -> None:
        """Catch up with the tables and the connections, journal any change, and tell of it."""
        if self._seen == self._sessions.changes:
            return
        if self._record.active:
            self._advance(self._record)
            self._publish(self._record)
        self._seen = self._sessions.changes

    def undo(self) -> None:
        """The journal has failed. It is read again, and nothing starts for a moment."""
        self._loaded, self._unsaved, self._seen = None, False, self._sessions.changes
        self._tables.forget()
        self._host.take_lines()
        self._talk.forget_remarks()
        self._held_until = self._timers.now() + limits.RETRY_SECONDS
        self._timers.set(self._alarm, self._held_until, self._stir)

    def _stir(self) -> None:
        self._seen = None

    def _changed(self) -> None:
        self._unsaved, self._seen = True, None
        self.tend()

    def _advance(self, record: PartyRecord) -> None:
        now = self._timers.now()
        self._note_result(record)
        if now >= self._held_until:
            self._note_the_date(record)
            self._follow_members(record)
        present, table = self._presence.who_is(record, "here"), self._tables.current(record)
        cast = ballots.cast_by(record, present)
        self._countdown.update(now, len(cast), len(present), table)
        due = max(self._countdown.due, self._presence.settled_at, self._held_until)
        if table and not self._tables.is_ready(table):
            due = max(due, now + limits.RETRY_SECONDS)
        if now < due:
            self._timers.set(self._alarm, min(due, now + limits.SWEEP_SECONDS), self._stir)
            return
        if table:
            self._tables.close(table, "The party has voted for another game.")
        ballot, company = ballots.winner(cast), self._presence.sessions(record, "here", "out")
        table, benched = self._tables.begin(record, ballot, present, company)
        record.votes, record.active, self._unsaved = [], self._timers.date(), True
        self._host.open(record, ballot.game, not table.rules.outline.drop_in, benched)
        self._advance(record)  # it may have ended already, and the countdown is over

    def _note_result(self, record: PartyRecord) -> None:
        game, table = record.under_way, self._tables.current(record)
        if game is None or (table and not (table.over and self._tables.is_ready(table))):
            return
        record.under_way, record.active, self._unsaved = None, self._timers.date(), True
        present = self._presence.who_is(record, "here", "out")
        name, results = table.rules.outline.name if table else "", []
        for member in record.members:
            member.gained = 0
        if table and not table.closed:
            seated, benched = (members.by_id(record, ids) for ids in (game.seated, game.benched))
            results = finishers(table, seated)
            points.count_game(record, name, results, benched, self._timers.date())
            places.take_turns(record.members, seated, benched)
        if len(record.played) == LEG_GAMES:
            points.end_leg(record, present)
        self._host.propose(record, name, len(present))
        self._host.sum_up(record, results)

    def _note_the_date(self, record: PartyRecord) -> None:
        date, table = self._timers.date(), self._tables.current(record)
        if table and not self._tables.is_ready(table):
            return
        if date - record.active >= limits.LEG_KEPT_SECONDS:
            if table:
                self._tables.close(table, "Nobody came back to the party's game.")
            record.under_way, record.votes = None, []
            members.end_evening(record, self._sessions.by_player)
            points.start_leg(record)
        elif not (table and table.clock.running and date - record.active >= ACTIVE_SECONDS):
            return
        record.active, self._unsaved = date, True

    def _follow_members(self, record: PartyRecord) -> None:
        for session in self._presence.call_roll(record):
            self._bring(session, asked=False)
        votes = [vote for vote in record.votes if not self._presence.is_playing_elsewhere(vote[0])]
        if len(votes) < len(record.votes):
            record.votes, self._unsaved = votes, True

    def _bring(self, session: Session, asked: bool) -> None:
        table = self._tables.current(self._record)
        if table and self.includes(session):
            self._tables.bring(session, self._members_at(session)[0], table, asked)

    def _publish(self, record: PartyRecord) -> None:
        hearers = self._presence.sessions(record)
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

    def _game_under_way(self) -> str | None:
        table = self._tables.current(self._record)
        return table.rules.outline.name if table else None

    def _listing(self) -> PartyListing:
        return listing(self._record, self._presence, self._game_under_way())

    def _for(self, session: Session, shown: PartyListing) -> PartyListing:
        mine = [member.name for member in members.at_terminal(self._record, session.player)]
        seconds = None if self._due == inf else max(self._due - self._timers.now(), 0.0)
        return {**shown, "mine": mine, "seconds": seconds}

    def _members_at(self, session: Session) -> list[Member]:
        if not (own := members.at_terminal(self._record, session.player)):
            raise Refused("You are not in the party. Join it first.")
        return own

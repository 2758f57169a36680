"""The requests at a table that may have to wait: for a file, or for the seed to be made."""

from functools import partial

from dy73.refusal import Refused
from dy73.requests import Act, Open, Start, Steer
from dy73_server.handlers.replies import Replies
from dy73_server.handlers.saves import Saves
from dy73_server.runtime.sessions import Session
from dy73_server.store.store import Store
from dy73_server.tables.options import checked_options, rules_named
from dy73_server.tables.table import Table
from dy73_server.tables.tables import Tables


class TableRequests:
    def __init__(self, store: Store, tables: Tables, replies: Replies) -> None:
        self.saves = Saves(store, tables, replies)
        self._journal = store.journal
        self._tables = tables
        self._replies = replies

    def open(self, session: Session, number: int, request: Open) -> None:
        rules = rules_named(request.game)
        options = checked_options(rules, request.options)
        if not self.saves.load(session, number, rules, options):
            self._tables.lobby.open(session, rules, options)
            self._replies.changed(session, number)

    def act(self, session: Session, number: int, request: Act) -> None:
        if not self.saves.save(session, number, request):
            self._tables.referee.act(session, request, number)
            self._replies.applied(session, number)

    def steer(self, session: Session, number: int, request: Steer) -> None:
        self._tables.referee.steer(session, request, number)
        self._replies.applied(session, number)

    def start(self, session: Session, number: int, request: Start) -> None:
        """Start the game, and reply once it has begun."""
        if not 0 < number <= session.last_request:
            self._reply_when_begun(session, number, self._tables.lobby.table_to_start(session))
            self._journal.record_request(session.player, number)
            session.note_applied(number)
            return
        # This is a resend after a restart, which may have interrupted the start.
        table = self._tables.attendance.table_of(session.player)
        if table and table.commit_reveal:
            self._reply_when_begun(session, number, table)
        else:
            self._replies.done(session, number)

    def _reply_when_begun(self, session: Session, number: int, table: Table) -> None:
        def reply(current: Session) -> None:
            if not table.pledges:
                raise Refused("The table was closed.")
            self._replies.done(current, number)

        self._replies.defer(session, number)
        commit_reveal = self._tables.starter.start(table, requester=session.player)
        commit_reveal.when_finished(partial(self._replies.resume, session.player, number, reply))

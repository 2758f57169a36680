"""`start`, which is answered once the players have made the seed and the game has begun."""

from dataclasses import dataclass
from functools import partial

from dy73.refusal import Refused
from dy73_server.handlers.replies import Replies
from dy73_server.runtime.sessions import Session
from dy73_server.store.journal import Journal
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.lobby import Lobby
from dy73_server.tables.starter import Starter
from dy73_server.tables.table import Table


@dataclass
class Starts:
    _journal: Journal
    _attendance: Attendance
    _starter: Starter
    _lobby: Lobby
    _replies: Replies

    def start(self, session: Session, number: int) -> None:
        table = self._lobby.ready_table(session)
        self._answer_later(session, number, table)
        self._journal.note_request(session.player, number)
        session.note_applied(number)

    def resent(self, session: Session, number: int) -> None:
        """The start was made before a restart, which its answer may not have outlived."""
        table = self._attendance.table_of(session.player)
        if table and table.commit_reveal:
            self._answer_later(session, number, table)
        else:
            self._replies.done(session, number)

    def _answer_later(self, session: Session, number: int, table: Table) -> None:
        def answer(current: Session) -> None:
            if not table.pledges:
                raise Refused("The table was closed.")
            self._replies.done(current, number)

        self._replies.defer(session, number)
        commit_reveal = self._starter.start(table, starter=session.player)
        commit_reveal.when_finished(partial(self._replies.resume, session.player, number, answer))

"""Starts a game: asks its players for their shares of the seed, and then begins it."""

import hashlib
from dataclasses import dataclass
from functools import partial

from dy73.commit_reveal import CommittedSecret, commitment_to, new_secret
from dy73.refusal import Refused
from dy73.requests import CommitSecret, RevealSecret
from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.store.records import CommitRevealRecord
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.commit_reveal import CommitReveal
from dy73_server.tables.referee import Referee
from dy73_server.tables.registry import Registry
from dy73_server.tables.seating import ON_PURPOSE
from dy73_server.tables.table import Table


@dataclass
class Starter:
    _attendance: Attendance
    _broadcast: Broadcast
    _registry: Registry
    _referee: Referee
    _seed: int | None

    def start(self, table: Table, requester: int | None) -> CommitReveal:
        """Ask for commitments, or go on with an earlier start that was interrupted.

        Reserved seats that are still free go to the requester. A rematch has no requester.
        """
        if (commit_reveal := table.commit_reveal) is None:
            if requester is not None:
                table.seating.lend_free_seats(requester)
            here = [each for each in table.seating.players if each in self._attendance.at(table)]
            record = CommitRevealRecord(self._own_secret(table), [], asked=requester is not None)
            commit_reveal = CommitReveal(record, here)
            table.start(commit_reveal, repeatable=self._seed is not None)
            self._referee.seats_changed(table)
        self.resume(table)
        return commit_reveal

    def _own_secret(self, table: Table) -> CommittedSecret:
        repeatable = hashlib.sha256(f"{self._seed} {table.id}".encode()).hexdigest()
        secret = new_secret() if self._seed is None else repeatable
        return CommittedSecret(by="the server", commitment=commitment_to(secret), secret=secret)

    def resume(self, table: Table, newcomer: Session | None = None) -> None:
        """Put the current question, if there is one, to those who have not heard it."""
        if (commit_reveal := table.commit_reveal) is None:
            return
        if not commit_reveal.alarm.is_set:
            self._ask_all(table, commit_reveal)
        elif newcomer and newcomer.player in commit_reveal.awaited:
            self._broadcast.tell(newcomer, commit_reveal.question())

    def receive(self, session: Session, request: CommitSecret | RevealSecret) -> None:
        table = self._attendance.table_of(session.player)
        if isinstance(request, RevealSecret) and not (table and table.commit_reveal):
            table = self._awaiting(session.player)
        if table is None or (commit_reveal := table.commit_reveal) is None:
            raise Refused("The table is not waiting for that.", "stale")
        if isinstance(request, CommitSecret):
            commit_reveal.commit(session.player, session.name, request)
        else:
            commit_reveal.reveal(session.player, request)
        if not commit_reveal.awaited:
            self._advance(table, commit_reveal)
        elif isinstance(request, RevealSecret):  # a restart must not lose it, as its player may go
            self._registry.save(table)

    def _awaiting(self, player: int) -> Table | None:
        """Find a table that the player left after it had asked for their secret."""
        for table in self._registry.open.values():
            if table.commit_reveal and table.commit_reveal.awaits_secret_of(player):
                return table
        return None

    def _ask_all(self, table: Table, commit_reveal: CommitReveal) -> None:
        for player, session in self._attendance.at(table).items():
            if player in commit_reveal.awaited:
                self._broadcast.tell(session, commit_reveal.question())
        # A silent client is left out rather than waited for, and the record shows that it was.
        wait = 0 if commit_reveal.complete else limits.SEALING_SECONDS
        give_up = partial(self._advance, table, commit_reveal)
        table.clock.timers.after(commit_reveal.alarm, wait, give_up)

    def _advance(self, table: Table, commit_reveal: CommitReveal) -> None:
        staying = [
            seat.player
            for seat in table.seating.seats
            if seat.player and not (seat.absence and seat.absence.since == ON_PURPOSE)
        ]
        if commit_reveal.next_question(staying):
            self._registry.save(table)
            self._ask_all(table, commit_reveal)
        else:
            self._referee.guarded(table, partial(self._referee.begin, table, commit_reveal))
            commit_reveal.finish()

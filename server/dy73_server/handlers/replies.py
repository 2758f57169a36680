"""Replies to requests. Each gets exactly one, and a change is acknowledged only once stored."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from dy73.notices import Done, Refusal
from dy73.refusal import Refused
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.store.journal import Journal

log = logging.getLogger("dy73")
T = TypeVar("T")
Answer = Callable[[Session], None]

FAULT = Refused("The server hit a fault while doing that.", "fault")


class Replies:
    def __init__(self, runtime: Runtime, journal: Journal) -> None:
        self._router, self._sessions = runtime.router, runtime.sessions
        self._worker, self._journal = runtime.worker, journal
        self.deferred: dict[int, int] = {}  # by player, the request to be answered later
        self.in_batch: list[tuple[int, int]] = []  # player and request, refused if the commit fails

    def done(self, session: Session, number: int, result: Any = None) -> None:
        if number:
            self._router.post(session.peer, Done(number, result))

    def applied(self, session: Session, number: int) -> None:
        """Acknowledge a change whose id is in the journal already, or that a restart would lose."""
        if number:
            session.note_applied(number)
            self._router.post(session.peer, Done(number, None))

    def changed(self, session: Session, number: int) -> None:
        """Acknowledge a change, and journal its id so that a resend can be recognised."""
        self.applied(session, number)
        self._journal.record_request(session.player, number)

    def refuse(self, peer: bytes, number: int, refusal: Refused) -> None:
        self._router.post(peer, Refusal(number, refusal.code, str(refusal)))

    def refuse_all(self, players: set[int], refusal: Refused) -> None:
        """Refuse what these players asked in this batch, and what they still wait for."""
        waiting = [(each, self.deferred.pop(each)) for each in players & self.deferred.keys()]
        for player, number in sorted({*self.in_batch, *waiting}):
            if number and player in players and (session := self._sessions.by_player.get(player)):
                self.refuse(session.peer, number, refusal)

    # Replies that come in a later batch

    def defer(self, session: Session, number: int) -> None:
        if session.player in self.deferred:
            raise Refused("Your last request is still being worked on.", "too-fast")
        self.deferred[session.player] = number

    def resume(self, player: int, number: int, answer: Answer | None = None) -> None:
        """Answer a deferred request if its player is connected. By default, acknowledge it."""
        if self.deferred.get(player) != number:
            return
        del self.deferred[player]
        if session := self._sessions.by_player.get(player):
            self.in_batch.append((player, number))
            try:
                (answer or partial(self.applied, number=number))(session)
            except Refused as refusal:
                self.refuse(session.peer, number, refusal)

    def after_work(
        self, session: Session, number: int, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Defer the request, and run `work` off the loop once this batch has been committed.

        `then` runs back on the loop, and must resume the request.
        """

        def begin() -> None:
            if self.deferred.get(session.player) == number:
                self._worker.run(work, then, partial(self._failed, session.player, number))

        self.defer(session, number)
        self._worker.call_in_loop(begin)

    def _failed(self, player: int, number: int, error: Exception) -> None:
        if not isinstance(error, Refused):
            log.error("A fault off the loop", exc_info=error)
        refusal = error if isinstance(error, Refused) else FAULT
        self.resume(player, number, lambda session: self.refuse(session.peer, number, refusal))

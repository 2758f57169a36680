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

FAULT = Refused("The server hit a fault while doing that.", "fault")


class Replies:
    def __init__(self, runtime: Runtime, journal: Journal) -> None:
        self._router, self._sessions, self._worker = (
            runtime.router,
            runtime.sessions,
            runtime.worker,
        )
        self._journal = journal
        self._deferred: dict[int, int] = {}  # by player, the request to be answered later
        self._in_batch: list[
            tuple[int, int]
        ] = []  # player and request, to refuse if the commit fails

    def received(self, session: Session, number: int) -> None:
        self._in_batch.append((session.player, number))

    def end_batch(self) -> None:
        self._in_batch.clear()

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
        waiting = [(each, self._deferred.pop(each)) for each in players & self._deferred.keys()]
        for player, number in sorted({*self._in_batch, *waiting}):
            if number and player in players and (session := self._sessions.by_player.get(player)):
                self.refuse(session.peer, number, refusal)

    # Replies that come in a later batch

    def deferred(self, player: int) -> int | None:
        return self._deferred.get(player)

    def defer(self, session: Session, number: int) -> None:
        if session.player in self._deferred:
            raise Refused("Your last request is still being worked on.", "too-fast")
        self._deferred[session.player] = number

    def forget_deferred(self) -> None:
        self._deferred.clear()

    def resume(self, player: int, number: int, answer: Callable[[Session], None]) -> None:
        """Answer a deferred request on its player's current connection, if they have one."""
        if self._deferred.get(player) != number:
            return
        del self._deferred[player]
        if session := self._sessions.by_player.get(player):
            self.received(session, number)
            try:
                answer(session)
            except Refused as refusal:
                self.refuse(session.peer, number, refusal)

    def after_work(
        self, session: Session, number: int, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Defer the request, and run `work` off the loop once this batch has been committed.

        `then` runs back on the loop, and must resume the request.
        """

        def begin() -> None:
            if self._deferred.get(session.player) == number:
                self._worker.run(work, then, partial(self._failed, session.player, number))

        self.defer(session, number)
        self._worker.call_in_loop(begin)

    def _failed(self, player: int, number: int, error: Exception) -> None:
        if not isinstance(error, Refused):
            log.error("A fault off the loop", exc_info=error)
        refusal = error if isinstance(error, Refused) else FAULT
        self.resume(player, number, lambda session: self.refuse(session.peer, number, refusal))

"""Answers to requests: each gets exactly one, and a change is acknowledged only once journalled."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from dy73.notices import Done, Refusal
from dy73.refusal import Refused
from dy73_server.errands import Errands
from dy73_server.journal import Journal
from dy73_server.roster import Roster, Session
from dy73_server.switchboard import Switchboard

log = logging.getLogger("dy73")
T = TypeVar("T")

FAULT = Refused("The server hit a fault while doing that.", "fault")


class Replies:
    def __init__(
        self, journal: Journal, switchboard: Switchboard, roster: Roster, errands: Errands
    ) -> None:
        self._journal = journal
        self._switchboard = switchboard
        self._roster = roster
        self._errands = errands
        self.pending: dict[int, int] = {}  # by player: the request whose answer will come later
        self.in_batch: list[tuple[bytes, int]] = []  # to be refused, should the commit fail

    def done(self, session: Session, number: int, result: Any = None) -> None:
        if number:
            self._switchboard.post(session.peer, Done(number, result))

    def changed(self, session: Session, number: int) -> None:
        """Acknowledge a change, and journal it so that a resend is known for what it is."""
        session.last_request = max(session.last_request, number)
        self._journal.save_player(session.player, session.table_id, session.last_request)
        self.done(session, number)

    def refuse(self, peer: bytes, number: int, refusal: Refused) -> None:
        self._switchboard.post(peer, Refusal(number, refusal.code, str(refusal)))

    def defer(self, session: Session, number: int) -> None:
        if session.player in self.pending:
            raise Refused("Your last request is still being worked on.", "too-fast")
        self.pending[session.player] = number

    def resume(self, player: int) -> tuple[Session | None, int]:
        """Take up a deferred request again, on whatever connection its player has by now."""
        session = self._roster.by_player.get(player)
        if player not in self.pending:
            return None, 0
        number = self.pending.pop(player)
        if session:
            self.in_batch.append((session.peer, number))
        return session, number

    def after_errand(
        self,
        session: Session,
        number: int,
        work: Callable[[], T],
        then: Callable[[Session, T], None],
        regardless: Callable[[T], None] = lambda result: None,
    ) -> None:
        """Run `work` off the loop. `then` answers the player, if they are still connected."""
        player = session.player
        self.defer(session, number)

        def returned(result: T) -> None:
            current, _ = self.resume(player)
            regardless(result)
            if current:
                try:
                    then(current, result)
                except Refused as refusal:
                    self.refuse(current.peer, number, refusal)

        def failed(error: Exception) -> None:
            current, _ = self.resume(player)
            if not isinstance(error, Refused):
                log.error("A fault in an errand", exc_info=error)
            if current:
                self.refuse(current.peer, number, error if isinstance(error, Refused) else FAULT)

        self._errands.run(work, returned, failed)

"""Answers to requests: each gets exactly one, and a change is acknowledged only once journalled."""

from typing import Any

from dy73.notices import Done, Refusal
from dy73.refusal import Refused
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services

FAULT = Refused("The server hit a fault while doing that.", "fault")


class Replies:
    def __init__(self, services: Services) -> None:
        self._journal = services.journal
        self._router = services.router
        self._roster = services.roster
        self.pending: dict[int, int] = {}  # by player: the request whose answer will come later
        self.in_batch: list[tuple[Session, int]] = []  # to be refused, should the commit fail

    def done(self, session: Session, number: int, result: Any = None) -> None:
        if number:
            self._router.post(session.peer, Done(number, result))

    def applied(self, session: Session, number: int) -> None:
        """Acknowledge a change that is either journalled with its id, or lost in a restart."""
        if number:
            session.last_request = max(session.last_request, number)
            self._router.post(session.peer, Done(number, None))

    def changed(self, session: Session, number: int) -> None:
        """Acknowledge a change, and journal it so that a resend is known for what it is."""
        self.applied(session, number)
        self._journal.save_player(session.player, session.table_id, session.last_request)

    def refuse(self, peer: bytes, number: int, refusal: Refused) -> None:
        self._router.post(peer, Refusal(number, refusal.code, str(refusal)))

    def refuse_all(self, players: set[int], refusal: Refused) -> None:
        """Refuse what these players asked in this batch, and what they still wait for."""
        asked = {(session.player, number) for session, number in self.in_batch}
        asked.update((player, self.pending.pop(player)) for player in players & self.pending.keys())
        for player, number in sorted(asked):
            if number and player in players and (session := self._roster.by_player.get(player)):
                self.refuse(session.peer, number, refusal)

    def defer(self, session: Session, number: int) -> None:
        if session.player in self.pending:
            raise Refused("Your last request is still being worked on.", "too-fast")
        self.pending[session.player] = number

    def resume(self, player: int, number: int) -> Session | None:
        """Take up a deferred request again, on whatever connection its player has by now."""
        if self.pending.get(player) != number:
            return None
        del self.pending[player]
        self._journal.touched_players.add(player)
        session = self._roster.by_player.get(player)
        if session:
            self.in_batch.append((session, number))
        return session

    def settle(self, player: int, number: int) -> None:
        """Acknowledge a deferred change. A player who is away learns of it by sending it again."""
        if session := self.resume(player, number):
            self.changed(session, number)
        else:
            self._journal.note_request(player, number)

    def refuse_deferred(self, player: int, number: int, refusal: Refused) -> None:
        if session := self.resume(player, number):
            self.refuse(session.peer, number, refusal)

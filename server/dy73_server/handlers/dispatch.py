"""Decodes each request, checks that it may be served, and calls its handler."""

from collections.abc import Callable
from typing import Any, TypeVar

from dy73 import requests
from dy73.notices import Goodbye
from dy73.refusal import Refused
from dy73.wire.codec import Malformed, decode_request
from dy73_server import limits
from dy73_server.handlers.connections import Connections
from dy73_server.handlers.replies import FAULT
from dy73_server.rooms.rooms import Rooms
from dy73_server.runtime.runtime import Runtime
from dy73_server.runtime.sessions import Session
from dy73_server.tables.tables import Tables

R = TypeVar("R", bound=requests.Request)


class Dispatch:
    def __init__(
        self, runtime: Runtime, tables: Tables, rooms: Rooms, connections: Connections
    ) -> None:
        self._runtime, self._tables, self._rooms = runtime, tables, rooms
        self._connections, self._replies = connections, connections.replies
        self._handlers: dict[type, Callable[[Session, int, Any], None]] = {}

    def receive(self, peer: bytes, body: bytes | None, now: float) -> None:
        """Handle one message. `body` is None if the message had several frames."""
        connections, replies = self._connections, self._replies
        session = self._runtime.sessions.by_peer.get(peer)
        if body is None:
            replies.refuse(peer, 0, Malformed("A request is a single frame."))
            if session:
                connections.drop(session, Goodbye("You sent a request of several frames.", True))
            return
        number, request = 0, None
        try:
            number, request = decode_request(body)
            if type(request) is requests.Hello:
                connections.greet(peer, request)
            elif type(request) is requests.Prove:
                connections.prove(peer, number)
            elif session is None:
                self._runtime.router.post(peer, Goodbye("Say hello first.", False))
            else:
                self._serve(session, number, request, now)
        except Malformed as refusal:
            replies.refuse(peer, refusal.request, refusal)
        except Refused as refusal:
            replies.refuse(peer, number, refusal)
        except Exception:
            # Only a move can leave a game half changed, so no other bug ends the player's table.
            table = self._tables.attendance.table_of(session.player) if session else None
            is_move = type(request) in (requests.Act, requests.Steer)
            self._tables.referee.fault(table if is_move else None)
            replies.refuse(peer, number, FAULT)

    def _serve(self, session: Session, number: int, request: requests.Request, now: float) -> None:
        replies = self._replies
        replies.in_batch.append((session.player, number))
        if not session.may_request(now):
            limit = limits.REQUESTS_A_SECOND
            raise Refused(f"The limit is {limit:,} requests a second.", "too-fast")
        if type(request) is requests.Ping:
            self._connections.answer_ping(session, request)
            replies.done(session, number)
        elif type(request) is requests.Bye:
            replies.done(session, number)
            self._connections.drop(session, quit=True)
        elif not number or number != replies.deferred.get(session.player):
            self._tables.attendance.check_arrived(session.player)
            if not 0 < number <= session.last_request:
                self._handlers[type(request)](session, number, request)
            elif number < session.last_request:
                raise Refused("A later request of yours has overtaken that one.", "stale")
            elif type(request) is requests.Start:  # its handler knows a resend when it sees one
                self._handlers[requests.Start](session, number, request)
            else:  # a resend of a change that has been made
                replies.done(session, number)

    # The four ways in which `routes.py` can have a kind of request answered

    def question(self, kind: type[R], answer: Callable[[Session, R], object]) -> None:
        """The request changes nothing, and is answered with what `answer` returns."""
        self.custom(kind, lambda s, number, r: self._replies.done(s, number, answer(s, r)))

    def change(self, kind: type[R], make: Callable[[Session, R], None]) -> None:
        """The request's id is journalled with its change, so a resend is never applied twice."""

        def handle(session: Session, number: int, request: R) -> None:
            make(session, request)
            self._rooms.handle_reports()  # so that the reply follows what the request led to
            self._replies.changed(session, number)

        self.custom(kind, handle)

    def transient(self, kind: type[R], make: Callable[[Session, R], None]) -> None:
        """The request changes something that a restart would lose anyway."""

        def handle(session: Session, number: int, request: R) -> None:
            make(session, request)
            self._replies.applied(session, number)

        self.custom(kind, handle)

    def custom(self, kind: type[R], handle: Callable[[Session, int, R], None]) -> None:
        """The handler is given the request's id, and replies itself, perhaps in a later batch."""
        self._handlers[kind] = handle

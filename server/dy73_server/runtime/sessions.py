"""Who is connected."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dy73.notices import LobbyChanged
from dy73.text import distinct, likeness
from dy73_server import limits
from dy73_server.runtime.router import Router

if TYPE_CHECKING:
    from dy73_server.tables.table import Table


def player_id(login: str) -> int:
    """A player is the hash of a secret, so the journal holds nothing that could log in."""
    return int.from_bytes(hashlib.sha256(login.encode()).digest()[:8]) >> 1


@dataclass(slots=True, eq=False)
class Session:
    """A player's current connection."""

    peer: bytes
    player: int
    name: str
    host: bool
    run: int
    heard: float
    last_request: int
    table: "Table | None" = None
    second: float = 0.0  # when the current count of requests began
    requests: int = 0
    chat_clear: float = 0.0  # when its chat allowance will be whole again
    replay: Iterator[Any] | None = None

    @property
    def table_id(self) -> int | None:
        return self.table.id if self.table else None

    def may_request(self, now: float) -> bool:
        self.heard = now
        if now - self.second >= 1:
            self.second, self.requests = now, 0
        self.requests += 1
        return self.requests <= limits.REQUESTS_A_SECOND


class Sessions:
    def __init__(self, router: Router) -> None:
        self._router = router
        self.by_peer: dict[bytes, Session] = {}
        self.by_player: dict[int, Session] = {}
        self._by_name: dict[str, Session] = {}
        self.curious: set[bytes] = set()  # told once, when the lobby they last saw changes
        # For changes that the journal does not keep, such as a chat line, to apply only once.
        self._last_requests: dict[int, int] = {}  # of those who have gone, oldest first

    def add(self, session: Session) -> Session:
        """Its name is numbered if someone here has it already."""
        peer, player = session.peer, session.player
        session.name = distinct(session.name, self._by_name)
        session.last_request = max(session.last_request, self._last_requests.pop(player, 0))
        self.by_peer[peer] = self.by_player[player] = session
        self._by_name[likeness(session.name)] = session
        self.lobby_changed()
        return session

    def remove(self, session: Session) -> None:
        del self.by_peer[session.peer], self.by_player[session.player]
        del self._by_name[likeness(session.name)]
        self.curious.discard(session.peer)
        self._last_requests[session.player] = session.last_request
        if len(self._last_requests) > limits.PLAYERS:
            del self._last_requests[next(iter(self._last_requests))]
        self.lobby_changed()

    def forget_request(self, player: int) -> None:
        """Their latest change may have been undone, so only the journal can say."""
        self._last_requests.pop(player, None)

    def forget_requests(self) -> None:
        self._last_requests.clear()
        for session in self.by_peer.values():
            session.last_request = 0

    def named(self, name: str) -> Session | None:
        return self._by_name.get(likeness(name))

    def lobby_changed(self) -> None:
        if self.curious:
            self._router.post_to_all(self.curious, LobbyChanged())
            self.curious.clear()

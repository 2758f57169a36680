"""Who is connected."""

import hashlib
from dataclasses import dataclass

from dy73.notices import LobbyChanged
from dy73.text import appearance
from dy73_server import limits
from dy73_server.runtime.router import Router


def player_id(login: str) -> int:
    """A player is the hash of a secret, so the journal holds nothing that could log in."""
    return int.from_bytes(hashlib.sha256(login.encode()).digest()[:8]) >> 1


@dataclass(slots=True, weakref_slot=True, eq=False)
class Session:
    """A player's current connection."""

    peer: bytes
    player: int
    name: str
    host: bool
    run: int
    last_heard: float
    last_request: int  # the latest that changed anything
    edition: int
    ping: int | None = None  # in milliseconds, as the client reports it
    download_seconds: float = 0.0  # further seconds of silence, while a snapshot is on its way
    _second: float = 0.0  # when the current count of requests began
    _requests: int = 0

    def note_applied(self, request: int) -> None:
        self.last_request = max(self.last_request, request)

    def may_request(self, now: float) -> bool:
        self.last_heard, self.download_seconds = now, 0.0
        if now - self._second >= 1:
            self._second, self._requests = now, 0
        self._requests += 1
        return self._requests <= limits.REQUESTS_A_SECOND


class Sessions:
    def __init__(self, router: Router) -> None:
        self._router = router
        self.by_peer: dict[bytes, Session] = {}
        self.by_player: dict[int, Session] = {}
        self._by_name: dict[str, Session] = {}
        self.changes = 0  # to who is connected, and to any table's facts
        self._lobby_readers: set[bytes] = set()
        # For changes that the journal does not keep, such as a chat line, to apply only once.
        self._last_requests: dict[int, int] = {}  # of those who have gone, oldest first

    def add(self, session: Session) -> None:
        peer, player = session.peer, session.player
        session.last_request = max(session.last_request, self._last_requests.pop(player, 0))
        self.by_peer[peer] = self.by_player[player] = session
        self._by_name[appearance(session.name)] = session
        self.lobby_changed()

    def remove(self, session: Session) -> None:
        del self.by_peer[session.peer], self.by_player[session.player]
        del self._by_name[appearance(session.name)]
        self._lobby_readers.discard(session.peer)
        self._last_requests[session.player] = session.last_request
        if len(self._last_requests) > limits.PLAYERS:
            del self._last_requests[next(iter(self._last_requests))]
        self.lobby_changed()

    def rename(self, session: Session, name: str) -> None:
        del self._by_name[appearance(session.name)]
        session.name = name
        self._by_name[appearance(name)] = session
        self.lobby_changed()

    def undo_requests(self, player: int, last: int) -> None:
        """Their changes after that one have been undone."""
        self._last_requests.pop(player, None)
        if session := self.by_player.get(player):
            session.last_request = last

    def named(self, name: str) -> Session | None:
        return self._by_name.get(appearance(name))

    def note_lobby_read(self, session: Session) -> None:
        """They will be told once, when it changes."""
        self._lobby_readers.add(session.peer)

    def lobby_changed(self) -> None:
        self.changes += 1
        if self._lobby_readers:
            self._router.post_to_all(self._lobby_readers, LobbyChanged())
            self._lobby_readers.clear()

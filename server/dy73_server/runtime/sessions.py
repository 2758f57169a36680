"""Who is connected."""

import hashlib
from dataclasses import dataclass
from math import inf

from dy73.notices import LobbyChanged
from dy73.text import lookalike_key
from dy73_server import limits
from dy73_server.runtime.router import Router


def player_id(login: str) -> int:
    """Hash the login, so that the journal holds nothing that could be used to log in."""
    return int.from_bytes(hashlib.sha256(login.encode()).digest()[:8]) >> 1


@dataclass(slots=True, weakref_slot=True, eq=False)
class Session:
    """A player's current connection."""

    peer: bytes
    player: int
    name: str
    host: bool
    run: int  # the same for every connection that one run of a client makes
    last_heard: float
    last_request: int  # the id of the latest request that changed anything
    ping: int | None = None  # in milliseconds, as the client reports it
    download_seconds: float = 0.0  # extra silence allowed while a snapshot is being sent
    _second: float = 0.0  # when the current count of requests began
    _requests: int = 0
    _chat_recovers: float = -inf  # when a whole burst of chat will be allowed again

    def note_applied(self, request: int) -> None:
        self.last_request = max(self.last_request, request)

    def may_request(self, now: float) -> bool:
        """Count a request, and return whether it is within the limit."""
        self.last_heard, self.download_seconds = now, 0.0
        if now - self._second >= 1:
            self._second, self._requests = now, 0
        self._requests += 1
        return self._requests <= limits.REQUESTS_A_SECOND

    def may_chat(self, now: float) -> bool:
        """Count a line of chat if it is within the limit, and return whether it was."""
        recovers = max(self._chat_recovers, now)
        if recovers - now > limits.CHAT_BURST - 1:
            return False
        self._chat_recovers = recovers + 1
        return True


class Sessions:
    def __init__(self, router: Router) -> None:
        self._router = router
        self.by_peer: dict[bytes, Session] = {}
        self.by_player: dict[int, Session] = {}
        self._by_name: dict[str, Session] = {}
        self._lobby_readers: set[bytes] = set()
        # The last request of each player who has disconnected, oldest first. It keeps a resend
        # from repeating a change that is not in the journal, such as a line of chat.
        self._last_requests: dict[int, int] = {}

    def add(self, session: Session) -> None:
        peer, player = session.peer, session.player
        session.last_request = max(session.last_request, self._last_requests.pop(player, 0))
        self.by_peer[peer] = self.by_player[player] = session
        self._by_name[lookalike_key(session.name)] = session
        self.lobby_changed()

    def remove(self, session: Session) -> None:
        del self.by_peer[session.peer], self.by_player[session.player]
        del self._by_name[lookalike_key(session.name)]
        self._lobby_readers.discard(session.peer)
        self._last_requests[session.player] = session.last_request
        if len(self._last_requests) > limits.PLAYERS:
            del self._last_requests[next(iter(self._last_requests))]
        self.lobby_changed()

    def rename(self, session: Session, name: str) -> None:
        del self._by_name[lookalike_key(session.name)]
        session.name = name
        self._by_name[lookalike_key(name)] = session
        self.lobby_changed()

    def undo_requests(self, player: int, last: int) -> None:
        """Forget the player's requests after `last`, whose changes have been rolled back."""
        self._last_requests.pop(player, None)
        if session := self.by_player.get(player):
            session.last_request = last

    def is_connected(self, session: Session) -> bool:
        return self.by_peer.get(session.peer) is session

    def named(self, name: str) -> Session | None:
        return self._by_name.get(lookalike_key(name))

    def note_lobby_read(self, session: Session) -> None:
        """Tell the player once, the next time that the lobby changes."""
        self._lobby_readers.add(session.peer)

    def lobby_changed(self) -> None:
        if self._lobby_readers:
            self._router.post_to_all(self._lobby_readers, LobbyChanged())
            self._lobby_readers.clear()

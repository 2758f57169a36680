"""Who is connected."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dy73.notices import LobbyChanged
from dy73.text import distinct, likeness
from dy73_server import limits
from dy73_server.switchboard import Switchboard

if TYPE_CHECKING:
    from dy73_server.table import Table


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
    heard: float
    last_request: int = 0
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


class Roster:
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard
        self.by_peer: dict[bytes, Session] = {}
        self.by_player: dict[int, Session] = {}
        self._by_name: dict[str, Session] = {}
        self.curious: set[bytes] = set()  # told once, when the lobby they last saw changes

    def add(self, peer: bytes, player: int, name: str, host: bool, now: float) -> Session:
        session = Session(peer, player, distinct(name, self._by_name), host, now)
        self.by_peer[peer] = self.by_player[player] = session
        self._by_name[likeness(session.name)] = session
        self.lobby_changed()
        return session

    def remove(self, session: Session) -> None:
        del self.by_peer[session.peer], self.by_player[session.player]
        del self._by_name[likeness(session.name)]
        self.curious.discard(session.peer)
        self.lobby_changed()

    def named(self, name: str) -> Session | None:
        return self._by_name.get(likeness(name))

    def lobby_changed(self) -> None:
        if self.curious:
            self._switchboard.post_to_all(self.curious, LobbyChanged())
            self.curious.clear()

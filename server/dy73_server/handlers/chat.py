"""Chat: at a table for those at it, and otherwise for everyone in the lobby."""

import time

from dy73.notices import Chat
from dy73.refusal import Refused
from dy73.text import checked_chat
from dy73_server import limits
from dy73_server.runtime.sessions import Session
from dy73_server.services import Services


class ChatRooms:
    def __init__(self, services: Services) -> None:
        self._router = services.router
        self._roster = services.roster
        self._lobby: list[Chat] = []
        self._line = time.time_ns() // 1000  # so that line numbers go on growing after a restart

    def say(self, session: Session, text: str) -> None:
        text = checked_chat(text)
        now = time.monotonic()
        if session.chat_clear - now > limits.CHAT_BURST - 1:
            raise Refused("You are talking too fast. Wait a second.", "limit")
        session.chat_clear = max(session.chat_clear, now) + 1
        self._line += 1
        if table := session.table:
            line = Chat(self._line, table.id, table.name_of(session.player), text)
            backlog, peers = table.chat, table.peers
        else:
            line = Chat(self._line, None, session.name, text)
            backlog = self._lobby
            peers = [other.peer for other in self._roster.by_peer.values() if not other.table]
        backlog.append(line)
        del backlog[: -limits.CHAT_BACKLOG]
        self._router.post_to_all(peers, line)

    def catch_up(self, session: Session) -> None:
        """Send what was last said in the lobby. Clients skip the lines that they have."""
        if session.table is None:
            for line in self._lobby:
                self._router.post(session.peer, line)

"""Chat: at a table for those at it, and otherwise for everyone in the lobby."""

import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from dy73 import notices
from dy73.refusal import Refused
from dy73.text import checked_chat
from dy73_server import limits
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.runtime.timers import Timers
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.facts import name_at


@dataclass
class Chat:
    _router: Router
    _timers: Timers
    _sessions: Sessions
    _attendance: Attendance
    _broadcast: Broadcast

    def __post_init__(self) -> None:
        self._lobby: list[notices.Chat] = []
        self._line = time.time_ns() // 1000  # so that line numbers go on growing after a restart
        # When each one's allowance will be whole again.
        self._clear: WeakKeyDictionary[Session, float] = WeakKeyDictionary()

    def say(self, session: Session, text: str) -> None:
        text, now = checked_chat(text), self._timers.now()
        clear = max(self._clear.get(session, now), now)
        if clear - now > limits.CHAT_BURST - 1:
            raise Refused("You are talking too fast. Wait a second.", "limit")
        self._clear[session] = clear + 1
        self._line += 1
        if table := self._attendance.table_of(session.player):
            name = name_at(table, session)
            self._broadcast.say(table, notices.Chat(self._line, table.id, name, text))
        else:
            line = notices.Chat(self._line, None, session.name, text)
            self._lobby = [*self._lobby, line][-limits.CHAT_BACKLOG :]
            hearers = filter(self._in_lobby, self._sessions.by_peer.values())
            self._router.post_to_all([each.peer for each in hearers], line)

    def catch_up(self, session: Session) -> None:
        """Send what was last said in the lobby. Clients skip the lines that they have."""
        for line in self._lobby if self._in_lobby(session) else ():
            self._router.post(session.peer, line)

    def _in_lobby(self, session: Session) -> bool:
        return self._attendance.id_of(session.player) is None

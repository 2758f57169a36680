"""The one conversation outside ordinary tables: the lobby's, which follows the party to its own."""

import itertools
import time
from collections import deque
from collections.abc import Container, Iterable

from dy73.notices import Chat
from dy73.text import COMPUTER_NAME
from dy73_server import limits
from dy73_server.runtime.router import Router
from dy73_server.runtime.sessions import Session, Sessions
from dy73_server.tables.attendance import Attendance


class Talk:
    def __init__(self, router: Router, sessions: Sessions, attendance: Attendance) -> None:
        self._router = router
        self._sessions = sessions
        self._attendance = attendance
        self._numbers = itertools.count(time.time_ns() // 1000)  # still growing after a restart
        self._lines: list[Chat] = []
        self._remarks: deque[Chat] = deque(maxlen=limits.CHAT_BACKLOG)  # for members only

    def next_number(self) -> int:
        return next(self._numbers)

    def say(self, name: str, text: str, members: Container[int]) -> None:
        line = Chat(self.next_number(), None, name, text)
        self._lines = [*self._lines, line][-limits.CHAT_BACKLOG :]
        hearers = []
        for session in self._sessions.by_peer.values():
            if session.player in members or self._attendance.id_of(session.player) is None:
                hearers.append(session.peer)
            else:
                self._tell_watcher(session, [line])
        self._router.post_to_all(hearers, line)

    def announce(self, text: str, hearers: Iterable[Session]) -> None:
        self._remarks.append(Chat(self.next_number(), None, COMPUTER_NAME, text))
        self._router.post_to_all([session.peer for session in hearers], self._remarks[-1])

    def forget_remarks(self) -> None:
        self._remarks.clear()

    def catch_up(self, session: Session, member: bool) -> None:
        if member or self._attendance.id_of(session.player) is None:
            for line in (*self._lines, *(self._remarks if member else ())):
                self._router.post(session.peer, line)
        else:
            self._tell_watcher(session, self._lines)

    def _tell_watcher(self, session: Session, lines: list[Chat]) -> None:
        """An outsider who watches the party listens for that table's lines."""
        if (table := self._attendance.table_of(session.player)) and table.party:
            for line in lines:
                self._router.post(session.peer, Chat(line.line, table.id, line.name, line.text))

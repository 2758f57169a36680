"""Chat: at an ordinary table for those at it, and otherwise for the lobby and the party."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from dy73 import notices
from dy73.refusal import Refused
from dy73.text import COMPUTER_NAME, checked_chat
from dy73_server import limits
from dy73_server.party.party import Party
from dy73_server.party.talk import Talk
from dy73_server.runtime.sessions import Session
from dy73_server.runtime.timers import Timers
from dy73_server.tables.attendance import Attendance
from dy73_server.tables.broadcast import Broadcast
from dy73_server.tables.table import Table


@dataclass
class Chat:
    _timers: Timers
    _attendance: Attendance
    _broadcast: Broadcast
    _talk: Talk
    _party: Party

    def __post_init__(self) -> None:
        # When each one's allowance will be whole again.
        self._clear: WeakKeyDictionary[Session, float] = WeakKeyDictionary()

    def say(self, session: Session, text: str) -> None:
        text, now = checked_chat(text), self._timers.now()
        clear = max(self._clear.get(session, now), now)
        if clear - now > limits.CHAT_BURST - 1:
            raise Refused("You are talking too fast. Wait a second.", "limit")
        self._clear[session] = clear + 1
        table = self._attendance.table_of(session.player)
        if table and not table.party:
            line = notices.Chat(self._talk.next_number(), table.id, session.name, text)
            self._broadcast.say(table, line)
        else:
            self._party.say(session, text)

    def announce(self, table: Table, text: str) -> None:
        """In DY-73's name, to everyone at the table."""
        if table.party:
            self._party.announce(text)
        else:
            line = notices.Chat(self._talk.next_number(), table.id, COMPUTER_NAME, text)
            self._broadcast.say(table, line)

    def catch_up(self, session: Session) -> None:
        """Send what was last said in the lobby. Clients skip the lines that they have."""
        self._talk.catch_up(session, self._party.has(session.player))

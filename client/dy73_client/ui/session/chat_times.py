"""When each line of chat was said, by this computer's clock."""

import threading
import time
from typing import TYPE_CHECKING

from dy73.notices import ChatLine

if TYPE_CHECKING:  # importing it would load ZeroMQ before the first screen
    from dy73_client.api.player import Player


class ChatTimes:
    """Notes each line as it arrives, as the screen that shows it may open much later."""

    def __init__(self) -> None:
        self._player: Player | None = None
        self._noted: list[ChatLine] = []
        self._times: dict[int, float] = {}  # by the line's number
        self._lock = threading.Lock()

    def follow(self, player: "Player") -> None:
        self._player = player
        self.note_arrivals()

    def note_arrivals(self) -> None:
        """Note the lines that have come since the last call. Any thread may call it."""
        with self._lock:
            if self._player and (lines := self._player.chat) is not self._noted:
                now, known = time.perf_counter(), self._times
                self._times = {each.line: known.get(each.line, now - each.age) for each in lines}
                self._noted = lines

    def said_at(self, line: ChatLine) -> float:
        self.note_arrivals()
        return self._times.get(line.line, time.perf_counter())

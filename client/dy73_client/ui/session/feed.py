"""The lines under a game: what happened, what DY-73 makes of it, and chat."""

import time
from collections import deque
from typing import NamedTuple

from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.art import Mood
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.style import BOLD, GREEN, PLAIN, Style
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.session.voice import Remarks

KEPT = 60
LETTER_SECONDS = 0.012
FRAME_SECONDS = 0.04


class Entry(NamedTuple):
    text: str
    style: Style
    time: float


class Feed:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=KEPT)
        self.mood: Mood = "calm"
        self._unspoken = 0  # letters of DY-73's last line that are still to appear

    def tell(self, text: str, style: Style = PLAIN) -> None:
        self.entries.append(Entry(text, style, time.monotonic()))
        self._unspoken = 0

    def clear(self) -> None:
        self.entries.clear()
        self.mood, self._unspoken = "calm", 0

    def chat(self, name: str, text: str) -> None:
        self.tell(f"<{name}> {text}", BOLD)

    def remark(self, remarks: Remarks, **facts: object) -> None:
        line = remarks.next(**facts)
        self.tell(f"{COMPUTER_NAME}: {line}", GREEN)
        self.mood = remarks.mood
        self._unspoken = len(line)

    def update(self, now: float, pace: float) -> float | None:
        if self._unspoken:
            text, _, began = self.entries[-1]
            spoken = (now - began) / (LETTER_SECONDS * pace) if pace else len(text)
            self._unspoken = max(0, min(self._unspoken, len(text) - int(spoken)))
        return now + FRAME_SECONDS if self._unspoken else None

    def draw(self, canvas: Canvas) -> None:
        rows: list[tuple[str, Style]] = []
        for text, style, _ in reversed(self.entries):
            lines = [(line, style) for line in wrap(text, canvas.width)]
            if rows and len(rows) + len(lines) > canvas.height:  # no half sentences at the top
                break
            rows = lines + rows
        hidden = self._unspoken
        for y, (line, style) in reversed(list(enumerate(rows[-canvas.height :]))):
            canvas.put(0, y, line[: max(len(line) - hidden, 0)], style)
            hidden = max(hidden - len(line), 0)

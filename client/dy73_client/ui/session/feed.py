"""The lines beside DY-73's face: what happened, what it makes of it, and chat."""

import time
from collections import deque
from typing import NamedTuple

from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, Mood, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, GREEN, PLAIN, Span, Style
from dy73_client.ui.session.voice import Remarks

KEPT = 60
LETTER_SECONDS = 0.012
FRAME_SECONDS = 0.04
LETTERS_A_SYLLABLE = 9
PORTRAIT_ROWS = 10


class Entry(NamedTuple):
    text: str
    style: Style
    time: float
    speaker: Span = ("", PLAIN)  # the start of the text, in a style of its own


class Feed:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=KEPT)
        self.mood: Mood = "calm"
        self.name_styles: dict[str, Style] = {}
        self._unspoken = 0  # letters of DY-73's last line that are still to appear

    def tell(self, text: str, style: Style = PLAIN, speaker: Span = ("", PLAIN)) -> None:
        self.entries.append(Entry(text, style, time.monotonic(), speaker))
        self._unspoken = 0

    def clear(self) -> None:
        self.entries.clear()
        self.mood, self._unspoken = "calm", 0

    def chat(self, name: str, text: str) -> None:
        self.tell(f"<{name}> {text}", BOLD, (f"<{name}>", self.name_styles.get(name, ACCENT)))

    def remark(self, remarks: Remarks, **facts: object) -> None:
        self.say(remarks.next(**facts), remarks.mood)

    def say(self, line: str, mood: Mood) -> None:
        self.tell(f"{COMPUTER_NAME}: {line}", GREEN)
        self.mood, self._unspoken = mood, len(line)

    def update(self, now: float, pace: float) -> float | None:
        if self._unspoken:
            last = self.entries[-1]
            spoken = (now - last.time) / (LETTER_SECONDS * pace) if pace else len(last.text)
            self._unspoken = max(0, min(self._unspoken, len(last.text) - int(spoken)))
        return now + FRAME_SECONDS if self._unspoken else None

    def draw(self, canvas: Canvas) -> None:
        """The face is above the lines in a column, and beside them in a strip."""
        if canvas.width < 50 and canvas.height >= PORTRAIT_ROWS:
            whole = canvas.height >= 2 * PORTRAIT_ROWS
            face, lines = canvas.split_y(PORTRAIT_ROWS if whole else FACE_ROWS, gap=1)
        else:
            zoom = min(canvas.height // FACE_ROWS, canvas.width // 50) or 1
            face, lines = canvas.split_x(FACE_COLUMNS * zoom, gap=zoom)
            face = face.split_y(FACE_ROWS * zoom)[0]
        draw_face(face, self.mood, mouth_open=self._unspoken // LETTERS_A_SYLLABLE % 2 == 1)
        self._draw_lines(lines)

    def _draw_lines(self, canvas: Canvas) -> None:
        rows: list[tuple[str, Style, Span]] = []
        for text, style, _, speaker in reversed(self.entries):
            first, *rest = wrap(text, canvas.width)
            lines = [(first, style, speaker), *((line, style, ("", style)) for line in rest)]
            if rows and len(rows) + len(lines) > canvas.height:  # no half sentences at the top
                break
            rows = lines + rows
        hidden = self._unspoken
        for y, (line, style, speaker) in reversed(list(enumerate(rows[-canvas.height :]))):
            canvas.put(0, y, line[: max(len(line) - hidden, 0)], style)
            if line.startswith(speaker[0]):
                canvas.put(0, y, *speaker)
            hidden = max(hidden - len(line), 0)

"""The text beside DY-73's face: the log of events, DY-73's remarks, and the chat."""

import math
import time
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from dy73.speech import Lines, Mood
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, PORTRAIT_ROWS, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, GREEN, PLAIN, Span, Style
from dy73_client.ui.session.voice import USUAL_VOICE, Voice

MAX_LINES = 60
FRESH_SECONDS = 60.0  # for this long, the log cannot push a chat line off the screen
LETTER_SECONDS = 0.012
FRAME_SECONDS = 0.04
LETTERS_PER_SYLLABLE = 9


class FeedLine(NamedTuple):
    text: str
    style: Style
    speaker: Span = ("", PLAIN)  # the start of the text, in a style of its own
    time: float = 0.0
    order: int = 0

    def draw(self, canvas: Canvas, y: int, rows: list[str]) -> None:
        """Draw `rows`, which are the text after wrapping."""
        canvas.lines(0, y, rows, self.style)
        if rows and rows[0].startswith(self.speaker[0]):
            canvas.put(0, y, *self.speaker)


Wrapped = tuple[FeedLine, list[str]]  # a line, and the rows that show it


class Feed:
    def __init__(self, voice: Voice = USUAL_VOICE) -> None:
        self.entries: deque[FeedLine] = deque(maxlen=MAX_LINES)  # events and remarks
        self.chat_lines: deque[FeedLine] = deque(maxlen=MAX_LINES)
        self.voice = voice
        self.mood: Mood = "calm"
        self.name_styles: dict[str, Style] = {}
        self._count = 0
        self._unspoken = 0  # letters of DY-73's last line that are still to appear

    def tell(self, text: str, style: Style = PLAIN) -> None:
        self._add(self.entries, FeedLine(text, style))
        self._unspoken = 0

    def clear(self) -> None:
        """Clear the log, but keep the chat."""
        self.entries.clear()
        self.mood, self._unspoken = "calm", 0

    def spoken_by(self, name: str, text: str) -> FeedLine:
        if name == COMPUTER_NAME:
            return FeedLine(f"{name}: {text}", GREEN)
        return FeedLine(f"<{name}> {text}", BOLD, (f"<{name}>", self.name_styles.get(name, ACCENT)))

    def chat(self, name: str, text: str, fresh: bool = True) -> None:
        self._add(self.chat_lines, self.spoken_by(name, text), fresh)

    def remark(self, lines: Lines, **facts: object) -> None:
        """Have DY-73 say one of these lines."""
        if line := self.voice.pick(lines, **facts):
            self.say(line, lines.mood)

    def say(self, line: str, mood: Mood, at_once: bool = False) -> None:
        self._add(self.entries, self.spoken_by(COMPUTER_NAME, line))
        self.mood, self._unspoken = mood, 0 if at_once else len(line)

    def latest(self, seconds: float) -> FeedLine | None:
        """Return the latest chat line, or else log line, that is at most `seconds` old."""
        for lines in (self.chat_lines, self.entries):
            if lines and lines[-1].time > time.perf_counter() - seconds:
                return lines[-1]
        return None

    def update(self, now: float, pace: float) -> float | None:
        if self._unspoken:
            last = self.entries[-1]
            spoken = (now - last.time) / (LETTER_SECONDS * pace) if pace else len(last.text)
            self._unspoken = max(0, min(self._unspoken, len(last.text) - int(spoken)))
        return now + FRAME_SECONDS if self._unspoken else None

    def draw(self, canvas: Canvas, spare_rows: int = 0) -> Canvas:
        """Draw the face and the text, and return the `spare_rows` left free under the text."""
        if canvas.narrow:
            return self._draw_narrow(canvas, spare_rows)
        if canvas.width < 50 and canvas.height >= PORTRAIT_ROWS:  # a column: the face goes on top
            whole = canvas.height >= 2 * PORTRAIT_ROWS
            face, lines = canvas.split_y(PORTRAIT_ROWS if whole else FACE_ROWS, gap=1)
        else:
            zoom = min(canvas.height // FACE_ROWS, canvas.width // 50) or 1
            face, lines = canvas.split_x(FACE_COLUMNS * zoom, gap=zoom)
            face = face.split_y(FACE_ROWS * zoom)[0]
        self._draw_face(face)
        lines, spare = lines.split_y(lines.height - spare_rows)
        self._draw_lines(lines)
        return spare

    def _draw_narrow(self, canvas: Canvas, spare_rows: int) -> Canvas:
        """The face steps aside if a line would be cut beside it. The spare rows run under it."""
        lines, spare = canvas.split_y(canvas.height - spare_rows)
        face, beside = lines.split_x(FACE_COLUMNS, gap=1)
        if lines.height >= FACE_ROWS and self._fits(beside):
            self._draw_face(face.split_y(FACE_ROWS)[0])
            lines = beside
        if lines.height:
            self._draw_lines(lines)
        return spare

    def _fits(self, canvas: Canvas) -> bool:
        """Return whether no line would be cut here, and the latest fresh line would be shown."""
        selection, latest = self._selection(canvas), self.latest(FRESH_SECONDS)
        whole = [entry for entry, rows in selection if rows == wrap(entry.text, canvas.width)]
        return len(whole) == len(selection) and (latest is None or latest in whole)

    def _draw_face(self, canvas: Canvas) -> None:
        draw_face(canvas, self.mood, mouth_open=self._unspoken // LETTERS_PER_SYLLABLE % 2 == 1)

    def _add(self, lines: deque[FeedLine], line: FeedLine, fresh: bool = True) -> None:
        self._count += 1
        added_at = time.perf_counter() if fresh else -math.inf
        lines.append(line._replace(time=added_at, order=self._count))

    def _selection(self, canvas: Canvas) -> list[Wrapped]:
        """Fresh chat gets up to half of the rows, the log the rest, and older chat what is left."""
        columns, most = canvas.width, max(canvas.height - 1, 1)
        said, since = list(reversed(self.chat_lines)), time.perf_counter() - FRESH_SECONDS
        if canvas.narrow and said and said[0].time <= since and self.entries:
            needed = sum(len(wrap(entry.text, columns)) for entry in (said[0], self.entries[-1]))
            said = said if needed <= canvas.height else []  # old chat must not cut the news short
        fresh = said[:1] + [entry for entry in said[1:] if entry.time > since]
        chat = _fitting(fresh, columns, max(canvas.height // 2, 1), most)
        if self.entries and (newest := self.entries[-1]).style is GREEN:  # DY-73 is never cut short
            room = canvas.height - len(wrap(newest.text, columns))
            while chat and chat[0][0].order < newest.order and sum(len(r) for _, r in chat) > room:
                chat.pop()
            said = said if chat else []
        left = canvas.height - sum(len(rows) for _, rows in chat)
        log = _fitting(reversed(self.entries), columns, left, left)
        chat = _fitting(said, columns, canvas.height - sum(len(rows) for _, rows in log), most)
        return chat + log

    def _draw_lines(self, canvas: Canvas) -> None:
        y = 0
        for entry, rows in sorted(self._selection(canvas), key=lambda each: each[0].order):
            if self._unspoken and entry is self.entries[-1]:
                rows = _first_letters(rows, len(entry.text) - self._unspoken)
            entry.draw(canvas, y, rows)
            y += len(rows)


def _fitting(
    newest_first: Iterable[FeedLine], columns: int, rows_left: int, most: int
) -> list[Wrapped]:
    """Wrap as many whole lines as fit. The newest is always kept, but cut off at `most` rows."""
    found: list[Wrapped] = []
    for entry in newest_first:
        rows = wrap(entry.text, columns)
        if found and len(rows) > rows_left:
            break
        found.append((entry, rows[:most]))
        rows_left -= len(rows[:most])
    return found


def _first_letters(rows: list[str], letters: int) -> list[str]:
    shown = []
    for row in rows:
        shown.append(row[: max(letters, 0)])
        letters -= len(row) + 1
    return shown

"""The text beside DY-73's face: the log of events, DY-73's remarks, and the chat."""

import time
from collections import deque
from collections.abc import Callable

from dy73.speech import Lines, Mood
from dy73.text import COMPUTER_NAME
from dy73_client.ui.kit.art.face import FACE_COLUMNS, FACE_ROWS, PORTRAIT_ROWS, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, BOLD, GREEN, PLAIN, Style
from dy73_client.ui.session.feed_lines import Exchange, FeedLine, Wrapped, choose_lines
from dy73_client.ui.session.voice import USUAL_VOICE, Voice

MAX_LINES = 60
# How long each kind of line stays on the screen. The chat's history keeps what was said.
REACTION_SECONDS, CHAT_SECONDS, LOG_SECONDS = 10.0, 60.0, 120.0
LETTER_SECONDS = 0.012
FRAME_SECONDS = 0.04
LETTERS_PER_SYLLABLE = 9


class Feed:
    def __init__(self, voice: Voice = USUAL_VOICE) -> None:
        self.entries: deque[FeedLine] = deque(maxlen=MAX_LINES)  # events and remarks
        self.chat_lines: deque[Exchange] = deque(maxlen=MAX_LINES)
        self.voice = voice
        self.mood: Mood = "calm"
        self.name_styles: dict[str, Style] = {}
        # Draws what stays above the lines, and returns the rest of the canvas.
        self.draw_pinned: Callable[[Canvas], Canvas] = lambda canvas: canvas
        self._count = 0
        self._remark: FeedLine | None = None  # DY-73's latest, unless that came from the chat
        self._speaking: FeedLine | None = None
        self._began_speaking = 0.0
        self._unspoken = 0  # letters of that line that are still to appear

    def tell(self, text: str, style: Style = PLAIN) -> None:
        self.entries.append(self._dated(FeedLine(text, style), LOG_SECONDS))
        self._unspoken = 0

    def clear(self) -> None:
        """Clear the log, but keep the chat."""
        self.entries.clear()
        self.mood, self._unspoken = "calm", 0

    def spoken_by(self, name: str, text: str) -> FeedLine:
        if name == COMPUTER_NAME:
            return FeedLine(f"{name}: {text}", GREEN)
        return FeedLine(f"<{name}> {text}", BOLD, (f"<{name}>", self.name_styles.get(name, ACCENT)))

    def chat(
        self, name: str, text: str, said_at: float | None = None, brief: bool = False
    ) -> Exchange:
        """Add a line of chat. Return its exchange, to which `answer` can add."""
        seconds = REACTION_SECONDS if brief else CHAT_SECONDS
        self.chat_lines.append([self._dated(self.spoken_by(name, text), seconds, said_at)])
        return self.chat_lines[-1]

    def answer(
        self, exchange: Exchange, text: str, mood: Mood, at_once: bool, said_at: float
    ) -> None:
        """Have DY-73 answer a line of chat. The two are shown together, and leave together."""
        line = self._dated(self.spoken_by(COMPUTER_NAME, text), CHAT_SECONDS, said_at)
        exchange.append(line._replace(order=exchange[0].order))
        self._speak(exchange[-1], mood, at_once)

    def remark(self, lines: Lines, **facts: object) -> None:
        """Have DY-73 say one of these lines."""
        if line := self.voice.pick(lines, **facts):
            self.say(line, lines.mood)

    def say(
        self, line: str, mood: Mood, at_once: bool = False, said_at: float | None = None
    ) -> None:
        """Have DY-73 say a line. One from the chat comes with the time at which it was said."""
        self.entries.append(self._dated(self.spoken_by(COMPUTER_NAME, line), LOG_SECONDS, said_at))
        self._remark = self.entries[-1] if said_at is None else None
        self._speak(self.entries[-1], mood, at_once)

    def latest(self, seconds: float) -> FeedLine | None:
        """Return the latest chat line, or else log line, that is at most `seconds` old."""
        said = self.chat_lines[-1] if self.chat_lines else ()
        for lines in (said, self.entries):
            if lines and lines[-1].time > time.perf_counter() - seconds:
                return lines[-1]
        return None

    def update(self, now: float, pace: float) -> float | None:
        if self._unspoken and self._speaking:
            letters = len(self._speaking.text)
            spoken = (now - self._began_speaking) / (LETTER_SECONDS * pace) if pace else letters
            self._unspoken = max(0, min(self._unspoken, letters - int(spoken)))
        return now + FRAME_SECONDS if self._unspoken else None

    def draw(self, canvas: Canvas, spare_rows: int = 0) -> Canvas:
        """Draw the face and the text, and return the `spare_rows` left free under the text."""
        canvas.keep_clear()
        if canvas.narrow:
            return self._draw_narrow(self.draw_pinned(canvas), spare_rows)
        if canvas.width < 50 and canvas.height >= PORTRAIT_ROWS:  # a column: the face goes on top
            whole = canvas.height >= 2 * PORTRAIT_ROWS
            face, lines = canvas.split_y(PORTRAIT_ROWS if whole else FACE_ROWS, gap=1)
        else:
            zoom = min(canvas.height // FACE_ROWS, canvas.width // 50) or 1
            face, lines = canvas.split_x(FACE_COLUMNS * zoom, gap=zoom)
            face = face.split_y(FACE_ROWS * zoom)[0]
        self._draw_face(face)
        lines, spare = lines.split_y(lines.height - spare_rows)
        self._draw_lines(self.draw_pinned(lines))
        return spare

    def _draw_narrow(self, canvas: Canvas, spare_rows: int) -> Canvas:
        """The face steps aside if a line would be cut beside it. The spare rows run under it."""
        lines, spare = canvas.split_y(canvas.height - spare_rows)
        face, beside = lines.split_x(FACE_COLUMNS, gap=1)
        if lines.height >= FACE_ROWS and self._fits(beside):
            self._draw_face(face.split_y(FACE_ROWS)[0])
            lines = beside
        self._draw_lines(lines)
        return spare

    def _fits(self, canvas: Canvas) -> bool:
        """Return whether no line would be cut here, and the newest would be shown."""
        selection, latest = self._selection(canvas), self.latest(REACTION_SECONDS)
        whole = [entry for entry, rows in selection if rows == wrap(entry.text, canvas.width)]
        return len(whole) == len(selection) and (latest is None or latest in whole)

    def _draw_face(self, canvas: Canvas) -> None:
        draw_face(canvas, self.mood, mouth_open=self._unspoken // LETTERS_PER_SYLLABLE % 2 == 1)

    def _speak(self, line: FeedLine, mood: Mood, at_once: bool) -> None:
        self.mood, self._speaking, self._began_speaking = mood, line, time.perf_counter()
        self._unspoken = 0 if at_once else len(line.text.removeprefix(f"{COMPUTER_NAME}: "))

    def _dated(self, line: FeedLine, seconds: float, said_at: float | None = None) -> FeedLine:
        self._count += 1
        said_at = time.perf_counter() if said_at is None else said_at
        return line._replace(time=said_at, order=self._count, until=said_at + seconds)

    def _selection(self, canvas: Canvas) -> list[Wrapped]:
        """Choose among the lines that are not too old. A remark stays until something follows."""
        if not canvas.height:
            return []
        now = time.perf_counter()
        said = [exchange for exchange in reversed(self.chat_lines) if exchange[-1].until > now]
        log = [entry for entry in reversed(self.entries) if entry.until > now]
        if not log and self.entries and self.entries[-1] is self._remark:
            log = [self.entries[-1]]
        return choose_lines(said, log, canvas.width, canvas.height, now)

    def _draw_lines(self, canvas: Canvas) -> None:
        y, now = 0, time.perf_counter()
        for entry, rows in self._selection(canvas):
            if self._unspoken and entry is self._speaking:
                rows = _first_letters(rows, len(entry.text) - self._unspoken)
            entry.draw(canvas, y, rows)
            y += len(rows)
            canvas.clock.wake_at(entry.until if entry.until > now else None)


def _first_letters(rows: list[str], letters: int) -> list[str]:
    shown = []
    for row in rows:
        shown.append(row[: max(letters, 0)])
        letters -= len(row) + 1
    return shown

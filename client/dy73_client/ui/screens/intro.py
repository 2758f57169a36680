"""The opening screen, where DY-73 greets the player."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from dy73.speech import Mood
from dy73_client.local.server import LocalServer
from dy73_client.ui.kit.art.lettering import LOGO_ROWS, draw_logo
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.questions import draw_dy73
from dy73_client.ui.kit.screen import Screen
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, GREEN, GROUND

LETTER_SECONDS = 0.014
LINE_SECONDS = 0.45
FRAME_SECONDS = 0.03


@dataclass(eq=False)
class Intro(Screen[None]):
    """The opening screen, where DY-73's greeting appears a letter at a time."""

    lines: Sequence[str]
    pace: float
    skippable: bool  # whether the first key leaves. If not, it only shows the rest of the text
    server: LocalServer | None = None  # if it is hosting, its invite is shown
    should_skip: Callable[[], bool] = lambda: False
    _began: float = field(default_factory=time.perf_counter)
    _letters = 0  # how many have appeared

    @property
    def _done(self) -> bool:
        return self._letters == sum(map(len, self.lines))

    def update(self, now: float) -> float | None:
        if self.should_skip():
            self.finish(None)
        left = (now - self._began) / self.pace if self.pace else float("inf")
        self._letters = 0
        for line in self.lines:
            self._letters += int(max(0, min(len(line), left / LETTER_SECONDS)))
            left -= len(line) * LETTER_SECONDS + LINE_SECONDS
        return None if self._done else now + FRAME_SECONDS

    def draw(self, canvas: Canvas) -> None:
        page, between_lines = canvas.split_y(-1)[0], accumulate(map(len, self.lines))
        talking = self._letters not in between_lines and self._letters // 7 % 2 == 1
        mood: Mood = "glad" if self._done else "startled" if self._letters < 40 else "calm"
        invite = self.server.invite if self.server and self.server.hosting else None
        joining = wrap(f"Friends join with: dy73 join {invite}", page.width) if invite else []
        if canvas.narrow:
            words = sum(len(wrap(line, page.width - 6)) for line in self.lines)
            scene = page.split_y(page.height - len(joining[1:]))[0]
            logo, below = draw_dy73(scene, mood, talking, LOGO_ROWS + words + 3).split_y(LOGO_ROWS)
        else:
            logo, below = draw_dy73(page, mood, talking).split_y(page.height // 4)
            logo, below = logo.split_x(logo.width * 2 // 3)[0], below.split_y(-page.height // 12)[0]
        draw_logo(logo, eased(canvas.clock.progress(self._began, 0.8)))
        self._draw_speech(below)
        for y, line in enumerate(joining, -len(joining)):
            page.row(y).fill(GROUND)
            page.row(y).centre(0, line, ACCENT)
        page.on_click(lambda: " ")

    def _draw_speech(self, below: Canvas) -> None:
        columns = below.width - 2 if below.narrow else min(below.width - 1, 80)
        rows = sum(len(wrap(line, columns - 4)) for line in self.lines)
        spacing = int(below.height >= rows + len(self.lines) + 3)
        speech = below.middle(columns, rows + spacing * len(self.lines) + 3).panel()
        y, left = 0, self._letters
        for line in self.lines:
            y = speech.lines(0, y, wrap(line[: max(left, 0)], speech.width), GREEN) + spacing
            left -= len(line)
        if self._done:
            speech.put(
                0, y, "Tap to go on." if below.look.touch else "Press any key.", GREEN.strong()
            )

    def hints(self) -> Hints:
        return [
            Hint("Any key", "go on" if self.skippable or self._done else "hurry", main=True),
            Hint("Ctrl-C", "quit"),
        ]

    def press(self, key: str) -> None:
        if self.skippable or self._done:
            self.finish(None)
        self.pace = 0

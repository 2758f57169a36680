"""The opening screen, where DY-73's greeting appears a letter at a time."""

import time
from collections.abc import Callable, Sequence
from itertools import accumulate

from dy73_client.ui.kit.art.lettering import LOGO
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.pages import draw_dy73
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.sprite import sprite
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import ACCENT, GREEN, GROUND

LETTER_SECONDS = 0.014
LINE_SECONDS = 0.45
FRAME_SECONDS = 0.03


class Intro(Screen[None]):
    def __init__(self, lines: Sequence[str], pace: float, skippable: bool) -> None:
        """If `skippable`, the first key leaves; otherwise it only shows the rest of the text."""
        self._lines = lines
        self._pace = pace
        self._skippable = skippable
        self._began = time.perf_counter()
        self._letters = 0
        self._total = sum(map(len, lines))
        self._line_ends = set(accumulate(map(len, lines)))
        self.footnote: Callable[[], str] = lambda: ""
        self.should_skip: Callable[[], bool] = lambda: False

    def update(self, now: float) -> float | None:
        if self.should_skip():
            self.finish(None)
        left = (now - self._began) / self._pace if self._pace else float("inf")
        self._letters = 0
        for line in self._lines:
            self._letters += int(max(0, min(len(line), left / LETTER_SECONDS)))
            left -= len(line) * LETTER_SECONDS + LINE_SECONDS
        return now + FRAME_SECONDS if self._letters < self._total else None

    def draw(self, canvas: Canvas) -> None:
        page, done = canvas.split_y(-1)[0], self._letters == self._total
        talking = self._letters not in self._line_ends and self._letters // 7 % 2 == 1
        beside = draw_dy73(
            page, "glad" if done else "startled" if self._letters < 40 else "calm", talking
        )
        logo, below = beside.split_y(page.height // 4)
        below = below.split_y(-page.height // 12)[0]
        arriving = eased(canvas.clock.progress(self._began, 0.8))
        logo.split_x(logo.width * 2 // 3)[0].stage(36, 10).draw(
            0, 2 - 10 * (1 - arriving), sprite(LOGO)
        )
        columns = min(below.width - 1, 80)
        rows = sum(len(wrap(line, columns - 4)) for line in self._lines)
        spacing = int(below.height >= rows + len(self._lines) + 3)
        speech = below.middle(columns, rows + spacing * len(self._lines) + 3).panel()
        y, left = 0, self._letters
        for line in self._lines:
            y = speech.lines(0, y, wrap(line[: max(left, 0)], speech.width), GREEN) + spacing
            left -= len(line)
        if done:
            speech.put(0, y, "Press any key.", GREEN.strong())
        page.row(-1).centre(0, self.footnote(), ACCENT.on(GROUND))
        page.on_click(lambda: " ")

    def hints(self) -> Hints:
        done = self._skippable or self._letters == self._total
        return [("Any key", "go on" if done else "hurry"), ("Ctrl-C", "quit")]

    def press(self, key: str) -> None:
        if self._skippable or self._letters == self._total:
            self.finish(None)
        self._pace = 0

"""The opening: green text, a line at a time."""

import random
import time
from collections.abc import Callable, Sequence

from dy73_client.ui.kit.art import LOGO, draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import Hints, Screen
from dy73_client.ui.kit.style import ACCENT, DIM, GREEN
from dy73_client.ui.kit.text import wrap

LETTER_SECONDS = 0.014
LINE_SECONDS = 0.45
FRAME_SECONDS = 0.03


class Intro(Screen[None]):
    def __init__(self, lines: Sequence[str], pace: float, skippable: bool) -> None:
        """If `skippable`, the first key leaves; otherwise it only finishes the pauses."""
        self._lines = lines
        self._pace = pace
        self._skippable = skippable
        self._began = time.monotonic()
        self._letters = 0
        self._total = sum(map(len, lines))
        self.footnote: Callable[[], str] = lambda: ""
        self.cut_short: Callable[[], bool] = lambda: False

    def update(self, now: float) -> float | None:
        if self.cut_short():
            self.finish(None)
        left = (now - self._began) / self._pace if self._pace else float("inf")
        self._letters = 0
        for line in self._lines:
            self._letters += int(max(0, min(len(line), left / LETTER_SECONDS)))
            left -= len(line) * LETTER_SECONDS + LINE_SECONDS
        return now + FRAME_SECONDS if self._letters < self._total else None

    def draw(self, canvas: Canvas) -> None:
        draw_stars(canvas)
        page = canvas.middle(76, 20)
        page.fill()
        page.lines(16, 0, LOGO, GREEN.strong())
        draw_face(page, 52, 1, "glad" if self._letters == self._total else "calm")
        y, left = 7, self._letters
        for line in self._lines:
            y = page.lines(2, y, wrap(line[: max(left, 0)], 73), GREEN) + 1
            left -= len(line)
        if self._letters == self._total:
            page.put(2, y, "Press any key.", GREEN.strong())
        page.put(2, 19, self.footnote(), ACCENT)

    def hints(self) -> Hints:
        done = self._skippable or self._letters == self._total
        return [("Any key", "go on" if done else "hurry"), ("Ctrl-C", "quit")]

    def press(self, key: str) -> None:
        if self._skippable or self._letters == self._total:
            self.finish(None)
        self._pace = 0


def draw_stars(canvas: Canvas) -> None:
    sky = random.Random(73)
    for _ in range(canvas.width * canvas.height // 45):
        canvas.put(
            sky.randrange(canvas.width), sky.randrange(canvas.height), sky.choice("···+"), DIM
        )

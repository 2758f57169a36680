"""The card that teaches a game in ten seconds. The full rules are one key further."""

import time
from collections.abc import Sequence
from typing import TypeVar

from dy73_client.ui.kit.art.lettering import draw_lettering
from dy73_client.ui.kit.art.space import draw_moon, draw_planets, draw_stars
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.dialogs import Page
from dy73_client.ui.kit.hints import Hint, Hints
from dy73_client.ui.kit.keys import command
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.sections import flow
from dy73_client.ui.kit.sketch import ACROSS, DOWN, Sketch
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import (
    ACCENT,
    BOLD,
    CHEESE,
    GOLD,
    PANEL,
    PLAIN,
    STONE,
    WHITE,
    Span,
    Style,
)
from dy73_client.ui.table.lesson import Control, Lesson

T = TypeVar("T")
FULL_RULES = Hint("?", "full rules")
PANEL_SECONDS = 1.6  # the panels play one after another, which leads the eye through them
SKETCH_ROWS = DOWN // 2
CAPTION_ROWS = 3
SLOGAN_ROWS = 3  # at the smallest size of lettering
SKY_ROWS, GROUND_ROWS = 1, 2  # above and below a sketch, in a wide window
HEADING_AND_CONTROL_ROWS = 8  # which the panels leave free, if they can
COLUMNS_A_PLANET_ZOOM = 80


class LessonCard(Screen[T]):
    """A subclass provides `own_hints` and `own_press`, and may draw a footer.

    The rules are drawn in the card's place, not over it, so that they close when the card does.
    """

    def __init__(self, title: str, lesson: Lesson, rules: Page) -> None:
        self._title = title
        self._lesson = lesson
        self._rules = rules
        self._rules_open = False
        self._opened_at = time.perf_counter()

    def own_hints(self) -> Hints:
        raise NotImplementedError

    def own_press(self, key: str) -> None:
        raise NotImplementedError

    def draw_footer(self, page: Canvas) -> Canvas:
        """Draw at the foot of the page, and return what is left of it."""
        return page

    def hints(self) -> Hints:
        return self._rules.hints() if self._rules_open else self.own_hints()

    def press(self, key: str) -> None:
        if self._rules_open:
            self._rules.press(key)
            self._rules_open = not self._rules.finished
        elif command(key) == FULL_RULES.key:
            self._rules_open, self._rules.finished = True, False
        else:
            self.own_press(key)

    def scroll(self, rows: int) -> None:
        self._rules.scroll(rows)

    def draw(self, canvas: Canvas) -> None:
        if self._rules_open:
            self._rules.draw(canvas)
            return
        page = self.draw_footer(draw_header(canvas, self._title, "How to play"))
        controls = self._lesson.buttons if page.look.touch else self._lesson.keys
        lines = _lines_of(controls, page.width - 2)
        strip_rows = _strip_rows(page)
        gap = 1 if page.height - strip_rows - len(lines) > SLOGAN_ROWS + 3 else 0
        above, foot = page.split_y(-len(lines) - gap, gap)
        heading, strip = above.split_y(-strip_rows, gap)
        self._draw_heading(heading)
        (self._draw_down if page.narrow else self._draw_across)(strip)
        for y, spans in enumerate(lines):
            foot.centre_spans(y, spans)

    def _draw_heading(self, heading: Canvas) -> None:
        """Draw the aim just above the panels, and the slogan as large as the rest allows."""
        aim = wrap(self._lesson.aim, heading.width - 2)
        sky, words = heading.split_y(-len(aim))
        if sky.height >= 2 * SLOGAN_ROWS:
            draw_stars(sky)
        if sky.height >= 3 * SLOGAN_ROWS and not sky.narrow:
            draw_planets(sky, sky.width // COLUMNS_A_PLANET_ZOOM)
            sky = sky.middle(sky.width * 3 // 5, min(sky.height - 2, 3 * SLOGAN_ROWS))
        if sky.height >= SLOGAN_ROWS:
            draw_lettering(sky, self._lesson.slogan, CHEESE)
        for y, line in enumerate(aim):
            words.centre(y, line, BOLD)
        words.point(0, 0)

    def _draw_across(self, strip: Canvas) -> None:
        columns = (strip.width - 2) // 3
        strip = strip.middle(3 * columns + 2, strip.height)
        for number in range(3):
            panel = strip.part(number * (columns + 1), 0, columns, strip.height)
            self._draw_panel(number, *panel.split_y(-CAPTION_ROWS))

    def _draw_down(self, strip: Canvas) -> None:
        """Stack the panels. The pictures change sides, so that one does not run into the next."""
        rows, columns = strip.height // 3, max(strip.width // 2, ACROSS)
        strip = strip.middle(strip.width, 3 * rows)
        for number in range(3):
            panel = strip.part(0, number * rows, strip.width, rows)
            if number % 2:
                caption, picture = panel.split_x(-columns)
            else:
                picture, caption = panel.split_x(columns)
            self._draw_panel(number, picture, caption)

    def _draw_panel(self, number: int, picture: Canvas, caption: Canvas) -> None:
        panel = self._lesson.panels[number]
        if picture.look.shaded and not picture.look.monochrome:
            picture.fill(STONE)
        stage = picture
        if not picture.narrow:
            stage = picture.split_y(SKY_ROWS)[1].split_y(-GROUND_ROWS)[0]
            if not picture.look.monochrome:
                draw_moon(picture.split_y(-GROUND_ROWS - 1)[1], GROUND_ROWS + 1)
        began = self._opened_at + number * PANEL_SECONDS
        panel.draw(Sketch(stage, picture.clock.progress(began, PANEL_SECONDS)))
        caption.fill(PANEL)
        lines = wrap(panel.caption, caption.width - 4)
        words = caption.middle(max(map(len, lines)) + 2, len(lines))
        words.put(0, 0, str(number + 1), GOLD)
        words.lines(2, 0, lines, Style(WHITE))


class RulesCard(LessonCard[None]):
    """The card as it is shown to a player who asks for the rules."""

    def own_hints(self) -> Hints:
        return [Hint("Any key", "back", main=True), FULL_RULES]

    def own_press(self, key: str) -> None:
        self.finish(None)


def _strip_rows(page: Canvas) -> int:
    """Return the rows for the three panels, with the largest sketches that fit."""
    if page.narrow:
        return 3 * max(SKETCH_ROWS, (page.height - HEADING_AND_CONTROL_ROWS) // 3 - 1)
    around = SKY_ROWS + GROUND_ROWS + CAPTION_ROWS
    rows_for_sketch = page.height - HEADING_AND_CONTROL_ROWS - around
    zoom = max(min((page.width - 2) // 3 // ACROSS, rows_for_sketch // SKETCH_ROWS), 1)
    return zoom * SKETCH_ROWS + around


def _lines_of(controls: Sequence[Control], columns: int) -> list[list[Span]]:
    """Lay out the controls as keycaps with their words, on as few lines as hold them."""
    entries = []
    for label, words in controls:
        cap = [(f" {label} ", ACCENT.inverse()), (" ", PLAIN)] if label else []
        entries.append([*cap, (words, BOLD)])
    return flow(entries, columns, gap="  ")

"""Screens on which DY-73 asks for a choice, text or settings, or shows something to read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from dy73.refusal import Refused
from dy73.speech import Mood
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art.face import PORTRAIT_SIZE, draw_face
from dy73_client.ui.kit.art.space import draw_moon, draw_planets
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GOLD, GREEN, PANEL
from dy73_client.ui.kit.widgets import Item, LineEditor, Picker, draw_choice

T = TypeVar("T")
_SHORTCUT = re.compile(r"(Yes|No)(,|$)|\d players?$")  # labels chosen by their first character
POPUP_WIDTH = 62


def draw_question(
    canvas: Canvas, title: str | None, question: str, rows: int, mood: Mood = "calm"
) -> Canvas:
    """Draw a question on a page, or in a pop-up if untitled. Return the area for the answer."""
    if title is None:
        lines = _wrap_paragraphs(question, POPUP_WIDTH - 6)
        popup = canvas.middle(POPUP_WIDTH, len(lines) + rows + 5)
        popup.fill(PANEL)
        inside = popup.box(ACCENT).inset(2, 1)
        return inside.split_y(inside.lines(0, 0, lines, BOLD) + 1)[1]
    beside = draw_dy73(draw_header(canvas, title), mood)
    columns = min(beside.width - 1, 90)
    lines = _wrap_paragraphs(question, columns - 4)
    inside = beside.middle(columns, len(lines) + 2 + (rows + 1 if rows else 0)).panel()
    return inside.split_y(inside.lines(0, 0, lines, GREEN) + 1)[1]


def draw_dy73(page: Canvas, mood: Mood, talking: bool = False) -> Canvas:
    """Draw DY-73 standing on its moon, and return the area beside it."""
    zoom = max(min(page.width // 60, page.height // 15), 1)
    ground = 1 + 2 * zoom
    draw_moon(page, ground)
    left, beside = page.split_x((PORTRAIT_SIZE[0] + 2) * zoom)
    draw_planets(page, zoom)
    draw_face(left.split_y(-(ground - 1))[0].split_y(-10 * zoom)[1], mood, talking)
    return beside


def draw_sheet(page: Canvas, columns: int, rows: int) -> Canvas:
    """Return an area of this size for text, with DY-73 drawn beside it if there is room."""
    if page.width >= columns + 42:
        return draw_dy73(page, "calm").middle(columns, rows)
    draw_moon(page, 3)
    return page.middle(columns, rows)


def _wrap_paragraphs(text: str, columns: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, columns)]


@dataclass
class Busy(Screen[None]):
    """A message for `App.wait` to show while a job runs."""

    title: str
    text: str

    def draw(self, canvas: Canvas) -> None:
        draw_question(canvas, self.title, self.text, 0, "startled")

    def hints(self) -> Hints:
        return [Hint("Ctrl-C", "quit")]


class Choice(Screen[T | None]):
    """Asks for one of `items`, in a pop-up if there is no title. Esc gives None."""

    def __init__(
        self, app: App, title: str | None, question: str, items: Sequence[Item[T]]
    ) -> None:
        self.overlay = title is None
        self._app = app
        self._title = title
        self._question = question
        self._picker = Picker(items)

    def draw(self, canvas: Canvas) -> None:
        rows = min(len(self._picker.items), 12)
        self._picker.draw(draw_question(canvas, self._title, self._question, rows))

    def hints(self) -> Hints:
        return [CHOOSE, SELECT, BACK]

    def press(self, key: str) -> None:
        items = self._picker.items
        shortcuts = [
            item for item in items if _SHORTCUT.match(item.label) and item.label[0] == key.upper()
        ]
        if key == "enter" or shortcuts:
            self._app.beep()
            self.finish(shortcuts[0].value if shortcuts else self._picker.value)
        elif key == "esc":
            self.finish(None)
        else:
            self._picker.press(key)

    def scroll(self, rows: int) -> None:
        self._picker.scroll(rows)


def confirm(app: App, question: str, no: str, yes: str) -> bool:
    return bool(app.show(Choice(app, None, question, [Item(no, False), Item(yes, True)])))


@dataclass(eq=False)
class Ask(Screen[str | None]):
    """Asks for a line of text. `check` returns the text to use, or raises an error to show."""

    app: App
    title: str | None
    question: str
    limit: int
    check: Callable[[str], str]

    def __post_init__(self) -> None:
        self.overlay = self.title is None
        self.editor = LineEditor(self.limit)
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        room = draw_question(
            canvas, self.title, self.question, 5, "sad" if self.problem else "glad"
        )
        room.row(0).fill()
        room.put(1, 0, "▸", GOLD)
        self.editor.draw(room.part(3, 0, room.width, 1))
        room.paragraph(1, 2, self.problem, ALERT)

    def hints(self) -> Hints:
        return [Hint("", "Type, then"), Hint("Enter", "done", main=True), BACK]

    def press(self, key: str) -> None:
        self.problem = ""
        if key == "enter":
            try:
                self.finish(self.check(self.editor.text))
                self.app.beep()
            except (Refused, ValueError) as problem:
                self.problem = str(problem)
        elif key == "esc":
            self.finish(None)
        else:
            self.editor.press(key)


@dataclass
class Field:
    key: str
    label: str
    values: Sequence[Item[Any]]
    applies: Callable[[dict[str, Any]], bool] = lambda chosen: True


@dataclass(eq=False)
class Form(Screen[bool]):
    """Rows of options that the arrow keys change. The answers are written into `chosen`."""

    app: App
    title: str
    question: str
    fields: list[Field]
    chosen: dict[str, Any]
    _row = 0

    @property
    def _visible(self) -> list[Field]:
        return [field for field in self.fields if field.applies(self.chosen)]

    def _index(self, field: Field) -> int:
        return [item.value for item in field.values].index(self.chosen[field.key])

    def draw(self, canvas: Canvas) -> None:
        room = draw_question(canvas, self.title, self.question, 2 * len(self._visible) + 2)
        labels = max(width(field.label) for field in self.fields) + 4
        for row, field in enumerate(self._visible):
            label, values = room.row(2 * row).split_x(labels)
            draw_choice(label, field.label, row == self._row)
            label.on_click(partial(self._set, row, self.chosen[field.key]))
            self._draw_values(values, row)
        field = self._visible[self._row]
        room.paragraph(1, 2 * len(self._visible), field.values[self._index(field)].note)

    def _draw_values(self, line: Canvas, row: int) -> None:
        field, x = self._visible[row], 1
        spare = line.width - sum(width(item.label) + 2 for item in field.values)
        for index, item in enumerate(field.values):
            label = shorten(item.label, max(width(item.label) + spare - 1, 9))
            if index == self._index(field):
                end = line.put(x, 0, f"[{label}]", GOLD if row == self._row else BOLD)
            else:
                end = line.put(x, 0, f" {label} ", DIM)
            line.part(x, 0, end - x, 1).on_click(partial(self._set, row, item.value))
            x = end + 1 if spare > len(field.values) else end

    def _set(self, row: int, value: object) -> None:
        self._row = row
        self.chosen[self._visible[row].key] = value

    def scroll(self, rows: int) -> None:
        self._row = max(min(self._row + rows, len(self._visible) - 1), 0)

    def hints(self) -> Hints:
        return [CHOOSE, Hint("←→", "change"), Hint("Enter", "done", main=True), BACK]

    def press(self, key: str) -> None:
        way = "right" if key == " " else direction(key)
        step = 1 if way in ("down", "right") else -1
        if key == "enter":
            self.app.beep()
            self.finish(True)
        elif key == "esc":
            self.finish(False)
        elif way in ("up", "down"):
            self._row = (self._row + step) % len(self._visible)
        elif way:
            field = self._visible[self._row]
            item = field.values[(self._index(field) + step) % len(field.values)]
            self.chosen[field.key] = item.value


class Page(Screen[None]):
    """A page of text. A line that starts with a space is not wrapped."""

    def __init__(self, title: str, text: str) -> None:
        self._title = title
        self.write(text)

    def write(self, text: str) -> None:
        self._lines = [
            part
            for line in text.strip("\n").split("\n")
            for part in ([line] if line.startswith(" ") else wrap(line, 74))
        ]

    def draw(self, canvas: Canvas) -> None:
        sheet = draw_sheet(draw_header(canvas, self._title), 78, len(self._lines) + 2)
        sheet.panel().lines(0, 0, self._lines)

    def hints(self) -> Hints:
        return [Hint("Any key", "back", main=True)]

    def press(self, key: str) -> None:
        self.finish(None)

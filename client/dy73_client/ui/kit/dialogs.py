"""Screens on which DY-73 asks for a choice, text or settings, or shows something to read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from dy73.refusal import Refused
from dy73.speech import Mood
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.hints import BACK, CHOOSE, SELECT, Hint, Hints
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.questions import (
    draw_choices,
    draw_question,
    draw_sheet,
    narrow_answer_size,
)
from dy73_client.ui.kit.reflow import reflow
from dy73_client.ui.kit.screen import Screen, draw_header
from dy73_client.ui.kit.text import shorten, width, wrap
from dy73_client.ui.kit.theme import ACCENT, ALERT, BOLD, DIM, GOLD, PLAIN
from dy73_client.ui.kit.widgets import PAGE, Item, LineEditor, Picker, draw_choice

T = TypeVar("T")
_SHORTCUT = re.compile(r"(Yes|No)(,|$)|\d players?$")  # labels chosen by their first character
PAGE_WIDTH = 78
FINGER_ROWS = 3  # the height of a text field on a touch screen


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
        draw_choices(canvas, self._title, self._question, self._picker)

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
    label: str = "Your answer"  # shown in a browser's empty input

    def __post_init__(self) -> None:
        self.overlay = self.title is None
        self.editor = LineEditor(self.limit)
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        rows = self._answer_rows(canvas)
        if canvas.narrow and self.overlay:  # a phone's keyboard covers the lower half
            canvas = canvas.split_y(canvas.height * 2 // 3)[0]
        self._draw_answer(draw_question(canvas, self.title, self.question, rows, self._mood))

    @property
    def _mood(self) -> Mood:
        return "sad" if self.problem else "glad"

    def _answer_rows(self, canvas: Canvas) -> int:
        """The rows for the text, and for any problem with it."""
        field = FINGER_ROWS if canvas.look.touch else 1
        if not canvas.narrow:
            return field + (3 if canvas.look.touch else 4)
        columns, _ = narrow_answer_size(canvas, self.title, self.question)
        return field + (1 + len(wrap(self.problem, columns - 1)) if self.problem else 0)

    def _draw_answer(self, room: Canvas) -> None:
        field, below = room.split_y(FINGER_ROWS if room.look.touch else 1, gap=1)
        field.fill()
        if not room.look.touch:
            field.put(1, 0, "▸", GOLD)
            field = field.split_x(3)[1]
        self.editor.draw(field, self.label)
        below.paragraph(1, 0, self.problem, ALERT)

    def hints(self) -> Hints:
        keys = [Hint("Enter", "done", main=True), BACK]
        return keys if self.app.look.touch else [Hint("", "Type, then"), *keys]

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
        fields, labels = self._visible, max(width(field.label) for field in self.fields) + 4
        pitch, note_rows = 2, 2
        if canvas.narrow:  # the values go under their labels
            columns, most = narrow_answer_size(canvas, self.title, self.question)
            notes = [item.note for field in fields for item in field.values]
            note_rows = max(len(wrap(note, columns - 1)) for note in notes)
            pitch = 3 if 3 * len(fields) + note_rows <= most else 2
        room = draw_question(canvas, self.title, self.question, pitch * len(fields) + note_rows)
        for row, field in enumerate(fields):
            label, values = room.row(pitch * row).split_x(labels)
            if canvas.narrow:
                label, values = room.row(pitch * row), room.row(pitch * row + 1).split_x(1)[1]
            draw_choice(label, field.label, row == self._row, ACCENT if canvas.narrow else PLAIN)
            label.on_click(partial(self._set, row, self.chosen[field.key]))
            self._draw_values(values, row)
        field = fields[self._row]
        room.paragraph(1, pitch * len(fields), field.values[self._index(field)].note)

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
    """A page of text, which scrolls if it is long. Lines that start with a space are a table.

    `touch_text` is shown instead on a touch screen, for a text that names keys.
    """

    def __init__(self, title: str, text: str, touch_text: str = "") -> None:
        self._title = title
        self._first_row = self._hidden_rows = 0
        self.write(text, touch_text)

    def write(self, text: str, touch_text: str = "") -> None:
        self._text, self._touch_text = text, touch_text or text

    def draw(self, canvas: Canvas) -> None:
        columns = min(PAGE_WIDTH, canvas.width)
        rows = reflow(self._touch_text if canvas.look.touch else self._text, columns - 4)
        sheet = draw_sheet(draw_header(canvas, self._title), columns, len(rows) + 2)
        inside = sheet.panel()
        self._hidden_rows = len(rows) - inside.height
        self.scroll(0)  # the window may have grown
        for y, row in enumerate(rows[self._first_row :][: inside.height]):
            inside.spans(0, y, row)
        if self._first_row:
            sheet.right(sheet.width - 1, 0, " ↑ more ", GOLD)
        if self._first_row < self._hidden_rows:
            sheet.right(sheet.width - 1, sheet.height - 1, " ↓ more ", GOLD)

    def scroll(self, rows: int) -> None:
        self._first_row = max(min(self._first_row + rows, self._hidden_rows), 0)

    def hints(self) -> Hints:
        if self._hidden_rows:
            return [Hint("↑↓", "scroll"), Hint("Enter", "back", main=True)]
        return [Hint("Any key", "back", main=True)]

    def press(self, key: str) -> None:
        steps = {"up": -3, "down": 3, "pageup": -PAGE, "pagedown": PAGE}
        if self._hidden_rows and (rows := steps.get(direction(key) or key)):
            self.scroll(rows)
        else:
            self.finish(None)

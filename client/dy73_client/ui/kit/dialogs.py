"""Screens that ask one thing: a choice, a line of text, or a few settings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from dy73.refusal import Refused
from dy73_client.ui.kit.app import App
from dy73_client.ui.kit.art import draw_face
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.editor import LineEditor
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.screen import Hints, Screen, draw_header
from dy73_client.ui.kit.style import ACCENT, ALERT, BOLD, DIM, GREEN, PLAIN
from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.widgets import Item, Picker, draw_choice

T = TypeVar("T")
POPUP_WIDTH = 62
_SHORTCUT = re.compile(r"(Yes|No)(,|$)|\d players?$")  # answers that their first key picks


def draw_question(canvas: Canvas, title: str | None, question: str, rows: int) -> Canvas:
    """DY-73 asks on a page of its own; with no title, in a box. Returns room for the answer."""
    columns = 62 if title else POPUP_WIDTH - 6
    lines = [line for paragraph in question.split("\n") for line in wrap(paragraph, columns)]
    if title is None:
        inside = canvas.middle(POPUP_WIDTH, len(lines) + rows + 5).box(ACCENT)
        return inside.part(2, inside.lines(2, 1, lines, BOLD) + 1, columns, rows)
    draw_header(canvas, title)
    page = canvas.part(0, 1, canvas.width, canvas.height - 2).middle(76, 18)
    draw_face(page, 2, 0, "calm")
    top = max(page.lines(12, 1, lines, GREEN) + 1, 4)
    return page.part(11, top, 65, page.height - top)


class Busy(Screen[None]):
    """For `App.wait` to show."""

    def __init__(self, title: str, text: str) -> None:
        self._title = title
        self._text = text

    def draw(self, canvas: Canvas) -> None:
        draw_question(canvas, self._title, self._text, 0)

    def hints(self) -> Hints:
        return [("Ctrl-C", "quit")]


class Choice(Screen[T | None]):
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
        return [("↑↓", "choose"), ("Enter", "select"), ("Esc", "back")]

    def press(self, key: str) -> None:
        items = self._picker.items
        hit = [
            item for item in items if _SHORTCUT.match(item.label) and item.label[0] == key.upper()
        ]
        if key == "enter" or hit:
            self._app.beep()
            self.finish(hit[0].value if hit else self._picker.value)
        elif key == "esc":
            self.finish(None)
        else:
            self._picker.press(key)


def confirm(app: App, question: str, no: str, yes: str) -> bool:
    return bool(app.show(Choice(app, None, question, [Item(no, False), Item(yes, True)])))


class Ask(Screen[str | None]):
    """`check` returns the text to use, or raises an error whose text is shown."""

    def __init__(
        self, app: App, title: str | None, question: str, limit: int, check: Callable[[str], str]
    ) -> None:
        self.overlay = title is None
        self._app = app
        self._title = title
        self._question = question
        self._check = check
        self.editor = LineEditor(limit)
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        room = draw_question(canvas, self._title, self._question, 4)
        room.put(1, 0, "▸", ACCENT)
        self.editor.draw(room.part(3, 0, room.width, 1))
        room.paragraph(1, 2, self.problem, ALERT)

    def hints(self) -> Hints:
        return [("", "Type, then"), ("Enter", "done"), ("Esc", "back")]

    def press(self, key: str) -> None:
        self.problem = ""
        if key == "enter":
            try:
                self.finish(self._check(self.editor.text))
                self._app.beep()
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


class Form(Screen[bool]):
    """Rows of values that the arrows turn. They are changed in `chosen`, in place."""

    def __init__(
        self, app: App, title: str, question: str, fields: list[Field], chosen: dict[str, Any]
    ) -> None:
        self._app = app
        self._title = title
        self._question = question
        self._fields = fields
        self._chosen = chosen
        self._row = 0

    @property
    def _shown(self) -> list[Field]:
        return [field for field in self._fields if field.applies(self._chosen)]

    def _index(self, field: Field) -> int:
        return [item.value for item in field.values].index(self._chosen[field.key])

    def draw(self, canvas: Canvas) -> None:
        room = draw_question(canvas, self._title, self._question, 12)
        labels = max(width(field.label) for field in self._fields)
        for row, field in enumerate(self._shown):
            draw_choice(room, 2 * row, field.label, labels, row == self._row)
            x = labels + 5
            for index, item in enumerate(field.values):
                if index == self._index(field):
                    x = room.put(
                        x, 2 * row, f"[{item.label}]", ACCENT if row == self._row else BOLD
                    )
                else:
                    x = room.put(x, 2 * row, f" {item.label} ", DIM)
                x += 1
        field = self._shown[self._row]
        room.paragraph(2, 2 * len(self._shown) + 1, field.values[self._index(field)].note, PLAIN)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("←→", "change"), ("Enter", "done"), ("Esc", "back")]

    def press(self, key: str) -> None:
        way = "right" if key == " " else direction(key)
        step = 1 if way in ("down", "right") else -1
        if key in ("enter", "esc"):
            self.finish(key == "enter")
            if key == "enter":
                self._app.beep()
        elif way in ("up", "down"):
            self._row = (self._row + step) % len(self._shown)
        elif way:
            field = self._shown[self._row]
            turned = field.values[(self._index(field) + step) % len(field.values)]
            self._chosen[field.key] = turned.value


class Page(Screen[None]):
    """Something to read. In `text`, a line that starts with a space keeps its layout."""

    def __init__(self, title: str, text: str) -> None:
        self._title = title
        self._lines = [
            part
            for line in text.strip("\n").split("\n")
            for part in ([line] if line.startswith(" ") else wrap(line, 74))
        ]

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, self._title)
        page = canvas.part(0, 1, canvas.width, canvas.height - 2).middle(
            74, max(len(self._lines), 20)
        )
        page.lines(0, 0, self._lines)

    def hints(self) -> Hints:
        return [("Any key", "back")]

    def press(self, key: str) -> None:
        self.finish(None)

"""The parts that screens share: a list to pick from, and a line to type in."""

import unicodedata
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import PASTED, direction
from dy73_client.ui.kit.style import ACCENT, DIM, PLAIN
from dy73_client.ui.kit.text import shorten, width

T = TypeVar("T")
PAGE = 10


class Item(NamedTuple, Generic[T]):
    label: str
    value: T
    note: str = ""


class Picker(Generic[T]):
    def __init__(self, items: Sequence[Item[T]]) -> None:
        self.items = items
        self.index = 0

    @property
    def value(self) -> T:
        return self.items[self.index].value

    def refill(self, items: Sequence[Item[T]]) -> None:
        """The highlight stays on the same thing, if that is still there."""
        values = [item.value for item in items]
        if self.items and self.value in values:
            self.index = values.index(self.value)
        self.items, self.index = items, max(min(self.index, len(items) - 1), 0)

    def press(self, key: str) -> bool:
        last = len(self.items) - 1
        jumps = {"home": -last, "end": last, "pageup": -PAGE, "pagedown": PAGE}
        if self.items and direction(key) in ("up", "down"):
            self.index = (self.index + (1 if direction(key) == "down" else -1)) % len(self.items)
        elif self.items and key in jumps:
            self.index = max(0, min(self.index + jumps[key], last))
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        first = max(0, min(self.index - canvas.height // 2, len(self.items) - canvas.height))
        shown = self.items[first : first + canvas.height]
        labels = min(max((width(item.label) for item in shown), default=0), canvas.width - 5)
        for y, item in enumerate(shown):
            draw_choice(canvas, y, shorten(item.label, labels), labels, first + y == self.index)
            canvas.put(labels + 5, y, shorten(item.note, canvas.width - labels - 6), DIM)
        if first:
            canvas.put(canvas.width - 1, 0, "↑", DIM)
        if first + canvas.height < len(self.items):
            canvas.put(canvas.width - 1, canvas.height - 1, "↓", DIM)


def draw_choice(canvas: Canvas, y: int, label: str, columns: int, chosen: bool) -> None:
    padded = f" {label}{' ' * (columns - width(label))} "
    canvas.put(0, y, "▸" if chosen else " ", ACCENT)
    canvas.put(1, y, padded, ACCENT.inverse() if chosen else PLAIN)


class LineEditor:
    def __init__(self, limit: int, text: str = "") -> None:
        self.limit = limit
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if len(key) == 1 or key.startswith(PASTED):
            before += key.removeprefix(PASTED)[: max(self.limit - len(self.text), 0)]
        elif key in ("backspace", "left") and before:
            cut = len(before) - 1
            while cut and unicodedata.combining(before[cut]):  # an accent goes with its letter
                cut -= 1
            before, after = before[:cut], (before[cut:] if key == "left" else "") + after
        elif key in ("delete", "right") and after:
            cut = 1
            while cut < len(after) and unicodedata.combining(after[cut]):
                cut += 1
            before, after = before + (after[:cut] if key == "right" else ""), after[cut:]
        elif key in ("home", "end"):
            before, after = ("", self.text) if key == "home" else (self.text, "")
        elif key == "clear":
            before = ""
        elif key == "unword":
            before = before[: before.rstrip().rfind(" ") + 1]
        self.text, self.cursor = before + after, len(before)

    def draw(self, canvas: Canvas) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        x = canvas.put(min(0, canvas.width - 2 - width(before)), 0, before)
        canvas.put(x, 0, after)
        canvas.put(x, 0, after[:1] or " ", PLAIN.inverse())

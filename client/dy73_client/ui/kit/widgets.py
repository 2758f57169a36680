"""A list to pick from."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import direction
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

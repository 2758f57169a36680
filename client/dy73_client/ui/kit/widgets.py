"""A list to pick from, and a progress bar."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import direction
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import CHOSEN, DIM, GOLD, PLAIN, RULED, SELECTED, Colour, Style

T = TypeVar("T")
PAGE = 10


class Item(NamedTuple, Generic[T]):
    label: str
    value: T
    note: str = ""


class Picker(Generic[T]):
    def __init__(self, items: Sequence[Item[T]]) -> None:
        self.items = items
        self._index = 0
        self.moved_at = time.perf_counter()

    @property
    def index(self) -> int:
        return self._index

    @index.setter
    def index(self, index: int) -> None:
        if index != self._index:
            self._index, self.moved_at = index, time.perf_counter()

    @property
    def value(self) -> T:
        return self.items[self.index].value

    def refill(self, items: Sequence[Item[T]]) -> None:
        """Replace the items, keeping the highlight on the same value if it is still there."""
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
            self.scroll(jumps[key])
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        self.index = max(min(self.index + rows, len(self.items) - 1), 0)

    def draw(self, canvas: Canvas) -> None:
        room = canvas.height
        first = max(0, min(self.index - room // 2, len(self.items) - room))
        shown = self.items[first : first + room]
        labels = min(max((width(item.label) for item in shown), default=0), canvas.width - 4)
        for offset, item in enumerate(shown):
            line = canvas.row(offset)
            self.draw_item(line, first + offset, shorten(item.label, labels))
            style = PLAIN if first + offset == self.index else DIM
            line.put(labels + 6, 0, shorten(item.note, line.width - labels - 7), style)
        if first:
            canvas.put(canvas.width - 1, 0, "↑")
        if first + room < len(self.items):
            canvas.put(canvas.width - 1, room - 1, "↓")

    def draw_item(self, line: Canvas, index: int, label: str) -> None:
        draw_choice(line, label, index == self.index)
        line.on_click(partial(self._choose, index))

    def _choose(self, index: int) -> str | None:
        if index >= len(self.items):  # the list has shrunk since it was drawn
            return None
        self.index = index
        return "enter"


def draw_choice(line: Canvas, label: str, chosen: bool) -> None:
    if chosen:
        line.put(0, 0, " ▸".ljust(line.width), GOLD.on(CHOSEN))
        line.point(3, 0)
    line.put(3, 0, label, SELECTED if chosen else PLAIN)


def draw_bar(line: Canvas, share: float, colour: Colour) -> None:
    """Draw a progress bar, with `share` from 0 to 1."""
    done = round(line.width * min(max(share, 0), 1))
    line.spans(0, 0, [("━" * done, Style(colour)), ("─" * (line.width - done), RULED)])

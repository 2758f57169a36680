"""A list to pick from, a progress bar and a one-line text editor."""

import time
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from dy73_client.ui.kit.canvas import Canvas, TextField
from dy73_client.ui.kit.keys import LAM_ALEF, PASTED, direction
from dy73_client.ui.kit.text import graphemes, shorten, width, wrap
from dy73_client.ui.kit.theme import CHOSEN, DIM, GOLD, PLAIN, RULED, SELECTED, Colour, Style

T = TypeVar("T")
PAGE = 10  # rows
LABEL_INDENT = 3  # columns, which hold the mark of the chosen item
NOTE_GAP = 3  # columns between the longest label and the notes
_MOVES = ("left", "right", "wordleft", "wordright", "home", "end")
# Each of these keys deletes as far as its move would go.
_DELETES = {
    "backspace": "left", "delete": "right", "backspaceword": "wordleft", "deleteword": "wordright",
    "backspacetospace": "spaceleft", "clear": "home", "clearend": "end",
}  # fmt: skip
_WORD_CATEGORIES = ("Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "So")  # "So" includes emoji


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
        if canvas.narrow:
            self._draw_narrow(canvas)
            return
        in_sight = lines_in_sight(self.index, len(self.items), canvas.height)
        first, shown = in_sight.start, self.items[in_sight.start : in_sight.stop]
        labels = min(max((width(item.label) for item in shown), default=0), canvas.width - 4)
        notes_x = LABEL_INDENT + labels + NOTE_GAP
        for offset, item in enumerate(shown):
            line = canvas.row(offset)
            self.draw_item(line, first + offset, shorten(item.label, labels))
            style = PLAIN if first + offset == self.index else DIM
            line.put(notes_x, 0, shorten(item.note, line.width - notes_x - 1), style)
        draw_scroll_marks(canvas, in_sight, len(self.items))

    def narrow_rows(self, columns: int, spaced: bool = False) -> int:
        """The rows that the whole list takes in a narrow window, with blank ones if `spaced`."""
        return len(self._wrapped_labels(columns, spaced)) + self._rows_for_note(columns)

    def _draw_narrow(self, canvas: Canvas) -> None:
        """Wrap the labels, and space them out for fingers if there is room.

        If the notes do not fit beside them, only the chosen item's is shown, under the list.
        """
        spaced = self.narrow_rows(canvas.width, spaced=True) <= canvas.height
        rows = self._wrapped_labels(canvas.width, spaced)
        note_rows = self._rows_for_note(canvas.width)
        listing, below = canvas.split_y(min(len(rows), max(canvas.height - note_rows, 1)))
        chosen = [y for y, (index, _) in enumerate(rows) if index == self.index] or [0]
        middle = (chosen[0] + chosen[-1] + 1) // 2
        first = lines_in_sight(middle, len(rows), listing.height).start
        for y, (index, words) in enumerate(rows[first : first + listing.height]):
            line, is_chosen = listing.row(y), index == self.index
            if words and first + y == chosen[0]:
                draw_choice(line, words, chosen=True)
            elif words and is_chosen:
                line.put(0, 0, " " * line.width, SELECTED)
                line.put(LABEL_INDENT, 0, words, SELECTED)
            else:
                line.put(LABEL_INDENT, 0, words)
            if words and not note_rows:
                line.right(line.width - 1, 0, self.items[index].note, PLAIN if is_chosen else DIM)
            line.on_click(partial(self._choose, index))
        draw_scroll_marks(listing, range(first, first + listing.height), len(rows))
        if note_rows:
            below.paragraph(1, 1, self.items[self.index].note, DIM)

    def _wrapped_labels(self, columns: int, spaced: bool) -> list[tuple[int, str]]:
        """Return each row of the list: the index of its item, and its words."""
        rows: list[tuple[int, str]] = []
        for index, item in enumerate(self.items):
            if spaced and index:
                rows.append((index - 1, ""))
            rows += [(index, words) for words in wrap(item.label, columns - LABEL_INDENT - 1)]
        return rows

    def _rows_for_note(self, columns: int) -> int:
        """The rows to keep under the list for a note, which is none if all fit beside it."""
        noted = [item for item in self.items if item.note]
        room = columns - LABEL_INDENT - NOTE_GAP
        if all(width(item.label) + width(item.note) <= room for item in noted):
            return 0
        return 1 + max(len(wrap(item.note, columns - 1)) for item in noted)

    def draw_item(self, line: Canvas, index: int, label: str) -> None:
        draw_choice(line, label, index == self.index)
        line.on_click(partial(self._choose, index))

    def _choose(self, index: int) -> str | None:
        if index >= len(self.items):  # the list has shrunk since it was drawn
            return None
        self.index = index
        return "enter"


def lines_in_sight(line: int, count: int, rows: int) -> range:
    """Return which of `count` lines to show on these rows, to have `line` near the middle."""
    first = max(0, min(line - rows // 2, count - rows))
    return range(first, min(first + rows, count))


def draw_scroll_marks(listing: Canvas, shown: range, count: int) -> None:
    """Show which ways a list of `count` lines goes on, beyond those that are `shown`."""
    if shown.start:
        listing.put(listing.width - 1, 0, "↑")
    if shown.stop < count:
        listing.put(listing.width - 1, listing.height - 1, "↓")


def draw_choice(line: Canvas, label: str, chosen: bool, style: Style = PLAIN) -> None:
    if chosen:
        line.put(0, 0, " ▸".ljust(line.width), GOLD.on(CHOSEN))
        line.point(LABEL_INDENT, 0)
    line.put(LABEL_INDENT, 0, label, SELECTED if chosen else style)


def draw_bar(line: Canvas, share: float, colour: Colour) -> None:
    """Draw a progress bar, with `share` from 0 to 1."""
    done = round(line.width * min(max(share, 0), 1))
    line.spans(0, 0, [("━" * done, Style(colour)), ("─" * (line.width - done), RULED)])


class LineEditor:
    def __init__(self, limit: int, text: str = "") -> None:
        self.limit = limit
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if len(key) == 1 or key == LAM_ALEF or key.startswith(PASTED):
            room = self.limit - len(self.text)
            for grapheme in graphemes(key.removeprefix(PASTED)):
                if (room := room - len(grapheme)) < 0:
                    break
                before += grapheme
            self.text, self.cursor = before + after, len(before)
        elif key in _MOVES:
            self.cursor = self._position_after(key)
        elif key in _DELETES:
            start, end = sorted((self.cursor, self._position_after(_DELETES[key])))
            self.text, self.cursor = self.text[:start] + self.text[end:], start

    def _position_after(self, move: str) -> int:
        back = move in ("left", "wordleft", "spaceleft", "home")
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        passed = graphemes(before)[::-1] if back else graphemes(after)
        if move in ("left", "right"):
            passed = passed[:1]
        elif move == "spaceleft":
            passed = _to_end_of_word(passed, lambda letter: letter != " ")
        elif move in ("wordleft", "wordright"):
            passed = _to_end_of_word(
                passed, lambda letter: unicodedata.category(letter) in _WORD_CATEGORIES
            )
        return self.cursor + len("".join(passed)) * (-1 if back else 1)

    def draw(self, canvas: Canvas, label: str, prose: bool = False) -> None:
        """Draw the text and its cursor. `label` says in a browser's empty input what to type."""
        area = (*canvas.origin, canvas.width, canvas.height)
        canvas.metadata.text_field = TextField(self.text, label, area, prose)
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        line = canvas.middle(canvas.width, 1)
        x = line.put(min(0, line.width - 2 - width(before)), 0, before)
        line.put(x, 0, after)
        line.put(x, 0, graphemes(after or " ")[0], PLAIN.inverse())
        line.point(x, 0)


def _to_end_of_word(passed: list[str], in_word: Callable[[str], bool]) -> list[str]:
    gap = list(takewhile(lambda grapheme: not in_word(grapheme[0]), passed))
    return gap + list(takewhile(lambda grapheme: in_word(grapheme[0]), passed[len(gap) :]))

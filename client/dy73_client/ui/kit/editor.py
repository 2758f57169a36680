"""A one-line text editor."""

import unicodedata
from collections.abc import Callable
from itertools import takewhile

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import LAM_ALEF, PASTED
from dy73_client.ui.kit.text import graphemes, width
from dy73_client.ui.kit.theme import PLAIN

_MOVES = ("left", "right", "wordleft", "wordright", "home", "end")
# Each of these keys deletes as far as its move would go.
_DELETES = {
    "backspace": "left", "delete": "right", "backspaceword": "wordleft", "deleteword": "wordright",
    "backspacetospace": "spaceleft", "clear": "home", "clearend": "end",
}  # fmt: skip
_WORD_CATEGORIES = ("Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "So")  # "So" includes emoji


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

    def draw(self, canvas: Canvas) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        x = canvas.put(min(0, canvas.width - 2 - width(before)), 0, before)
        canvas.put(x, 0, after)
        canvas.put(x, 0, graphemes(after or " ")[0], PLAIN.inverse())
        canvas.point(x, 0)


def _to_end_of_word(passed: list[str], in_word: Callable[[str], bool]) -> list[str]:
    gap = list(takewhile(lambda grapheme: not in_word(grapheme[0]), passed))
    return gap + list(takewhile(lambda grapheme: in_word(grapheme[0]), passed[len(gap) :]))

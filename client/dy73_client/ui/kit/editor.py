"""A line to type in."""

import unicodedata
from collections.abc import Callable
from itertools import takewhile

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import LAM_ALEF, PASTED
from dy73_client.ui.kit.text import clusters, width
from dy73_client.ui.kit.theme import PLAIN

_MOVES = ("left", "right", "wordleft", "wordright", "home", "end")
# Each deletes as far as a move would go.
_DELETES = {
    "backspace": "left", "delete": "right", "backspaceword": "wordleft", "deleteword": "wordright",
    "unword": "spaceleft", "clear": "home", "clearend": "end",
}  # fmt: skip
_IN_WORDS = ("Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "So")  # So has the emoji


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
            for cluster in clusters(key.removeprefix(PASTED)):
                if (room := room - len(cluster)) < 0:
                    break
                before += cluster
            self.text, self.cursor = before + after, len(before)
        elif key in _MOVES:
            self.cursor = self._reach(key)
        elif key in _DELETES:
            start, end = sorted((self.cursor, self._reach(_DELETES[key])))
            self.text, self.cursor = self.text[:start] + self.text[end:], start

    def _reach(self, move: str) -> int:
        """Where a move from the cursor ends."""
        back = move in ("left", "wordleft", "spaceleft", "home")
        ahead = (
            clusters(self.text[: self.cursor])[::-1] if back else clusters(self.text[self.cursor :])
        )
        if move in ("left", "right"):
            ahead = ahead[:1]
        elif move == "spaceleft":
            ahead = _through_a_word(ahead, lambda letter: letter != " ")
        elif move in ("wordleft", "wordright"):
            ahead = _through_a_word(ahead, lambda letter: unicodedata.category(letter) in _IN_WORDS)
        return self.cursor + len("".join(ahead)) * (-1 if back else 1)

    def draw(self, canvas: Canvas) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        x = canvas.put(min(0, canvas.width - 2 - width(before)), 0, before)
        canvas.put(x, 0, after)
        canvas.put(x, 0, clusters(after or " ")[0], PLAIN.inverse())
        canvas.point(x, 0)


def _through_a_word(ahead: list[str], in_word: Callable[[str], bool]) -> list[str]:
    gap = list(takewhile(lambda cluster: not in_word(cluster[0]), ahead))
    return gap + list(takewhile(lambda cluster: in_word(cluster[0]), ahead[len(gap) :]))

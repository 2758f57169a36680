"""A line to type in."""

import unicodedata

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import PASTED
from dy73_client.ui.kit.style import PLAIN
from dy73_client.ui.kit.text import width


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
        canvas.point(x, 0)

"""What a player can do on a screen. A terminal lists these as keys, and a browser has buttons."""

from functools import partial
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import CTRL_N, CTRL_Y
from dy73_client.ui.kit.text import width
from dy73_client.ui.kit.theme import BAR, BOLD, DIM, PLAIN

_SPELLED_OUT = {"↑↓": "Up/Down", "←→": "Left/Right", "→": "Right"}
_NAMED_KEYS = {
    "Enter": "enter", "Esc": "esc", "Space": " ", "Tab": "tab", "→": "right", "←": "left",
    "Any key": " ", "PgUp": "pageup", "PgDn": "pagedown", "Ctrl-Y": CTRL_Y, "Ctrl-N": CTRL_N,
}  # fmt: skip
_ARROWS = {"↑↓": ("up", "down"), "←→": ("left", "right"), "Arrows": ("up", "down", "left", "right")}


class Hint(NamedTuple):
    key: str  # as a player knows it, such as "Enter", "T" or "↑↓". With none, the hint is a remark
    words: str  # what it does now, which is also its button's label
    main: bool = False  # the thing to do on this screen, which gets the big button
    starts_typing: bool = False  # a phone opens its keyboard only during the tap itself
    choices: tuple["Hint", ...] = ()  # if `key` stands for several, a hint for each of them

    @property
    def pressed(self) -> str:
        """The key that a click or a tap presses, or "" if the hint is not for one key."""
        return _NAMED_KEYS.get(self.key, self.key.lower() if len(self.key) == 1 else "")

    @property
    def arrows(self) -> tuple[str, ...]:
        """The arrow keys that the hint is for. A browser shows them as a pad."""
        return _ARROWS.get(self.key, ())


Hints = list[Hint]
CHOOSE, SELECT, BACK = Hint("↑↓", "choose"), Hint("Enter", "select", main=True), Hint("Esc", "back")


def draw_hints(bar: Canvas, hints: Hints) -> None:
    """List the keys, on as many of the bar's rows as they need. Clicking one presses its key."""
    bar.fill(BAR)
    names = _SPELLED_OUT if bar.look.ascii_only else {}
    rows: list[list[tuple[str, Hint]]] = [[]]
    for hint in hints:
        entry = names.get(hint.key, hint.key), hint
        if len(rows) < bar.height and _columns([*rows[-1], entry]) + len(rows[-1]) > bar.width:
            rows.append([])
        rows[-1].append(entry)
    for y, row in enumerate(rows):
        gap = max(1, min(3, (bar.width - _columns(row)) // max(len(row) - 1, 1)))
        x = 1
        for name, hint in row:
            end = bar.spans(x, y, [(name, BOLD), (f" {hint.words}", DIM if name else PLAIN)])
            if hint.pressed:
                bar.part(x, y, end - x, 1).on_click(partial(str, hint.pressed))
            x = end + gap


def _columns(row: list[tuple[str, Hint]]) -> int:
    return 1 + sum(width(name) + 1 + width(hint.words) for name, hint in row)

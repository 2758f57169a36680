"""The bubbles in which reactions appear on the picture.

A bubble is drawn after the rest of the screen, in the empty place nearest to its sender's name.
So it hides nothing, and a screen need not make room for it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from dy73_client.ui.kit.canvas import Area, Canvas
from dy73_client.ui.kit.clock import eased
from dy73_client.ui.kit.open_sky import distance, find_name, is_open, nearest_opening, with_piece
from dy73_client.ui.kit.sprite import block, sprite
from dy73_client.ui.kit.text import shorten, width
from dy73_client.ui.kit.theme import ACCENT, Style
from dy73_client.ui.session.members import SHORT_NAME

FACES = {
    "Ha!": "k...k ..... kkkkk .kkk.",
    "Wow!": "k...k ..... .kkk. .kkk.",
    "Nooo!": "k...k ..... .kkk. k...k",
    "Well played!": "k...k ..... k...k .kkk.",
}
BUBBLE_SECONDS = 4.0
POP_SECONDS = 0.25
FACE_COLUMNS = 7  # with the space before it
LARGE_ROWS = 3
MARGIN = 1  # the empty columns on each side
LARGE_DETOUR = 8  # how much further from the name a large bubble may be than a small one


@dataclass
class Bubble:
    words: str
    began: float
    sender_at: Area | None = None  # where their name is on the screen
    setting: object = None  # what the place was chosen for. Until that changes, it stays there
    place: Area | None = None
    lines: tuple[str, ...] = ()


class Bubbles:
    """The reactions that are on the picture. Each person has at most one."""

    def __init__(self) -> None:
        self._by_name: dict[str, Bubble] = {}

    def add(self, name: str, words: str, said_at: float) -> None:
        self._by_name[name] = Bubble(words, said_at)

    def draw(self, canvas: Canvas, name_styles: Mapping[str, Style]) -> None:
        """Draw the bubbles over a finished screen."""
        since = canvas.clock.now - BUBBLE_SECONDS
        self._by_name = {name: each for name, each in self._by_name.items() if each.began > since}
        for name, bubble in self._by_name.items():
            canvas.clock.wake_at(bubble.began + BUBBLE_SECONDS)
            style = name_styles.get(name, ACCENT)
            sender_at = find_name(canvas, name, style.colour)
            setting = (sender_at, canvas.width, canvas.height, canvas.look)
            if not (setting == bubble.setting and bubble.place and is_open(canvas, bubble.place)):
                bubble.sender_at, bubble.setting = sender_at, setting
                _choose_place(canvas, bubble, name)
            if bubble.place:
                _draw_bubble(canvas, bubble, bubble.place, style)
                canvas.part(*bubble.place).keep_clear()


def _choose_place(canvas: Canvas, bubble: Bubble, name: str) -> None:
    """Find room for a large bubble, or else for one of a single row.

    It names its sender, unless it can point at their name from just after it.
    """
    words, sender, name = bubble.words, bubble.sender_at, shorten(name, SHORT_NAME)
    near = with_piece(canvas, sender) if sender else Area(canvas.width - 1, 1, 1, 1)
    lines: tuple[str, ...] = (f"◂{words} ",)
    place: Area | None = Area(near.right, near.bottom - 1, width(lines[0]) + 2 * MARGIN, 1)
    if not (sender and place and is_open(canvas, place)):
        lines = (f" {name}: {words} ",)
        place = nearest_opening(canvas, width(lines[0]) + 2 * MARGIN, 1, near)
    if place and not canvas.look.monochrome:
        columns = FACE_COLUMNS + max(width(words), width(name)) + 3 + 2 * MARGIN
        large = nearest_opening(canvas, columns, LARGE_ROWS + 1, near)  # with a row for its tail
        in_picture = sender is not None and sender.y > 0  # a watcher's name is in the header
        detour = LARGE_DETOUR if in_picture else math.inf
        if large and distance(large, near) <= distance(place, near) + detour:
            lines, place = (name, words), large
    bubble.lines, bubble.place = lines, place


def _draw_bubble(canvas: Canvas, bubble: Bubble, place: Area, style: Style) -> None:
    """Draw the bubble as it opens from its middle."""
    opened = eased(canvas.clock.progress(bubble.began, POP_SECONDS))
    area = canvas.part(*place).inset(MARGIN)
    if opened < 1:
        area.middle(max(round(area.width * opened), 1), 1).fill(style.colour)
    elif place.rows == 1:
        area.put(0, 0, bubble.lines[0], style.inverse())
    else:
        _draw_large_bubble(area, bubble, place, style)


def _draw_large_bubble(area: Canvas, bubble: Bubble, place: Area, style: Style) -> None:
    """Draw a face and the words in a rounded balloon, whose tail points towards the sender."""
    sender, (name, words) = bubble.sender_at, bubble.lines
    tail_on_top = sender is not None and sender.bottom <= place.y
    top = 2 if tail_on_top else 0
    area.draw(1, top, block(area.width - 2, 2 * LARGE_ROWS, style.colour))
    area.draw(0, top + 1, block(area.width, 2 * LARGE_ROWS - 2, style.colour))
    above_or_below = sender is not None and (tail_on_top or sender.y >= place.bottom - 1)
    if sender and above_or_below and place.x <= sender.middle < place.right:
        x = min(max(sender.middle - place.x - MARGIN, 2), area.width - 4)
        tail = sprite("X. XX" if tail_on_top else "XX X.", style.colour)
        area.draw(x, 0 if tail_on_top else 2 * LARGE_ROWS, tail)
    area.draw(2, top + 1, sprite(FACES[words]))
    area.put(FACE_COLUMNS + 1, top // 2, name, style.inverse()._replace(bold=False))
    area.put(FACE_COLUMNS + 1, top // 2 + 1, words, style.inverse())

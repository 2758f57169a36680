"""The feed's lines, and how the chat and the log share its few rows."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.text import wrap
from dy73_client.ui.kit.theme import GREEN, PLAIN, Span, Style

READING_SECONDS = 10.0  # for this long, a question and its answer get all the rows that they need


class FeedLine(NamedTuple):
    text: str
    style: Style
    speaker: Span = ("", PLAIN)  # the start of the text, in a style of its own
    time: float = 0.0
    order: int = 0
    until: float = math.inf  # when it leaves the screen

    def draw(self, canvas: Canvas, y: int, rows: list[str]) -> None:
        """Draw `rows`, which are the text after wrapping."""
        canvas.lines(0, y, rows, self.style)
        if rows and rows[0].startswith(self.speaker[0]):
            canvas.put(0, y, *self.speaker)


Exchange = list[FeedLine]  # a line of chat, and then DY-73's answer if it has one
Wrapped = tuple[FeedLine, list[str]]  # a line, and the rows that show it


def choose_lines(
    said: Sequence[Exchange], log: Sequence[FeedLine], columns: int, rows: int, now: float
) -> list[Wrapped]:
    """Return what fits, oldest first. The chat and the log are both given newest first.

    The chat may take half of the rows, and any that the log does not need. A question and its
    answer are shown together or not at all.
    """
    exchanges = [[(line, wrap(line.text, columns)) for line in exchange] for exchange in said]
    entries = [[(line, wrap(line.text, columns))] for line in log[:rows]]
    chat = _first_claim(exchanges, entries, rows, now)
    left = rows - _height(*chat)
    news = _fitting(entries, left)
    if not news and log and (log[0].style is not GREEN or (left > 1 and not chat)):
        news = [_cut(entries[0], left)]  # a remark is cut only if most of it can be read
    chat += _fitting([each for each in exchanges if not _among(each, chat)], left - _height(*news))
    return sorted(chain(*chat, *news), key=lambda wrapped: wrapped[0].order)


def _first_claim(
    exchanges: list[list[Wrapped]], entries: list[list[Wrapped]], rows: int, now: float
) -> list[list[Wrapped]]:
    """Return the chat that is shown however much there is in the log."""
    answered = [each for each in exchanges if len(each) > 1]
    if answered and answered[0][-1][0].time > now - READING_SECONDS:
        newer = exchanges[: exchanges.index(answered[0])]
        being_read = _cut(answered[0], rows)
        return [being_read, *_fitting(newer, rows - _height(being_read))]
    chat = _fitting(exchanges, max(rows // 2, 1))
    if not chat and exchanges and len(exchanges[0]) == 1:
        chat = [_cut(exchanges[0], max(rows - 1, 1))]
    if entries and (newest := entries[0][0][0]).style is GREEN:  # DY-73 is never cut short
        while chat and chat[0][0][0].order < newest.order and _height(*chat, entries[0]) > rows:
            chat.pop()
    return chat


def _among(group: list[Wrapped], groups: list[list[Wrapped]]) -> bool:
    return any(other[-1][0] is group[-1][0] for other in groups)


def _height(*groups: list[Wrapped]) -> int:
    return sum(len(rows) for _, rows in chain(*groups))


def _fitting(groups: list[list[Wrapped]], rows: int) -> list[list[Wrapped]]:
    """Return as many of the first groups as fit whole."""
    found: list[list[Wrapped]] = []
    for group in groups:
        if _height(*found, group) > rows:
            break
        found.append(group)
    return found


def _cut(group: list[Wrapped], rows: int) -> list[Wrapped]:
    """Cut the group down to this many rows. A question gives up its rows before its answer."""
    kept: list[Wrapped] = []
    for line, wrapped in reversed(group):
        if left := rows - _height(kept):
            kept.insert(0, (line, wrapped[:left]))
    return kept

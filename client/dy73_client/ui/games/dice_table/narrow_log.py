"""Lays out the log for a narrow window, where a long roll is wrapped and not shortened."""

from dy73.games.dice_table.types import TableEvent
from dy73_client.ui.games.dice_table import log
from dy73_client.ui.games.dice_table.log import Entry, Line
from dy73_client.ui.kit.text import counted, line_width, width, wrap
from dy73_client.ui.kit.theme import DIM, PLAIN, Span
from dy73_client.ui.table.seats import Seats

MARGIN: Span = ("  ", PLAIN)  # before each line that continues another
MAX_DICE_LINES = 3
MAX_FOOTNOTE_LINES = 5


def lines_of(
    event: TableEvent, seats: Seats, indent: int, columns: int, in_air: bool
) -> list[Line]:
    """Return the lines for one event. `indent` is the width of the column of names."""
    who = log.roller(event, seats, indent)
    if event["kind"] == "hidden-roll":
        return wrapped([*who, log.BEHIND_THE_SCREEN], columns)
    if in_air or not event["shown"]:
        return wrapped(who + log.heading_of(event), columns)
    first, *others = log.entries_of(event, seats)
    lines = _entry_lines(who, first, columns)
    return lines + [line for entry in others for line in _entry_lines([MARGIN], entry, columns)]


def _entry_lines(lead: Line, entry: Entry, columns: int) -> list[Line]:
    """Put the dice and the result at the right: after the heading if they fit, or else under it."""
    *lines, last = wrapped(lead + entry.heading, columns)
    result, style = entry.result
    dice = [log.die_span(die) for die in entry.dice]
    ending = [*dice, (f" {result}", style)]
    if line_width(last + ending) < columns:
        return [*lines, _joined(last, ending, columns)]
    if any(text.strip() for text, _ in last):
        lines.append(last)
    *rows, last = _dice_lines(dice, columns)
    if line_width(last) + 1 + width(result) <= columns:
        return [*lines, *rows, _joined([], [*last, ending[-1]], columns)]
    rows += [last] if dice else []
    rows += [_joined([], [(text, style)], columns) for text in wrap(result, columns - 2)]
    return lines + rows


def _joined(left: Line, right: Line, columns: int) -> Line:
    return [*left, (" " * (columns - line_width(left + right)), PLAIN), *right]


def _dice_lines(dice: Line, columns: int) -> list[Line]:
    """Fill a few lines with dice, and count those that are left over on another."""
    lines: list[Line] = [[MARGIN]]
    for index, die in enumerate(dice):
        if line_width([*lines[-1], die]) > columns:
            if len(lines) == MAX_DICE_LINES:
                return [*lines, [MARGIN, (f"and {len(dice) - index} more", DIM)]]
            lines.append([MARGIN])
        lines[-1].append(die)
    return lines


def wrapped(spans: Line, columns: int) -> list[Line]:
    """Break a line at its spaces, keeping its styles."""
    lines: list[Line] = [[]]
    for text, style in spans:
        if line_width(lines[-1]) + width(text) <= columns:
            lines[-1].append((text, style))
            continue
        for word in text.split():
            for piece in wrap(word, columns - width(MARGIN[0])):
                if line_width(lines[-1]) + width(piece) > columns:
                    lines.append([MARGIN])
                lines[-1].append((f"{piece} ", style))
    return lines


def footnote_lines(parts: Line, columns: int) -> list[Line]:
    """Wrap each part of the footnote by itself, and count the lines that there is no room for."""
    lines = [[(row, style)] for text, style in parts if text for row in wrap(text, columns)]
    if len(lines) > MAX_FOOTNOTE_LINES:
        kept = MAX_FOOTNOTE_LINES - 1
        lines[kept:] = [[(f"and {counted(len(lines) - kept, 'more line')}", DIM)]]
    return lines or [[]]

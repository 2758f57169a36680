"""Numbers the lines of chat, so that a line's number also says when it was said."""

import time

from dy73.notices import ChatLine

MICROSECONDS = 1_000_000  # in a second
_last_number = 0


def new_line(table: int | None, name: str, text: str) -> ChatLine:
    """Make a line, numbered with the time in microseconds.

    Clients skip a number that they have seen, so numbers must keep growing after a restart.
    """
    global _last_number
    _last_number = max(_last_number + 1, _now())
    return ChatLine(_last_number, table, name, text)


def as_sent_now(line: ChatLine, table: int | None) -> ChatLine:
    """Return the line with its age, for someone who hears it at this table."""
    age = max(_now() - line.line, 0) / MICROSECONDS
    return ChatLine(line.line, table, line.name, line.text, round(age, 1))


def _now() -> int:
    return round(time.time() * MICROSECONDS)

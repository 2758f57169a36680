"""Writes to standard output and error, whatever their encoding, in colour where possible."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable
from unicodedata import combining, east_asian_width

from dy73.dice import DiceError
from dy73.dice.parsing.text import printable_text
from dy73_client.local.dice.commands import LineError
from dy73_client.roller.options import UsageError

_LOOK_ALIKES = {"–": "-", "−": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "·": "|"}
_STYLES = {
    "bold": "1",
    "faint": "2",
    "struck": "2;9",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "cyan": "36",
}
# How much of a long expression is shown on each side of an error.
_BEFORE, _AFTER = 30, 36


def run(name: str, command: Callable[[], int]) -> int:
    """Run a command and return its exit status. Errors are printed without a traceback."""
    codecs.register_error("dy73-look-alike", _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="dy73-look-alike")
    try:
        status = command()
        flush()
    except (UsageError, LineError) as error:
        warn(f"{name}: {error}")
        return 2
    except OSError as error:
        # Otherwise Python fails again, noisily, when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # A closed pipe, as with `| head`, is not a failure. Windows reports it as EINVAL.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            return 0
        warn(f"{name}: {error.strerror}.")
        return 1
    return status


def flush() -> None:
    print(end="", flush=True)


def warn(line: str) -> None:
    _to_stderr(printable_text(line))


def show_error(expression: str, error: DiceError, prefix: str = "") -> None:
    """Print the expression, with a caret and the message under the place of the error."""
    text = "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in expression)
    at = error.position
    before, after = text[max(0, at - _BEFORE) : at], text[at : at + _AFTER]
    before = prefix + ("..." if at > _BEFORE else "") + before
    after += "..." if len(text) > at + _AFTER else ""
    encoding = getattr(sys.stderr, "encoding", None) or "ascii"
    before = before.encode(encoding, "dy73-look-alike").decode(encoding)
    width = sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in before)
    if text.strip():
        _to_stderr(f"{before}{after}\n{' ' * width}^ {error.message}")
    else:
        _to_stderr(error.message)


def is_terminal(stream: object) -> bool:
    return isinstance(stream, io.IOBase) and stream.isatty()


def has_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as text.
    capable = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    return capable and is_terminal(sys.stdout)


def can_encode(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeError:
        return False
    return True


def styled(text: str, style: str | None, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and style and text else text


def _to_stderr(text: str) -> None:
    # Keeps the two streams in order when they go to the same place.
    flush()
    if sys.stderr:
        print(text, file=sys.stderr)


def _look_alike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unknown = error.object[error.start : error.end]
    return "".join(_LOOK_ALIKES.get(character, "?") for character in unknown), error.end

"""What `dy73 roll` and `dy73 odds` share: their options, and output in any encoding."""

import argparse
import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Callable, Collection
from typing import Any
from unicodedata import combining, east_asian_width

from dy73.dice import DiceError
from dy73.dice.parsing.text import printable_text
from dy73_client.local.dice.commands import LineError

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


class RollOptions(argparse.Namespace):
    words: list[str]  # of the expression
    help: bool
    json: bool
    any_dice: bool
    history: bool
    faces: list[int] | None
    seed: int | None = None
    again: int | None  # None for the latest roll; missing without --again


def _whole_number(text: str) -> int:
    return int(text.replace("−", "-"))


def _faces(text: str) -> list[int]:
    return [_whole_number(face) for face in re.split(r"[,\s]+", text.strip(", "))]


FLAGS: dict[str, dict[str, Any]] = {
    "--faces": {"type": _faces, "help": "whole numbers with commas between, as in --faces 4,6"},
    "--seed": {"type": _whole_number, "help": "a whole number, as in --seed 73"},
    "--json": {"action": "store_true"},
    "--any-dice": {"action": "store_true"},
    "--history": {"action": "store_true"},
    "--again": {
        "type": _whole_number,
        "nargs": "?",
        "default": argparse.SUPPRESS,
        "help": "a number from --history",
    },
}


def _parse_options(argv: list[str], flags: Collection[str]) -> RollOptions:
    """Parse the given `flags`. Every other word is part of the expression."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("-h", "--help", action="store_true")
    for flag in flags:
        parser.add_argument(flag, **FLAGS[flag])
    end = argv.index("--") if "--" in argv else len(argv)
    # A leading space stops argparse from taking `-d6`, or the faces `-1,1`, for an option.
    spaced = [word if re.match(r"--[^\W\d_]|-h$", word) else f" {word}" for word in argv[:end]]
    try:
        options, words = parser.parse_known_args(spaced, RollOptions())
    except argparse.ArgumentError as error:
        flag = str(error.argument_name)
        raise LineError(f"{flag} takes {FLAGS.get(flag, {}).get('help', 'no value')}.") from None
    for word in words:
        if word.startswith("--"):
            raise LineError(f"There is no option {word[:40]}; try {', '.join(flags)}.")
    options.words = [word.removeprefix(" ") for word in words] + argv[end + 1 :]
    return options


def run(
    name: str, command: Callable[[RollOptions], int], argv: list[str], flags: Collection[str]
) -> int:
    """Run a command and return its exit status. Errors are printed without a traceback."""
    codecs.register_error("dy73-look-alike", _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="dy73-look-alike")
    try:
        status = command(_parse_options(argv, flags))
        flush()
    except LineError as error:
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
    pointer = f"{before}{after}\n{' ' * width}^ " if text.strip() else ""
    _to_stderr(pointer + error.message)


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
    assert isinstance(error, UnicodeEncodeError)
    unknown = error.object[error.start : error.end]
    return "".join(_LOOK_ALIKES.get(character, "?") for character in unknown), error.end

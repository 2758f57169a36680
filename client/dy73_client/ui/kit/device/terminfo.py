"""Chooses the terminfo description that curses uses."""

import curses
import os
import subprocess
import sys

from dy73_client.ui.kit.device.unusable import UnusableTerminal

# An unknown or unset TERM is nearly always some modern terminal.
FALLBACKS = ("xterm-256color", "xterm", "vt100")
# Descriptions that work on any terminal that has `rep`. Which of them omit it varies by system.
WITHOUT_REP = ("xterm-256color", "screen-256color", "screen", "vt100")
_PROBE = """\
import _curses, sys
_curses.setupterm(sys.argv[1], 1)
print(bool(_curses.tigetstr("rep")))
"""


def choose_terminfo() -> str:
    """Set TERM to a usable description. Return the terminal's own name, which may differ."""
    named = os.environ.get("TERM", "")
    for name in (named, *FALLBACKS) if named else FALLBACKS:
        usable = _without_rep(name) if _has_rep_bug() else name
        try:
            curses.setupterm(usable, 1)
        except (curses.error, ValueError):
            continue
        if curses.tigetstr("cup"):
            os.environ["TERM"] = usable
            return name
        break
    raise UnusableTerminal(
        f"This terminal (TERM={named[:30]}) cannot move its cursor. Use another, or set TERM=xterm."
    )


def _has_rep_bug() -> bool:
    """Before 6.1, as on macOS, ncurses repeats only the low byte of a character outside ASCII."""
    return tuple(getattr(curses, "ncurses_version", (6, 1))) < (6, 1)


def _without_rep(name: str) -> str:
    if not _has_rep(name):
        return name
    return next((other for other in WITHOUT_REP if _has_rep(other) is False), name)


def _has_rep(name: str) -> bool | None:
    """Whether the description has the `rep` (repeat) capability, or None if it is unknown.

    This asks a child process, because Python can load only one description.
    """
    probe = [sys.executable, "-P", "-S", "-c", _PROBE, name]
    try:
        answer = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True).stdout
    except OSError:
        return None
    return {b"True": True, b"False": False}.get(answer.strip())

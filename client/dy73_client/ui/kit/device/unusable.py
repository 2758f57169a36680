"""Errors for a terminal that cannot show the arcade. This module loads without curses."""

import sys
import sysconfig

NEWEST_ON_WINDOWS = (3, 14)  # the newest Python with windows-curses, as in pyproject.toml


class UnusableTerminal(Exception):
    """The arcade cannot run here. The message says what to do about it."""


def no_curses() -> UnusableTerminal:
    if sys.platform != "win32":
        remedy = "Install your system's package for it, or use a Python that has it."
    elif sys.version_info[:2] <= NEWEST_ON_WINDOWS and "arm" not in sysconfig.get_platform():
        remedy = "Run: pip install windows-curses"
    else:
        version = ".".join(map(str, NEWEST_ON_WINDOWS))
        remedy = f"Use Python {version} for x64 (AMD64), which also runs on ARM."
    return UnusableTerminal(
        "The arcade needs curses, which this Python lacks; dy73 roll, dy73 odds and dy73-server"
        f" do not. {remedy}"
    )

"""Why the arcade cannot be shown here. This loads without curses."""

import sys

NEWEST_ON_WINDOWS = (3, 14)  # that windows-curses has wheels for, as in pyproject.toml


class UnusableTerminal(Exception):
    """The text gives the remedy."""


def no_curses() -> UnusableTerminal:
    import sysconfig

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

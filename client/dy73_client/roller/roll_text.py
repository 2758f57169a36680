"""One roll as lines of text."""

from __future__ import annotations

from dy73_client.roller.console import styled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The first mark that a die has decides its colour.
_STYLES = {
    "dropped": "struck",
    "rerolled": "struck",
    "critical": "green",
    "fumble": "red",
    "success": "green",
    "failure": "red",
    "exploded": "yellow",
    "defender": "cyan",
}


def roll_lines(shown: dict[str, Any], notes: list[str], colour: bool) -> list[str]:
    """`shown` is from `Roll.shown()`."""
    lines = [
        f"Rolls: {_faces(shown['dice'], colour) or 'none'}",
        f"Result: {styled(shown['result'], 'bold', colour)}",
    ]
    set_aside = []
    for mark in ("rerolled", "dropped"):
        if faces := [str(die["face"]) for die in shown["dice"] if mark in die["marks"]]:
            set_aside.append(f"{mark.title()}: {', '.join(faces)}")
    return lines + [styled(note, "faint", colour) for note in set_aside + notes]


def _faces(dice: list[dict[str, Any]], colour: bool) -> str:
    """A die's extra rolls follow it in brackets."""
    runs: list[list[str]] = []
    for die in dice:
        style = next((style for mark, style in _STYLES.items() if mark in die["marks"]), None)
        if "extra" not in die["marks"]:
            runs.append([])
        runs[-1].append(styled(str(die["face"]), style, colour))
    return ", ".join(
        f"{first} ({', '.join(extras)})" if extras else first for first, *extras in runs
    )

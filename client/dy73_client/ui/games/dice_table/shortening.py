"""Shortens rolls and results to fit the screen, without ever cutting a number in two."""

import re

from dy73_client.ui.kit.text import shorten, width

# A number or dice, such as `1.5`, `4d6kh3` or `55%`, with any `ac` or `dc` that it belongs to.
_FIGURE = re.compile(r"(?ai)(?:\b[ad]c[ :=]*-?)?d?\d(?:[.,]?\d|[a-z%!<>=])*")
_TARGET = re.compile(r"(?ai)(?<![a-z])[ad]c[ :=]*-?\d[\d.]*(?: *[-+*] *\d[\d.]*)*")


def shorten_figures(text: str, limit: int) -> str:
    """Like `shorten`, but a number is shown whole or not at all."""
    short = shorten(text, limit)
    if short == text or not short:
        return short
    end = len(short) - 1
    for figure in _FIGURE.finditer(text):
        if figure.start() < end < figure.end():
            end = figure.start()
    kept = text[:end]
    # `12…` would look like the start of a longer number.
    if kept[-1:].isdigit():
        return f"{kept} …" if width(kept) + 2 <= limit else shorten_figures(text, limit - 1)
    return f"{kept}…"


def target_in(roll: str, start: int = 0) -> str:
    """Return the `ac 15` or `dc 15` of the statement at this position, or "" if it has none."""
    roll = re.sub(r"\[[^\]]*\]", lambda label: " " * len(label[0]), roll).partition(" #")[0]
    found = _TARGET.search(roll[roll.rfind(";", 0, start) + 1 :].partition(";")[0])
    return found[0] if found else ""


def shorten_roll(roll: str, limit: int) -> str:
    """Like `shorten_figures`, but keep the roll's `ac` or `dc` for as long as possible."""
    short = shorten_figures(roll, limit)
    statement = roll.rfind(";", 0, len(short)) + 1
    target = target_in(roll, statement)
    if not target or target in short[statement:]:
        return short
    room = limit - width(target) - 1
    if room <= width(roll[:statement]):
        return short
    return f"{shorten_figures(roll, room)} {target}"

"""Splits a Bingo save into lines, and undoes what a spreadsheet may have done to them."""

import re

_PADDING = " \t,;\x1a\0\xa0\ufeff"  # a spreadsheet pads short rows; DOS ends a file with Ctrl-Z


class Damaged(Exception):
    """Says what is wrong with the line that was read last."""


class SaveLines:
    """A save's lines, without the empty ones."""

    def __init__(self, text: str) -> None:
        raw = re.split(r"\r*\n|\r", text)
        lines = [(number, kept) for number, line in enumerate(raw, 1) if (kept := _trimmed(line))]
        self._unread = iter(lines)
        self._end = lines[-1][0] + 1 if lines else 1
        self.total = len(raw)
        self.number = 0  # of the line that was read last

    def read(self) -> str:
        """Return the next line, or "" at the end of the file."""
        self.number, text = next(self._unread, (self._end, ""))
        return text


def _trimmed(line: str) -> str:
    """Strip the padding and empty cells that a spreadsheet adds to a line."""
    line = line.strip(_PADDING)
    end = len(line)
    while line.endswith('""', 0, end) and (end == 2 or line[end - 3] in _PADDING):
        end -= 2  # an empty cell, in quotes
        while end and line[end - 1] in _PADDING:
            end -= 1
    return line[:end]


def unquoted(text: str) -> str:
    """Undo a spreadsheet's quoting of a cell."""
    text = " ".join(text.split())
    return text[1:-1].replace('""', '"') if text[:1] == text[-1:] == '"' else text

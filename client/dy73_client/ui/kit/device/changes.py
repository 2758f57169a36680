"""Finds the cells that differ between two frames, so that a device sends only those."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import ne, or_

from dy73_client.ui.kit.theme import Style

Row = tuple[list[str], list[Style]]
_STRETCH = re.compile(rb"\x01+(?:\x00{1,3}\x01+)*")  # a short gap is not worth another stretch


def changed_runs(row: Row, before: Row) -> Iterator[tuple[int, int, Style]]:
    """Yield the start, the end and the style of each run to draw. `before` may have no cells."""
    stretches = [(0, len(row[0]))]
    if before[0]:
        changed = bytes(map(or_, map(ne, row[0], before[0]), map(ne, row[1], before[1])))
        stretches = [stretch.span() for stretch in _STRETCH.finditer(changed)]
    for start, stop in stretches:
        for style, run in groupby(row[1][start:stop]):
            end = start + len(list(run))
            yield start, end, style
            start = end

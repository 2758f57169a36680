"""Takes frames from a recording, and rejects any that shows private details of this machine."""

import re
import socket
import tempfile
from pathlib import Path
from typing import NamedTuple

from pyte.screens import Char

from bench import ROOT
from bench.tape import Tape
from pictures.gif import Frame
from pictures.painter import Grid

STEP_MS = 40  # browsers slow down a GIF whose frames are much shorter


class Shot(NamedTuple):
    """The part of a recording that becomes a picture."""

    tape: Tape
    began: float
    ended: float
    still: float  # the moment for the PNG


class PrivacyLeak(Exception):
    """A frame shows a path, a host name or an address."""


def still(shot: Shot) -> Grid:
    return _grids(shot.tape, [shot.still])[0]


def clip(shot: Shot) -> list[Frame]:
    """The screen every `STEP_MS`, at real speed, with repeated frames merged."""
    count = round((shot.ended - shot.began) * 1000 / STEP_MS)
    frames: list[Frame] = []
    for grid in _grids(shot.tape, [shot.began + n * STEP_MS / 1000 for n in range(count)]):
        shown = frames.pop()[1] if frames and frames[-1][0] == grid else 0
        frames.append((grid, shown + STEP_MS))
    return frames


def _grids(tape: Tape, moments: list[float]) -> list[Grid]:
    """The last complete frame at each of the moments, which must be in order."""
    columns, height = tape.size
    rows = [(Char(" "),) * columns] * height
    grids: list[Grid] = []
    for at, screen in tape.frames():
        grids += [tuple(rows)] * sum(moment < at for moment in moments[len(grids) :])
        if len(grids) == len(moments):
            break
        for y in screen.dirty:
            rows[y] = tuple(screen.buffer[y][x] for x in range(columns))
    grids += [tuple(rows)] * (len(moments) - len(grids))
    _refuse_leaks({"".join(cell.data for cell in row) for grid in grids for row in grid})
    return grids


def _refuse_leaks(lines: set[str]) -> None:
    names = [socket.gethostname(), "localhost", tempfile.gettempdir(), str(ROOT), str(Path.home())]
    words = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in names if len(name) > 1)
    private = re.compile("|".join([r"\d+\.\d+\.\d+\.\d+", *words]))
    for line in lines:
        if found := private.search(line):
            raise PrivacyLeak(f"A picture would show {found[0]}, in the line: {line.strip()}")

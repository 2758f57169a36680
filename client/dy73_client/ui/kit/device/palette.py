"""Converts styles to curses attributes and colour pairs."""

import contextlib
import curses
import os
import sys

from dy73_client.ui.kit.theme import (
    PLAIN,
    QUIET,
    SPACE,
    Colour,
    Style,
    Tone,
    distance,
    rgb,
    terminal_colour,
    tone,
)

MAX_PAIRS = 256  # an attribute can name only this many, whatever the terminal has
MIN_DISTANCE = 160**2  # a pair with less contrast, by `distance`, is a poor substitute
Pair = tuple[int, int]


class Palette:
    """Allocates colour pairs on demand, and reuses those that have left the screen."""

    def __init__(self) -> None:
        self.colours = _start_colour()
        self._free = list(range(1, min(curses.COLOR_PAIRS, MAX_PAIRS))) if self.colours else []
        self._pairs: dict[Pair, tuple[int, Style]] = {}  # with the style that first needed each
        self._attributes: dict[Style, int] = {}
        self._substitutes: dict[Style, Pair] = {}  # for styles that found no free pair
        self._frame: list[list[Style]] = []
        self.attribute(PLAIN)  # so that there is always one legible pair to substitute

    def begin_frame(self, frame: list[list[Style]]) -> None:
        """Note the styles that will be on the screen, whose pairs must not be reused."""
        self._frame = frame

    def attribute(self, style: Style) -> int:
        if (known := self._attributes.get(style)) is not None:
            return known
        if not self.colours:
            lit = tone(_background(style)) == Tone.SOLID
            faint = style.colour == QUIET or tone(style.colour) == Tone.FAINT
            flags = {curses.A_BOLD: style.bold, curses.A_REVERSE: lit, curses.A_DIM: faint}
            attribute = sum(flag for flag, wanted in flags.items() if wanted)
        else:
            pair = self._pair(style)
            if pair not in self._pairs and not self._allocate(pair, style):
                return self._substitute(style)
            attribute = self._coloured(pair, style.bold)
        self._attributes[style] = attribute
        return attribute

    def pair_of_256(self, style: Style) -> Pair | None:
        """Return the style's two colours in xterm's palette, if the terminal uses that."""
        return self._pair(style) if self.colours == 256 else None

    def _coloured(self, pair: Pair, bold: bool) -> int:
        # Some terminals make bold black a grey. PDCurses has no bold type: it sets bit 3 of the
        # foreground, which brightens one of 16 colours, but turns one of 256 into an unrelated one.
        bold_changes_colour = pair[0] == 0 or (sys.platform == "win32" and self.colours > 16)
        attribute = curses.color_pair(self._pairs[pair][0])
        return attribute | curses.A_BOLD if bold and not bold_changes_colour else attribute

    def _pair(self, style: Style) -> Pair:
        foreground = terminal_colour(style.colour, self.colours)
        return foreground, terminal_colour(_background(style), self.colours)

    def _allocate(self, pair: Pair, style: Style) -> bool:
        if not self._free and self._frame:
            self._free_unused({style for row in self._frame for style in row})
            self._frame = []  # a second look at this frame would find no more
        if self._free:
            self._pairs[pair] = (number := self._free.pop(0)), style
            curses.init_pair(number, *map(_curses_colour, pair))
        return pair in self._pairs

    def _free_unused(self, visible: set[Style]) -> None:
        self._attributes.clear()
        self._substitutes = {
            style: pair for style, pair in self._substitutes.items() if style in visible
        }
        wanted = {*map(self._pair, [PLAIN, *visible]), *self._substitutes.values()}
        for pair in self._pairs.keys() - wanted:
            self._free.append(self._pairs.pop(pair)[0])

    def _substitute(self, style: Style) -> int:
        """Return the attribute of the nearest legible pair, for when every pair is in use."""

        def difference(pair: Pair) -> tuple[bool, int]:
            other = self._pairs[pair][1]
            behind = distance(rgb(_background(other)), rgb(_background(style)))
            faint = distance(rgb(other.colour), rgb(_background(other))) < MIN_DISTANCE
            return faint, distance(rgb(other.colour), rgb(style.colour)) + 2 * behind

        if style not in self._substitutes:
            self._substitutes[style] = min(self._pairs, key=difference)
        return self._coloured(self._substitutes[style], style.bold)


def _background(style: Style) -> Colour:
    return SPACE if style.background is None else style.background


def _curses_colour(number: int) -> int:
    """Convert xterm's colour number. On Windows, red and blue are swapped in the first 16."""
    if number >= 16:
        return number
    basics = (curses.COLOR_RED, curses.COLOR_GREEN, curses.COLOR_BLUE, 8)
    return sum(basic for bit, basic in enumerate(basics) if number >> bit & 1)


def _start_colour() -> int:
    """Turn colour on, and return how many colours to use."""
    if not curses.has_colors():
        return 0
    curses.start_color()
    with contextlib.suppress(curses.error):
        curses.use_default_colors()
    if os.environ.get("NO_COLOR") or curses.COLORS < 8 or curses.COLOR_PAIRS < 2:
        return 0
    if sys.platform == "win32":  # PDCurses claims more, but old consoles print those as text
        return 256 if os.environ.get("WT_SESSION") else 16
    if curses.COLORS > 256 and not curses.has_extended_color_support():
        return 8
    return curses.COLORS

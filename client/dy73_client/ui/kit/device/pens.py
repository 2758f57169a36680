"""Styles as the attributes and colour pairs of curses."""

import contextlib
import curses
import os
import sys

from dy73_client.ui.kit.style import Colour, Style

_BASIC: dict[Colour, int] = {
    "black": curses.COLOR_BLACK, "red": curses.COLOR_RED, "green": curses.COLOR_GREEN,
    "yellow": curses.COLOR_YELLOW, "blue": curses.COLOR_BLUE, "magenta": curses.COLOR_MAGENTA,
    "cyan": curses.COLOR_CYAN, "grey": curses.COLOR_WHITE,  # the one that keeps black visible
}  # fmt: skip
# The basic yellow is lost on white, and the basic blue on black.
_RICH: dict[Colour, int] = {"yellow": 172, "blue": 33, "grey": 240}


class Pens:
    def __init__(self) -> None:
        self._attributes: dict[Style, int] = {}
        self._pairs: dict[tuple[int, int], int] = {}
        self._colours: dict[Colour, int] = {}
        self._defaults = (curses.COLOR_WHITE, curses.COLOR_BLACK)
        if curses.has_colors() and not os.environ.get("NO_COLOR"):
            curses.start_color()
            with contextlib.suppress(curses.error):
                curses.use_default_colors()
                self._defaults = (-1, -1)
            self._colours = dict(_BASIC)
            if sys.platform == "win32":  # it claims more, which some consoles print as text
                self._colours |= {"grey": 8, "blue": 8 + curses.COLOR_BLUE}
            elif curses.COLORS >= 16:
                self._colours |= _RICH if curses.COLORS >= 256 else {"grey": 8}

    def begin(self, frame: list[list[Style]]) -> None:
        self._frame = frame

    def attribute(self, style: Style) -> int:
        if style not in self._attributes:
            attribute = curses.A_BOLD * style.bold | curses.A_REVERSE * style.reverse
            attribute |= curses.A_DIM * style.dim
            if self._colours and (style.colour or style.background):
                pair = (
                    self._colours[style.colour] if style.colour else self._defaults[0],
                    self._colours[style.background] if style.background else self._defaults[1],
                )
                if pair not in self._pairs:
                    self._pairs[pair] = len(self._pairs) + 1
                    curses.init_pair(self._pairs[pair], *pair)
                attribute |= curses.color_pair(self._pairs[pair])
            self._attributes[style] = attribute
        return self._attributes[style]

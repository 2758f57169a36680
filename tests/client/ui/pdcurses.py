"""The colours that PDCurses draws in a Windows console, for what the real `Palette` asks of it.

This follows `_new_packet` in its wincon/pdcdisp.c. tests/end_to_end/test_windows.py holds it
against the library itself.
"""

from types import SimpleNamespace

from dy73_client.ui.kit.device import palette

PAIR_SHIFT = 24


class PDCurses:
    COLORS, COLOR_PAIRS = 768, 256
    COLOR_BLUE, COLOR_GREEN, COLOR_RED = 1, 2, 4
    A_BOLD = 1 << 23
    error = OSError

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self._pairs = {}
        monkeypatch.setattr(palette, "curses", self)
        monkeypatch.setattr(palette, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.delenv("NO_COLOR", raising=False)

    def palette(self, colours):
        """For Windows Terminal if `colours` is 256, and for the classic console if it is 16."""
        self._monkeypatch.setenv("WT_SESSION", "1" if colours == 256 else "")
        made = palette.Palette()
        assert made.colours == colours
        return made

    def drawn(self, attribute):
        """The ink and the paper, by xterm's numbers."""
        ink, paper = self._pairs[attribute >> PAIR_SHIFT]
        if attribute & self.A_BOLD:
            ink |= 8
        return _with_red_and_blue_swapped(ink), _with_red_and_blue_swapped(paper)

    def has_colors(self):
        return True

    def start_color(self):
        self._pairs.clear()

    def use_default_colors(self):
        pass

    def init_pair(self, number, ink, paper):
        self._pairs[number] = ink, paper

    def color_pair(self, number):
        return number << PAIR_SHIFT


def _with_red_and_blue_swapped(colour):
    return colour if colour >= 16 else colour & 0b1010 | (colour & 1) << 2 | (colour & 4) >> 2

"""The colours that reach a Windows console. These run on any system."""

import pyte
import pytest

from dy73_client.ui.kit.device.painter import Patch
from dy73_client.ui.kit.device.windows import in_256_colours
from dy73_client.ui.kit.theme import ALERT, FALLBACKS, PLAIN, SELECTED, SPACE, Style, rgb
from tests.client.ui.pdcurses import PDCurses


@pytest.fixture
def pdcurses(monkeypatch):
    return PDCurses(monkeypatch)


def test_bold_changes_no_colour_in_windows_terminal(pdcurses):
    palette = pdcurses.palette(256)
    for colour in FALLBACKS:
        assert pdcurses.drawn(palette.attribute(Style(colour, bold=True))) == (colour, SPACE)


def test_bold_changes_no_colour_of_a_pair_that_stands_in_for_another(pdcurses):
    palette = pdcurses.palette(256)
    styles = [Style(ink, background=paper) for ink in FALLBACKS for paper in list(FALLBACKS)[:6]]
    assert len(styles) > pdcurses.COLOR_PAIRS
    palette.begin_frame([styles + [style.strong() for style in styles]])
    for style in styles:
        plain = pdcurses.drawn(palette.attribute(style))
        assert pdcurses.drawn(palette.attribute(style.strong())) == plain


def test_bold_brightens_all_but_black_in_the_classic_console(pdcurses):
    palette = pdcurses.palette(16)
    styles = [PLAIN, PLAIN.strong(), ALERT.inverse()]
    assert [pdcurses.drawn(palette.attribute(style)) for style in styles] == [
        (7, 0),
        (15, 0),
        (0, 9),
    ]


def test_wide_text_has_its_256_colours_and_what_follows_keeps_its_own(pdcurses):
    colours = pdcurses.palette(256).pair_of_256(SELECTED)
    screen = pyte.Screen(10, 3)
    patched = in_256_colours([Patch(4, 1, 2, "李", 0, colours)])
    pyte.Stream(screen).feed(f"\x1b[38;5;48;48;5;235ma{patched}b")

    def cell(x, y):
        found = screen.buffer[y][x]
        return found.data, tuple(bytes.fromhex(found.fg)), tuple(bytes.fromhex(found.bg))

    assert cell(4, 1) == ("李", rgb(SELECTED.colour), rgb(SELECTED.background))
    assert cell(1, 0) == ("b", rgb(48), rgb(235))

from itertools import combinations

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.theme import MEMBERS, PLAYERS, terminal_colour
from tests.client.ui.contrast import LEAST_CONTRAST, contrast

STYLES = (theme.PLAIN, theme.BOLD, theme.DIM, theme.GREEN, theme.ACCENT, theme.GOLD, theme.ALERT)
INKS = [*(style.colour for style in STYLES), *MEMBERS]


def test_contrast_is_measured_as_wcag_does():
    assert contrast(16, 231) == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("paper", [theme.SPACE, theme.GROUND, theme.PANEL, theme.STONE])
def test_every_ink_can_be_read_on_every_background(paper):
    assert min(contrast(ink, paper) for ink in INKS) >= LEAST_CONTRAST


def test_highlights_and_bars_can_be_read():
    pairs = [
        *((theme.INK, ink) for ink in INKS),
        *((ink, theme.BAR) for ink in (theme.QUIET, theme.TEXT, theme.ROBOT)),
        *((ink, theme.CHOSEN) for ink in (theme.WHITE, theme.TEXT, theme.CHEESE)),
    ]
    assert min(contrast(*pair) for pair in pairs) >= LEAST_CONTRAST


@pytest.mark.parametrize("colours", [8, 16, 88, 256, 2**24])
def test_no_player_has_the_colour_of_dy73_or_of_cheese(colours):
    players = {terminal_colour(colour, colours) for colour in PLAYERS}
    assert not players & {
        terminal_colour(c, colours) for c in (theme.ROBOT, theme.CHEESE, theme.RIND)
    }
    assert len(players) == (5 if colours == 8 else 6)  # eight have no more to give


def test_the_largest_table_has_a_colour_for_each_seat_that_is_unlike_the_others():
    assert len(MEMBERS) >= max(game.outline.seats[1] for game in GAMES.values())
    pairs = combinations(map(theme.rgb, (*MEMBERS, theme.ROBOT, theme.CHEESE)), 2)
    assert min(theme.distance(*pair) for pair in pairs) > 2 * 40**2  # two steps of the palette


@pytest.mark.parametrize("colours", [8, 16, 88, 256])
def test_every_colour_is_one_that_the_terminal_has(colours):
    assert all(0 <= terminal_colour(colour, colours) < colours for colour in theme.FALLBACKS)


def test_classic_never_leans_on_a_grey_that_a_palette_may_darken():
    solarized_black, solarized_white = (7, 54, 66), (238, 232, 213)
    for colours in (8, 16):
        assert (
            terminal_colour(theme.INK, colours),
            terminal_colour(theme.CLASSIC_GREY, colours),
        ) == (0, 7)
    assert contrast(solarized_black, solarized_white) > LEAST_CONTRAST
    # Numbers from 16 up are fixed. Of 88, these are black and the grey nearest the original's.
    assert (terminal_colour(theme.INK, 88), terminal_colour(theme.CLASSIC_GREY, 88)) == (16, 81)

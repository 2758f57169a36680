"""What the pictures tell of a game."""

import itertools
import re
import time
from copy import deepcopy
from dataclasses import replace

import pytest

from dy73_client.ui.games.bingo.card import one_away
from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.cheese_galaxy.pictures import Track
from dy73_client.ui.games.cheese_galaxy.rockets import Rocket
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.text import ordinal
from dy73_client.ui.kit.theme import PLAYERS, Look
from dy73_client.ui.screens.leaderboard import LeaderboardScreen
from dy73_client.ui.table.playback import Playback
from tests.client.ui.gallery import pixels
from tests.client.ui.test_boards import ending, finished_game, shown


def frame(playback, size=(80, 24), clock=None):
    playback.draw(canvas := Canvas(*size, clock=clock))
    return canvas


def area(canvas, colour):
    return sum(row.count(colour) for row in pixels(canvas))


def columns_and_lanes(canvas, colour):
    """Where the colour is: each column that has it, with the lane."""
    lane_pixels = 2 * (canvas.height // (5 if canvas.narrow else 4))
    rows = enumerate(pixels(canvas))
    above_squares = ((y, row) for y, row in rows if y % lane_pixels < lane_pixels - 2)
    return {
        (x, y // lane_pixels) for y, row in above_squares for x, c in enumerate(row) if c == colour
    }


@pytest.mark.parametrize("size", [(44, 15), (63, 15), (80, 12), (90, 24), (110, 28), (159, 38)])
@pytest.mark.parametrize("look", [Look(), Look(0), Look(8, True)])
def test_every_rocket_can_be_seen_however_they_crowd(size, look):
    for first, gaps in itertools.product(
        (0, 1, 8, 15, 30, 47, 61), ((0, 0, 0), (0, 1, 1), (1, 2, 3))
    ):
        squares = [first, *(first + gap for gap in gaps)]
        Track(canvas := Canvas(*size, look)).draw(list(map(Rocket, PLAYERS, squares)))
        cells = [
            cell
            for row in zip(canvas.cells, canvas.styles, strict=True)
            for cell in zip(*row, strict=True)
        ]
        lit = "".join(
            glyph for glyph, style in cells if style.background in (*PLAYERS, theme.WHITE)
        )
        assert all(set(str(square)) <= set(lit) for square in squares), squares
        if look.ascii_only or (look.monochrome and size[1] < 24):
            hulls = {style.background for glyph, style in cells if glyph in "1234" and glyph}
            assert hulls >= set(PLAYERS[:4]), squares
        elif look.colours:
            assert min(area(canvas, colour) for colour in PLAYERS[:4]) >= 5, squares  # a whole hull
            places = [columns_and_lanes(canvas, colour) for colour in PLAYERS[:4]]
            assert len(set().union(*places)) == sum(map(len, places)), squares  # none is stacked


def test_a_card_is_one_away_only_for_a_prize_that_is_still_to_be_won():
    card = [
        [1, 0, 20, 0, 40, 0, 60, 0, 80],
        [0, 11, 21, 31, 0, 51, 0, 71, 0],
        [2, 0, 22, 0, 42, 0, 62, 0, 82],
    ]
    needed = {"corners": 1, "line": 1, "two_lines": 3, "full_house": 8}
    state = {"cards": [card], "drawn": [1, 80, 2, 11, 21, 31, 51], "needed": [needed]}
    assert one_away(state | {"prizes": {}}, 0) == {82, 71}
    assert one_away(state | {"prizes": {"corners": [1]}}, 0) == {71}
    assert one_away(state | {"prizes": {"corners": [1], "line": [1]}}, 0) == set()


def test_the_number_that_wins_bingo_was_pointed_out_and_the_card_stays_in_sight():
    *_, last = views = finished_game("bingo", 1)
    before = next(view for view in views if view.state["drawn"] == last.state["drawn"][:-1])
    winner = last.winners[0]
    text = shown(Playback(GAMES["bingo"], replace(before, mine=[winner])))
    assert "One away!" in text and f"►{last.state['drawn'][-1]:>2}◄" in text
    marked = re.findall(r"\[ ?(\d+)\]", shown(ending(views)))
    assert list(map(int, marked)) == [n for row in last.state["cards"][winner] for n in row if n]


@pytest.mark.parametrize("game", ["high-die", "doubles", "best-of-five", "bingo"])
def test_a_result_gives_everyones_place(game):
    views = finished_game(game, 5)
    text, last = shown(ending(views)), views[-1]
    for name, place in zip(last.seats, last.placings, strict=True):
        assert f"{ordinal(place)} {name[:3]}" in text


def test_equals_share_a_place_on_the_leaderboard():
    standings = [
        {"game": "doubles", "name": name, "wins": wins, "draws": 0, "played": 5, "best": None}
        for name, wins in (("Cy", 1), ("Ada", 2), ("Bo", 2))
    ]
    text = shown(LeaderboardScreen("Ada", standings, []))
    assert re.findall(r"(\d) (Ada|Bo|Cy) ", text) == [("1", "Ada"), ("1", "Bo"), ("3", "Cy")]
    assert (text.count("1st"), text.count("2nd"), text.count("3rd")) == (2, 0, 1)


def test_bingo_says_why_a_card_further_from_the_house_is_placed_higher():
    views = deepcopy(finished_game("bingo", 1)[-2:])
    loser = views[-1].placings.index(2)
    views[-1].state["prizes"].update(corners=[], line=[loser], two_lines=[])
    assert re.search(r"2nd .*\n.* 1 prize, \d+ to go", shown(ending(views)))


@pytest.mark.parametrize("game", ["high-die", "cheese-galaxy"])
def test_a_move_is_shown_in_motion(game):
    first, *later = finished_game(game, 1)
    playback, now, frames = Playback(GAMES[game], first), time.perf_counter(), set()
    playback.add(later[0])
    while playback.busy:
        playback.update(now := now + 0.05, pace=1)
        frames.add(str(pixels(frame(playback))[2:26]))
    assert len(frames) > 6


@pytest.mark.parametrize(
    ("game", "kind"), [("bingo", "call"), ("dice", "roll"), ("snake", "crash")]
)
def test_a_ball_a_die_and_a_crash_move_by_the_clock(game, kind):
    views = finished_game(game, 1)
    index = next(n for n, view in enumerate(views) if any(e["kind"] == kind for e in view.events))
    playback = Playback(GAMES[game], views[index - 1])
    playback.add(views[index])
    playback.skip()
    playback.board_wanted, now = True, time.perf_counter()
    frames = [
        frame(playback, clock=AnimationClock(now + later, pace=10)) for later in (1, 2, 3, 60)
    ]
    assert len({str(pixels(canvas)[2:34]) for canvas in frames}) == 4


@pytest.mark.parametrize("game", ["high-die", "cheese-galaxy", "bingo", "snake"])
def test_a_large_window_has_a_larger_board_and_the_players_beside_it(game):
    playback = Playback(GAMES[game], finished_game(game, 1)[1])
    small, large = frame(playback), frame(playback, (200, 50))
    colour = {
        "high-die": theme.WHITE,
        "cheese-galaxy": theme.CHEESE,
        "bingo": theme.PAPER,
        "snake": PLAYERS[0],
    }[game]
    assert area(large, colour) > 2 * area(small, colour) > 0
    assert "At the table" in large.text() and "At the table" not in small.text()

"""A game's result, the party's points in the header, the crown, and watching Liar's Dice."""

import re
from dataclasses import replace

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.games.liars_dice.pictures import Cup
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.screen import draw_header
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.session.members import HeaderPoints
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.result_banner import headline_of
from dy73_client.ui.table.scoreboard import caption_of, party_scoreboard
from tests.client.ui.gallery import pixels
from tests.client.ui.parties.results import crowned
from tests.client.ui.test_boards import finished_game, shown

NAMES = ["Ann", "Bob", "Cat", "Dev", "Eve"]
SIZES = [(44, 30), (80, 24), (160, 45)]


def listing(points=(3, 4, 1, 3, 0), **changes):
    """The party after the first game of its first leg, as Ann is told of it."""
    members = [
        {"name": name, "points": score, "gained": 0, "colour": number, "reasons": [], "backs": None}
        for number, (name, score) in enumerate(zip(NAMES, points, strict=True))
    ]
    errand = {"text": "Find 20 sixes.", "done": 12, "needed": 20, "gained": 5}
    usual = {"played": 1, "legs": 0, "points_hidden": False, "moved_on": False, "crowned": None}
    return usual | {"members": members, "mine": ["Ann"], "errand": errand} | changes


def ended(mine=(0,), **facts):
    """A game of High Die that Bob won from Cat and Ann, unless the facts say otherwise."""
    view = finished_game("high-die", 2)[-1]
    usual = {"winners": [1], "placings": [3, 1, 2], "outcomes": ["lost", "won", "lost"]}
    return replace(view, mine=list(mine), _facts=view._facts | {"seats": NAMES[:3]} | usual | facts)


def result_text(party, size=(80, 24)):
    view = crowned(ended(), 2)
    playback = Playback(GAMES[view.game], view)
    playback.scoreboard = party_scoreboard(party, view)
    return " ".join(shown(playback, size).split())


DRAW = {"winners": [], "placings": [3, 1, 1], "outcomes": ["drew"] * 3}
SHARED = {"winners": [1, 2], "placings": [3, 1, 1], "outcomes": ["lost", "won", "won"]}


@pytest.mark.parametrize(
    ("mine", "facts", "headline"),
    [
        ([0], {}, "You came 3rd"),
        ([1], {}, "You win!"),
        ([], {}, "Bob wins"),
        ([0, 1], {}, "Bob wins"),
        ([0], DRAW, "You came 3rd"),
        ([1], DRAW, "You drew"),
        ([], DRAW, "A draw"),
        ([2], SHARED, "You win!"),
        ([], SHARED, "Shared win"),
    ],
)
def test_the_result_speaks_to_its_reader(mine, facts, headline):
    playback = Playback(GAMES["high-die"], ended(mine, **facts))
    assert headline_of(playback.board).text == headline
    assert headline in shown(playback, ascii_only=True)


def test_someone_who_left_is_shown_to_be_last_for_that():
    playback = Playback(GAMES["high-die"], ended([], outcomes=["left", "won", "lost"]))
    assert playback.board.score(0).startswith("rolled")
    assert re.search(r"3rd Ann \(left\) .*did not finish", " ".join(shown(playback).split()))


def test_liars_dice_gives_the_order_of_going_out():
    view = finished_game("liars-dice", 2)[-1]
    board = Playback(GAMES[view.game], view).board
    ranked = sorted(range(3), key=view.placings.__getitem__)
    figures = [board.deciding_figure(seat).partition(",")[0] for seat in ranked]
    assert figures == ["last in", "out second", "out first"]


def test_snake_gives_the_rounds_won_and_the_rivals_outlasted():
    view = finished_game("snake", 5, mode="trails")[-1]
    board = Playback(GAMES[view.game], view).board
    for seat, place in enumerate(view.placings):  # in one round, each outlasts all those below it
        rounds, below = int(seat in view.winners), sum(other > place for other in view.placings)
        assert re.fullmatch(rf"{rounds} rounds?, outlasted {below}", board.deciding_figure(seat))


@pytest.mark.parametrize("size", SIZES)
def test_a_party_result_has_the_points_their_reasons_the_backers_and_the_errand(size):
    party = listing()
    party["members"][1] |= {"gained": 4, "reasons": ["bounty"]}
    party["members"][3] |= {"gained": 2, "backs": "Bob"}
    party["members"][4] |= {"backs": "Ann"}
    text = result_text(party, size)
    assert "bounty" in text.lower() and "Backed the winner: Dev " in text and "Dev +2" in text
    assert re.search(r"\+5 [━─]+ 12 of 20", text)
    assert "+4" in text


def test_hidden_points_are_nowhere_on_the_result():
    text = result_text(listing((0,) * 5, points_hidden=True))
    assert "+0" not in text and "Ann 0" not in text and "12 of 20" in text


def test_the_last_game_of_a_leg_is_not_credited_with_the_next_errand():
    text = result_text(listing(played=0, legs=1, moved_on=True))
    assert "The errand is done!" in text and "12 of 20" not in text


def test_a_game_is_not_credited_with_the_points_of_the_one_before():
    assert not party_scoreboard(listing(played=0), crowned(ended(), 0)).gains


@pytest.mark.parametrize(
    ("facts", "caption"),
    [
        ({"game": 2, "worth": 1}, "game 2 of 5"),
        ({"game": 3, "worth": 3}, "game 3, points ×3"),
        ({"game": 5, "worth": 5}, "final, points ×5"),
        ({"game": 5}, "final, points ×2"),
    ],
)
def test_the_caption_says_what_the_game_is_worth(facts, caption):
    assert caption_of(facts) == caption


@pytest.mark.parametrize("reader", NAMES)
def test_the_headers_points_are_in_order_and_include_the_readers_at_every_width(reader):
    points = dict(zip(NAMES, (30, 40, 10, 20, 0), strict=True))
    totals = HeaderPoints(listing(points.values(), mine=[reader]))
    for columns in range(44, 140):
        canvas = Canvas(columns, 1)
        draw_header(canvas, "Ask an Earthling", "Last round: double   final, points ×2", totals)
        found = re.findall(r"(Ann|Bob|Cat|Dev|Eve|You) (\d+)", canvas.text())
        scores = [int(score) for _, score in found]
        assert scores == sorted(scores, reverse=True) and points[reader] in scores, canvas.text()
    assert len(scores) == len(NAMES)


@pytest.mark.parametrize("game", ["cheese-galaxy", "liars-dice", "cheese-mine", "snake"])
@pytest.mark.parametrize("size", SIZES)
def test_the_crown_is_on_its_wearers_name_and_piece(game, size):
    view = finished_game(game, 1)[0]
    wearing = crowned(view, 0, mine=[1])
    party = wearing.party | {"crowned": None}
    bare = replace(wearing, _facts=wearing._facts | {"party": party})
    canvases = [Canvas(*size), Canvas(*size)]
    for each, canvas in zip((wearing, bare), canvases, strict=True):
        Playback(GAMES[game], each).draw(canvas)
    texts = [canvas.text() for canvas in canvases]
    gold = [sum(row.count(theme.CHEESE) for row in pixels(canvas)) for canvas in canvases]
    assert "♛" not in texts[1] and ("♛Ada" in texts[0] or "Ada" not in texts[1])
    assert gold[0] > gold[1] or texts[0].count("♛") > texts[0].count("♛Ada")
    assert "^Ada" in shown(Playback(GAMES[game], wearing), ascii_only=True)


@pytest.mark.parametrize("size", SIZES)
def test_someone_with_no_cup_follows_the_bidding_with_the_public_odds(size):
    view = finished_game("liars-dice", 1)[0]
    bids = [
        {"kind": "bid", "seat": 0, "quantity": 2, "face": 3},
        {"kind": "bid", "seat": 1, "quantity": 3, "face": 5},
    ]
    state = view.state | {"cups": [None, None]}
    text = shown(Playback(GAMES[view.game], replace(view, step=3, state=state, events=bids)), size)
    # Of six dice, at least two match 473 times in 729, and at least three 233 times.
    assert re.search(r"two 3s +[━─]+ +65%", text) and re.search(r"three 5s [━─]+ +32%", text)
    assert "A call wins 68%" in text and "A raise holds 32%" in text


@pytest.mark.parametrize("size", [(9, 4), (13, 8), (20, 18), (60, 18)])
@pytest.mark.parametrize("look", [Look(), Look(0), Look(0, True)])
def test_a_cup_looks_different_with_each_number_of_dice(size, look):
    pictures = set()
    for dice in (1, 2, 3):
        Cup(theme.PLAYERS[0], dice).draw(canvas := Canvas(*size, look), headroom=1)
        pictures.add(str(pixels(canvas)) + canvas.text())
    assert len(pictures) == 3

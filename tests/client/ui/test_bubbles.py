"""Reactions on the picture."""

import pytest

from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.clock import AnimationClock
from dy73_client.ui.kit.theme import GOLD, PLAYERS, WHITE, Look, Style
from dy73_client.ui.session.bubbles import BUBBLE_SECONDS, FACES, Bubbles
from dy73_client.ui.session.chat import REACTIONS
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.parties.backing import watching
from tests.harness import begin

ADA = Style(PLAYERS[0], bold=True)
LOOKS = [Look(), Look(0, True)]


def picture(look=None, now=1.0):
    canvas = Canvas(80, 23, look, AnimationClock(now))
    canvas.put(30, 12, "Ada", ADA)
    return canvas


def react(canvas, name="Ada", words="Wow!"):
    bubbles = Bubbles()
    bubbles.add(name, words, 0.0)
    bubbles.draw(canvas, {"Ada": ADA})
    rows = canvas.text().split("\n")
    return next(((row.index(words), y) for y, row in enumerate(rows) if words in row), None)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("words", REACTIONS.values())
def test_a_reaction_appears_by_its_senders_name(look, words):
    x, y = react(picture(look), words=words)
    assert abs(x - 30) < 10 and abs(y - 12) < 4 and words in FACES


@pytest.mark.parametrize("look", LOOKS)
def test_a_sender_who_is_not_in_the_picture_is_named(look):
    assert react(canvas := picture(look), name="Wes") and "Wes" in canvas.text()


@pytest.mark.parametrize("look", LOOKS)
def test_a_bubble_hides_no_words_nothing_bright_and_nothing_that_is_kept_clear(look):
    canvas = picture(look)
    canvas.part(0, 0, 80, 12).fill(WHITE)
    canvas.put(34, 12, "has 3 dice, and bids two sixes")
    canvas.part(0, 13, 80, 5).keep_clear()
    canvas.put(0, 12, "Waiting for the next move of")
    before = [row[:64] for row in canvas.styles[:18]]
    assert react(canvas) and [row[:64] for row in canvas.styles[:18]] == before


def test_a_bubble_goes_over_the_rocket_on_its_senders_pedestal():
    canvas = picture()
    canvas.part(58, 10, 9, 10).fill(ADA.colour)
    canvas.put(59, 20, "2nd Ada", GOLD.inverse())
    x, y = react(canvas)
    assert 55 < x < 70 and y < 10


def test_a_bubble_asks_for_one_frame_in_which_to_leave_and_then_for_none():
    assert react(canvas := picture()) and canvas.clock.due == BUBBLE_SECONDS
    assert not react(canvas := picture(now=BUBBLE_SECONDS)) and canvas.clock.due is None


@pytest.mark.parametrize("game", ["cheese-galaxy", "snake"])
def test_a_reaction_reaches_the_picture_of_a_game(game, server, connect, closing):
    players = [connect(server, name) for name in ("Ada", "Bo")]
    for player in players:
        player.join_party()
    begin(players, game)
    players[1].say("Nooo!")
    session = session_with(server, "Wes")
    closing(session.player)
    table = watching(session)
    for size in (80, 24), (44, 30), (160, 45):
        assert drawn(table, size).text().replace("<Bo> Nooo!", "").count("Nooo!") == 1

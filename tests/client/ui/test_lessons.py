"""Every game has a card that can be read in ten seconds."""

from itertools import product

import pytest

from dy73_client.ui.games.catalogue import GAMES
from tests.client.ui.gallery import drawn

LESSONS = [lesson for game in GAMES.values() for lesson in game.lessons]
MOST_WORDS = 35


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_choice_of_options_has_exactly_one_card(game):
    choices = game.outline.choices
    for values in product(*choices.values()):
        assert len(game.played_with(dict(zip(choices, values, strict=True))).lessons) == 1


def test_each_card_is_short_and_is_remembered_under_a_name_of_its_own():
    assert len({lesson.name for lesson in LESSONS}) == len(LESSONS)
    for lesson in LESSONS:
        for controls in (lesson.keys, lesson.buttons):
            captions = [panel.caption for panel in lesson.panels]
            text = " ".join([lesson.aim, *captions, *(control.words for control in controls)])
            assert len(text.split()) <= MOST_WORDS, lesson.name


def test_the_full_rules_are_one_key_behind_the_card():
    card = GAMES["snake"].played_with({"mode": "trails"}).rules_page()
    assert "Box the others in" in drawn(card).text()
    card.press("?")
    assert "Snake: the rules" in drawn(card).text()
    card.press("enter")
    assert "Box the others in" in drawn(card).text() and not card.finished
    card.press("x")
    assert card.finished

"""The rules of Ask an Earthling."""

import pytest

from dy73.games.earthling import MAX_ANSWER, ROUNDS, Question, asking
from dy73.notices import CLOCK, TICK
from dy73.refusal import Refused
from tests.server.games.playing import begun

GUESS = "a small hat"


def asked(seats, seed=0):
    play = begun("earthling", seats, seed)
    play.take(CLOCK, asking(Question("What is a thimble?", GUESS)))
    return play


def write(play, *texts):
    """Send each seat's answer, and return the answers that are then shown."""
    for seat, text in enumerate(texts):
        assert play.game.check(seat, f"answer {text}")
        play.take(seat, f"answer {text}")
    play.take(CLOCK, TICK)
    return play.game.state()["answers"]


def vote(play, *texts):
    """Have each seat vote for the answer with this text, or not at all for None."""
    answers = play.game.state()["answers"]
    for seat, text in enumerate(texts):
        if text:
            assert play.game.check(seat, f"vote {answers.index(text)}")
            play.take(seat, f"vote {answers.index(text)}")
    [verdict] = play.take(CLOCK, TICK)
    return verdict


def winning_text(verdict):
    return verdict["answers"][verdict["winner"]]["text"]


def test_each_vote_is_a_point_and_the_last_round_counts_double():
    play = begun("earthling", 3)
    for number in range(1, ROUNDS + 1):
        play.take(CLOCK, asking(Question(f"Question {number}?", GUESS)))
        assert (play.game.round, play.game.actions(0)) == (number, ("pass", "answer"))
        assert sorted(write(play, "soup", "mud", "rain")) == [GUESS, "mud", "rain", "soup"]
        verdict = vote(play, "mud", "soup", "soup")
        assert (winning_text(verdict), play.game.state()["answers"]) == ("soup", [])
    assert {"text": "soup", "authors": [0], "voters": [1, 2]} in verdict["answers"]
    assert verdict["answers"][verdict["guess"]] == {"text": GUESS, "authors": [], "voters": []}
    assert (play.game.points, play.game.winners) == ([10, 5, 0], [0])


def test_answers_that_differ_only_in_case_or_spacing_are_one_and_share_their_authors():
    play = asked(4)
    answers = write(play, "ice  cream", "icecream", "ice CREAM", "a Small hat")
    assert sorted(answers) == ["a Small hat", "ice CREAM"]
    verdict = vote(play, "a Small hat", None, None, "ice CREAM")
    assert sorted(answer["authors"] for answer in verdict["answers"]) == [[0, 1, 2], [3]]
    assert verdict["answers"][verdict["guess"]]["authors"] == [3]
    assert play.game.points == [1, 1, 1, 1]


def test_a_vote_for_ones_own_answer_is_refused():
    play = asked(2)
    own = f"vote {write(play, 'soup', 'mud').index('soup')}"
    with pytest.raises(Refused, match="your own answer"):
        play.game.check(0, own)
    assert own not in play.game.actions(0) and own in play.game.actions(1)


def test_someone_whose_answer_is_the_only_one_has_no_vote_though_others_cannot_tell():
    play = asked(2)
    assert write(play, GUESS, "") == [GUESS]
    assert play.seen_by([0], play.shown_actions(2)) == [[], ["vote 0"]]
    assert play.seen_by([1], play.shown_actions(2)) == [["vote 0"], ["vote 0"]]


@pytest.mark.parametrize("text", ["", "   ", "\x1b[2J", "\u200b\u200d", "\u3164"])
def test_an_answer_with_nothing_to_see_is_a_pass(text):
    assert write(asked(2), text, text) == [GUESS]


def test_a_long_answer_is_refused_with_the_limit():
    game = asked(2).game
    assert game.check(0, "answer   " + "🧀" * MAX_ANSWER)
    with pytest.raises(Refused, match="at most 60 characters, and yours has 61") as refusal:
        game.check(0, "answer " + "x" * 61)
    assert refusal.value.code == "limit"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<b>{name}</b> %s", "<b>{name}</b> %s"),
        ("李雷 👩\u200d🚀 سلام", "李雷 👩\u200d🚀 سلام"),
        ("\x1b[31mred\x07\nand \u202ebackwards", "red and backwards"),
        ("pass", "pass"),
    ],
)
def test_an_answer_stays_text(typed, shown):
    assert shown in write(asked(2), typed, "")


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("soup", GUESS),
        ("Soup.", "A small hat."),
        ("SOUP!", "A SMALL HAT!"),
        ("TV", "A small hat"),
        ("汤", GUESS),
    ],
)
def test_the_guess_is_typed_like_a_players_answer(typed, guess):
    assert set(write(asked(2), typed, "")) == {typed, guess}


def test_a_tie_goes_to_a_person_and_the_dice_choose_which():
    winners = set()
    for seed in range(20):
        play = asked(3, seed)
        write(play, "soup", "mud", "rain")
        winners.add(winning_text(vote(play, "mud", "soup", GUESS)))
    assert winners == {"soup", "mud"}


def test_the_guess_can_win_but_scores_nothing_and_with_no_votes_nothing_wins():
    play = asked(2)
    write(play, "soup", "mud")
    assert winning_text(vote(play, GUESS, GUESS)) == GUESS
    assert play.game.points == [0, 0]
    play.take(CLOCK, asking(Question("Why?", GUESS)))
    write(play, "soup", "mud")
    assert vote(play)["winner"] is None


@pytest.mark.parametrize(
    "action", [TICK, "ask", "ask [", 'ask ["one"]', "ask [1, 2]", "ask \udc80"]
)
def test_only_a_whole_question_can_come_next_when_one_is_due(action):
    assert not begun("earthling", 2).game.expects(action)

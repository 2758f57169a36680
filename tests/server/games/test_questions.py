"""The questions of Ask an Earthling: how they are written, and which one is asked next."""

import itertools
import re

import pytest

from dy73.games.earthling import ROUNDS, Question
from dy73.notices import CLOCK, TICK
from dy73_server.games.earthling import quizmaster
from dy73_server.games.earthling.questions import ABOUT_A_PLAYER, ABOUT_EARTH, PLAYER
from tests.harness import play_out, seat_together
from tests.server.games.playing import ShortMemory, begun, follow_up

QUESTIONS = ABOUT_EARTH + ABOUT_A_PLAYER
TEXTS = [question.text for question in QUESTIONS]
GUESSES = [question.guess for question in QUESTIONS]
GAMES_TO_ASK_ALL = len(ABOUT_A_PLAYER)


def misfits(texts, pattern):
    return [text for text in texts if not re.fullmatch(pattern, text)]


def repeats(texts):
    """Return the texts that have the same letters as another."""
    letters = [re.sub("[^a-z]", "", text.lower()) for text in texts]
    return [text for text, each in zip(texts, letters, strict=True) if letters.count(each) > 1]


def asked_in_a_game(guide, seed, rounds=ROUNDS):
    """Play this many rounds with no server, and return the questions as the lists have them."""
    play, asked = begun("earthling", 2, seed), []
    for _ in range(rounds):
        play.take(CLOCK, follow_up(play, guide))
        asked.append(re.sub(r"Player \d", PLAYER, play.game.question.text))
        play.take(CLOCK, TICK)  # nobody writes
        play.take(CLOCK, TICK)  # nobody votes
    return asked


def asked_at_a_table(*players):
    seat_together("earthling", *players)
    events = play_out(*players).events
    return [event["question"] for event in events if event["kind"] == "verdict"]


@pytest.fixture
def use_questions(monkeypatch):
    """Has servers ask from these lists in place of the real ones."""

    def use(about_earth, about_a_player):
        monkeypatch.setattr(quizmaster, "ABOUT_EARTH", about_earth)
        monkeypatch.setattr(quizmaster, "ABOUT_A_PLAYER", about_a_player)

    return use


# How they are written


def test_there_are_questions_for_45_games_and_the_lists_run_out_together():
    assert len(ABOUT_A_PLAYER) == 45
    assert len(ABOUT_EARTH) == (ROUNDS - 1) * len(ABOUT_A_PLAYER)


def test_a_question_about_a_player_names_them_once_and_no_other_does():
    about_earth = [question.text for question in ABOUT_EARTH]
    about_a_player = [question.text for question in ABOUT_A_PLAYER]
    assert misfits(about_earth, r"[^{}]+") == []
    assert misfits(about_a_player, rf"[^{{}}]*{re.escape(PLAYER)}[^{{}}]*") == []


def test_a_question_is_a_short_line_of_whole_sentences_in_ascii():
    shown = [text.replace(PLAYER, "Maria") for text in TEXTS]
    assert [text for text in shown if len(text) > 90] == []
    assert misfits(shown, r"[A-Z][!-~]*( [!-~]+)+[?.]") == []


def test_a_player_is_never_called_he_or_she():
    gendered = re.compile(r"\b(he|him|his|himself|she|her|hers|herself)\b", re.IGNORECASE)
    assert [each for each in ABOUT_A_PLAYER if gendered.search(" ".join(each))] == []


def test_few_questions_ask_what_something_is_for():
    assert sum(bool(re.fullmatch(r"What (is|are) .* for\?", text)) for text in TEXTS) <= 6


def test_no_question_or_guess_is_there_twice():
    assert repeats(TEXTS) == []
    assert repeats(GUESSES) == []


def test_a_guess_is_two_to_seven_words_in_lower_case():
    assert [guess for guess in GUESSES if len(guess) > 40] == []
    assert misfits(GUESSES, r"[a-z']+( [a-z']+){1,6}") == []


def test_no_guess_has_a_word_that_gives_dy73_away():
    # A small "i" would stand out once the game has given the guess a capital.
    telling = re.compile(r"\b(i|(alien|antenna|earth|earthling|human|planet|robot|space)s?)\b")
    assert [guess for guess in GUESSES if telling.search(guess)] == []


# Which is asked next


def test_none_comes_twice_until_all_have_been_asked_and_then_they_all_come_again():
    guide = ShortMemory()
    for first in (0, GAMES_TO_ASK_ALL):
        games = [asked_in_a_game(guide, first + seed) for seed in range(GAMES_TO_ASK_ALL)]
        assert sorted(itertools.chain(*games)) == sorted(TEXTS)


def test_each_game_has_one_question_about_a_player_which_is_never_its_first():
    guide, rounds = ShortMemory(), set()
    for seed in range(GAMES_TO_ASK_ALL + 5):
        asked = asked_in_a_game(guide, seed)
        [personal] = [number for number, text in enumerate(asked, 1) if PLAYER in text]
        rounds.add(personal)
    assert rounds == {2, 3, 4}


@pytest.mark.parametrize("lengths", [(1, ROUNDS), (2, 3, ROUNDS)])
def test_abandoned_games_bring_no_question_back_early(lengths):
    guide, asked = ShortMemory(), []
    for seed, rounds in enumerate(itertools.cycle(lengths)):
        asked += asked_in_a_game(guide, seed, rounds)
        if len(asked) >= len(TEXTS):
            break
    assert sorted(asked[: len(TEXTS)]) == sorted(TEXTS)


def test_two_new_servers_do_not_begin_with_the_same_questions():
    assert asked_in_a_game(ShortMemory(), seed=1) != asked_in_a_game(ShortMemory(), seed=2)


def test_a_restart_forgets_no_question_even_of_an_abandoned_game(
    server, ada, bo, restart, use_questions
):
    about_earth, about_a_player = ABOUT_EARTH[:10], ABOUT_A_PLAYER[:3]
    use_questions(about_earth, about_a_player)
    asked = asked_at_a_table(ada, bo)
    seat_together("earthling", ada, bo)
    asked.append(ada.wait(lambda view: view.actions).state["question"])
    ada.leave()
    bo.leave()
    restart(server)
    asked += asked_at_a_table(ada, bo) + asked_at_a_table(ada, bo)
    as_listed = [re.sub(r"\b(Ada|Bo)\b", PLAYER, text) for text in asked]
    assert sorted(as_listed) == sorted(each.text for each in about_earth + about_a_player)


@pytest.mark.parametrize("names", [("{name} {0}", "{} %s {"), ('"Al", "x"]', r"O'Neil \1 \n")])
def test_a_name_with_braces_or_quotes_stays_text(server, connect, use_questions, names):
    use_questions(ABOUT_EARTH, [Question(f"What is in {PLAYER}'s hat?", "a smaller hat")])
    asked = asked_at_a_table(*(connect(server, name) for name in names))
    assert sum(f"What is in {name}'s hat?" in asked for name in names) == 1


def test_changing_the_lists_does_not_change_a_stored_game(server, ada, bo, restart, use_questions):
    def replayed():
        return [(view.state, view.events) for view in ada.replay(table)]

    asked = asked_at_a_table(ada, bo)
    table = ada.view.table
    before = replayed()
    assert {state["question"] for state, _ in before} >= set(asked)
    use_questions([Question("Why ducks?", "why not")], [Question(f"Why {PLAYER}?", "who else")])
    restart(server)
    assert replayed() == before
    assert asked_at_a_table(ada, bo)[0] == "Why ducks?"


def test_a_game_under_way_keeps_its_question_and_guess_when_the_lists_change(
    server, ada, bo, restart, use_questions
):
    seat_together("earthling", ada, bo)
    question = ada.wait(lambda view: view.actions).state["question"]
    use_questions([Question("Why ducks?", "why not")], [])
    restart(server)
    ada.act("pass")
    bo.act("pass")
    state = bo.wait(lambda view: view.state["answers"]).state
    assert (state["question"], state["answers"]) == (question, [dict(QUESTIONS)[question]])

"""DY-73 quotes its Guide to Earth to the party."""

import random
import re
from math import inf

import pytest

from dy73.text import join_names
from dy73_client.ui.kit.text import wrap
from dy73_server.party import answers, lines, subjects
from dy73_server.party.messages import Situation
from dy73_server.party.quotations import (
    FEEDS,
    NIGHT_SECONDS,
    READING_SECONDS,
    REST_SECONDS,
    RESULT_SECONDS,
    Quotations,
)
from dy73_server.store.records import Ballot, PartyRecord
from tests.harness import begin
from tests.server.party.evening import finish, play, remarks
from tests.server.party.test_announcer import answer, spoken

QUESTION = "What is a shoe for?"


def teach(evening, *taught, ago=1):
    """Enter answers in the Guide, each with its author."""
    rows = [(QUESTION, text, name, evening.calendar.now - ago) for text, name in taught]
    with evening.journal() as db:
        db.executemany("INSERT INTO guide (question, answer, name, time) VALUES (?, ?, ?, ?)", rows)


def quoted(player):
    """The answers that DY-73 has quoted, in order."""
    return [found[1] for line in remarks(player) if (found := re.search("“(.*)”", line))]


def test_the_night_begins_with_a_quotation_once_the_greeting_has_been_read(evening):
    teach(evening, ("soup {0}", "Zed"), ("more soup", "Zed"))
    [ada] = evening.gather(1)
    evening.pass_time(READING_SECONDS - 1)
    [greeting] = remarks(ada)
    evening.pass_time(1)
    [_, quotation] = remarks(ada)
    assert spoken(lines.FIRST_VISIT, greeting) == {"name": "Ada"}
    assert QUESTION in quotation and "Zed" in quotation
    evening.arrive("Bo")  # who has taught it nothing
    evening.pass_time(10 * REST_SECONDS)
    assert quoted(ada) in (["soup {0}"], ["more soup"])


def test_authors_who_arrive_hear_their_own_entries_one_at_a_time_and_once_a_night(evening):
    teach(evening, *((f"by {n}", "Bob") for n in range(20)))
    teach(evening, ("hats", "Zed, Bo and Yan"), ("mittens", "cy"), ("gloves", "Cy"))
    ada, _, cy = evening.gather(3)
    evening.pass_time(READING_SECONDS)
    evening.pass_time(REST_SECONDS - 1)
    assert quoted(ada) == ["hats"]
    evening.pass_time(1)
    cy.leave_party()
    cy.join_party()
    evening.pass_time(10 * REST_SECONDS)
    assert quoted(ada) in (["hats", "mittens"], ["hats", "gloves"])


@pytest.mark.parametrize("how", ["hours pass", "the server restarts"])
def test_tonights_entries_wait_for_a_later_night(evening, how):
    evening.connect("Onlooker")
    evening.pass_time(10)
    teach(evening, ("soup", "Ada"))
    [ada] = evening.gather(1)
    evening.pass_time(REST_SECONDS)
    ada.leave_party()
    assert quoted(ada) == []
    evening.pass_time(NIGHT_SECONDS) if how == "hours pass" else evening.restart()
    ada.join_party()
    evening.pass_time(READING_SECONDS)
    assert quoted(ada) == ["soup"]


def test_between_games_it_quotes_now_and_then_and_prefers_those_who_are_present(evening):
    teach(evening, *((f"absent {n}", "Zed") for n in range(20)))
    teach(evening, *((f"present {n}", "Ada") for n in range(3)))
    [ada] = alone = evening.gather(1)
    evening.pass_time(READING_SECONDS)
    counts = []
    for _ in range(6):
        play(alone)
        comment = remarks(ada)[-1]
        evening.pass_time(RESULT_SECONDS - 1)
        assert remarks(ada)[-1] == comment and "“" not in comment
        evening.pass_time(1)
        counts.append(len(quoted(ada)))
    assert counts == [1, 2, 2, 2, 2, 3]  # none takes the place of the final's or the podium's news
    assert sorted(quoted(ada)) == ["present 0", "present 1", "present 2"]


def test_a_party_that_votes_at_once_hears_it_as_the_game_starts_and_never_during_one(evening):
    teach(evening, ("soup", "Ada"), ("hats", "Bo"))
    [ada] = alone = evening.gather(1)
    begin(alone)
    bo = evening.arrive("Bo")
    evening.pass_time(REST_SECONDS)
    assert quoted(ada) == ["soup"] and not ada.view.over
    finish(alone)
    bo.vote("doubles")
    evening.pass_time(READING_SECONDS)
    assert quoted(ada) == ["soup", "hats"]


def test_when_asked_it_quotes_any_entry_but_none_twice_in_a_leg(evening):
    [ada] = evening.gather(1)
    assert spoken(answers.EMPTY_GUIDE, answer(ada, "DY-73, tell me about Earth")) is not None
    teach(evening, ("Soup!", "Bo"), ("a guess", "DY-73"), ago=-1)
    replies = sorted((answer(ada, "DY-73, a fact") for _ in range(2)), key=lambda r: "guess" in r)
    assert "Bo" in replies[0] and "“Soup!”" in replies[0] and "”." not in replies[0]
    own = [
        each.format(question=QUESTION, answer="“a guess”.")
        for each in lines.QUOTING_MYSELF.templates
    ]
    assert replies[1] in own
    evening.restart()
    assert spoken(answers.EARTH, answer(ada, "DY-73, a fact")) is not None


def test_a_struck_entry_is_not_quoted_nor_shown_to_a_newcomer(evening):
    teach(evening, ("rude", "Ada"), ("ruder", "Bo"))
    host, ada = evening.host(), evening.arrive("Ada")
    evening.pass_time(READING_SECONDS)
    assert quoted(ada) == quoted(evening.arrive("Cy")) == ["rude"]
    for entry in host.guide():
        host.strike_entry(entry["id"])
    bo = evening.arrive("Bo")
    evening.pass_time(REST_SECONDS)
    answer(bo, "DY-73, what have you learned?")
    assert quoted(bo) == []


@pytest.mark.parametrize(
    "words",
    [
        "tell me about Earth", "what have you learned?", "what have you learnt", "the guide",
        "a fact", "any facts from your Guide?", "what did you learn today", "teach me something",
        "what do you know?", "what is life on Earth like", "what has Bo taught you", "trivia!",
    ],
)  # fmt: skip
def test_there_are_many_ways_to_ask(words):
    assert subjects.subject(f"DY-73, {words}") is answers.EARTH


@pytest.mark.parametrize(
    ("words", "subject"),
    [
        ("what on earth are the rules", answers.RULE),
        ("guide me through the rules", answers.RULE),
        ("how do you play Ask an Earthling", answers.RULE),
        ("in fact, who is winning?", answers.LEADER),
        ("what do you know about your planet", answers.HOME),
        ("tell me something funny", answers.JOKE),
    ],
)
def test_other_questions_keep_their_answers(words, subject):
    assert subjects.subject(f"DY-73, {words}") is subject


class GivenGuide:
    def __init__(self, rows):
        self.entries = [
            {"id": n, "question": question, "answer": text, "name": name, "time": 0}
            for n, (question, text, name) in enumerate(rows)
        ]

    def learned_before(self, date):
        return self.entries


def asked_of(*rows):
    quotations = Quotations(GivenGuide(rows), random.Random(1), Situation(0, 1, {}))
    return quotations.asked_for(PartyRecord(Ballot("dice", {})))


def test_every_wording_fits_the_smallest_screens_in_any_script():
    chance, fitted = random.Random(1), 0
    for _ in range(150):
        letters = chance.choice(["abc ", "W", "靴", "🧦a", "❤️ ", "कि ", "🇬🇧"])
        text = " ".join("".join(chance.choices(letters, k=chance.randint(1, 60))).split())
        question = "What is this thing for? " * chance.randint(1, 4) + "Why?"
        if quotation := asked_of((question, text, chance.choice(["Bo", "李雷" * 12]))):
            fitted += 1
            for template in quotation.wordings.templates:
                line = f"DY-73: {template.format(**quotation.facts)}"
                assert all(len(wrap(line, columns)) <= rows for columns, rows in FEEDS), line
    assert 50 < fitted < 150


def test_a_short_entry_is_found_among_many_that_are_too_long():
    crowd = join_names(["Wolfeschlegelsteinhausen"] * 12)
    long = [
        ("Why? " * 22, "W" * 60, "Bo"),
        (QUESTION, "soup", crowd),
        ("Why? " * 9, "靴" * 60, "Bo"),
    ]
    assert asked_of(*long * 90) is None
    assert asked_of(*long * 90, (QUESTION, "soup", "Cy")).facts["name"] == "Cy"


def test_an_empty_guide_leaves_the_chance_that_picks_other_lines_untouched():
    chance, situation = random.Random(1), Situation(0, 1, {})
    quotations = Quotations(GivenGuide([]), chance, situation)
    quotations.observe(situation, ["Ada"], spoke=True, voting=False)
    assert quotations.due == READING_SECONDS
    assert quotations.unasked(PartyRecord(Ballot("dice", {}))) is None
    assert quotations.due == inf
    assert chance.getstate() == random.Random(1).getstate()

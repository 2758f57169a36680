"""The board of Ask an Earthling: writing, voting and the reveal, against a real server."""

import time
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from dy73.games.earthling import MAX_ANSWER, SECONDS_AN_ANSWER, VERDICT_SECONDS
from dy73.wire.shapes import Malformed
from dy73_client.ui.games.earthling import script, words, writing
from dy73_client.ui.games.earthling.menu import EARTHLING
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.keys import PASTED
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.table.live import LiveTable
from dy73_client.ui.table.playback import Playback
from dy73_client.ui.table.room import Room
from proxy import Proxy
from tests.client.ui.gallery import drawn, session_with
from tests.harness import eventually


class Game:
    """Ada's screen at a table with friends, who play through the API."""

    def __init__(self, session, friends, guests):
        self.session, self.ada, self.friends = session, session.player, friends
        self.notices, self.opened = [], []
        session.app.notify, session.app.show = self.notices.append, self.opened.append
        session.app.drop_keys = lambda: None
        self.ada.open("earthling")
        for name in guests:
            self.ada.add_guest(name)
        for friend in friends:
            friend.join(self.ada.view.table)
        self.ada.start()
        view = self.ada.wait(lambda view: view.actions)
        session.views.clear()
        self.table = LiveTable(Room(session), EARTHLING, view)

    def press(self, *keys):
        for key in keys:
            self.table.update(time.perf_counter())
            self.table.press(key)

    def text(self, *window):
        self.table.update(time.perf_counter())
        return drawn(self.table, *window).text()

    def see(self, text):
        eventually(lambda: text in self.text())

    def friends_write(self, *answers):
        for friend, answer in zip(self.friends, answers, strict=True):
            friend.wait(lambda view: "pass" in view.actions)
            friend.act(f"answer {answer}")

    def friends_vote(self, *answers):
        for friend, answer in zip(self.friends, answers, strict=True):
            shown = friend.wait(lambda view: view.state["answers"]).state["answers"]
            friend.act(f"vote {shown.index(answer)}")

    def choice(self, seat=0):
        return self.ada.view.state["choices"][seat]

    def click(self, text, look=None):
        canvas = drawn(self.table, look=look)
        y, row = next((y, row) for y, row in enumerate(canvas.text().split("\n")) if text in row)
        if key := canvas.metadata.key_at(row.index(text), y, by_finger=canvas.look.touch):
            self.press(key)

    def run_the_clock_down(self):
        self.session.views.append(replace(self.ada.view, deadline=time.monotonic() + 0.5))
        self.text()
        self.text()


@pytest.fixture
def start(server, connect, closing):
    def start(friends=("Bo",), guests=(), by=server):
        session = session_with(by, "Ada")
        closing(session.player)
        return Game(session, [connect(server, name) for name in friends], guests)

    return start


def verdict(answers, guess=0, winner=None, number=1):
    """Each answer is its text, its authors and its voters."""
    judged = [dict(zip(("text", "authors", "voters"), each, strict=True)) for each in answers]
    facts = {"round": number, "question": "Why?", "guess": guess, "winner": winner}
    return {"kind": "verdict", "answers": judged, **facts}


def shown(playback, size=(80, 24)):
    canvas = Canvas(*size)
    playback.draw(canvas)
    return canvas.text()


def frames_of(view, event, size=(80, 24)):
    """Play the verdict, and return each frame's text, with DY-73's remarks in full."""
    playback, frames = Playback(EARTHLING, view), []
    playback.add(replace(view, events=[event], deadline=None))
    for now in count(time.perf_counter(), 10):
        playback.update(now, pace=1)
        if not playback.busy:
            break
        playback.feed.update(now, pace=0)
        frames.append(shown(playback, size))
    return frames


# Writing


def test_every_letter_goes_into_the_answer_and_outlasts_a_friends_move(start):
    game = start(("Bo", "Cy"))
    game.press(*"Top 7 wasps?")
    game.friends[0].act("pass")
    game.see("√")
    assert "Top 7 wasps?" in game.text() and "12/60" in game.text()
    game.press("tab", *"hi", "esc", "enter")
    assert game.choice() == "answer Top 7 wasps?"


def test_the_question_and_the_time_left_are_shown_from_the_start(start):
    game = start()
    question = game.ada.view.state["question"]
    for window in (((80, 24),), ((44, 30), Look(touch=True))):
        text = game.text(*window)
        assert all(word in text for word in question.split())
        assert " 1:00" in text or " 0:5" in text


def test_a_pass_looks_to_others_just_as_an_answer_does(start):
    game = start(("Bo", "Cy"))
    game.friends[0].act("pass")
    game.friends[1].act("answer borscht")
    eventually(lambda: game.text().count("0 √") == 2)
    assert "borscht" not in game.text()


def test_a_long_answer_is_refused_with_the_limit_and_kept(start):
    game = start()
    game.press(PASTED + "x" * (MAX_ANSWER + 2), "enter")
    assert game.notices == ["An answer can have at most 60 characters, and yours has 62."]
    assert game.choice() is None and "2 too many" in game.text()
    game.press("backspace", "backspace", "enter")
    assert game.choice() == "answer " + "x" * MAX_ANSWER


def test_esc_clears_the_line_and_then_asks_about_leaving(start):
    game = start()
    game.press(*"oops", "esc")
    assert "oops" not in game.text() and not game.opened
    game.press("esc")
    assert game.opened


def test_enter_hammered_as_a_question_appears_does_not_pass(start, monkeypatch):
    monkeypatch.setattr(writing, "STRAY_ENTER_SECONDS", 600)
    game = start()
    game.press(*["enter"] * 5)
    assert game.choice() is None


def test_an_empty_answer_passes_once_it_is_confirmed(start, monkeypatch):
    monkeypatch.setattr(writing, "STRAY_ENTER_SECONDS", 0)
    game = start()
    game.press("enter", "x", "backspace", "enter")
    assert game.choice() is None and "Enter again" in game.text()
    game.press("enter")
    assert game.choice() == "pass"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [("half an ans", "half an ans"), ("x" * 59 + "👍🏽 and more", "x" * 59)],
)
def test_what_was_typed_is_sent_as_time_runs_out(start, monkeypatch, typed, sent):
    monkeypatch.setattr("dy73_client.ui.games.earthling.board.TYPING_PAUSE", 600)
    game = start()
    game.press(PASTED + typed)
    game.run_the_clock_down()
    assert game.choice() == f"answer {sent}"
    assert game.notices == [words.SENT_FOR_YOU if typed == sent else words.CUT_SHORT]
    game.press(*"the rest of it")
    assert game.session.chat_draft is None


def test_a_half_typed_answer_outlasts_a_reconnection(start, server, closing):
    wifi = closing(Proxy(server.invite))
    game = start(by=SimpleNamespace(invite=wifi.invite, host_key=None))
    game.press(*"still here")
    wifi.cut()
    game.friends[0].act("pass")
    game.see("0 √")
    game.press("enter")
    game.see("you still here")


# Voting


def test_a_second_enter_casts_no_vote_and_the_arrows_skip_your_own_answer(start):
    game = start()
    game.friends_write("wombat")
    game.press(*"quokka", "enter")
    game.see("you quokka")
    game.press("enter")
    game.click("quokka")
    assert game.choice() is None
    for key in ("down", "down", "down", "up", "left", "right"):
        game.press(key)
        assert "▸  " in game.text() and "you quokka" in game.text()
        assert game.table._board.ballot.selected != game.ada.view.state["written"][0]


def test_a_tap_selects_an_answer_and_a_click_votes_for_it(start):
    game = start()
    game.friends_write("wombat")
    game.press(*"quokka", "enter")
    game.see("you quokka")
    game.click("wombat", Look(touch=True))
    assert game.choice() is None and "▸  wombat" in game.text()
    game.click("wombat")
    assert game.choice() == f"vote {game.ada.view.state['answers'].index('wombat')}"


def test_a_shared_device_shows_nothing_of_the_last_players_turn(start):
    game = start(friends=(), guests=("Bo",))
    game.press(" ", *"quinces", "enter", "enter")
    assert "Over to Bo" in game.text() and "quinces" not in game.text()
    game.press(" ", *"lychees", "enter")
    game.see("Over to Ada")
    covered = game.text().split("\n")[1:10]
    game.press("enter", " ")
    assert "you quinces" in game.text()
    game.press("down", "enter", "enter")
    assert "Over to Bo" in game.text() and game.text().split("\n")[1:10] == covered
    game.press(" ")
    assert "you lychees" in game.text() and "you quinces" not in game.text()


@pytest.mark.parametrize(("size", "at_once"), [((80, 24), True), ((44, 30), False)])
def test_thirteen_long_answers_are_all_shown_or_can_be_scrolled_to(start, size, at_once):
    game, answers = start(), [f"{n}{'x' * 20} {'y' * 34} {n}" for n in range(10, 23)]
    view = game.ada.view
    game.session.views.append(replace(view, state=view.state | {"answers": answers}))
    assert all(answer[:22] in game.text(size) for answer in answers) == at_once
    for answer in answers:
        game.press("down")
        text = game.text(size)
        assert f"▸  {answer[:22]}" in text and answer[-37:] in text


# The reveal


ROUND = [("zebra", [], [1]), ("yams", [0], []), ("xylophone", [1], [0, 2]), ("wasps", [2], [])]


def test_answers_come_from_the_fewest_votes_to_the_winner_and_each_before_its_author(start):
    frames = frames_of(start(("Bo", "Cy")).ada.view, verdict(ROUND, winner=2), (160, 45))

    def first(text):
        return next(number for number, frame in enumerate(frames) if text in frame)

    order = ["yams", "by Ada", "wasps", "by Cy", "zebra", "from Bo", "by DY-73", words.WINNER_IS]
    order += ["xylophone", "2 votes from Ada and Cy", "by Bo", "The Guide to Earth", "2 points"]
    assert list(map(first, order)) == sorted(set(map(first, order)))
    assert not any("goes to" in frame or "1 point" in frame for frame in frames[: first("by Bo")])


@pytest.mark.parametrize(
    ("answers", "winner", "said"),
    [
        ([("a", [], []), ("b", [0], [1]), ("c", [1], [0])], 1, words.TIE_FOR_THE_DICE),
        ([("a", [], [0]), ("b", [0], [1])], 1, words.TIE_WITH_GUESS),
        ([("a", [], []), ("b", [0], [])], None, "Nobody voted"),
        ([("a", [], [0]), ("b", [0, 1], [])], 0, "by Ada and Bo"),
        ([("a", [1], [0]), ("b", [0], [])], 0, "by Bo with DY-73"),
    ],
)
def test_ties_silence_and_shared_answers_are_put_into_words(start, answers, winner, said):
    frames = frames_of(start().ada.view, verdict(answers, winner=winner))
    assert any(said in frame for frame in frames)


def test_the_last_round_counts_double(start):
    frames = frames_of(start(("Bo", "Cy")).ada.view, verdict(ROUND, 0, 2, number=4), (160, 45))
    assert any("by Bo  +4" in frame for frame in frames) and "4 points" in frames[-1]


@pytest.mark.parametrize(
    ("voters", "winner", "lines"),
    [([], None, words.MINE_IGNORED), ([0], None, words.MINE_LIKED), ([0], 0, words.MINE_WINS)],
)
def test_dy73_reacts_to_how_its_guess_did(voters, winner, lines):
    moments = script.moments_of(verdict([("guess", [], voters)], winner=winner))
    assert [moment.remark for moment in moments if moment.part == "author"] == [lines]


@pytest.mark.parametrize("answers", range(1, 14))
def test_the_reveal_fits_in_the_time_that_the_server_allows(answers):
    for votes in (0, 1, 2, 12):
        judged = [("x" * MAX_ANSWER, [0], list(range(votes)))] * answers
        event = verdict(judged, winner=answers - 1 if votes else None, number=4)
        seconds = sum(moment.seconds for moment in script.moments_of(event))
        assert seconds <= VERDICT_SECONDS + SECONDS_AN_ANSWER * answers


def test_a_player_who_missed_the_reveal_can_see_who_wrote_what(start):
    game = start(("Bo", "Cy"))
    game.friends_write("bees", "gouda")
    game.press(*"ants", "enter")
    game.friends_vote("ants", "ants")
    game.see("you ants")
    game.click("gouda")
    game.see("Question 2 of 4")
    assert "Round 1 goes to Ada: “ants”" in game.text()
    game.press(*"draft", "up")
    results = drawn(game.opened[0]).text()
    assert all(row in results for row in ("★ 2  ants – Ada", "bees – Bo", "gouda – Cy"))
    assert "draft" in game.text()


# Nonsense from a server


@pytest.mark.parametrize(
    "fields",
    [{"round": 9}, {"scores": [0]}, {"question": "?" * 9999}, {"answers": ["x" * 9999]}],
)
def test_a_state_that_makes_no_sense_is_malformed(start, fields):
    view = start().ada.view
    with pytest.raises(Malformed):
        Playback(EARTHLING, replace(view, state=view.state | fields))


def test_odd_verdicts_and_answers_are_refused_or_shown_as_text(start):
    view = start().ada.view
    with pytest.raises(Malformed):
        frames_of(view, verdict([("a", [7], [])]))
    odd = ["\x1b[2J\x07<b>\u202e", "", " ", "\u0301" * 99, "🧦" * 120]
    events = [verdict([], 5, 9), verdict([(text, [0, 0], [1] * 99) for text in odd], 12, 4)]
    for size in ((80, 24), (44, 30)):
        frames = [frame for event in events for frame in frames_of(view, event, size)]
        state = view.state | {
            "answers": odd * 99,
            "written": [12, None],
            "choices": ["vote 99"] * 2,
        }
        frames.append(shown(Playback(EARTHLING, replace(view, state=state)), size))
        assert "<b>" in frames[-1] and not set("\x1b\x07\u202e") & set("".join(frames))

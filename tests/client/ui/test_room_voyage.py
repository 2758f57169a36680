"""What the party's room says of the voyage: the twist, the errand, the roles and the next game."""

import contextlib
import time

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.main_menu import MainMenu
from dy73_client.ui.screens.party.errand import distance_flown, draw_errand
from dy73_client.ui.screens.party.party_room import PartyRoom, run_party
from dy73_client.ui.screens.party.vote import VotePicker
from dy73_client.ui.table.scoreboard import ERRAND_MARK
from dy73_server import Server
from dy73_server.party.stops import STOPS
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.parties.room import at_stop
from tests.client.ui.test_every_screen import NARROW, SMALL, watch_for_overflow
from tests.client.ui.test_party_layout import CROWD, TOUCH, room
from tests.harness import play_in_party

FRIENDS = ["Ada", "Bo", "Cy", "Di"]
DOUBLES = {"game": "doubles", "options": {}}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """For the tests that only draw, and change nothing on the server."""
    with Server(tmp_path_factory.mktemp("data"), seed=3) as server:
        session = session_with(server, "Ada")
        with contextlib.closing(session.player):
            session.player.join_party()
            yield session


@pytest.fixture
def member(server, closing):
    """A session in a party of its own."""
    session = session_with(server, "Ada")
    closing(session.player).join_party()
    return session


def words(canvas):
    return " ".join(canvas.text().split())


def has_every_word(canvas, sentence):
    """The sentence may be wrapped beside other things."""
    shown = iter(words(canvas).split())
    return all(word in shown for word in sentence.split())


def next_game_row(session, party):
    """The row under a result, with the party's listing replaced by this one."""
    session.player.party()  # so that no later listing is on its way
    session.player._party = party
    PartyRoom(session).draw_choice(canvas := Canvas(80, 1))
    return words(canvas)


@pytest.mark.parametrize("step", range(len(STOPS)))
def test_each_stop_is_explained_whole_in_the_smallest_windows(session, monkeypatch, step):
    watch_for_overflow(monkeypatch, faults := [])
    monkeypatch.setattr("dy73_client.ui.screens.party.party_screen.invitation_rows", foot_rows)
    for count, size in ((1, SMALL), (32, SMALL), (6, NARROW)):
        party = at_stop(session.player.party(), step, CROWD[:count], lambda n: {"role": "Kettles"})
        screen, errand = room(session, party), party["errand"]
        for name, deed in errand["games"].items():
            screen._votes.highlight(name)
            canvas = drawn(screen, size)
            blurb = GAMES[name].played_with(GAMES[name].party_options).blurb
            for sentence in (errand["text"], party["twist"] or "", f"{blurb} Counts {deed}."):
                assert has_every_word(canvas, sentence), canvas.text()
        marked = {n for n in GAMES if f"{screen._votes.label(party, n)} ◉" in canvas.text()}
        assert marked == set(errand["games"])
        assert all(game.title in canvas.text() for game in GAMES.values())
        assert not faults, canvas.text()


def foot_rows(session, narrow):
    """As for a host whose friends can come by terminal or by phone."""
    return 1 if narrow else 2


@pytest.mark.parametrize(("done", "gained"), [(1, 1), (100, 1), (150, 60)])
def test_the_bar_visibly_grows_by_any_gain(session, done, gained):
    party = session.player.party()
    party["errand"] |= {"done": done, "gained": gained, "needed": 200}
    before, after = Canvas(36, 3), Canvas(36, 3)
    draw_errand(before, party, 0)
    draw_errand(after, party, 1)
    assert after.text().count("█") > before.text().count("█")
    assert f" {done - gained}/200" in before.text() and f" {done}/200 +{gained}" in after.text()


def test_a_complete_errand_marks_no_game_and_leaves_the_ship_short_of_the_stop(session):
    party = at_stop(session.player.party(), 3, FRIENDS) | {"legs": 7}
    party["errand"]["done"] = party["errand"]["needed"]
    text = drawn(room(session, party)).text()
    assert "Done!" in text and text.count(ERRAND_MARK) == 1 and "stop 4 of 12" in text
    assert 3 < distance_flown(party, 1) < 4


def test_at_home_there_is_no_errand_and_the_header_follows_the_worth(session):
    party = session.player.party() | {"steps": 12, "errand": None, "played": 2, "worth": 3}
    text = drawn(room(session, party)).text()
    assert "home   game 3, points ×3" in text and "no errands" in text


@pytest.mark.parametrize("count", [4, 32])
def test_the_crown_and_the_roles_are_shown_even_in_a_crowd(session, count):
    names = [*FRIENDS, *(f"P{number}" for number in range(28))][:count]
    party = at_stop(session.player.party(), 2, names, lambda n: {"role": n == 2 and "bounty"})
    for size in (SMALL, NARROW):
        text = words(drawn(room(session, party), size))
        assert "♛Bo 1♛" in text and "Cy 2♛" in text and "bounty" in text


@pytest.mark.parametrize("count", [4, 12])
def test_hidden_points_are_not_shown_as_nought(session, count):
    party = at_stop(session.player.party(), 7, CROWD[:count], lambda n: {"points": 0})
    panel = [line[38:] for line in drawn(room(session, party)).text().split("\n")[5:16]]
    assert " ".join(panel).split().count("?") == count and "0" not in " ".join(panel).split()


def test_the_description_shows_the_options_that_the_twist_forces(session):
    screen = room(session, session.player.party() | {"forced": {"snake": {"speed": "fast"}}})
    screen._votes.highlight("snake")
    assert "(fast speed," in words(drawn(screen))


def test_a_proposal_for_the_errand_keeps_its_options_whatever_a_friend_has_voted(session):
    trails = {"vote": "snake", "options": {"mode": "trails", "rounds": 5}}
    party = at_stop(session.player.party(), 0, FRIENDS, lambda n: trails if n == 1 else {})
    party["proposal"] = {"game": "snake", "options": {"mode": "arena"}}
    assert VotePicker(session).options(party, "snake").items() >= {("mode", "arena"), ("rounds", 5)}
    party["errand"] = None
    assert VotePicker(session).options(party, "snake")["mode"] == "trails"


def test_every_countdown_names_the_game_that_will_start(member, server, connect):
    friends = [connect(server, name) for name in FRIENDS[1:3]]
    for friend in friends:
        friend.join_party()
    for friend in friends:
        friend.vote("doubles")
    party = member.player.party()
    assert next_game_row(member, party).startswith("▸ Vote: High Die Doubles starts in 0:")
    screen = room(member, party)
    screen.update(time.perf_counter())
    for size in (SMALL, NARROW):
        assert "Doubles starts in 0:" in drawn(screen, size).text()
    PartyRoom(member).watch_for_next_game(time.perf_counter())
    assert "Doubles starts in 0:" in member.app.banner


@pytest.mark.parametrize(
    ("picker", "facts", "status", "button", "row"),
    [
        (0, {}, "You pick the next game.", "vote: High Die", "Next: High Die You pick"),
        (1, {}, "Bo picks the next game.", "vote: High Die", "Vote: High Die Bo picks"),
        (1, {"vote": "doubles"}, "Bo picked it.", "ready: Doubles", "Next: Doubles"),
        (1, {"presence": "computer"}, "I pick Doubles.", "ready: Doubles", "Next: Doubles"),
        (1, {"presence": "away"}, "and vote.", "vote: High Die", "Next: High Die"),
    ],
)
def test_the_room_and_the_result_say_who_picks(session, picker, facts, status, button, row):
    def each(index):
        return {"role": "picks", **facts} if index == picker else {}

    party = at_stop(session.player.party(), 1, FRIENDS, each)
    party["leading"] = DOUBLES if "vote" in facts else None
    if facts.get("presence") == "computer":
        party["proposal"] = DOUBLES
    screen = room(session, party)
    assert status in drawn(screen, NARROW, TOUCH).text()
    assert button in [hint.words for hint in screen.hints()]
    assert row in next_game_row(session, party)


def test_dy73_says_the_briefing_once_to_whoever_has_not_seen_it(member):
    party_room, texts = PartyRoom(member), []

    def show(screen):
        screen.update(time.perf_counter())
        texts.append(drawn(screen))
        return "left"

    member.app.show = show
    for _ in range(2):
        party_room.next_table()
    assert [has_every_word(text, STOPS[0].briefing) for text in texts] == [True, False]


def test_leaving_shows_the_night_after_the_party_has_let_the_player_go(member):
    play_in_party([member.player], "high-die")
    member.player.leave()
    member.has_arrived, shown = True, []

    def show(screen):
        shown.append((type(screen).__name__, member.player.party_news is not None))
        screen.press("esc")
        return getattr(screen, "result", None)

    member.app.show = show
    assert run_party(member, has_menu=True) is None
    assert shown == [("PartyScreen", True), ("RecapScreen", False)]


def test_the_menu_opens_on_the_voyage_and_says_how_far_it_has_got(member):
    def opened():
        menu = MainMenu(member)
        menu.greet()
        menu._party_job.ended.wait()
        menu.update(time.perf_counter())
        return drawn(menu, SMALL, Look())

    assert "▸ The voyage" in words(first := opened()) and "Start here" in words(first)
    play_in_party([member.player], "high-die")
    assert "On the way to stop 1 of 12." in words(opened())

"""The end of a leg, the next one's briefing, the night's recap and the page of crowns."""

import threading
import time

import pytest

from dy73.party import LEG_GAMES, VOYAGE_STEPS
from dy73_client.ui.kit import theme
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.ceremony.running_order import RunningOrder
from dy73_client.ui.screens.leaderboard import LeaderboardScreen, show_leaderboard
from dy73_client.ui.screens.party import occasions
from dy73_client.ui.screens.party.leg_end import LegEndScreen
from dy73_client.ui.screens.party.recap import RecapScreen
from dy73_client.ui.screens.voyage.briefing import BriefingScreen
from dy73_client.ui.screens.voyage.chapter import Chapter
from dy73_client.ui.screens.voyage.crew import crew
from dy73_client.ui.screens.voyage.maps import StarMap
from dy73_client.ui.screens.voyage.story import PLACES
from dy73_client.ui.session.night_watch import night_in_words
from dy73_server.party.stops import STOPS
from tests.client.ui.evenings import ANSWER, after_a_leg, crowd_of, on_the_way, recap_of
from tests.client.ui.gallery import drawn, pixels, session_with
from tests.client.ui.test_every_screen import NAMES, NARROW, SMALL, watch_for_overflow
from tests.client.ui.test_voyage import Part
from tests.harness import play_in_party

POINTS = {"Bo": 14, "Cy": 11, "Di": 7, "Ada": 5, "Eve": 2}
LEVEL = {"Ada": 14, "Bo": 14, "Cy": 14, "Di": 3}
MEDIUM = 160, 45


@pytest.fixture
def session(server, closing):
    """Ada's, whose screens are collected in `shown` instead of being run."""
    session = session_with(server, "Ada")
    closing(session.player).join_party()
    session.shown = []
    session.app.show = session.shown.append
    return session


@pytest.fixture
def party(session):
    return after_a_leg(session.player.party(), POINTS)


def words(screen, size=SMALL, clock=None):
    return " ".join(drawn(screen, size, clock=clock).text().split())


def captions(screen):
    """Return each caption that the ceremony has before the crown, in order."""
    rows = (drawn(screen, clock=Part(n / 60)).text().split("\n")[2] for n in range(60))
    plain = (row.replace("·", " ").replace("+", " ").strip() for row in rows)
    return list(dict.fromkeys(row for row in plain if row[-1:].isalnum() or row[-1:] in "!?."))


def test_the_places_are_given_from_the_last_up(session, party):
    assert captions(LegEndScreen(session, party))[1:6] == [
        "5th: Eve, with 2 points",
        "4th: you, with 5 points",
        "3rd: Di, with 7 points",
        "2nd: Cy, with 11 points",
        "1st: Bo, with 14 points",
    ]


def test_a_level_top_is_rolled_for_until_one_is_left(session, party):
    screen = LegEndScreen(session, after_a_leg(party, LEVEL, [(5, 5, 2), (6, 1)]))
    assert captions(screen)[2:7] == [
        "Level at the top, with 14 points!",
        "DY-73 rolls High Die for the crown.",
        "Ada and Bo tie on 5!",
        "Again!",
        "Ada has the high die, a 6!",
    ]


@pytest.mark.parametrize(
    ("mine", "points", "faces", "verdict"),
    [
        (["Bo"], POINTS, [], "The crown is yours"),
        (["Cy"], POINTS, [], "You came 2nd, 3 points behind."),
        (["Ada"], POINTS, [], "You came 4th, with 5 points."),
        (["Bo"], LEVEL, [(6, 1, 2)], "You came 2nd, by one roll of a die."),
    ],
)
def test_the_podium_speaks_to_its_reader(session, party, mine, points, faces, verdict):
    text = words(LegEndScreen(session, after_a_leg(party, points, faces, mine=mine)))
    assert verdict in text and "3 crowns" in text


def test_people_who_share_a_screen_are_all_named(session, party):
    text = words(LegEndScreen(session, party | {"mine": ["Ada", "Eve"]}))
    assert "You" not in text and "4th Ada 5 5th Eve 2" in text


def test_the_podium_says_how_the_errand_went(session, party):
    needed = party["errand"]["needed"]
    assert f"17 of {needed}" in words(LegEndScreen(session, party))
    done = words(LegEndScreen(session, party | {"moved_on": True}), NARROW)
    assert f"We fly on to {PLACES[8].title}" in done and "17 of" not in done
    assert "errand" not in words(LegEndScreen(session, on_the_way(party, VOYAGE_STEPS)))


def test_a_stored_podium_that_shares_first_place_crowns_nobody(session, party):
    stored = after_a_leg(party, LEVEL, crowned=None)
    for step in stored["podium"][:3]:
        step["place"] = 1
    text = drawn(LegEndScreen(session, stored), look=Look(0, True)).text()
    assert "A   D R A W" in text and "crown" not in text and "^^^" not in text


@pytest.mark.parametrize("count", [1, 12, 32])
def test_every_act_fits_the_smallest_windows(session, party, monkeypatch, count):
    watch_for_overflow(monkeypatch, faults := [])
    names = crowd_of(NAMES, count)
    spread = after_a_leg(party, {name: 120 - n for n, name in enumerate(names)}, mine=names[-1:])
    level = after_a_leg(party, dict.fromkeys(names, 0), [[6] * count, [6] + [1] * (count - 1)])
    for listing in (spread, level):
        screen = LegEndScreen(session, listing)
        for size in (SMALL, NARROW):
            for progress in (0.2, 0.38, 0.55, 0.8, 1):
                drawn(screen, size, clock=Part(progress))
    assert not faults


def test_the_ceremony_lasts_from_nine_to_eighteen_seconds(party):
    crowd = {name: 99 - n for n, name in enumerate(crowd_of(NAMES, 32))}
    longest = after_a_leg(party, crowd, [(6, 6)] * 20)
    assert RunningOrder(longest["podium"], longest["decider"]).seconds < 18
    assert RunningOrder(party["podium"][:2], []).seconds > 9


def test_dy73_keeps_the_winner_secret_and_keys_hurry_one_step_at_a_time(session, monkeypatch):
    for _ in range(LEG_GAMES):
        play_in_party([session.player], "high-die")
    party, now = session.player.party(), time.perf_counter()
    monkeypatch.setattr(time, "perf_counter", lambda: now)
    session.app.settings.animation = "normal"
    screen = LegEndScreen(session, party)
    *_, of_winner, of_errand = (line.text for line in session.player.chat)

    def said_after(seconds, key):
        nonlocal now
        now += seconds
        screen.press(key)
        screen.update(now + 0.01)
        return " ".join(line.text for line in screen._feed.entries)

    early = said_after(0.1, "enter")  # left over from the last result
    assert of_winner not in early and of_errand not in early
    at_the_crown = said_after(1, "enter")
    assert of_winner in at_the_crown and of_errand not in at_the_crown
    assert of_errand in said_after(1, "enter")
    said_after(0.1, "enter")
    assert not screen.finished
    said_after(1, "enter")
    assert screen.finished


def test_the_scene_follows_the_podium_only_at_a_new_stop(session, party):
    occasions.show_leg_end(session, party)
    assert list(map(type, session.shown)) == [LegEndScreen, BriefingScreen]
    session.shown.clear()
    occasions.show_leg_end(session, party | {"moved_on": True})
    assert list(map(type, session.shown)) == [LegEndScreen, Chapter, BriefingScreen]
    assert PLACES[party["steps"] - 1].title in words(session.shown[1])


@pytest.mark.parametrize("size", [SMALL, NARROW])
def test_every_briefing_has_all_its_words(session, party, monkeypatch, size):
    watch_for_overflow(monkeypatch, faults := [])
    for steps, stop in enumerate(STOPS):
        listing = on_the_way(party, steps)
        shown = set(words(BriefingScreen(session.app, listing), size).split())
        texts = [stop.briefing, listing["twist"] or "", listing["errand"]["text"]]
        assert shown >= set(" ".join([*texts, *listing["errand"]["games"].values()]).split())
        assert stop.name == PLACES[steps].title
    assert not faults


@pytest.mark.parametrize("size", [SMALL, NARROW, MEDIUM])
@pytest.mark.parametrize("count", [5, 12, 32])
def test_scenes_the_map_and_the_briefing_show_everyone(session, party, size, count):
    listing = after_a_leg(party, dict.fromkeys(crowd_of(NAMES, count), 1), steps=7)
    *others, last = listing["members"]
    last["colour"] = 7  # which none of these pictures has

    def areas(colour_of_others):
        for member in others:
            member["colour"] = colour_of_others
        app, aboard = session.app, crew(listing)
        screens = Chapter(app, 8, aboard), StarMap(app, 1, aboard), BriefingScreen(app, listing)
        pictures = (pixels(drawn(screen, size)) for screen in screens)
        return [sum(row.count(theme.MEMBERS[7]) for row in rows) for rows in pictures]

    of_one, of_all = areas(0), areas(7)
    assert all(of_one) and of_all == [count * area for area in of_one]


def test_a_recap_has_the_whole_night(session, party):
    party |= {"played": 2}
    night = recap_of(party, ["Bo", "Cy", "Bo"])
    for size in (SMALL, NARROW):
        text = words(RecapScreen(session.app, night, party, leaving=True), size)
        assert set(ANSWER.split()[1:-1]) <= set(text.split())
        for fact in ("Tonight", "17 games", "2 crowns", "High roller: Ada", "after 2 of 5 games"):
            assert fact in text
        assert f"We flew 3 stops, to {PLACES[8].title}" in text


def test_a_recap_keeps_hidden_points_hidden(session, party):
    party |= {"played": 2, "points_hidden": True}
    text = words(RecapScreen(session.app, recap_of(party, []), party, leaving=True))
    assert "hidden until the podium" in text and "Ada 0" not in text
    assert not any("This leg" in line for line in night_in_words(recap_of(party, []), party))


def test_the_longest_night_fits(session, party, monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    names = crowd_of(NAMES, 32)
    crowd = after_a_leg(party, dict.fromkeys(names, 1), played=4)
    night = recap_of(crowd, names[:20], over=True)
    night["best_answer"]["answer"] = "李雷" * 30
    for size in (SMALL, NARROW):
        drawn(RecapScreen(session.app, night, crowd, leaving=False), size)
    assert not faults


def test_printed_lines_carry_no_control_characters(party):
    night = recap_of(party, ["Bo"])
    night["best_answer"]["answer"] = "\x1b[2JTea"
    lines = night_in_words(night, party)
    assert "  Crowns: Bo 1" in lines and "\x1b" not in "".join(lines)
    assert night_in_words(night | {"over": True}, party) == []


def test_leaving_shows_the_night_only_after_a_game(session):
    occasions.show_night(session, session.player.party())
    assert not session.shown
    play_in_party([session.player], "high-die")
    party = session.player.party()
    session.player.leave_party()
    occasions.show_night(session, party)
    assert "Tonight 1 game" in words(*session.shown)


def test_a_silent_server_keeps_nobody_from_leaving(session, party, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(occasions, "RECAP_WAIT_SECONDS", 0.01)
    session.player.recap = lambda: answered.wait() and recap_of(party, [])
    occasions.show_night(session, party)
    answered.set()
    assert not session.shown


@pytest.mark.parametrize(("over", "title"), [(True, "Last time"), (False, "The story so far")])
def test_an_arrival_is_told_once_of_the_latest_night(session, party, over, title):
    session.player.recap = lambda: recap_of(party, ["Bo"], over=over)
    assert [occasions.show_last_time(session) for _ in range(2)] == [True, False]
    assert title in (text := words(*session.shown)) and "Errand:" in text


def test_last_time_does_not_get_in_the_way_of_a_game(session, party):
    session.player.recap = lambda: recap_of(party, ["Bo"], over=True)
    session.player.vote("high-die")
    session.player.wait(lambda view: view.started)
    session.player.party()
    assert not occasions.show_last_time(session)


@pytest.mark.parametrize(("over", "told"), [(True, [True, False]), (False, [False, False])])
def test_a_phone_that_wakes_is_not_told_again(session, party, over, told):
    session.plan.door = "browser"
    session.player.recap = lambda: recap_of(party, ["Bo"], over=over)

    def wake():
        session.has_arrived = False
        return occasions.show_last_time(session)

    assert [wake(), wake()] == told


def test_the_leaderboard_gives_nobody_anothers_colour(party):
    crowns = [{"name": name, "crowns": 2} for name in ("Di", "Gone", "Eve")]
    row = {"game": "high-die", "wins": 1, "draws": 0, "played": 1, "best": None}
    standings = [row | {"name": each["name"]} for each in crowns]
    board = LeaderboardScreen("Ada", standings, [], crowns, party["members"])
    own = {theme.MEMBERS[m["colour"]] for m in party["members"] if m["name"] in ("Di", "Eve")}
    for _ in ("crowns", "high-die"):
        assert {pixel for row in pixels(drawn(board)) for pixel in row} & set(theme.MEMBERS) == own
        board.press("right")


def test_the_leaderboard_opens_at_the_crowns_once_there_is_one(session):
    for _ in range(LEG_GAMES):
        play_in_party([session.player], "high-die")
    show_leaderboard(session)
    text = words(*session.shown)
    assert "[Crowns]" in text and f"1 {session.player.party()['crowned']} ♛ 1" in text

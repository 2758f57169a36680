"""The party's room in narrow windows, and what a finger can do in the room."""

import time
from dataclasses import replace

import pytest

from dy73_client.ui.games.catalogue import GAMES
from dy73_client.ui.kit.theme import Look
from dy73_client.ui.screens.party.party_screen import PartyScreen
from dy73_client.ui.screens.party.vote import VotePicker
from dy73_client.ui.session.members import names_within
from tests.client.ui.gallery import drawn, session_with
from tests.client.ui.test_every_screen import (
    KEY_NAMES,
    NAMES,
    NARROW,
    SMALL,
    TALL,
    is_legible,
    styles_of_words,
    watch_for_overflow,
)

TOUCH = Look(touch=True)
DEVICES = [
    (NARROW, TOUCH), (TALL, TOUCH), (SMALL, TOUCH), ((63, 34), Look()), (NARROW, Look()),
    (NARROW, Look(0, True)),
]  # fmt: skip
CROWD = [*NAMES, *(f"{NAMES[1][:22]}{number}" for number in range(26))]
SNAKE = {"game": "snake", "options": {"mode": "trails", "speed": "normal", "rounds": 5}}
MOMENTS = {  # what is different about the party, and about each member
    "a new vote": ({}, {}),
    "a vote to wait for": ({"leading": SNAKE}, {}),
    "all have voted": ({"leading": SNAKE}, {"vote": "snake", "options": SNAKE["options"]}),
    "a game under way": ({"under_way": "cheese-galaxy"}, {}),
    "sitting out": ({"leading": SNAKE}, {"presence": "out"}),
}


@pytest.fixture
def session(server, closing):
    session = session_with(server, NAMES[0])
    closing(session.player).join_party()
    return session


def party_of(session, count, facts=(), each=()):
    """The session's party with this many members, of whom the player has the fewest points."""
    party = session.player.party()
    members = [
        party["members"][0] | {"name": name, "colour": index, "points": 3 * index} | dict(each)
        for index, name in enumerate(CROWD[:count])
    ]
    return party | {"members": members} | dict(facts)


def room(session, party=None):
    return PartyScreen(session, party or session.player.party(), VotePicker(session), False)


def add_games(monkeypatch, total):
    for number in range(len(GAMES), total):
        game = GAMES["doubles"]
        outline = replace(game.outline, title=f"Game {number:02}")
        monkeypatch.setitem(GAMES, f"game-{number}", replace(game, outline=outline))


def tap(screen, words, rows_below=0):
    canvas = drawn(screen, NARROW, TOUCH)
    rows = enumerate(canvas.text().split("\n"))
    y, line = next((y, line) for y, line in rows if words in line and "What next?" not in line)
    return canvas.metadata.key_at(line.index(words), y + rows_below, by_finger=True)


def buttons(screen):
    drawn(screen, NARROW, TOUCH)
    return {hint.words: hint for hint in screen.hints()}


def assert_fits(screen, monkeypatch):
    watch_for_overflow(monkeypatch, faults := [])
    for size, look in DEVICES:
        canvas = drawn(screen, size, look)
        assert not faults, canvas.text()
        assert all(is_legible(style, look.colours) for style in styles_of_words(canvas))
        assert not (look.touch and KEY_NAMES.search(canvas.text()))


@pytest.mark.parametrize("count", [1, 6, 32])
def test_the_room_fits_at_every_moment(session, monkeypatch, count):
    add_games(monkeypatch, 10)
    for facts, each in MOMENTS.values():
        screen = room(session, party_of(session, count, facts, each))
        screen._countdown = 90 if "leading" in facts else None
        with monkeypatch.context() as patch:
            assert_fits(screen, patch)


def test_the_room_fits_while_the_player_types(session, monkeypatch):
    screen = room(session, party_of(session, 6))
    screen.press("t")
    assert_fits(screen, monkeypatch)
    assert drawn(screen, NARROW, TOUCH).metadata.text_field


@pytest.mark.parametrize("look", [TOUCH, Look()])
def test_the_smallest_room_shows_ten_games_and_six_members(session, monkeypatch, look):
    add_games(monkeypatch, 10)
    text = drawn(room(session, party_of(session, 6)), NARROW, look).text()
    assert all(game.title in text for game in GAMES.values())
    assert all(name[:4] in text for name in NAMES)


@pytest.mark.parametrize("size", [NARROW, SMALL])
def test_a_list_that_is_too_long_scrolls_to_the_highlight(session, monkeypatch, size):
    add_games(monkeypatch, 24)
    screen = room(session)
    first = drawn(screen, size, TOUCH).text()
    assert "↓" in first and "↑" not in first and "Game 23" not in first
    for game in GAMES.values():
        assert f"▸ {game.title}" in drawn(screen, size, TOUCH).text()
        screen.press("down")


def test_a_crowd_is_counted_and_never_hides_the_player(session):
    text = drawn(room(session, party_of(session, 32)), NARROW, TOUCH).text()
    points = text[text.index("This leg") :]
    assert NAMES[0][:8] in points
    assert f"and {32 - points.count('·')} more" in points


@pytest.mark.parametrize(("count", "shown"), [(2, "Wolfesc… Molfesc…"), (6, "6 ●●●●●●")])
def test_voters_are_named_under_their_game_or_else_counted(session, count, shown):
    party = party_of(session, count, each={"vote": "bingo"})
    rows = drawn(room(session, party), NARROW, TOUCH).text().split("\n")
    y = next(y for y, row in enumerate(rows) if "Bingo" in row)
    assert rows[y + 1][rows[y].index("Bingo") :].startswith(shown)


def test_a_tap_selects_a_game_and_the_big_button_votes_for_it(session, server, connect):
    assert buttons(room(session))["play High Die"].main
    connect(server, "Bo").join_party()
    screen = room(session)
    assert tap(screen, "Doubles") is None
    assert "vote: Doubles" in buttons(screen)
    assert tap(screen, "Bingo", rows_below=1) is None
    screen.press(buttons(screen)["vote: Bingo"].pressed)
    assert session.player.party()["members"][0]["vote"] == "bingo"
    screen.update(time.perf_counter())
    assert buttons(screen)["unvote"].pressed == "esc"
    tap(screen, "Bingo")
    assert buttons(screen)["voted: Bingo"].main
    tap(screen, "Doubles")
    assert buttons(screen)["vote: Doubles"].main


def test_everything_in_the_room_has_a_button(session, server, connect):
    usual = {"options", "rules", "more", "talk", "react", "invite", "leave"}
    assert usual < set(buttons(room(session)))
    under_way = room(session, party_of(session, 2, {"under_way": "bingo"}))
    assert usual | {"the game"} < set(buttons(under_way))
    connect(server, "Bo").open("doubles")
    session.lobby = session.player.lobby()
    assert buttons(room(session))["free seat"].pressed == "f"


@pytest.mark.parametrize(
    ("columns", "listed"),
    [
        (30, "Al, Christopher Robin and Bo"),
        (22, "Al, Christoph… and Bo"),
        (14, "Al and 2 more"),
        (8, "3 people"),
    ],
)
def test_names_are_listed_as_fully_as_there_is_room_for(columns, listed):
    assert names_within(["Al", "Christopher Robin", "Bo"], columns) == listed

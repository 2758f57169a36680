"""Every twist, held to a referee that shares no code with the server."""

import ast
import inspect
import sys
from collections import Counter

import pytest

import party_referee
from dy73.games.cheese_mine import DIVES
from dy73_server import limits
from dy73_server.party import twists
from dy73_server.party.stops import STOPS
from party_referee import Twist
from tests.harness import begin, play_out
from tests.server.party.random_party import RandomParty

# How many legs to play with each number of people. Large parties cost more.
LEGS = {1: 3, 2: 3, 3: 3, 5: 3, 8: 1, 13: 1, limits.MEMBERS: 1}


def play_legs(twist, seed=0):
    for people, legs in LEGS.items():
        for leg in range(legs):
            RandomParty((seed, leg), people, stop=twist.value).play_leg()


@pytest.mark.parametrize("twist", Twist, ids=lambda twist: twist.name)
def test_the_party_agrees_with_the_referee_and_never_stalls(twist):
    play_legs(twist)


def test_they_agree_over_whole_voyages_and_the_twists_that_are_drawn_at_home():
    seen = Counter()
    for people in (1, 4):
        party, drawn = RandomParty(0, people), set()
        while len(drawn) < len(Twist) - 1:
            assert len(party.referee.legs_won) < 200, f"only {drawn} are ever drawn"
            if party.referee.stops_reached == len(STOPS):
                drawn.add(party.referee.twist)
            party.play_leg()
        seen += party.seen
    assert seen.keys() >= {
        *("guests", "departures", "members sitting out", "changes to DY-73's seat", "restarts"),
        *("draws", "leavers", "members with no seat", "lucky backers", "level legs"),
        *("closed games", "stalled games", "abandoned legs", "unfinished errands"),
        *("picks by a person", "picks by DY-73"),
    }


@pytest.mark.parametrize("twist", list(Twist)[1:], ids=lambda twist: twist.name)
def test_the_referee_notices_a_twist_that_is_announced_but_does_nothing(twist, monkeypatch):
    real = STOPS[twist].twist
    for name, usual in vars(twists.Twist).items():
        if not name.startswith("_") and name not in ("title", "sentence", "prepare", "role"):
            monkeypatch.setattr(type(real), name, usual)
    with pytest.raises(AssertionError):
        play_legs(twist)


def test_what_a_leaver_did_adds_nothing_to_the_errand(evening):
    """The random parties take this for granted, as it is the table that sees to it."""
    ada, bo = evening.gather(2)
    begin([ada, bo], "cheese-mine")
    bo.act("climb")
    bo.leave()
    evening.settle()
    play_out(ada, choose=lambda view: "climb")
    assert ada.party()["errand"]["done"] == DIVES * STOPS[0].errand.ways["cheese-mine"].worth


def test_the_referee_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(inspect.getsource(party_referee))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names

"""An award is for something that the games' events show."""

from collections import Counter

import pytest

from dy73.games.catalogue import rules_for
from dy73.games.cheese_galaxy.rules import CHEESE
from dy73.games.play import Play
from dy73_server.party.awards import award_kinds, awards
from dy73_server.store.records import Member
from tests.server.games.playing import random_moves, with_defaults

AWARDED = {kind.feat for kind in award_kinds()}


def seen_in(game, events, state):
    """Yields each seat and feat, once for every time."""
    squares, face, rolled, claimed = [0] * 4, None, set(), True
    for event in events:
        kind, seat = event["kind"], event.get("seat")
        faces = event.get("faces") or [event.get("face")]
        yield from ((seat, {1: "ones", 6: "sixes"}[each]) for each in faces if each in (1, 6))
        if game == "doubles" and (faces[0] != faces[1] or seat not in rolled):
            yield seat, "misses" if faces[0] != faces[1] else "first tries"
            rolled.add(seat)
        elif game == "best-of-five" and kind == "round" and len(event["best"]) > 1:
            yield from ((each, "ties") for each in event["best"])
        elif "square" in event:
            squares[seat] = event["square"]
        elif kind == "tactics":
            face = event["face"]
            yield from [(seat, "gambles")] * (squares[seat] not in CHEESE)
            blown_up = (n for n, now in enumerate(event["positions"]) if squares[n] and not now)
            yield from ((each, "explosions") for each in blown_up)
        elif kind == "choose" and face == 6:
            yield from [(seat, "squares taken")] * (squares[event["target"]] - squares[seat])
        elif kind == "unclaimed":
            claimed = False
        elif kind == "prize" and claimed:
            yield from ((each, "prizes") for each in event["seats"])
        elif kind == "false-call":
            yield seat, "false calls"
        elif kind == "eat" or event.get("into") == "wall":
            yield seat, "eaten" if kind == "eat" else "walls"
        elif event.get("into") == "body" and event["other"] != seat:
            yield event["other"], "traps"
        squares = list(event.get("positions", squares))
    for seat, needed in enumerate(state.get("needed", ())):
        yield from [(seat, "one short")] * (needed["full_house"] == 1)


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("doubles", {}, {"misses", "first tries", "sixes", "ones"}),
        ("best-of-five", {}, {"ties"}),
        ("cheese-galaxy", {}, {"gambles", "explosions", "squares taken", "sixes"}),
        ("bingo", {}, {"prizes", "one short"}),
        ("bingo", {"marking": "daub"}, {"false calls"}),
        ("snake", {"mode": "arena"}, {"walls"}),
        ("snake", {"mode": "trails"}, {"traps"}),
    ],
)
def test_a_games_feats_are_those_in_its_events(game, options, expected):
    for seed in range(20):
        filled = with_defaults(game, options)
        play, events = Play(rules_for(game, filled), 4, filled, b"%d" % seed), []
        for move in random_moves(play, seed, 1000):
            events += play.take(*move)
        feats = {key: n for key, n in play.game.feats.items() if n and key[1] in AWARDED}
        assert feats == Counter(seen_in(game, events, play.game.state()))
        if not (expected := expected - {feat for _, feat in +play.game.feats}):
            break
    assert not expected


def test_every_award_fits_the_podiums_panel():
    words = [
        text for kind in award_kinds() for text in (kind.title, kind.once, kind.often.format(99))
    ]
    assert [text for text in words if len(text) > 22] == []


def test_awards_are_shared_around_but_only_among_those_who_did_most():
    ada = Member(1, "Ada", 1, feats={"explosions": 60, "walls": 50, "sixes": 12, "lasts": 1})
    bo = Member(2, "Bo", 2, feats={"explosions": 5, "lasts": 4})
    cy = Member(3, "Cy", 3, feats={"walls": 4, "one short": 1})
    assert [(award["name"], award["reason"]) for award in awards([ada, bo, cy])] == [
        ("Ada", "exploded 60 times"),
        ("Cy", "one ball short"),
        ("Bo", "came last 4 times"),
    ]

"""A board is protected from a server's nonsense, and from what only a newer DY-73 has."""

from dataclasses import replace

import pytest

from dy73.wire.shapes import Malformed
from dy73_client.ui.games.catalogue import GAMES, entry_for
from dy73_client.ui.kit.canvas import Canvas
from dy73_client.ui.table.checking import NeedsUpgrade
from dy73_client.ui.table.playback import Playback
from tests.harness import seat_together

TABLE_ROLL = {"kind": "roll", "seat": 0, "expression": "d6", "against_computer": False}


@pytest.fixture
def begun(server, connect):
    def begin(game):
        ada = connect(server, "Ada")
        options = {"mode": "arena"} if game == "snake" else {}
        friends = [connect(server, "Bo")] if GAMES[game].outline.people_only else []
        seat_together(game, ada, *friends, computers=game != "dice" and not friends, **options)
        return ada.view

    return begin


def shown(first, *later):
    playback, canvas = Playback(entry_for(first), first), Canvas(80, 24)
    for view in later:
        playback.add(view)
    playback.skip()
    playback.feed.clear()
    playback.draw(canvas)
    return canvas.text()


def with_facts(view, **facts):
    return replace(view, _facts=view._facts | facts)


@pytest.mark.parametrize(
    ("game", "event"),
    [
        ("high-die", {"kind": "roll", "seat": 9, "faces": [1]}),
        ("high-die", {"kind": "roll", "seat": -1, "faces": [1]}),
        ("doubles", {"kind": "roll", "seat": 0, "faces": "six"}),
        ("best-of-five", {"kind": "round", "round": 1, "best": [0, 2]}),
        ("cheese-galaxy", {"kind": "tactics", "seat": 0, "face": 7, "positions": [0, 0]}),
        ("cheese-galaxy", {"kind": "choose", "seat": 0, "target": 1, "positions": [0]}),
        ("bingo", {"kind": "call", "number": 91}),
        ("bingo", {"kind": "prize", "prize": "goldfish", "seats": [0]}),
        ("snake", {"kind": "crash", "seat": 0, "at": [1, 1], "into": "body", "other": 5}),
        ("dice", {**TABLE_ROLL, "shown": [{"dice": [{}], "result": "1", "notes": []}]}),
    ],
)
def test_an_event_that_makes_no_sense_is_malformed_as_news_and_as_history(begun, game, event):
    first = begun(game)
    wrong = replace(first, events=[*first.events, event])
    for views in ([first, wrong], [wrong]):
        with pytest.raises(Malformed):
            shown(*views)


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("best-of-five", {"round": None}),
        ("cheese-galaxy", {"turn": 9}),
        ("bingo", {"cards": []}),
        ("bingo", {"drawn": [0]}),
        ("snake", {"snakes": []}),
    ],
)
def test_a_state_that_makes_no_sense_is_malformed(begun, game, fields):
    first = begun(game)
    with pytest.raises(Malformed):
        shown(first, replace(first, state=first.state | fields))


@pytest.mark.parametrize(
    ("facts", "lacking"),
    [
        ({"game": "chess"}, "the game 'chess'"),
        ({"rules": 99}, "version 99 of the rules of Snake"),
        ({"options": {"mode": "golf"}}, "the Snake option 'mode=golf'"),
        ({"options": {"mode": "arena", "fog": "\x1b"}}, r"the Snake option 'fog=\x1b'"),
    ],
)
def test_a_client_names_what_it_lacks_and_says_to_upgrade(begun, facts, lacking):
    with pytest.raises(NeedsUpgrade) as refusal:
        entry_for(with_facts(begun("snake"), **facts))
    assert str(refusal.value) == f"Your DY-73 does not have {lacking}. Please upgrade DY-73."


def test_a_table_stored_under_old_rules_with_fewer_options_is_shown(begun):
    view = begun("snake")
    options = {name: value for name, value in view.options.items() if name != "walls"}
    assert shown(with_facts(view, rules=1, options=options)) == shown(view)


@pytest.mark.parametrize("game", list(GAMES))
def test_events_of_an_unknown_kind_are_passed_over(begun, game):
    first = begun(game)
    newer = replace(first, events=[*first.events, {"kind": "fireworks", "seat": "all"}])
    assert shown(first, newer) == shown(newer) == shown(first)

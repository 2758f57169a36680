"""Plays a game at random, and checks what the server relies on any game for."""

from itertools import combinations_with_replacement, product

import msgpack
import msgspec
import pytest

from dy73.games.play import Play
from dy73.games.secrecy import every_seat
from dy73.notices import CLOCK, TICK
from dy73.refusal import Refused
from dy73.wire.patch import patched
from dy73_server.games.catalogue import choose
from dy73_server.party.awards import GENERAL_AWARDS
from dy73_server.party.stops import STOPS
from tests.server.games.playing import random_moves

NONSENSE = [
    "", "dance", "choose 9", "choose -1", "auto 0", "daub 91", "bid 1 1", "roll 2d13", "begin",
    "tick", "\udc80",
]  # fmt: skip
LONGEST = 20_000
GLIMPSE = 40  # steps, of a game that has no end


def set_ups(rules):
    """Return (seats, options) to play, so that every two choices that can meet do so in one.

    The seat count is one of the choices.
    """
    every = []
    for values in product(*rules.outline.choices.values()):
        options = dict(zip(rules.outline.choices, values, strict=True))
        fewest, most = rules.outline.seat_range(options)
        if rules.accepts(options):
            every += [(seats, options) for seats in range(fewest, most + 1)]
    chosen, untried = [], [(pairs_in(*set_up), set_up) for set_up in reversed(every)]
    while untried:
        covered, set_up = max(untried, key=lambda each: len(each[0]))
        chosen.append(set_up)
        untried = [(left, each) for pairs, each in untried if (left := pairs - covered)]
    return chosen


def pairs_in(seats, options):
    choices = [f"{name}={value}" for name, value in {"seats": seats, **options}.items()]
    return set(map(" ".join, combinations_with_replacement(choices, 2)))


def try_nonsense(play):
    """Check that each seat with actions is refused nonsense. Return how many seats that was."""
    able = [seat for seat in range(play.game.seats) if play.game.actions(seat)]
    for seat, action in product(able, NONSENSE):
        with pytest.raises(Refused, match=r"\w"):
            assert play.game.check(seat, action)
            play.take(seat, action)
    return len(able)


def check_game(rules, seats, options, seed):
    def sent(value):
        return msgpack.unpackb(msgspec.msgpack.encode(play.seen_by(every_seat(seats), value)))

    assert rules.accepts(options)
    play = Play(rules, seats, options, seed)
    game, steps, seen, refusals = play.game, [], {}, 0
    endless = rules.outline.drop_in or options.get("mode") == "classic"
    for seat, action in random_moves(play, seed, GLIMPSE if endless else LONGEST):
        events = sent(play.take(seat, action))
        steps.append([len(steps), seat, action, events])
        assert all(type(event["kind"]) is str for event in events)
        changes = sent(game.changes())
        seen = changes if isinstance(changes, dict) else patched(seen, changes)
        if game.winners is None and (len(steps) <= 3 or len(steps) % 97 == 0):
            refusals += try_nonsense(play)
        assert seen == play.seen_by(range(seats), game.state())
        if rules.outline.turn_based and game.winners is None:
            (mover,) = [seat for seat in range(seats) if game.actions(seat)]
            assert choose(game, mover) in game.actions(mover)
        elif game.simultaneous and not rules.outline.people_only and game.winners is None:
            for mover in [seat for seat in range(seats) if game.actions(seat)][:1]:
                assert choose(game, mover) in game.actions(mover)

    assert refusals
    awarded = {kind.feat for kind in (*rules.outline.awards, *GENERAL_AWARDS)}
    ways = [stop.errand.ways.get(rules.outline.name) for stop in STOPS]
    counted = awarded | {way.feat for way in ways if way}
    assert {feat for _, feat in game.feats} <= counted, "a feat has no award or errand"
    assert (game.winners is None) == endless
    results = [game.result(seat) for seat in range(seats)]
    if game.winners:
        assert results.index(max(results)) in game.winners
    elif not endless and seats > 1:
        assert results.count(max(results)) > 1

    # The replay sees none of the refused actions or of DY-73's thinking, and no ticks.
    again = Play(rules, seats, options, seed)
    moves = [step[:3] for step in steps if step[1:3] != [CLOCK, TICK]]
    assert [sent(step) for step in again.replay(moves, len(steps))] == steps
    # Nor does going back a little, as after a failed commit, make any difference.
    history = sent(again.history())
    again.seek(len(steps) - 2)
    rest = [move for move in moves if move[0] >= again.length]
    assert [sent(step) for step in again.replay(rest, len(steps))][-2:] == steps[-2:]
    assert sent(again.history()) == history
    assert (sent(again.game.state()), again.game.winners) == (seen, game.winners)

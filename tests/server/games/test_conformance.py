"""What holds for every registered game, for all of its options and seat counts."""

from itertools import product

import msgpack
import pytest

from dy73.notices import CLOCK, TICK
from dy73.refusal import Refused
from dy73.wire.patch import patched
from dy73_server.games import GAMES
from dy73_server.games.play import Play
from tests.server.games.playing import random_moves

NONSENSE = ["", "dance", "choose 9", "choose -1", "auto 0", "roll 2d13", "begin", "tick", "\udc80"]
LONGEST = 20_000
GLIMPSE = 40  # steps, of a game that has no end


def option_sets(rules):
    for values in product(*rules.choices.values()):
        yield dict(zip(rules.choices, values, strict=True))


def seat_counts(rules, options):
    fewest, most = rules.seat_range(options)
    return range(fewest, most + 1)


def set_ups():
    for name, rules in GAMES.items():
        for seats in sorted({n for each in option_sets(rules) for n in seat_counts(rules, each)}):
            yield name, seats


def options_for(rules, seats):
    """Where a game has options, its seat counts take turns with the sets, so all are played."""
    if not rules.choices:
        return [{}] * 5
    sets = [(each, seat_counts(rules, each)) for each in option_sets(rules)]
    return [each for n, (each, counts) in enumerate(sets) if counts[n % len(counts)] == seats]


def over_the_wire(value):
    return msgpack.unpackb(msgpack.packb(value))


def try_nonsense(play):
    """As the referee would, for each seat that has actions."""
    for seat, action in product(range(play.game.seats), NONSENSE):
        if play.game.actions(seat):
            with pytest.raises(Refused, match=r"\w"):
                assert play.game.check(seat, action)
                play.take(seat, action)


def check_game(rules, seats, options, seed):
    play = Play(rules, seats, options, seed)
    game, steps, seen = play.game, [], {}
    endless = rules.drop_in or options.get("mode") == "classic"
    for seat, action in random_moves(play, seed, GLIMPSE if endless else LONGEST):
        events = over_the_wire(play.take(seat, action))
        steps.append((len(steps), seat, action, events))
        assert all(type(event["kind"]) is str for event in events)
        changes = over_the_wire(game.changes())
        seen = changes if isinstance(changes, dict) else patched(seen, changes)
        if game.winners is None and len(steps) % 97 == 3:
            try_nonsense(play)
        assert seen == game.state()
        if rules.turn_based and game.winners is None:
            (mover,) = [seat for seat in range(seats) if game.actions(seat)]
            assert game.choose(mover) in game.actions(mover)

    assert (game.winners is None) == endless
    assert set(game.winners or []) <= set(range(seats))
    # The replay sees none of the refused actions or of DY-73's thinking, and no ticks.
    again = Play(rules, seats, options, seed)
    moves = [step[:3] for step in steps if step[1:3] != (CLOCK, TICK)]
    assert list(again.replay(moves, len(steps))) == steps
    assert (again.game.state(), again.game.winners) == (seen, game.winners)


@pytest.mark.parametrize(("name", "seats"), list(set_ups()))
def test_random_games_end_and_replay_the_same(name, seats):
    rules = GAMES[name]
    for number, options in enumerate(options_for(rules, seats)):
        assert rules.accepts(options)
        check_game(rules, seats, options, f"{seats} {number}".encode())

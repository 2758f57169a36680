"""The choice that the result of Cheese Galaxy names as its turning point."""

import random
from functools import cache, partial

import pytest

from dy73.games.cheese_galaxy.duel_table import MOVER_WINS
from dy73_client.ui.games.cheese_galaxy.turning_point import turning_point
from tests.server.games.playing import begun

NAMES = ["Ada", "Bo", "Cy", "Di"]
PASS = {"kind": "pass"}


def race(*moves, seats=2, winner=0):
    """Each is a seat, the square that the fairies fly it to, and what then happens."""
    events = []
    for seat, square, *then in moves:
        events.append({"kind": "roll", "seat": seat, "faces": [1], "square": square})
        events += [{"seat": seat, **event} for event in then]
    return turning_point(events, seats, winner, NAMES.__getitem__)


def gamble(face, *positions):
    return {"kind": "tactics", "face": face, "positions": list(positions)}


def test_the_turning_point_is_the_choice_that_did_most_for_the_winner():
    swap = gamble(6, 20, 60), {"kind": "choose", "target": 1, "positions": [60, 20]}
    assert race((1, 10, gamble(1, 0, 0)), (1, 60, PASS), (0, 20, *swap), (0, 64)) == (
        "It turned when Ada gambled on square 20, and swapped with Bo on 60."
    )
    assert race((0, 58, PASS), (1, 62, gamble(2, 58, 0)), (0, 64)) == (
        "It turned when Bo gambled on square 62, and exploded."
    )
    assert race((0, 62, PASS), (1, 12, PASS), (0, 64)) == (
        "It turned when Bo, 50 behind, would not gamble on square 12."
    )
    assert "behind" not in race((0, 63, PASS), (1, 63, PASS), (0, 64))


def test_with_no_telling_choice_it_is_the_cheese_or_the_fairies():
    assert race((1, 59, gamble(1, 0, 0)), (0, 64)) == (
        "Luck decided it: Bo hit cheese on square 59, and exploded."
    )
    assert "fairies" in race((0, 30, PASS), (0, 64))


def test_a_rivals_mistake_that_helped_only_a_third_rocket_is_not_named():
    assert "fairies" in race((0, 3), (2, 60), (1, 12, PASS), (0, 64), seats=3)


@pytest.mark.parametrize(
    ("before", "seat", "target", "winner"),
    [
        ([62, 7, 62], 1, 0, 2),  # Cy moves next, whoever else is on 62
        ([63, 0, 3, 62], 2, 0, 3),  # and so does Di
        ([0, 61, 62, 8], 2, 1, 1),  # Bo gains a square, and is now the one that stragglers aim at
    ],
)
def test_a_swap_that_only_seems_to_help_the_winner_is_not_named(before, seat, target, winner):
    after = before[:]
    after[seat], after[target] = before[target], before[seat]
    swap = gamble(6, *before), {"kind": "choose", "target": target, "positions": after}
    moves = *enumerate(before), (seat, before[seat], *swap)
    assert "fairies" in race(*moves, seats=len(before), winner=winner)


# The same question, worked out with none of the code that the screen uses. Only the solved table
# for two rockets is shared. A queue holds the squares in order of play, with the mover's first.

DUEL = [int(millionths) / 1e6 for millionths in MOVER_WINS.split()]
CHEESE = {8, 15, 19, 28, 33, 45, 55, 59}


def by_duels(queue, place):
    """The chance of the rocket at that place in the queue, as the mover's turn ends."""
    return _by_duels(tuple(queue), place)


@cache
def _by_duels(queue, place):
    if queue[0] >= 64:
        return place == 0
    *rivals, mine = queue[place + 1 :] + queue[: place + 1]
    later = -place % len(queue)  # how many rivals, ending with the mover, go after this rocket
    wins = [DUEL[mine * 64 + theirs] for theirs in rivals[:later]]
    wins += [1 - DUEL[theirs * 64 + mine] for theirs in rivals[later:]]
    return all(wins) and 1 / (1 + sum(1 / win - 1 for win in wins))


def average_roll(queue, value):
    """The mover aims a 5 or a 6 as suits them best, and picks at random among equals."""
    here, *rest = queue
    cleared = [0 if square == here else square for square in rest]
    values = [*map(value, ([0, *rest], [0, *cleared], [here, *cleared], [here + 6, *rest]))]
    joins = [[square, *rest] for square in rest]
    swaps = [[square, *rest[:n], here, *rest[n + 1 :]] for n, square in enumerate(rest)]
    for ways in joins, swaps:
        own = [round(by_duels(way, 0), 10) for way in ways]
        values.append(mean([value(ways[n]) for n, each in enumerate(own) if each == max(own)]))
    return mean(values)


@cache
def after_landing(place, *queue):
    value = partial(by_duels, place=place)
    if queue[0] >= 64:
        return value(queue)
    better = average_roll(queue, partial(by_duels, place=0)) > by_duels(queue, 0)
    return average_roll(queue, value) if better or queue[0] in CHEESE else value(queue)


def after_the_next_turn(queue, place):
    if queue[0] >= 64:
        return place == 0
    mover, player, *rest = queue
    place = (place - 1) % len(queue)
    return mean([after_landing(place, player + face, *rest, mover) for face in range(1, 7)])


def mean(values):
    return sum(values) / len(values)


def played(seats, seed):
    """A game's events and winner, and each choice: the seat, the squares, and if it was a roll."""
    play, chance = begun("cheese-galaxy", seats, seed), random.Random(seed)
    game, events, choices = play.game, list(play.latest[3]), []
    daring = chance.choice([0.05, 0.2, 0.5])
    while game.winners is None:
        seat, before = game.turn, game.positions[:]
        free = "pass" in game.actions(seat)
        rolled = not free or chance.random() < daring
        step = play.take(seat, "tactics" if rolled else "pass")
        if game.face_to_aim:
            free |= seats > 2
            events += step
            step = play.take(seat, chance.choice(game.actions(seat)))
        events += step
        if free:
            choices.append((seat, before, step[0].get("positions", before), rolled))
    return events, game.winners[0], choices


def gain(winner, seat, before, after, rolled):
    before, after = before[seat:] + before[:seat], after[seat:] + after[:seat]
    value = partial(after_the_next_turn, place=(winner - seat) % len(before))
    if rolled:
        return value(after) - value(before)
    return 0 if seat == winner else value(before) - average_roll(before, value)


def describes(sentence, seat, before, after, rolled):
    square = before[seat]
    if not sentence.startswith(f"It turned when {NAMES[seat]}"):
        return False
    if rolled:
        moved = "exploded", "off it", f" {min(after[seat], 64)}"
        return f"on square {square}, and" in sentence and sentence[:-1].endswith(moved)
    return sentence.endswith(f"would not gamble on square {square}.")


# The last seed for three and for four seats is a game in which the quick estimate is wrong.
@pytest.mark.parametrize(
    ("seats", "seeds", "least"),
    [(2, range(60), 0.02), (3, [*range(12), 19], 0.05), (4, [*range(6), 13], 0.05)],
)
def test_it_names_the_choice_that_raised_the_winners_chance_most(seats, seeds, least):
    named = 0
    for seed in seeds:
        events, winner, choices = played(seats, seed)
        sentence = turning_point(events, seats, winner, NAMES.__getitem__)
        gains = [gain(winner, *choice) for choice in choices]
        if max(gains) < least:
            assert not sentence.startswith("It turned"), seed
            continue
        best = [c for c, g in zip(choices, gains, strict=True) if g > max(gains) - 1e-4]
        assert any(describes(sentence, *choice) for choice in best), (seed, sentence, best)
        named += 1
    assert named > len(seeds) * 0.7

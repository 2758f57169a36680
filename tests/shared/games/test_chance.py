from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.server.games.playing import with_faces

FACES = range(1, 7)
PAIRS = list(product(FACES, repeat=2))


def played(name, seats, faces):
    """Rolls for whoever may, until the faces run out."""
    game = with_faces(name, seats, faces)
    while game.dice.faces:
        assert game.winners is None
        (seat,) = [seat for seat in range(seats) if game.actions(seat)]
        game.apply(seat, "roll")
    return game


def test_high_die_is_won_15_times_in_36_and_drawn_6():
    results = Counter(tuple(played("high-die", 2, faces).winners) for faces in PAIRS)
    assert results == {(0,): 15, (1,): 15, (): 6}


@pytest.mark.parametrize(
    ("faces", "winners"), [([2, 5, 5], []), ([2, 2, 5], [2]), ([6, 1, 1], [0])]
)
def test_only_a_shared_best_is_a_draw(faces, winners):
    game = played("high-die", 3, faces)
    assert (game.winners, game.state()["rolls"]) == (winners, faces)


def test_doubles_counts_the_matching_roll_and_then_passes_the_dice():
    game = played("doubles", 2, [1, 2, 3, 4, 5, 5])
    assert (game.state()["attempts"], game.actions(0), game.actions(1)) == ([3, 0], (), ("roll",))
    assert played("doubles", 2, [1, 2, 3, 3, 6, 6]).winners == [1]


def test_doubles_is_won_5_times_in_11_and_drawn_once():
    match = sum(bool(played("doubles", 2, pair).actions(1)) for pair in PAIRS) / len(PAIRS)
    odds = Counter()
    for tries in product(range(1, 41), repeat=2):
        faces = [face for count in tries for face in [1, 2] * (count - 1) + [4, 4]]
        chance = (1 - match) ** (sum(tries) - 2) * match**2
        odds[tuple(played("doubles", 2, faces).winners)] += chance
    # The games of over 40 tries, left out, come to 0.0014.
    assert odds == pytest.approx({(0,): 5 / 11, (1,): 5 / 11, (): 1 / 11}, abs=0.0007)


def test_best_of_five_ties_73_rounds_in_648_and_draws_0_1366_of_games():
    chances, examples = Counter(), {}
    for faces in product(FACES, repeat=4):
        scores = tuple(played("best-of-five", 2, faces).state()["scores"])
        chances[scores] += Fraction(1, 6**4)
        examples[scores] = faces
    assert set(chances) == {(1, 0), (0, 1), (-1, -1)}
    assert chances[-1, -1] == Fraction(73, 648)
    drawn = 0
    for rounds in product(chances, repeat=5):
        game = played("best-of-five", 2, [face for each in rounds for face in examples[each]])
        chance = 1
        for each in rounds:
            chance *= chances[each]
        drawn += chance * (game.winners == [])
    assert round(float(drawn), 5) == 0.13660


def test_a_tie_costs_only_those_at_the_top():
    assert played("best-of-five", 3, [6, 4, 1, 1, 5, 5]).state()["scores"] == [-1, 0, -1]
    assert played("best-of-five", 3, [1, 1, 1, 1, 5, 5]).state()["scores"] == [0, 0, 1]


def test_best_of_five_plays_on_when_the_result_is_certain():
    assert played("best-of-five", 2, [6, 6, 1, 1] * 4).winners is None
    assert played("best-of-five", 2, [6, 6, 1, 1] * 5).winners == [0]

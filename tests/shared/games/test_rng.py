"""The dice that every table rolls."""

import hashlib
from collections import Counter
from itertools import permutations

import pytest

from dy73.commit_reveal import commitment_to, mixed_seed
from dy73.games.rng import Rng


def chi_squared(counts, kinds):
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_rolls_are_the_keyed_hash_that_the_docs_describe():
    dice = Rng(b"seed")
    dice.begin_step(7, "roll")
    blocks = [hashlib.blake2b(b"7 %d roll" % block, key=b"seed").digest() for block in (0, 1)]
    words = [int.from_bytes(b[at : at + 8], "little") for b in blocks for at in range(56, -1, -8)]
    assert [dice.roll(100) for _ in words] == [word % 100 + 1 for word in words]


def test_commitments_and_seeds_are_the_hashes_that_the_docs_describe():
    pledges = [{"secret": "aa"}, {"secret": None}, {"secret": "bb"}]
    assert commitment_to("aa") == hashlib.sha256(b"dy73 commitment aa").hexdigest()
    assert mixed_seed(pledges, False) == hashlib.sha256(b"dy73 seed aa - bb").digest()
    assert mixed_seed(pledges, True) == hashlib.sha256(b"dy73 seed aa").digest()


# The limits are what a fair die passes 999 times in 1,000.
@pytest.mark.parametrize(("sides", "limit"), [(2, 10.8), (6, 20.5), (20, 43.8), (90, 136.0)])
def test_every_face_is_as_likely_as_any_other(sides, limit):
    dice, counts = Rng(b"faces"), Counter()
    for step in range(6000):
        dice.begin_step(step, "roll")
        counts.update(dice.roll(sides) for _ in range(3))
    assert set(counts) == set(range(1, sides + 1))
    assert chi_squared(counts, sides) < limit


def test_a_die_that_does_not_divide_the_word_favours_no_face():
    dice = Rng(b"wide")
    low = sum(dice.roll(3 * 2**62) <= 2**62 for _ in range(3000))
    assert low / 3000 == pytest.approx(1 / 3, abs=0.03)  # a plain remainder would give a half


def test_every_order_of_a_shuffle_is_as_likely():
    dice = Rng(b"orders")
    counts = Counter(tuple(dice.shuffled("abcd")) for _ in range(6000))
    assert set(counts) == set(permutations("abcd"))
    assert chi_squared(counts, 24) < 49.7

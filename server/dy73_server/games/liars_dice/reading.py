"""What DY-73 makes of the others' bids: how likely each is to hold what."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations_with_replacement

from dy73.games.liars_dice import FACES, LIARS_DICE, WILD, chance_of, least_quantity

# How likely a deed is, beside that of a plain player who holds the cup in question.
ODD_FACE = 0.12  # bidding on a face that is not the safest
BOLD_LEAP = 0.4  # bidding more than need be, on a face of which they hold little
CREDULITY = 0.5  # raising a bid that, by their own cup, is under even odds
BY_COUNT = (0.25, 1.0, 1.5, 1.8, 2.0, 2.0)  # roughly all that, by how many they have of the face

MEMORY = 2  # of the next player's latest bids, that are read
HANDS = 40  # of theirs, that are kept in mind

Hand = tuple[int, ...]  # for each face from two up: how many dice count for it
Hands = list[tuple[Hand, float]]  # each with its chance


def hand_of(cup: Sequence[int]) -> Hand:
    wild = cup.count(WILD)
    return tuple(cup.count(face) + wild for face in FACES)


def _all_hands(dice: int) -> Hands:
    ways = Counter[Hand]()
    for cup in combinations_with_replacement(range(1, 7), dice):
        repeats = math.prod(map(math.factorial, map(cup.count, set(cup))))
        ways[hand_of(cup)] += math.factorial(dice) // repeats
    return [(hand, count / 6**dice) for hand, count in ways.items()]


# Made at start-up, in about 3 ms, which would take a first decision past its limit.
_HANDS = {dice: _all_hands(dice) for dice in LIARS_DICE.choices["dice"]}


def head_start(bid: Sequence[int] | None) -> list[int]:
    """For each face: 1 if it raises the bid at the same quantity, which is as good as a die."""
    return [int(bid is not None and face > bid[1]) for face in FACES]


def likely_hands(seat: int, counts: list[int], bids: list[list[int]]) -> Hands:
    hands, unseen = _HANDS[counts[seat]], sum(counts) - counts[seat]
    theirs = [turn for turn, bid in enumerate(bids) if bid[0] == seat]
    for turn in reversed(theirs[-MEMORY:]):
        hands = _likeliest(_given(hands, bids[turn - 1][1:] if turn else None, bids[turn], unseen))
    return _likeliest(hands)


def _given(hands: Hands, last: list[int] | None, bid: list[int], unseen: int) -> Hands:
    """That their owner answered the last bid with this one."""
    _, quantity, face = bid
    edge, column, leapt = head_start(last), face - FACES[0], quantity > least_quantity(last, face)
    weighed = []
    for hand, chance in hands:
        support = [*map(int.__add__, hand, edge)]
        safest = max(support)
        chance *= 1 / support.count(safest) if support[column] == safest else ODD_FACE
        if leapt and hand[column] < quantity - unseen // 4:
            chance *= BOLD_LEAP
        if last and chance_of(last[0] - hand[last[1] - FACES[0]], unseen) < 0.5:
            chance *= CREDULITY
        weighed.append((hand, chance))
    return weighed


def _likeliest(hands: Hands) -> Hands:
    hands = sorted(hands, key=lambda each: -each[1])[:HANDS]
    total = sum(chance for _, chance in hands)
    return [(hand, chance / total) for hand, chance in hands]


def tail(cups: Iterable[tuple[int, bool]]) -> list[float]:
    """For one face, the chance of at least 0, 1, 2... in these cups, ending in an impossible 0.

    Each is given as its size, and whether its owner has bid on that face.
    """
    chances = [1.0]
    for dice, named in cups:
        weights = [
            math.comb(dice, count) / 2**count * (BY_COUNT[count] if named else 1)
            for count in range(dice + 1)
        ]
        total, before, chances = sum(weights), chances, [0.0] * (len(chances) + dice)
        for count, weight in enumerate(weights):
            for already, chance in enumerate(before):
                chances[count + already] += chance * weight / total
    return [*accumulate(reversed(chances), initial=0.0)][::-1]

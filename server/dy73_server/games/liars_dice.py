"""How DY-73 plays Liar's Dice.

A move's value is the chance that it does not cost DY-73 a die this round. To value a raise, DY-73
lists the hands that the next player (the rival) probably has, given their bids, and works out what
they would do with each. Nothing tells it to bluff: a bid on a face that it lacks sometimes has the
best value, because the rival may believe it and bid too high.
"""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement
from operator import add

from dy73.games import liars_dice
from dy73.games.liars_dice import CALL, FACES, WILD, LiarsState, chance_of, least_quantity
from dy73_server.games.server_game import Opponent, ServerGame, from_its_own_view

TRUST = 0.35  # the chance that the rival assumes DY-73 holds one die of each face that it bid
RERAISE = 0.8  # with two players, the value of making a further raise that is true
OFF_THE_HOOK = 0.85  # with more players, the value of having the rival raise
SPREAD = 0.03  # a move whose value is this much lower is made e times less often
QUANTITIES_TRIED = 2  # for each face

# How much less likely a hand becomes if, holding it, the rival would have:
ODD_FACE = 0.12  # bid on a face other than their safest
BOLD_LEAP = 0.4  # bid more than they had to, on a face that they have few of
CREDULITY = 0.5  # raised a bid that, by their own cup, was probably false
# A cruder weighting for the other players, by how many dice they hold of a face that they bid.
BY_COUNT = (0.25, 1.0, 1.5, 1.8, 2.0, 2.0)
BIDS_READ = 2  # how many of the rival's latest bids are considered
HANDS_KEPT = 40  # how many of the rival's likeliest hands are considered

LOW = FACES[0]
Hand = tuple[int, ...]  # for each face from LOW up: how many dice match it, wild ones included
Hands = list[tuple[Hand, float]]  # each with its probability
Raise = tuple[int, int]  # a quantity and a face


def decide(seat: int, state: LiarsState, actions: Sequence[str], seed: int) -> str:
    bid = best_raise(seat, state, seed)
    return "bid {} {}".format(*bid) if bid else CALL


def best_raise(seat: int, state: LiarsState, seed: int) -> Raise | None:
    """Pick a move at random, strongly favouring the best. None means a call."""
    outlook, bid, total = _Outlook(seat, state), state["bid"], sum(state["counts"])
    values: dict[Raise | None, float] = {None: 1 - outlook.truth(bid[0], bid[1])} if bid else {}
    for face in FACES:
        least = max(least_quantity(bid, face), total // 3 - 1)  # lower bids only waste time
        values.update(outlook.raises(face, range(least, min(least + QUANTITIES_TRIED, total + 1))))
    best = max(values.values())
    ends = list(accumulate(math.exp((value - best) / SPREAD) for value in values.values()))
    luck = zlib.crc32(b"%d" % (seed * (len(state["bids"]) + 1))) / 2**32 * ends[-1]
    return next(move for move, end in zip(values, ends, strict=True) if luck < end)


class _Outlook:
    """What one seat can infer about the cups, on one turn."""

    def __init__(self, seat: int, state: LiarsState) -> None:
        counts, bids = state["counts"], state["bids"]
        rival, *rest = (n for n in (*range(seat + 1, len(counts)), *range(seat)) if counts[n])
        named = [{face for by, _, face in bids if by == n} for n in range(len(counts))]
        self.duel = not rest
        self.mine = _hand_of(state["cups"][seat] or [])
        self.named = named[seat]  # the faces that this seat has bid
        self.unseen = sum(counts) - counts[rival]  # dice that the rival cannot see
        self.hands = _likely_hands(rival, counts, bids)
        self.rest = {face: _at_least((counts[n], face in named[n]) for n in rest) for face in FACES}

    def truth(self, quantity: int, face: int) -> float:
        """Return the chance that a bid is true."""
        return sum(
            odds * self._truth_given(quantity, face, hand[face - LOW]) for hand, odds in self.hands
        )

    def raises(self, face: int, quantities: range) -> Iterator[tuple[Raise, float]]:
        """Yield each of these raises with its value."""
        groups = self._group_hands(face) if quantities else {}
        for quantity in quantities:
            value = 0.0
            raised: defaultdict[int, Hands] = defaultdict(list)
            for (theirs, trust, reply), hands in groups.items():
                if chance_of(quantity - theirs - trust, self.unseen - trust) >= 0.5:
                    raised[reply] += hands
                else:  # the rival calls
                    value += self._truth_given(quantity, face, theirs) * _chance(hands)
            for reply, hands in raised.items():
                value += self._value_after((least_quantity((quantity, face), reply), reply), hands)
            yield (quantity, face), value

    def _truth_given(self, quantity: int, face: int, theirs: int) -> float:
        """Return the chance that a bid is true, if the rival has `theirs` of the face."""
        wanted, chances = quantity - self.mine[face - LOW] - theirs, self.rest[face]
        return chances[min(max(wanted, 0), len(chances) - 1)]

    def _group_hands(self, face: int) -> dict[tuple[int, int, int], Hands]:
        """Group the rival's hands by how they would answer a bid on this face.

        The key is their count of the face, 1 if they trust DY-73, and the face they would bid.
        """
        groups: defaultdict[tuple[int, int, int], Hands] = defaultdict(list)
        for trust, share in enumerate((1 - TRUST, TRUST)):
            edge = _head_start((0, face))
            for believed in {face, *self.named}:
                edge[believed - LOW] += trust
            for hand, odds in self.hands:
                support = [*map(add, hand, edge)]
                reply = FACES[support.index(max(support))]
                groups[hand[face - LOW], trust, reply].append((hand, odds * share))
        return groups

    def _value_after(self, bid: Raise, hands: Hands) -> float:
        """Return the value of the rival raising to `bid` with these hands, times their chance."""
        if not self.duel:
            return OFF_THE_HOOK * _chance(hands)
        support = [*map(add, self.mine, _head_start(bid))]
        theirs, own = bid[1] - LOW, support.index(max(support))
        short, further = bid[0] - self.mine[theirs], bid[0] + 1 - support[own]
        call = again = 0.0
        for hand, odds in hands:
            if hand[theirs] < short:
                call += odds
            if hand[own] >= further:
                again += odds
        return max(call, RERAISE * again)


def _chance(hands: Hands) -> float:
    return sum([odds for _, odds in hands])


def _hand_of(cup: Sequence[int]) -> Hand:
    wild = cup.count(WILD)
    return tuple(cup.count(face) + wild for face in FACES)


def _all_hands(dice: int) -> Hands:
    ways = Counter[Hand]()
    for cup in combinations_with_replacement(range(1, 7), dice):
        repeats = math.prod(map(math.factorial, map(cup.count, set(cup))))
        ways[_hand_of(cup)] += math.factorial(dice) // repeats
    return [(hand, count / 6**dice) for hand, count in ways.items()]


# Built on import, as its 3 ms would push the first decision over its time limit.
_HANDS = {dice: _all_hands(dice) for dice in liars_dice.LIARS_DICE.choices["dice"]}


def _head_start(bid: Sequence[int] | None) -> list[int]:
    """Return 1 for each face that can raise the bid without adding a die, and 0 for the others."""
    return [int(bid is not None and face > bid[1]) for face in FACES]


def _likely_hands(seat: int, counts: list[int], bids: list[list[int]]) -> Hands:
    hands, unseen = _HANDS[counts[seat]], sum(counts) - counts[seat]
    theirs = [turn for turn, bid in enumerate(bids) if bid[0] == seat]
    for turn in reversed(theirs[-BIDS_READ:]):
        last = bids[turn - 1][1:] if turn else None
        hands = _likeliest(_reweighted(hands, last, bids[turn], unseen))
    return _likeliest(hands)


def _reweighted(hands: Hands, last: list[int] | None, bid: list[int], unseen: int) -> Hands:
    """Weight each hand by how likely its holder was to answer the bid `last` with `bid`."""
    _, quantity, face = bid
    edge, column, leapt = _head_start(last), face - LOW, quantity > least_quantity(last, face)
    weighed = []
    for hand, chance in hands:
        support = [*map(add, hand, edge)]
        safest = max(support)
        chance *= 1 / support.count(safest) if support[column] == safest else ODD_FACE
        if leapt and hand[column] < quantity - unseen // 4:
            chance *= BOLD_LEAP
        if last and chance_of(last[0] - hand[last[1] - LOW], unseen) < 0.5:
            chance *= CREDULITY
        weighed.append((hand, chance))
    return weighed


def _likeliest(hands: Hands) -> Hands:
    hands = sorted(hands, key=lambda each: -each[1])[:HANDS_KEPT]
    total = sum(chance for _, chance in hands)
    return [(hand, chance / total) for hand, chance in hands]


def _at_least(cups: Iterable[tuple[int, bool]]) -> list[float]:
    """Return the chance that these cups hold at least 0, 1, 2... of a face. The list ends with 0.

    Each cup is given as its size, and whether its owner has bid on that face.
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


LIARS_DICE = ServerGame(
    liars_dice.LIARS_DICE,
    Opponent(from_its_own_view(decide), thinks="slowly"),
    rule="Bid on the dice under all the cups. Raise the bid, or call it a bluff.",
    pitches=("Liar's Dice? I am terrible at it. Honestly.", "Liar's Dice. I have the face for it."),
    nicknames=("liar",),
)

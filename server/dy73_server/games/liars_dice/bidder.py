"""How DY-73 plays Liar's Dice. A move is worth its chance of not costing a die this round.

For each cup that the next player may have, it works out what they would do about a raise. Nothing
tells it to bluff: a bid on a face that it lacks is sometimes worth most, as the rival may believe
it and go too far.
"""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from dy73.games.liars_dice import FACES, LiarsState, chance_of, least_quantity
from dy73_server.games.liars_dice.reading import Hands, hand_of, head_start, likely_hands, tail

TRUST = 0.35  # the chance that a rival takes each face that DY-73 bids for a die that it holds
RERAISE = 0.8  # in a duel, what its own next raise is worth, if that is true
OFF_THE_HOOK = 0.85  # among three or more, what it is worth to have the next player raise
SPREAD = 0.03  # a move that is worth this much less is made e times less often
LEAPS = 2  # quantities that it considers for each face
LOW = FACES[0]  # a hand begins with this face

Bid = tuple[int, int]  # a quantity and a face


def decide(seat: int, state: LiarsState, actions: Sequence[str], opponent_seed: int) -> str:
    bid = best_raise(seat, state, opponent_seed)
    return "bid {} {}".format(*bid) if bid else "call"


def best_raise(seat: int, state: LiarsState, opponent_seed: int) -> Bid | None:
    """None is a call."""
    outlook, bid, total = _Outlook(seat, state), state["bid"], sum(state["counts"])
    worths: dict[Bid | None, float] = {None: 1 - outlook.truth(bid[0], bid[1])} if bid else {}
    for face in FACES:
        least = max(least_quantity(bid, face), total // 3 - 1)  # lower bids only waste time
        worths.update(outlook.raises(face, range(least, min(least + LEAPS, total + 1))))
    best = max(worths.values())
    ends = list(accumulate(math.exp((worth - best) / SPREAD) for worth in worths.values()))
    luck = zlib.crc32(b"%d" % (opponent_seed * (len(state["bids"]) + 1))) / 2**32 * ends[-1]
    return next(move for move, end in zip(worths, ends, strict=True) if luck < end)


class _Outlook:
    def __init__(self, seat: int, state: LiarsState) -> None:
        counts, bids = state["counts"], state["bids"]
        rival, *rest = (n for n in (*range(seat + 1, len(counts)), *range(seat)) if counts[n])
        named = [{face for by, _, face in bids if by == n} for n in range(len(counts))]
        self.duel = not rest
        self.mine = hand_of(state["cups"][seat] or [])
        self.named = named[seat]
        self.unseen = sum(counts) - counts[rival]  # by the rival
        self.hands = likely_hands(rival, counts, bids)
        self.rest = {face: tail((counts[n], face in named[n]) for n in rest) for face in FACES}

    def truth(self, quantity: int, face: int) -> float:
        return sum(
            odds * self._holds(quantity, face, hand[face - LOW]) for hand, odds in self.hands
        )

    def raises(self, face: int, quantities: range) -> Iterator[tuple[Bid, float]]:
        answers = self._answers(face) if quantities else {}
        for quantity in quantities:
            worth = 0.0
            raised: defaultdict[int, Hands] = defaultdict(list)
            for (theirs, trust, reply), hands in answers.items():
                if chance_of(quantity - theirs - trust, self.unseen - trust) >= 0.5:
                    raised[reply] += hands
                else:
                    worth += self._holds(quantity, face, theirs) * _chance(hands)
            for reply, hands in raised.items():
                worth += self._after((least_quantity((quantity, face), reply), reply), hands)
            yield (quantity, face), worth

    def _holds(self, quantity: int, face: int, theirs: int) -> float:
        wanted, chances = quantity - self.mine[face - LOW] - theirs, self.rest[face]
        return chances[min(max(wanted, 0), len(chances) - 1)]

    def _answers(self, face: int) -> dict[tuple[int, int, int], Hands]:
        """The rival's hands: by their count of the face, their trust, and the face they bid."""
        answers: defaultdict[tuple[int, int, int], Hands] = defaultdict(list)
        for trust, share in enumerate((1 - TRUST, TRUST)):
            edge = head_start((0, face))
            for believed in {face, *self.named}:
                edge[believed - LOW] += trust
            for hand, odds in self.hands:
                support = [*map(int.__add__, hand, edge)]
                reply = FACES[support.index(max(support))]
                answers[hand[face - LOW], trust, reply].append((hand, odds * share))
        return answers

    def _after(self, bid: Bid, hands: Hands) -> float:
        """The rival raises to this with these hands. What that is worth, times their chance."""
        if not self.duel:
            return OFF_THE_HOOK * _chance(hands)
        support = [*map(int.__add__, self.mine, head_start(bid))]
        theirs, own = bid[1] - LOW, support.index(max(support))
        short, further = bid[0] - self.mine[theirs], bid[0] + 1 - support[own]
        call = again = 0.0
        for hand, odds in hands:
            call += odds * (hand[theirs] < short)
            again += odds * (hand[own] >= further)
        return max(call, RERAISE * again)


def _chance(hands: Hands) -> float:
    return sum([odds for _, odds in hands])

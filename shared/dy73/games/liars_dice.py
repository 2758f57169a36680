"""Liar's Dice: bid on the dice under all the cups, while seeing only your own.

A bid claims that there are at least so many dice of one face, with ones wild. The next player
must raise the bid or call it. On a call, whoever was wrong loses a die and opens the next round.
The last player with any dice wins.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import comb
from typing import Any, Literal, TypedDict

from dy73.games.game import GameWithSecrets
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret
from dy73.refusal import Refused

BLUFFS = AwardKind("bluffs", "Bare-faced", "sold one bluff", "sold {} bluffs", 1.5)
CATCHES = AwardKind("catches", "Lie detector", "caught one bluff", "caught {} bluffs", 1.8)
LIARS_DICE = Outline(
    "liars-dice", "Liar's Dice", (2, 6), {"dice": (3, 1, 2, 4, 5)}, awards=(BLUFFS, CATCHES)
)

WILD = 1
FACES = range(2, 7)  # the faces that can be bid
CALL = "call"


class LiarsState(TypedDict):
    cups: list[list[int] | None]  # None for a cup that the viewer may not see
    counts: list[int]  # how many dice each seat has left
    bid: list[int] | None  # the latest bid's quantity and face
    bids: list[list[int]]  # this round's, in order: seat, quantity, face
    turn: int
    round: int


class Bid(TypedDict):
    kind: Literal["bid"]
    seat: int
    quantity: int
    face: int


class Reveal(TypedDict):
    kind: Literal["reveal"]
    cups: list[list[int]]
    caller: int
    bidder: int
    quantity: int
    face: int
    loser: int


LiarsEvent = Bid | Reveal


class LiarsDice(GameWithSecrets):
    outline = LIARS_DICE

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.counts: list[int] = [options["dice"]] * seats
        self.cups: list[list[int]] = []
        self.bids: list[list[int]] = []
        self.out: list[int] = []  # seats with no dice, in the order that they lost their last
        self.turn = 0
        self.round = 0

    @property
    def bid(self) -> list[int] | None:
        return self.bids[-1][1:] if self.bids else None

    def actions(self, seat: int) -> Sequence[str]:
        if seat != self.turn:
            return ()
        bid = self.bid
        raises = [
            f"bid {quantity} {face}"
            for quantity in range(bid[0] if bid else 1, sum(self.counts) + 1)
            for face in FACES
            if quantity >= least_quantity(bid, face)
        ]
        return [*raises, CALL] if bid else raises

    def check(self, seat: int, action: str) -> bool:
        legal = self.actions(seat)
        if action in legal:
            return True
        if legal[0] == CALL:
            raise Refused("No bid is higher than the last, so you can only 'call'.")
        raise Refused(
            f"You cannot {action[:40]!a} now. The least bid is {legal[0]!r},"
            f" and the most is 'bid {sum(self.counts)} {FACES[-1]}'."
        )

    def apply_server_action(self, action: str) -> list[LiarsEvent]:
        self._start_round()
        return []

    def apply(self, seat: int, action: str) -> list[LiarsEvent]:
        if action == CALL:
            return [self._call(seat)]
        quantity, face = map(int, action.split()[1:])
        self.bids.append([seat, quantity, face])
        self._pass_to(seat + 1)
        return [{"kind": "bid", "seat": seat, "quantity": quantity, "face": face}]

    def _call(self, caller: int) -> Reveal:
        *earlier, (bidder, quantity, face) = self.bids
        loser = caller if self._is_true(quantity, face) else bidder
        reveal = Reveal(
            kind="reveal",
            cups=self.cups,
            caller=caller,
            bidder=bidder,
            quantity=quantity,
            face=face,
            loser=loser,
        )
        if loser == bidder:
            self.feats[caller, CATCHES.feat] += 1
        self.feats.update((seat, BLUFFS.feat) for seat, *bid in earlier if not self._is_true(*bid))
        for seat, *bid in self.bids:
            self.feats[seat, "bids"] += 1
            self.feats[seat, "true bids"] += self._is_true(*bid)
        for seat, cup in enumerate(self.cups):
            self.feats[seat, "sixes lifted"] += cup.count(6)
        self.feats[loser, "dice lost"] += 1
        self.counts[loser] -= 1
        if not self.counts[loser]:
            self.out.append(loser)
        self._pass_to(loser)
        if len(self.out) < self.seats - 1:
            self._start_round()
        else:
            self.winners = [self.turn]
            self.cups = [cup[:count] for cup, count in zip(self.cups, self.counts, strict=True)]
        return reveal

    def _is_true(self, quantity: int, face: int) -> bool:
        return sum(matching(cup, face) for cup in self.cups) >= quantity

    def _start_round(self) -> None:
        self.cups = [sorted(self.dice.roll(6) for _ in range(count)) for count in self.counts]
        self.opponent_seed = self.dice.roll(2**48)
        self.bids = []
        self.round += 1

    def _pass_to(self, seat: int) -> None:
        """Give the turn to this seat, or to the first one after it that has dice."""
        self.turn = seat % self.seats
        while not self.counts[self.turn]:
            self.turn = (self.turn + 1) % self.seats

    def state(self) -> dict[str, Any]:
        return {
            "cups": [Secret([seat], cup) for seat, cup in enumerate(self.cups)],
            "counts": self.counts[:],
            "bid": self.bid,
            "bids": self.bids[:],
            "turn": self.turn,
            "round": self.round,
        }

    def is_out(self, seat: int) -> bool:
        return seat in self.out

    def is_half_over(self) -> bool:
        dice_at_start: int = self.options["dice"] * self.seats
        return 2 * sum(self.counts) <= dice_at_start

    def result(self, seat: int) -> int:
        return self.out.index(seat) if seat in self.out else self.seats


def least_quantity(bid: Sequence[int] | None, face: int) -> int:
    """Return the lowest quantity of this face that raises the bid."""
    if bid is None:
        return 1
    return bid[0] if face > bid[1] else bid[0] + 1


def matching(dice: Iterable[int], face: int) -> int:
    """Count the dice that show the face or are wild."""
    return sum(die in (face, WILD) for die in dice)


@cache
def chance_of(wanted: int, unseen: int) -> float:
    """Return the chance that at least `wanted` unseen dice match a face. Each has 1 chance in 3."""
    counts = range(max(wanted, 0), unseen + 1)
    ways: int = sum(comb(unseen, count) * 2 ** (unseen - count) for count in counts)
    return float(ways / 3**unseen)

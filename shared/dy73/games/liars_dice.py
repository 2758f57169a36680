"""Liar's Dice: bid on what is under all the cups, while seeing only your own."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import comb
from typing import Any, Literal, TypedDict

from dy73.games.game import GameWithSecrets
from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret
from dy73.refusal import Refused

LIARS_DICE = Outline(
    "liars-dice",
    "Liar's Dice",
    (2, 6),
    {"dice": (3, 1, 2, 4, 5)},
    awards=(
        AwardKind("bluffs", "Bare-faced", "sold one bluff", "sold {} bluffs", 1.5),
        AwardKind("catches", "Lie detector", "caught one bluff", "caught {} bluffs", 1.8),
    ),
)
WILD = 1
FACES = range(2, 7)  # that can be bid


class LiarsState(TypedDict):
    cups: list[list[int] | None]  # None for one that may not be seen
    counts: list[int]  # of dice
    bid: list[int] | None  # its quantity and face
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


def least_quantity(bid: Sequence[int] | None, face: int) -> int:
    """The fewest of this face that would raise the bid."""
    return 1 if bid is None else bid[0] + (face <= bid[1])


def matching(dice: Iterable[int], face: int) -> int:
    return sum(die in (face, WILD) for die in dice)


@cache
def chance_of(wanted: int, unseen: int) -> float:
    """That at least so many of the unseen dice count for a face. Each does one time in three."""
    counts = range(max(wanted, 0), unseen + 1)
    ways: int = sum(comb(unseen, count) * 2 ** (unseen - count) for count in counts)
    return float(ways / 3**unseen)


CALL = "call"


class LiarsDice(GameWithSecrets):
    outline = LIARS_DICE

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.counts: list[int] = [options["dice"]] * seats
        self.cups: list[list[int]] = []
        self.bids: list[list[int]] = []
        self.out: list[int] = []  # in the order that they went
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
        *earlier, (last, quantity, face) = self.bids
        loser = caller if self._holds(quantity, face) else last
        reveal = Reveal(
            kind="reveal",
            cups=self.cups,
            caller=caller,
            bidder=last,
            quantity=quantity,
            face=face,
            loser=loser,
        )
        self.feats[caller, "catches"] += loser == last
        self.feats.update((seat, "bluffs") for seat, *bid in earlier if not self._holds(*bid))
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

    def _holds(self, quantity: int, face: int) -> bool:
        return sum(matching(cup, face) for cup in self.cups) >= quantity

    def _start_round(self) -> None:
        self.cups = [sorted(self.dice.roll(6) for _ in range(count)) for count in self.counts]
        self.opponent_seed = self.dice.roll(2**48)
        self.bids = []
        self.round += 1

    def _pass_to(self, seat: int) -> None:
        """Or to the next that has dice."""
        self.turn = seat % self.seats
        if not self.counts[self.turn]:
            self._pass_to(self.turn + 1)

    def state(self) -> dict[str, Any]:
        return {
            "cups": [Secret([seat], cup) for seat, cup in enumerate(self.cups)],
            "counts": self.counts[:],
            "bid": self.bid,
            "bids": self.bids[:],
            "turn": self.turn,
            "round": self.round,
        }

    def result(self, seat: int) -> int:
        return self.out.index(seat) if seat in self.out else self.seats

"""Liar's Dice: bid on what is under all the cups, while seeing only your own."""

from collections.abc import Sequence
from typing import Any

from dy73.bids import FACES, least_quantity, matching
from dy73.events import LiarsEvent, Reveal
from dy73.games.game import GameWithSecrets
from dy73.games.rng import Rng
from dy73.games.secrecy import Secret
from dy73.outlines import LIARS_DICE, Options
from dy73.refusal import Refused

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

    def clock(self, action: str) -> list[LiarsEvent]:
        self._shake()
        return []

    def apply(self, seat: int, action: str) -> list[LiarsEvent]:
        if action == CALL:
            return [self._lift(seat)]
        quantity, face = map(int, action.split()[1:])
        self.bids.append([seat, quantity, face])
        self._pass_to(seat + 1)
        return [{"kind": "bid", "seat": seat, "quantity": quantity, "face": face}]

    def _lift(self, caller: int) -> Reveal:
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
            self._shake()
        else:
            self.winners = [self.turn]
            self.cups = [cup[:count] for cup, count in zip(self.cups, self.counts, strict=True)]
        return reveal

    def _holds(self, quantity: int, face: int) -> bool:
        return sum(matching(cup, face) for cup in self.cups) >= quantity

    def _shake(self) -> None:
        self.cups = [sorted(self.dice.roll(6) for _ in range(count)) for count in self.counts]
        self.whim = self.dice.roll(2**48)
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

"""Quick Bingo, which the party plays: eyes down with half of the balls, and no pauses.

Every card is dealt from the same 45 numbers, and only those are called. So one ball in three is
yours however many play, and a game cannot last more than two and a half minutes.
"""

from collections.abc import Sequence
from itertools import pairwise

from dy73.games.bingo.cards import deal_from_half_strip, numbers_on
from dy73.games.bingo.eyes_down import EyesDown
from dy73.games.bingo.file import SavedGame
from dy73.games.bingo.types import PACES, QUICK_BALLS, USUAL_PACE, BingoEvent, Card, is_quick
from dy73.games.outline import Options
from dy73.games.rng import Rng

LONGEST_WAIT = 9  # balls, from one of a card's numbers to its next
LAST_CHANCES = 4  # silent calls after the last ball, in which to find a missed number and claim
OTHER_PACES = {"manual", *(f"auto {seconds}" for seconds in PACES if seconds != USUAL_PACE)}


class QuickEyesDown(EyesDown):
    version = 4
    balls = QUICK_BALLS

    def __init__(self, seats: int, options: Options, dice: Rng) -> None:
        super().__init__(seats, options, dice)
        self.silent_calls = 0

    @classmethod
    def plays(cls, options: Options) -> bool:
        return is_quick(options)

    def actions(self, seat: int) -> Sequence[str]:
        return [action for action in super().actions(seat) if action not in OTHER_PACES]

    def check(self, seat: int, action: str) -> bool:
        """Ignore a change of pace, so that a bot that is written for any Bingo can play on."""
        return action not in OTHER_PACES and super().check(seat, action)

    def deal(self, saved: SavedGame | None) -> None:
        tickets = deal_from_half_strip(self.dice)
        self.cards = tickets[: self.seats]
        balls = sorted(set().union(*map(numbers_on, tickets)))
        order = self.dice.shuffled(balls)
        while any(_longest_wait(card, order) > LONGEST_WAIT for card in self.cards):
            order = self.dice.shuffled(balls)
        self.bag = order[::-1]  # balls are drawn from its end

    def ends_at_next_ball(self) -> bool:
        return bool(self.prizes["full_house"]) or self.silent_calls == LAST_CHANCES

    def call_ball(self) -> list[BingoEvent]:
        if self.bag:
            return super().call_ball()
        self.silent_calls += 1
        return []


def _longest_wait(card: Card, order: list[int]) -> int:
    """Return the most balls that it takes to reach one of the card's numbers from the last."""
    numbers = numbers_on(card)
    hits = [count for count, ball in enumerate(order, 1) if ball in numbers]
    return max(later - earlier for earlier, later in pairwise([0, *hits]))

"""Finds the decision that did most to settle a game of Cheese Galaxy."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dy73.games.cheese_galaxy import rules
from dy73.games.cheese_galaxy.odds import Estimate, chance, chance_a_turn_ahead, chance_by_rolling
from dy73.games.cheese_galaxy.rules import CHEESE, GOAL, NEEDS_TARGET, GalaxyEvent

MIN_SWING = 0.02  # a smaller change in the chance of winning is not worth mentioning
MIN_ESTIMATED_SWING = 0.05  # with over two rockets, a smaller swing may be the estimate's error
SHORTLIST = 8  # how many of the largest swings are measured again by the slower estimate


class Decision(NamedTuple):
    """One roll of the tactics die, or one refusal to roll it."""

    seat: int
    before: list[int]
    after: list[int]
    face: int | None = None  # None if the die was not rolled
    target: int = 0

    @property
    def chosen(self) -> bool:
        """Whether the player had a choice. On cheese, the only choice is whom to aim at."""
        aimed = self.face in NEEDS_TARGET and len(self.before) > 2
        return self.before[self.seat] not in CHEESE or aimed

    def swing(self, winner: int, estimate: Estimate) -> float:
        """Return how much this decision raised the winner's chance of winning.

        A roll is compared with staying put, and a rival's pass with the average roll. The winner's
        own pass counts for nothing, since it only keeps the chance that they had.
        """
        seat, before = self.seat, self.before
        if self.face:
            return estimate(self.after, winner, seat) - estimate(before, winner, seat)
        if seat == winner:
            return 0
        return estimate(before, winner, seat) - chance_by_rolling(before, winner, seat, estimate)


def turning_point(
    events: list[GalaxyEvent], seats: int, winner: int, name: Callable[[int], str]
) -> str:
    """Return a sentence about the decision that raised the winner's chance most, if any did."""
    turns = list(_decisions(events, seats))
    choices = [turn for turn in turns if turn.chosen]
    forced = [turn for turn in turns if not turn.chosen]
    turn = _most_helpful(choices, seats, winner) or _most_helpful(forced, seats, winner)
    if not turn:
        return "No gamble turned this one: the fairies decided it."
    who, square = name(turn.seat), turn.before[turn.seat]
    if not turn.face:
        behind = max(turn.before) - square
        who += f", {behind} behind," if behind else ""
        return f"It turned when {who} would not gamble on square {square}."
    cause = "hit cheese" if square in CHEESE else "gambled"
    opening = "It turned when" if turn.chosen else "Luck decided it:"
    return f"{opening} {who} {cause} on square {square}, and {_outcome(turn, name)}."


def _most_helpful(turns: list[Decision], seats: int, winner: int) -> Decision | None:
    likely = sorted(turns, key=lambda turn: -turn.swing(winner, chance))[:SHORTLIST]
    estimate = chance if seats == 2 else chance_a_turn_ahead
    least = MIN_SWING if seats == 2 else MIN_ESTIMATED_SWING
    best = max(likely, key=lambda turn: turn.swing(winner, estimate), default=None)
    return best if best and best.swing(winner, estimate) >= least else None


def _outcome(turn: Decision, name: Callable[[int], str]) -> str:
    square = min(turn.after[turn.seat], GOAL)
    if turn.face in NEEDS_TARGET:
        verb = "swapped with" if turn.face == rules.SWAP else "flew to"
        return f"{verb} {name(turn.target)} on {square}"
    if turn.face == rules.BOOST:
        return f"shot on to {square}"
    return "blew the others off it" if turn.face == rules.BLAST else "exploded"


def _decisions(events: list[GalaxyEvent], seats: int) -> Iterator[Decision]:
    positions, face = [0] * seats, None
    for event in events:
        seat, before = event["seat"], positions
        if event["kind"] == "roll":
            positions = positions[:]
            positions[seat] = event["square"]
        elif max(before) >= GOAL:
            return
        elif event["kind"] == "pass":
            yield Decision(seat, before, before)
        elif event["kind"] == "choose":
            positions = event["positions"]
            yield Decision(seat, before, positions, face, event["target"])
        elif (face := event["face"]) not in NEEDS_TARGET:
            positions = event["positions"]
            yield Decision(seat, before, positions, face)

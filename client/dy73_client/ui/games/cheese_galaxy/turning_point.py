"""The choice on which a game of Cheese Galaxy turned."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dy73.events import GalaxyEvent
from dy73.galaxy.chances import chance, chance_by_rolling
from dy73.galaxy.tactics import BLAST, BOOST, JOIN, NEEDS_TARGET, SWAP
from dy73.states import CHEESE, GOAL

SLIGHT = 0.02  # a swing in the chance of winning that is not worth the telling


class Turn(NamedTuple):
    seat: int
    before: list[int]
    after: list[int]
    face: int | None = None  # of the tactics die; None if it was declined
    target: int = 0

    @property
    def chosen(self) -> bool:
        """On cheese there is no choice, but for which of several rivals to aim at."""
        aimed = self.face in NEEDS_TARGET and len(self.before) > 2
        return self.before[self.seat] not in CHEESE or aimed

    def swing(self, winner: int) -> float:
        """What it did for the winner's chance. A loser's pass counts for what it threw away."""
        seat, before = self.seat, self.before
        if self.face:
            return chance(self.after, winner, seat) - chance(before, winner, seat)
        return 0 if seat == winner else chance_by_rolling(before, seat) - chance(before, seat)


def turning_point(
    events: list[GalaxyEvent], seats: int, winner: int, name: Callable[[int], str]
) -> str:
    """If no choice mattered, the forced roll that did; or failing that, the fairies."""
    swings = [(turn.swing(winner), turn) for turn in _turns(events, seats)]
    telling = [(turn.chosen, swing, turn) for swing, turn in swings if swing >= SLIGHT]
    if not telling:
        return "No gamble turned this one: the fairies decided it."
    turn = max(telling, key=lambda each: each[:2])[2]
    who, square = name(turn.seat), turn.before[turn.seat]
    if not turn.face:
        behind = max(turn.before) - square
        who += f", {behind} behind," if behind else ""
        return f"It turned when {who} would not gamble on square {square}."
    deed = "hit cheese" if square in CHEESE else "gambled"
    return f"It turned when {who} {deed} on square {square}, and {_outcome(turn, name)}."


def _outcome(turn: Turn, name: Callable[[int], str]) -> str:
    square = min(turn.after[turn.seat], GOAL)
    if turn.face in (JOIN, SWAP):
        return (
            f"{'swapped with' if turn.face == SWAP else 'flew to'} {name(turn.target)} on {square}"
        )
    if turn.face == BOOST:
        return f"shot on to {square}"
    return "blew the others off it" if turn.face == BLAST else "exploded"


def _turns(events: list[GalaxyEvent], seats: int) -> Iterator[Turn]:
    positions, face = [0] * seats, None
    for event in events:
        seat, before = event["seat"], positions
        if event["kind"] == "roll":
            positions = positions[:]
            positions[seat] = event.get("square", before[seat] + event["faces"][0])
        elif max(before) >= GOAL:
            return
        elif event["kind"] == "pass":
            yield Turn(seat, before, before)
        elif event["kind"] == "choose":
            yield Turn(seat, before, positions := event["positions"], face, event["target"])
        elif (face := event["face"]) not in NEEDS_TARGET:
            yield Turn(seat, before, positions := event["positions"], face)

"""What a view of Ask an Earthling must look like before the board will show it."""

from collections.abc import Container
from dataclasses import dataclass

from dy73.games.earthling import MAX_ANSWER, ROUNDS, EarthlingState, Verdict
from dy73_client.ui.games.earthling.script import MOST_ANSWERS
from dy73_client.ui.table.board import Shapes


@dataclass(frozen=True)
class _NoLongerThan:
    """The range of texts that the board can show. A verdict's answers are checked key by key."""

    characters: int

    def __contains__(self, value: object) -> bool:
        return not isinstance(value, str) or len(value) <= self.characters


RANGES: dict[str, Container[object]] = {
    "round": range(1, ROUNDS + 1),
    "scores": range(1000),
    "question": _NoLongerThan(300),
    # DY-73's guess is not held to the players' limit.
    **dict.fromkeys(("answers", "text"), _NoLongerThan(2 * MAX_ANSWER)),
    **dict.fromkeys(("written", "guess", "winner"), range(MOST_ANSWERS)),
}
PER_SEAT, SEAT_KEYS = ("written", "scores", "choices"), ("chosen", "authors", "voters")
SHAPES = Shapes(EarthlingState, Verdict, RANGES, PER_SEAT, SEAT_KEYS)

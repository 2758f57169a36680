"""Events that several games share."""

from typing import Literal, NotRequired, TypedDict


class Throw(TypedDict):
    kind: Literal["roll"]
    seat: int
    faces: list[int]
    square: NotRequired[int]  # in a race: where the throw took the seat's piece


class RoundEnd(TypedDict):
    kind: Literal["round"]
    round: int
    best: list[int]  # the seats that did best in the round

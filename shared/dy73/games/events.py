"""Events that several games share."""

from typing import Literal, TypedDict


class Throw(TypedDict):
    kind: Literal["roll"]
    seat: int
    faces: list[int]


class RoundEnd(TypedDict):
    kind: Literal["round"]
    round: int
    best: list[int]  # the seats that did best in the round

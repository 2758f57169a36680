"""What each game shows of itself. Lists run in seat order."""

from typing import Literal, TypedDict

from dy73.events import Prize

GOAL = 64
CHEESE = frozenset({8, 15, 19, 28, 33, 45, 55, 59})
ROUNDS = 5
BALLS = 90
PRIZES: tuple[Prize, ...] = ("corners", "line", "two_lines", "full_house")
PACES = (2, 3, 5, 8, 12)  # seconds between automatic calls

Card = list[list[int]]  # 3 rows of 9, with 0 for a blank


class HighDieState(TypedDict):
    rolls: list[int | None]


class DoublesState(TypedDict):
    attempts: list[int]


class BestOfFiveState(TypedDict):
    scores: list[int]
    round: int


class GalaxyState(TypedDict):
    positions: list[int]
    turn: int
    choosing: Literal["join", "swap"] | None


class BingoState(TypedDict):
    cards: list[Card]
    drawn: list[int]
    needed: list[dict[Prize, int | None]]
    prizes: dict[Prize, list[int]]
    pace: int | None
    file: str | None


class SnakeBody(TypedDict):
    body: list[list[int]]
    heading: str
    alive: bool
    score: int
    wins: int


class SnakeState(TypedDict):
    tick: int
    food: list[list[int]]
    snakes: list[SnakeBody]
    field: list[int]  # left, top, width, height
    round: int
    countdown: int  # whole seconds until the snakes move; 0 once they do
    trail: list[list[int]]  # Classic: the cells where a star was left

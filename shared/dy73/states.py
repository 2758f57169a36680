"""What each game shows of itself. Lists run in seat order."""

from typing import Literal, NotRequired, TypedDict

from dy73.events import Prize

GOAL = 64
CHEESE = frozenset({8, 15, 19, 28, 33, 45, 55, 59})
ROUNDS = 5
BALLS = 90
PRIZES: tuple[Prize, ...] = ("corners", "line", "two_lines", "full_house")
PACES = (2, 3, 5, 8, 12)  # seconds between automatic calls
USUAL_PACE = 3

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
    daubed: NotRequired[list[list[int]]]  # eyes down: each card's marks, in the order made


class SavedMarks(TypedDict):
    """What a save of an eyes-down game holds besides its cards and its draws."""

    daubed: list[list[int]]
    prizes: dict[Prize, list[int]]
    shareable: list[Prize]  # won on the latest ball, so that another claim would share them
    false_calls: list[int]  # the seats that are sitting out the latest ball
    pace: int | None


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
    closing: NotRequired[list[int] | None]  # with closing walls: the next `field`, once it is near


class LiarsState(TypedDict):
    cups: list[list[int] | None]  # None for one that may not be seen
    counts: list[int]  # of dice
    bid: list[int] | None  # its quantity and face
    bids: list[list[int]]  # this round's, in order: seat, quantity, face
    turn: int
    round: int

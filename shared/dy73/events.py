"""What games say has happened. The rules send these, and the screens find words for them."""

from typing import Literal, NotRequired, TypedDict

Prize = Literal["corners", "line", "two_lines", "full_house"]
# The file holds something else, has been deleted, or is one of which the table has no digest.
NotOverwrittenReason = Literal["changed", "missing", "unchecked"]


class Throw(TypedDict):
    kind: Literal["roll"]
    seat: int
    faces: list[int]
    square: NotRequired[int]  # Cheese Galaxy: where the fairies set the rocket down


class RoundEnd(TypedDict):
    kind: Literal["round"]
    round: int
    best: list[int]  # the seats that did best in it


class Tactics(TypedDict):
    kind: Literal["tactics"]
    seat: int
    face: int
    positions: list[int]  # after the die took effect


class Choose(TypedDict):
    kind: Literal["choose"]
    seat: int
    target: int
    positions: list[int]


class Pass(TypedDict):
    kind: Literal["pass"]
    seat: int


class Call(TypedDict):
    kind: Literal["call"]
    number: int


class PrizeWon(TypedDict):
    kind: Literal["prize"]
    prize: Prize
    seats: list[int]


class Pace(TypedDict):
    kind: Literal["pace"]
    seat: int
    seconds: int | None  # None: the caller waits for a player


class Saved(TypedDict):
    kind: Literal["saved"]
    file: str


class NotOverwritten(TypedDict):
    """`save` left this file alone. The `Saved` that follows names the new one."""

    kind: Literal["not-overwritten"]
    file: str
    reason: NotOverwrittenReason


class FalseCall(TypedDict):
    kind: Literal["false-call"]
    seat: int
    number: int | None  # that was daubed; None for a claim


class Unclaimed(TypedDict):
    kind: Literal["unclaimed"]


class Turn(TypedDict):
    kind: Literal["turn"]
    seat: int
    heading: str


class Eat(TypedDict):
    kind: Literal["eat"]
    seat: int
    food: list[int] | None  # where the next piece appeared


class Crash(TypedDict):
    kind: Literal["crash"]
    seat: int
    at: list[int]
    into: Literal["wall", "body", "head"]
    other: int | None  # whose body or head


class Closing(TypedDict):
    kind: Literal["closing"]
    field: list[int]  # that the walls are about to leave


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


class ShownDie(TypedDict):
    sides: int
    face: int
    marks: list[str]
    fate: NotRequired[bool]


class Shown(TypedDict):
    dice: list[ShownDie]
    result: str
    notes: list[str]
    expression: NotRequired[str]  # on the first of each, among several rolls


class Opposed(TypedDict):
    attacker: float
    defender: float
    winner: str


class TableRoll(TypedDict):
    """A roll at the dice table. It also holds the other keys of `dy73 roll --json`."""

    kind: Literal["roll"]
    seat: int
    expression: str
    shown: list[Shown]  # `Roll.shown()` for each repeat
    opposed: NotRequired[Opposed]
    against_computer: bool
    hidden: NotRequired[bool]  # the others were sent a HiddenRoll


class HiddenRoll(TypedDict):
    """The keys after `seat` are the same every time."""

    kind: Literal["hidden-roll"]
    seat: int
    expression: str
    shown: list[Shown]
    against_computer: bool


Roll = Throw  # its name in release 1.0, which programs may import

ChanceEvent = Throw | RoundEnd
GalaxyEvent = Throw | Tactics | Choose | Pass
BingoEvent = Call | PrizeWon | Pace | Saved | NotOverwritten | FalseCall | Unclaimed
SnakeEvent = Turn | Eat | Crash | Closing | RoundEnd
LiarsEvent = Bid | Reveal
TableEvent = TableRoll | HiddenRoll
Event = ChanceEvent | GalaxyEvent | BingoEvent | SnakeEvent | LiarsEvent | TableEvent

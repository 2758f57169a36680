"""Bingo's outline, constants, state and events."""

from typing import Literal, NotRequired, TypedDict

from dy73.games.outline import AwardKind, Options, Outline
from dy73.games.saving import NotOverwritten, Saved


class BingoOutline(Outline):
    def seat_range(self, options: Options) -> tuple[int, int]:
        """A loaded game has exactly one seat for each saved card."""
        if "saved" in options:
            return len(options["saved"]["cards"]), len(options["saved"]["cards"])
        return self.seats


BINGO = BingoOutline(
    "bingo",
    "Bingo",
    (2, 6),
    {"marking": ("auto", "daub")},
    turn_based=False,
    party_choices={"marking": ("daub",)},
    manual_tick="draw",
    set_pace="auto {:g}",
    awards=(
        AwardKind("one short", "So close", "one ball short", "one short, {} times", 0.6),
        AwardKind("prizes", "Eyes down", "won a Bingo prize", "won {} Bingo prizes", 1.8),
        AwardKind("false calls", "Eager caller", "one false call", "{} false calls", 1.5),
    ),
)

Prize = Literal["corners", "line", "two_lines", "full_house"]
Card = list[list[int]]  # 3 rows of 9, with 0 for a blank

BALLS = 90
PRIZES: tuple[Prize, ...] = ("corners", "line", "two_lines", "full_house")
PACES = (2, 3, 5, 8, 12)  # seconds between automatic calls
USUAL_PACE = 3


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
    shareable: list[Prize]  # won on the latest ball, so another claim would share them
    false_calls: list[int]  # the seats that are sitting out the latest ball
    pace: int | None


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
    seconds: int | None  # None if players draw each ball by hand


class FalseCall(TypedDict):
    kind: Literal["false-call"]
    seat: int
    number: int | None  # the number wrongly daubed, or None for a wrong claim


class Unclaimed(TypedDict):
    kind: Literal["unclaimed"]


BingoEvent = Call | PrizeWon | Pace | Saved | NotOverwritten | FalseCall | Unclaimed

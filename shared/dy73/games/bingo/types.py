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
    {"marking": ("auto", "daub"), "length": ("full", "quick")},
    turn_based=False,
    party_choices={"marking": ("daub",), "length": ("quick",)},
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
PENALTY_BALLS = 3  # what a first false call costs; each one after it costs twice the last
QUICK_BALLS = 45


def balls_to_sit_out(false_calls: int) -> int:
    """Return what a player's latest false call costs, if they have made this many."""
    return min(PENALTY_BALLS * int(2 ** (false_calls - 1)), BALLS) if false_calls else 0


def is_quick(options: Options) -> bool:
    """Whether the options ask for quick Bingo. Only a new eyes-down game can be quick."""
    is_new = "load" not in options and "saved" not in options
    return is_new and (options.get("marking"), options.get("length")) == ("daub", "quick")


class BingoState(TypedDict):
    cards: list[Card]
    drawn: list[int]
    needed: list[dict[Prize, int | None]]
    prizes: dict[Prize, list[int]]
    pace: int | None
    file: str | None
    daubed: NotRequired[list[list[int]]]  # eyes down: each card's marks, in the order made
    sitting_out: NotRequired[list[int]]  # eyes down: how many more balls each seat must wait for


class SavedMarks(TypedDict):
    """What a save of an eyes-down game holds besides its cards and its draws."""

    daubed: list[list[int]]
    prizes: dict[Prize, list[int]]
    shareable: list[Prize]  # won on the latest ball, so another claim would share them
    false_calls: list[int]  # the seats that are sitting out
    pace: int | None
    # For each seat. Version 2 of the save's trailer has neither.
    false_call_counts: NotRequired[list[int]]
    sitting_out: NotRequired[list[int]]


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

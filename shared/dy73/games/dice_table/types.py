"""The dice table's outline and events."""

from typing import Literal, NotRequired, TypedDict

from dy73.games.outline import Outline

DICE_TABLE = Outline(
    "dice",
    "Dice table",
    (1, 8),
    {"gm": (True, False)},  # whether the first seat sees everyone's hidden rolls
    turn_based=False,
    drop_in=True,
    party_choices={"gm": (False,)},
)


class ShownDie(TypedDict):
    sides: int
    face: int
    marks: list[str]
    fate: NotRequired[bool]


class Shown(TypedDict):
    """One single roll, ready to draw."""

    dice: list[ShownDie]
    result: str
    notes: list[str]
    expression: NotRequired[str]  # among several statements, on the first roll of each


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
    """What others see of a hidden roll. The keys after `seat` are constants."""

    kind: Literal["hidden-roll"]
    seat: int
    expression: str
    shown: list[Shown]
    against_computer: bool


TableEvent = TableRoll | HiddenRoll

"""What holds for a game before any is played: its seats, its options and its pace.

The rules and the screens both read these, so a set-up screen offers only what a table takes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Options = dict[str, Any]

SEATS_EVER = 100  # that a drop-in table gives out: each keeps its name in the history


class AwardKind(NamedTuple):
    """An award at the end of a party's leg, for whoever has the most of one feat."""

    feat: str  # as the rules count it in `Game.feats`
    title: str
    once: str  # the reason given, for a count of one
    often: str  # the same for more, with {} for the count
    notable: float  # a count this high is worth a mention, and a higher one is worth more


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    seats: tuple[int, int]  # the fewest and the most
    choices: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # the default comes first
    turn_based: bool = True  # if not, actions may cross on the wire and have no timer
    drop_in: bool = False  # players may sit after the start, and the opener ends it
    at_one_keyboard: int = 6  # how many can play on one
    # Options of which the party takes only these values.
    in_party: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    not_in_party: Mapping[str, Any] = field(default_factory=dict)  # one value that it never takes
    by_hand: str | None = None  # an action that does what the game's clock does
    awards: tuple[AwardKind, ...] = ()

    def seat_range(self, options: Options) -> tuple[int, int]:
        return self.seats

    def tick_seconds(self, options: Options) -> float | None:
        """None unless the game runs in real time."""
        return None

    def in_lockstep(self, options: Options) -> bool:
        """Whether each tick waits for the players, and not for the clock."""
        return False

    def offers(self, option: str, value: Any) -> bool:
        """By type as well, since True would pass for 1."""
        values = self.choices.get(option, ())
        return any(type(value) is type(each) and value == each for each in values)


class BingoOutline(Outline):
    def seat_range(self, options: Options) -> tuple[int, int]:
        """A loaded game has a seat for each of its cards."""
        if "saved" in options:
            return len(options["saved"]["cards"]), len(options["saved"]["cards"])
        return self.seats


class SnakeOutline(Outline):
    def seat_range(self, options: Options) -> tuple[int, int]:
        return (1, 1) if options["mode"] == "classic" else self.seats

    def tick_seconds(self, options: Options) -> float:
        """In lockstep, that by which the walls close and a replay runs."""
        fixed = options["mode"] == "classic" or self.in_lockstep(options)
        return SNAKE_SPEEDS["fast" if fixed else options["speed"]]

    def in_lockstep(self, options: Options) -> bool:
        return options.get("speed") == "lockstep"


SNAKE_SPEEDS = {"fast": 0.05, "normal": 0.1, "slow": 0.15}  # seconds a tick
QUEUED_TURNS = 2
COUNTDOWN_SECONDS = 3  # before the snakes move

HIGH_DIE = Outline("high-die", "High Die", (2, 6))
DOUBLES = Outline(
    "doubles",
    "Doubles",
    (2, 6),
    awards=(
        AwardKind("misses", "Most patient", "missed one double", "missed {} doubles", 8),
        AwardKind("first tries", "Twin spotter", "a first-try double", "{} first-try doubles", 0.7),
    ),
)
BEST_OF_FIVE = Outline(
    "best-of-five",
    "Best of Five",
    (2, 6),
    awards=(AwardKind("ties", "Great minds", "tied a round", "tied {} rounds", 1.5),),
)
CHEESE_GALAXY = Outline(
    "cheese-galaxy",
    "Cheese Galaxy",
    (2, 4),
    awards=(
        AwardKind("explosions", "Most combustible", "exploded once", "exploded {} times", 1.5),
        AwardKind("gambles", "Nerves of cheese", "took one gamble", "took {} gambles", 6),
        AwardKind("squares taken", "Space pirate", "stole one square", "stole {} squares", 25),
    ),
)
BINGO = BingoOutline(
    "bingo",
    "Bingo",
    (2, 6),
    {"marking": ("auto", "daub")},
    turn_based=False,
    in_party={"marking": ("daub",)},
    by_hand="draw",
    awards=(
        AwardKind("one short", "So close", "one ball short", "one short, {} times", 0.6),
        AwardKind("prizes", "Eyes down", "won a Bingo prize", "won {} Bingo prizes", 1.8),
        AwardKind("false calls", "Eager caller", "one false call", "{} false calls", 1.5),
    ),
)
SNAKE = SnakeOutline(
    "snake",
    "Snake",
    (1, 6),
    {
        "mode": ("classic", "arena", "trails"),
        "trail": (False, True),
        "speed": (*SNAKE_SPEEDS, "lockstep"),
        "level": ("normal", "easy", "hard"),
        "rounds": (1, 2, 3, 4, 5),  # how many a snake must win
        "walls": ("fixed", "closing"),
    },
    turn_based=False,
    at_one_keyboard=2,
    in_party={"mode": ("arena", "trails"), "walls": ("closing",)},
    not_in_party={"speed": "lockstep"},  # one absent player would hold everyone up for good
    awards=(
        AwardKind("walls", "Wall inspector", "hit a wall", "hit {} walls", 1.7),
        AwardKind("traps", "Road block", "cut off a snake", "cut off {} snakes", 1.3),
        AwardKind("eaten", "Bottomless", "ate one cheese", "ate {} cheeses", 6),
    ),
)
LIARS_DICE = Outline(
    "liars-dice",
    "Liar's Dice",
    (2, 6),
    {"dice": (3, 1, 2, 4, 5)},
    awards=(
        AwardKind("bluffs", "Bare-faced", "sold one bluff", "sold {} bluffs", 1.5),
        AwardKind("catches", "Lie detector", "caught one bluff", "caught {} bluffs", 1.8),
    ),
)
DICE_TABLE = Outline(
    "dice",
    "Dice table",
    (1, 8),
    {"gm": (True, False)},  # whether the first seat sees everyone's hidden rolls
    turn_based=False,
    drop_in=True,
    in_party={"gm": (False,)},
)

"""Snake's outline, constants, state and events."""

from typing import Literal, NotRequired, TypedDict

from dy73.games.events import RoundEnd
from dy73.games.outline import AwardKind, Options, Outline

SNAKE_SPEEDS = {"fast": 0.05, "normal": 0.1, "slow": 0.15}  # seconds per tick
QUEUED_TURNS = 2  # the most that a snake can have waiting
COUNTDOWN_SECONDS = 3  # before the snakes move

Obstacle = Literal["wall", "body", "head"]


class SnakeOutline(Outline):
    def seat_range(self, options: Options) -> tuple[int, int]:
        return (1, 1) if options["mode"] == "classic" else self.seats

    def tick_seconds(self, options: Options) -> float:
        """Lockstep has no clock, but the closing walls and replays count its ticks as fast ones."""
        fixed = options["mode"] == "classic" or self.in_lockstep(options)
        return SNAKE_SPEEDS["fast" if fixed else options["speed"]]

    def in_lockstep(self, options: Options) -> bool:
        """Whether each tick waits for every player to move, instead of for the clock."""
        return options.get("speed") == "lockstep"


SNAKE = SnakeOutline(
    "snake",
    "Snake",
    (1, 6),
    {
        "mode": ("classic", "arena", "trails"),
        "trail": (False, True),
        "speed": (*SNAKE_SPEEDS, "lockstep"),
        "level": ("normal", "easy", "hard"),
        "rounds": (1, 2, 3, 4, 5),  # how many rounds a snake must win
        "walls": ("fixed", "closing"),
    },
    turn_based=False,
    seats_per_keyboard=2,
    party_choices={"mode": ("arena", "trails"), "walls": ("closing",)},
    party_excludes={"speed": "lockstep"},  # one absent player would hold everyone up for good
    awards=(
        AwardKind("walls", "Wall inspector", "hit a wall", "hit {} walls", 1.7),
        AwardKind("traps", "Road block", "cut off a snake", "cut off {} snakes", 1.3),
        AwardKind("eaten", "Bottomless", "ate one cheese", "ate {} cheeses", 6),
    ),
)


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
    closing: NotRequired[list[int] | None]  # with closing walls: the next `field`, once announced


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
    into: Obstacle
    other: int | None  # whose body or head


class Closing(TypedDict):
    kind: Literal["closing"]
    field: list[int]  # what will remain when the walls have moved


SnakeEvent = Turn | Eat | Crash | Closing | RoundEnd

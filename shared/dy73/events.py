"""The types of the events in `View.events`, for bots. Each is defined beside its game's rules."""

from dy73.games.bingo.types import BingoEvent, Call, FalseCall, Pace, Prize, PrizeWon, Unclaimed
from dy73.games.chance import ChanceEvent
from dy73.games.cheese_galaxy.rules import Choose, FairiesRoll, GalaxyEvent, Pass, Tactics
from dy73.games.cheese_mine import CaveIn, Climbed, Haul, MineEvent
from dy73.games.dice_table.types import HiddenRoll, Opposed, Shown, ShownDie, TableEvent, TableRoll
from dy73.games.earthling import JudgedAnswer, Verdict
from dy73.games.events import RoundEnd, Throw
from dy73.games.liars_dice import Bid, LiarsEvent, Reveal
from dy73.games.saving import NotOverwritten, NotOverwrittenReason, Saved
from dy73.games.snake.types import Closing, Crash, Eat, SnakeEvent, Turn

Event = (
    ChanceEvent | GalaxyEvent | BingoEvent | SnakeEvent | LiarsEvent | MineEvent | Verdict
    | TableEvent
)  # fmt: skip

__all__ = [
    "Bid", "BingoEvent", "Call", "CaveIn", "ChanceEvent", "Choose", "Climbed", "Closing", "Crash",
    "Eat", "Event", "FairiesRoll", "FalseCall", "GalaxyEvent", "Haul", "HiddenRoll", "JudgedAnswer",
    "LiarsEvent", "MineEvent", "NotOverwritten", "NotOverwrittenReason", "Opposed", "Pace", "Pass",
    "Prize", "PrizeWon", "Reveal", "RoundEnd", "Saved", "Shown", "ShownDie", "SnakeEvent",
    "TableEvent", "TableRoll", "Tactics", "Throw", "Turn", "Unclaimed", "Verdict",
]  # fmt: skip

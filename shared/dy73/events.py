"""The types of the events in `View.events`, for bots. Each is defined beside its game's rules."""

from dy73.games.bingo.types import BingoEvent as BingoEvent  # MOVED
from dy73.games.bingo.types import Call as Call  # MOVED
from dy73.games.bingo.types import FalseCall as FalseCall  # MOVED
from dy73.games.bingo.types import Pace as Pace  # MOVED
from dy73.games.bingo.types import Prize as Prize  # MOVED
from dy73.games.bingo.types import PrizeWon as PrizeWon  # MOVED
from dy73.games.bingo.types import Unclaimed as Unclaimed  # MOVED
from dy73.games.chance import ChanceEvent as ChanceEvent  # MOVED
from dy73.games.cheese_galaxy.rules import Choose as Choose  # MOVED
from dy73.games.cheese_galaxy.rules import FairiesRoll as FairiesRoll  # MOVED
from dy73.games.cheese_galaxy.rules import GalaxyEvent as GalaxyEvent  # MOVED
from dy73.games.cheese_galaxy.rules import Pass as Pass  # MOVED
from dy73.games.cheese_galaxy.rules import Tactics as Tactics  # MOVED
from dy73.games.dice_table.types import HiddenRoll as HiddenRoll  # MOVED
from dy73.games.dice_table.types import Opposed as Opposed  # MOVED
from dy73.games.dice_table.types import Shown as Shown  # MOVED
from dy73.games.dice_table.types import ShownDie as ShownDie  # MOVED
from dy73.games.dice_table.types import TableEvent as TableEvent  # MOVED
from dy73.games.dice_table.types import TableRoll as TableRoll  # MOVED
from dy73.games.events import RoundEnd as RoundEnd  # MOVED
from dy73.games.events import Throw as Throw  # MOVED
from dy73.games.liars_dice import Bid as Bid  # MOVED
from dy73.games.liars_dice import LiarsEvent as LiarsEvent  # MOVED
from dy73.games.liars_dice import Reveal as Reveal  # MOVED
from dy73.games.saving import NotOverwritten as NotOverwritten  # MOVED
from dy73.games.saving import NotOverwrittenReason as NotOverwrittenReason  # MOVED
from dy73.games.saving import Saved as Saved  # MOVED
from dy73.games.snake.types import Closing as Closing  # MOVED
from dy73.games.snake.types import Crash as Crash  # MOVED
from dy73.games.snake.types import Eat as Eat  # MOVED
from dy73.games.snake.types import SnakeEvent as SnakeEvent  # MOVED
from dy73.games.snake.types import Turn as Turn  # MOVED

Event = ChanceEvent | GalaxyEvent | BingoEvent | SnakeEvent | LiarsEvent | TableEvent

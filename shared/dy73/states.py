"""The type of each game's `View.state`, for bots. Each is defined beside its game's rules."""

from dy73.games.bingo.types import BALLS as BALLS  # MOVED
from dy73.games.bingo.types import PACES as PACES  # MOVED
from dy73.games.bingo.types import PRIZES as PRIZES  # MOVED
from dy73.games.bingo.types import USUAL_PACE as USUAL_PACE  # MOVED
from dy73.games.bingo.types import BingoState as BingoState  # MOVED
from dy73.games.bingo.types import Card as Card  # MOVED
from dy73.games.bingo.types import SavedMarks as SavedMarks  # MOVED
from dy73.games.chance import ROUNDS as ROUNDS  # MOVED
from dy73.games.chance import BestOfFiveState as BestOfFiveState  # MOVED
from dy73.games.chance import DoublesState as DoublesState  # MOVED
from dy73.games.chance import HighDieState as HighDieState  # MOVED
from dy73.games.cheese_galaxy.rules import CHEESE as CHEESE  # MOVED
from dy73.games.cheese_galaxy.rules import GOAL as GOAL  # MOVED
from dy73.games.cheese_galaxy.rules import GalaxyState as GalaxyState  # MOVED
from dy73.games.liars_dice import LiarsState as LiarsState  # MOVED
from dy73.games.snake.types import SnakeBody as SnakeBody  # MOVED
from dy73.games.snake.types import SnakeState as SnakeState  # MOVED

# ruff: noqa: I001
from dy73.games.bingo.types import BINGO as BINGO  # MOVED
from dy73.games.bingo.types import BingoOutline as BingoOutline  # MOVED
from dy73.games.chance import BEST_OF_FIVE as BEST_OF_FIVE  # MOVED
from dy73.games.chance import DOUBLES as DOUBLES  # MOVED
from dy73.games.chance import HIGH_DIE as HIGH_DIE  # MOVED
from dy73.games.cheese_galaxy.rules import CHEESE_GALAXY as CHEESE_GALAXY  # MOVED
from dy73.games.dice_table.types import DICE_TABLE as DICE_TABLE  # MOVED
from dy73.games.liars_dice import LIARS_DICE as LIARS_DICE  # MOVED
from dy73.games.outline import AwardKind as AwardKind  # MOVED
from dy73.games.outline import Options as Options  # MOVED
from dy73.games.outline import Outline as Outline  # MOVED
from dy73.games.outline import SEATS_EVER as SEATS_EVER  # MOVED
from dy73.games.snake.types import COUNTDOWN_SECONDS as COUNTDOWN_SECONDS  # MOVED
from dy73.games.snake.types import QUEUED_TURNS as QUEUED_TURNS  # MOVED
from dy73.games.snake.types import SNAKE as SNAKE  # MOVED
from dy73.games.snake.types import SNAKE_SPEEDS as SNAKE_SPEEDS  # MOVED
from dy73.games.snake.types import SnakeOutline as SnakeOutline  # MOVED

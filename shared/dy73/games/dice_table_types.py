# ruff: noqa
# fmt: off
from dy73.games.dice_table.types import DICE_TABLE as DICE_TABLE  # MOVED
from dy73.games.dice_table.types import HiddenRoll as HiddenRoll  # MOVED
from dy73.games.dice_table.types import Opposed as Opposed  # MOVED
from dy73.games.dice_table.types import Shown as Shown  # MOVED
from dy73.games.dice_table.types import ShownDie as ShownDie  # MOVED
from dy73.games.dice_table.types import TableEvent as TableEvent  # MOVED
from dy73.games.dice_table.types import TableRoll as TableRoll  # MOVED

# ruff: noqa
# fmt: off
from dy73.games.dice_table.rules import DiceTable as DiceTable3  # MOVED
from dy73.games.superseded.dice_table import DiceTable1 as DiceTable  # MOVED
from dy73.games.superseded.dice_table import DiceTable2 as DiceTable2  # MOVED

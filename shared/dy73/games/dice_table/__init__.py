# ruff: noqa
# fmt: off
from dy73.games.dice_table.rules import DiceTable as DiceTable  # MOVED
from dy73.games.dice_table.rules import DiceTable2 as DiceTable2  # MOVED
from dy73.games.dice_table.rules import DiceTable3 as DiceTable3  # MOVED

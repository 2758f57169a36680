# ruff: noqa
# fmt: off
from dy73.dice.probability.result import ArmourOdds as ArmourOdds  # MOVED
from dy73.dice.probability.result import brief as brief  # MOVED
from dy73.dice.probability.result import percent as percent  # MOVED

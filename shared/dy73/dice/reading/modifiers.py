# ruff: noqa
# fmt: off
from dy73.dice.parsing.modifiers import ADVANTAGE_WORD as ADVANTAGE_WORD  # MOVED

# ruff: noqa
# fmt: off
from dy73.dice.parsing.parser import parse as parse  # MOVED
